// The chart, the list of topics and the view of one topic. Users' text enters the page only as text nodes.
"use strict";

const PAGE = 50; // rows drawn at a time
const LANES = 10;
const DAY = 1440; // times are in minutes from 1970
const byId = (id) => document.getElementById(id);

// ## The data, as report_rows.py writes it

const data = JSON.parse(byId("data").textContent);
const { axis, named } = data.about;
const topics = data.topics.map(([id, label, terms, size, sources, first, last, told, bars, wholeSize]) => (
  { id, label: label || "Untitled", terms, size, sources, first, last, told, bars, wholeSize, stories: [], sentences: [] }
));
for (const [place, story, minute, source, url, text, copyOf] of data.stories) {
  topics[place].stories.push({ story, minute, source, url, text, copyOf });
}
for (const [place, story, minute, source, url, text, position, superseded] of data.sentences) {
  topics[place].sentences.push({ story, minute, source, url, text, position, superseded });
}

// ## Words and elements

const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");
const figure = (number) => number.toLocaleString("en");
const noun = (number, one, many = `${one}s`) => (number === 1 ? one : many);
const counted = (number, ...nouns) => `${figure(number)} ${noun(number, ...nouns)}`;
const dotted = (...parts) => parts.filter(Boolean).join(" · ");
const clock = (minute) => new Date(minute * 60000).toISOString().slice(-13, -8);
const address = (topic) => `#topic=${encodeURIComponent(topic.id)}`;
const heading = (topic) => (named ? `${topic.id}: ${topic.label}` : topic.label);

function day(minute) {
  const date = new Date(minute * 60000);
  return `${date.getUTCDate()} ${MONTHS[date.getUTCMonth()]} ${date.getUTCFullYear()}`;
}

