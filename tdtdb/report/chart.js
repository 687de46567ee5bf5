// Bars of stories over time. `hours` alternates an hour from 1970 and its number of stories.

const LANES = 10;
const MOST_BARS = 120;

function axisOver(first, last) {
  const start = Math.floor(first / DAY) * DAY;
  const days = Math.floor((last - start) / DAY) + 1;
  const step = days <= 2 ? HOUR : days <= 7 ? 6 * HOUR : Math.ceil(days / MOST_BARS) * DAY;
  return { start, step, last, length: Math.ceil((days * DAY) / step) };
}

function barsOf(hours, axis) {
  const bars = Array(axis.length).fill(0);
  for (let i = 0; i < hours.length; i += 2) {
    const bar = Math.floor((hours[i] * HOUR - axis.start) / axis.step);
    if (bar in bars) bars[bar] += hours[i + 1];
  }
  return bars;
}

const barSpan = ({ step }) => (step < DAY ? counted(step / HOUR, "hour") : counted(step / DAY, "day"));

function barChart(bars, axis, top = Math.max(...bars)) {
  const drawn = bars.flatMap((count, bar) => {
    if (!count) return [];
    const start = axis.start + bar * axis.step;
    const when = axis.step < DAY ? `${day(start)}, from ${clock(start)}` : period(start, start + axis.step - 1);
    const height = Math.max(8, (100 * count) / top);
    return element(
      "g", {},
      element("title", {}, `${when}: ${stories(count)}`),
      element("rect", { class: "column", x: bar, width: 1, height: 100 }),
      element("rect", { x: bar + 0.08, y: 100 - height, width: 0.84, height }),
    );
  });
  const description = `At most ${stories(Math.max(...bars))} in ${barSpan(axis)}`;
  return element("svg", { viewBox: `0 0 ${axis.length} 100`, preserveAspectRatio: "none", role: "img", "aria-label": description }, ...drawn);
}

function ticks({ start, step, length, last }) {
  const isOneDay = length * step <= DAY;
  const unit = isOneDay ? 1 : Math.max(1, DAY / step); // whole days, if there are several
  const row = element("div", { class: "ticks" });
  for (let bar = 0; bar < length * 0.7; bar += Math.ceil(length / 4 / unit) * unit) {
    const tick = element("span", {}, bar && isOneDay ? clock(start + bar * step) : day(start + bar * step));
    tick.style.left = `${(100 * bar) / length}%`;
    if (!bar || tick.textContent !== day(last)) row.append(tick);
  }
  row.append(element("span", { class: "last" }, isOneDay ? "24:00" : day(last)));
  return row;
}

function drawChart() {
  const largest = topics.toSorted((a, b) => b.size - a.size).slice(0, LANES).sort((a, b) => a.first - b.first);
  const all = barsOf(about.hours, axis);
  const lanes = largest.map((topic) => barsOf(topic.hours, axis));
  const top = Math.max(...lanes.flat());
  const cells = (label, size, chart) => [element("span", { dir: "auto", title: label }, label), element("span", {}, figure(size)), chart];
  byId("lanes").append(
    element("div", { class: "lane all" }, ...cells("All stories", about.totals.stories, barChart(all, axis))),
    ...largest.map((topic, i) => element(
      "a", { class: "lane", href: address(topic) }, ...cells(heading(topic), topic.size, barChart(lanes[i], axis, top)),
    )),
    element("div", { class: "lane" }, ticks(axis)),
  );
  const strays = about.totals.stories - all.reduce((sum, count) => sum + count);
  byId("chart-note").textContent = `The largest topics, in order of appearance. A bar is ${barSpan(axis)}. `
    + `The tallest is ${stories(Math.max(...all))} in the top row, and ${figure(top)} in the others.`
    + (strays ? ` Not drawn: ${stories(strays)} dated far from the rest.` : "");
}
