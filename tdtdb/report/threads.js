// Storylines, names and trends: their sections, and the views that they open.

const MAIN_NAMES = 6;
const linkTo = (kind, id, text) => element("a", { href: `#${kind}=${encodeURIComponent(id)}`, dir: "auto" }, text);
const nameLinks = (names) => element("p", { class: "names" }, ...names.map((name) => linkTo("name", name, name)));
const entry = (link, about) => element("li", {}, element("p", {}, link), element("p", { class: "cite" }, about));

// Labelled by its largest topic.
function storylineOf(id) {
  const own = topics.filter((topic) => topic.storyline === id);
  if (!own.length) return undefined;
  const size = own.reduce((sum, topic) => sum + topic.size, 0);
  const [first, last] = [Math.min(...own.map((topic) => topic.first)), Math.max(...own.map((topic) => topic.last))];
  const { label } = own.reduce((largest, topic) => (topic.size > largest.size ? topic : largest));
  return { id, own, label, first, last, summary: dotted(counted(own.length, "topic"), stories(size), period(first, last)) };
}

function topicList(some) {
  const item = (topic) => entry(linkTo("topic", topic.id, heading(topic)), dotted(stories(topic.size), period(topic.first, topic.last)));
  return [element("h3", {}, "Topics"), ...paged(element("ul", { class: "stories" }), some, item)];
}

function storylineView({ id, own, label, first, last, summary }) {
  const span = axisOver(first, last);
  const told = (timelines.get(id) ?? []).map(([date, text, source, url]) => ({ minute: Date.parse(date) / 60000, text, source, url, isDay: true }));
  return [
    element("p", { class: "kicker" }, `Storyline ${id}`),
    element("h2", { id: "topic-label", dir: "auto" }, label),
    note(summary),
    barChart(barsOf(own.flatMap((topic) => topic.hours), span), span),
    ticks(span),
    element("h3", {}, "Timeline"),
    told.length ? "" : note(`Only the largest storylines have one here. tdtdb timeline --storyline ${id} gives it.`),
    ...paged(element("ol", { class: "timeline" }), told, sentenceItem),
    ...topicList(own.toSorted((a, b) => a.first - b.first)),
  ];
}

function nameView(name) {
  const rank = (topic) => topic.names.indexOf(name);
  const own = topics.filter((topic) => rank(topic) >= 0);
  own.sort((a, b) => b.size / (1 + rank(b)) - a.size / (1 + rank(a)));
  return [element("h2", { id: "topic-label", dir: "auto" }, name), note(`In ${counted(own.length, "topic")} of this page`), ...topicList(own)];
}

function drawThreads() {
  const show = (id, ...children) => {
    byId(id).append(...children);
    byId(id).closest("section").hidden &&= !children.length;
  };
  const rise = (recent, usual) => `${stories(recent)}; usually ${usual.toFixed(1)}`;
  const lines = [...timelines.keys()].map(storylineOf).filter(Boolean);
  show("storyline-list", ...lines.map(({ id, label, summary }) => entry(linkTo("storyline", id, label), summary)));
  show("rising-topics", ...about.risingTopics.flatMap(([id, recent, usual]) => {
    const topic = topics.find((candidate) => candidate.id === id);
    return topic ? entry(linkTo("topic", id, heading(topic)), rise(recent, usual)) : [];
  }));
  show("rising-names", ...about.risingNames.map(([name, recent, usual]) => entry(linkTo("name", name, name), rise(recent, usual))));
  show("name-list", ...about.names.map(([name, count]) => linkTo("name", name, `${name} (${figure(count)})`)));
}