function element(tag, attributes, ...children) {
  const isDrawing = tag === "svg" || tag === "path";
  const made = isDrawing ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

const note = (text) => element("p", { class: "note" }, text);
const linked = (text, url) => (url ? element("a", { href: url, target: "_blank", rel: "noopener noreferrer" }, text) : text);

// Fill a list with its first page. The button adds the next, and hands the focus to it.
function fill(list, more, items, draw) {
  const addPage = () => {
    const drawn = list.children.length;
    const page = items.slice(drawn, drawn + PAGE).map((item, i) => draw(item, items[drawn + i - 1]));
    list.append(...page);
    more.hidden = list.children.length === items.length;
    more.textContent = `Show more (${figure(items.length - list.children.length)} left)`;
    return page;
  };
  more.onclick = () => {
    const [first] = addPage();
    first.tabIndex = -1;
    (first.querySelector("a") ?? first).focus();
  };
  list.replaceChildren();
  addPage();
}

function paged(list, items, draw) {
  const more = element("button", { class: "more" });
  fill(list, more, items, draw);
  return [list, more];
}

// ## The chart

// `bars` alternates a bar's number and its stories.
const peak = (bars) => Math.max(0, ...bars.filter((_, i) => i % 2));

function barChart(bars, top = peak(bars)) {
  let path = "";
  for (let i = 0; i < bars.length; i += 2) {
    if (bars[i + 1]) path += `M${bars[i] + 0.08} 100h.84v-${Math.max(8, (100 * bars[i + 1]) / top)}h-.84z`;
  }
  const viewBox = `0 0 ${axis.bars.length} 100`;
  const description = `At most ${counted(peak(bars), "story", "stories")} in ${barSpan()}`;
  return element("svg", { viewBox, preserveAspectRatio: "none", role: "img", "aria-label": description }, element("path", { d: path }));
}

const barSpan = () => (axis.step < DAY ? counted(axis.step / 60, "hour") : counted(axis.step / DAY, "day"));

function ticks() {
  const length = axis.bars.length;
  const unit = length * axis.step > DAY ? Math.max(1, DAY / axis.step) : 1; // whole days, if there are several
  const row = element("div", { class: "ticks" });
  for (let bar = 0; bar < length * 0.86; bar += Math.ceil(length / 5 / unit) * unit) {
    const minute = axis.start + bar * axis.step;
    const tick = element("span", {}, minute % DAY ? clock(minute) : day(minute));
    tick.style.left = `${(100 * bar) / length}%`;
    row.append(tick);
  }
  return row;
}

function drawChart() {
  const largest = [...topics].sort((a, b) => b.size - a.size).slice(0, LANES).sort((a, b) => a.first - b.first);
  const all = axis.bars.flatMap((stories, bar) => [bar, stories]);
  const top = Math.max(...largest.map((topic) => peak(topic.bars)));
  const cells = (label, size, chart) => [element("span", { dir: "auto" }, label), element("span", {}, figure(size)), chart];
  byId("lanes").append(
    element("div", { class: "lane all" }, ...cells("All stories", data.about.stories, barChart(all))),
    ...largest.map((topic) => element(
      "a", { class: "lane", href: address(topic), title: heading(topic) }, ...cells(heading(topic), topic.size, barChart(topic.bars, top)),
    )),
    element("div", { class: "lane" }, ticks()),
  );
  const strays = data.about.stories - axis.bars.reduce((sum, stories) => sum + stories);
  byId("chart-note").textContent = `The largest topics, in order of appearance. A bar is ${barSpan()}. `
    + `The tallest is ${counted(peak(all), "story", "stories")} in the top row, and ${figure(top)} in the others.`
    + (strays ? ` Not drawn: ${counted(strays, "story", "stories")} dated far from the rest.` : "");
}

// ## The list

const order = { key: "size", descending: true };
const collator = new Intl.Collator(undefined, { numeric: true });
const folded = (text) => text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase();

function holds(topic, words) {
  topic.words ??= folded([
    topic.id, topic.label, topic.terms, ...[...topic.stories, ...topic.sentences].flatMap((row) => [row.text, row.source]),
  ].join("\n"));
  return words.every((word) => topic.words.includes(word));
}

function topicRow(topic) {
  return element(
    "tr", {},
    element(
      "td", {},
      element("a", { href: address(topic), dir: "auto" }, heading(topic)),
      element("p", { class: "terms" }, topic.terms),
    ),
    element("td", { class: "activity" }, barChart(topic.bars)),
    element("td", { "data-after": noun(topic.size, "story", "stories") }, figure(topic.size)),
    element("td", { "data-after": noun(topic.sources, "source") }, figure(topic.sources)),
    element("td", { "data-before": "" }, day(topic.first)),
    element("td", { "data-before": "to" }, day(topic.last)),
  );
}

function drawList() {
  const words = folded(byId("search").value).split(/\s+/).filter(Boolean);
  const found = topics.filter((topic) => !words.length || holds(topic, words));
  const rising = (a, b) => (order.key === "label" ? collator.compare(heading(a), heading(b)) : a[order.key] - b[order.key]);
  found.sort(order.descending ? (a, b) => rising(b, a) : rising);
  fill(byId("list"), byId("more"), found, topicRow);
  byId("found").textContent = (words.length ? `${figure(found.length)} of ` : "") + counted(topics.length, "topic");
  for (const header of document.querySelectorAll("th[data-key]")) {
    header.ariaSort = header.dataset.key !== order.key ? null : order.descending ? "descending" : "ascending";
  }
}

function sortBy(key) {
  order.descending = key === order.key ? !order.descending : key !== "label";
  order.key = key;
  drawList();
}

// ## One topic

const inOrder = (rows) => rows.sort((a, b) => a.minute - b.minute || a.story - b.story || a.position - b.position);

function sentenceItem(sentence, before) {
  const opensDay = !before || day(before.minute) !== day(sentence.minute);
  const cited = dotted(sentence.source, clock(sentence.minute), sentence.superseded && "since revised");
  return element(
    "li", { class: sentence.superseded ? "revised" : "" },
    opensDay ? element("h4", {}, day(sentence.minute)) : "",
    element("p", { dir: "auto" }, sentence.text),
    element("p", { class: "cite" }, linked(cited, sentence.url)),
  );
}

function storyItem(story, copies = []) {
  const item = element(
    "li", {},
    element("p", { dir: "auto" }, linked(story.text || "Untitled", story.url)),
    element("p", { class: "cite" }, dotted(story.source, `${day(story.minute)}, ${clock(story.minute)}`, story.copyOf !== null && "copy")),
  );
  if (copies.length) {
    const list = paged(element("ul", { class: "stories" }), copies, (copy) => storyItem(copy));
    item.append(element("details", {}, element("summary", {}, counted(copies.length, "copy", "copies")), ...list));
  }
  return item;
}

// A copy is folded under its original, unless that is not here.
function storyList(stories) {
  const copies = new Map(stories.filter((story) => story.copyOf === null).map((story) => [story.story, []]));
  for (const story of stories) copies.get(story.copyOf)?.push(story);
  const unfolded = stories.filter((story) => !copies.has(story.copyOf));
  return paged(element("ul", { class: "stories" }), unfolded, (story) => storyItem(story, copies.get(story.story)));
}

function topicView(topic) {
  const size = counted(topic.size, "story", "stories") + (topic.size < topic.wholeSize ? ` of its ${figure(topic.wholeSize)}` : "");
  const span = [...new Set([day(topic.first), day(topic.last)])].join(" to ");
  const shortfall = (rows, total, what) => (rows.length < total ? note(`This page holds ${figure(rows.length)} of the ${figure(total)} ${what}.`) : "");
  return [
    element("p", { class: "kicker" }, `Topic ${topic.id}`),
    element("h2", { id: "topic-label", dir: "auto" }, topic.label),
    note(dotted(size, topic.sources && counted(topic.sources, "source"), span)),
    element("p", { class: "terms" }, topic.terms),
    barChart(topic.bars),
    ticks(),
    element("h3", {}, "Timeline"),
    topic.told ? shortfall(topic.sentences, topic.told, "sentences") : note("No sentence of these stories was told."),
    ...paged(element("ol", { class: "timeline" }), inOrder(topic.sentences), sentenceItem),
    element("h3", {}, "Stories"),
    shortfall(topic.stories, topic.size, "stories"),
    ...storyList(inOrder(topic.stories)),
  ];
}

// The address says which topic is open, so that Back closes it and a bookmark opens it.
function followAddress() {
  const id = new URLSearchParams(location.hash.slice(1)).get("topic");
  const topic = topics.find((candidate) => candidate.id === id);
  const dialog = byId("topic");
  if (!topic) return dialog.close();
  byId("topic-body").replaceChildren(...topicView(topic));
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
}

// ## Start

function listen() {
  const dialog = byId("topic");
  byId("search").oninput = drawList;
  for (const header of document.querySelectorAll("th[data-key]")) header.onclick = () => sortBy(header.dataset.key);
  byId("close").onclick = () => dialog.close();
  dialog.onclick = (event) => {
    if (event.target === dialog) dialog.close(); // the backdrop
  };
  dialog.onclose = () => {
    if (!dialog.open && location.hash.startsWith("#topic=")) history.replaceState(null, "", "#");
  };
  window.onhashchange = followAddress;
  document.onkeydown = (event) => {
    if (event.key !== "/" || event.ctrlKey || event.metaKey || dialog.open || event.target === byId("search")) return;
    event.preventDefault();
    byId("search").focus();
  };
}

if (topics.length) {
  byId("chart").hidden = byId("topics").hidden = false;
  drawChart();
  drawList();
  listen();
  followAddress();
} else {
  document.querySelector("nav").hidden = true;
}
