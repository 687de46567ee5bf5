// The data, the list of topics, and the address, which holds the search, the order and what the panel shows.

// ## The data, as rows.py writes it

const about = await unpacked("about");
const data = await unpacked("data");
const timelines = new Map(about.timelines);
const axis = axisOver(...about.span);
const topics = data.topics.map(([id, label, terms, size, sources, first, last, opened, told, hours, wholeSize, storyline, names]) => (
  { id, label: label || "Untitled", terms, size, sources, first, last, opened, told, hours, wholeSize, storyline, names, stories: [], sentences: [] }
));
for (const [place, story, minute, source, url, text, copyOf] of data.stories) {
  topics[place].stories.push({ story, minute, source, url, text, copyOf });
}
for (const [place, story, minute, source, url, text, position, superseded] of data.sentences) {
  topics[place].sentences.push({ story, minute, source, url, text, position, superseded });
}
for (const topic of topics) topic.lines = Map.groupBy([...topic.sentences, ...topic.stories], (line) => line.story);

const address = (topic) => `#topic=${encodeURIComponent(topic.id)}`;
const heading = (topic) => (about.named ? `${topic.id}: ${topic.label}` : topic.label);
const asked = (name) => new URLSearchParams(location.hash.slice(1)).get(name) ?? "";

// The address with some of its parts changed, or left out if empty.
function addressWith(changes) {
  const parts = { ...Object.fromEntries(new URLSearchParams(location.hash.includes("=") ? location.hash.slice(1) : "")), ...changes };
  return `#${new URLSearchParams(Object.entries(parts).filter(([, value]) => value))}`;
}

// ## The list

const ADVICE = 'All the words must be in one story. Try fewer, or write: ferry (Kelmouth OR "car deck") -timetable';
const PARTIAL = "This page cannot search every story for that; tdtdb topics --search may find more.";
const collator = new Intl.Collator(undefined, { numeric: true });
let index; // unpacked at the first search

function topicRow({ topic, about, matching, line }) {
  const found = line?.();
  const standing = matching && (about ? `${stories(about)} about it` : `Mentioned in ${stories(matching)}`);
  return element(
    "tr", {},
    element(
      "td", {},
      element("a", { href: address(topic), dir: "auto" }, heading(topic)),
      element("p", { class: "match", dir: "auto" }, found && found.text !== topic.label ? found.text : ""),
      element("p", { class: "terms" }, dotted(standing, topic.terms)),
    ),
    element("td", { class: "activity" }, barChart(barsOf(topic.hours, axis), axis)),
    element("td", { "data-after": noun(topic.size, "story", "stories") }, figure(topic.size)),
    element("td", { "data-after": noun(topic.sources, "source") }, figure(topic.sources)),
    element("td", { "data-before": "" }, day(topic.first)),
    element("td", { "data-before": "to" }, day(topic.last)),
  );
}

// A column's key, after a minus if it falls. A search has an order of its own, unless one is asked for.
const sorting = () => asked("sort") || (asked("q").trim() ? "" : "-size");

async function drawList() {
  const text = asked("q").trim();
  const searchable = text && await (index ??= unpacked("index").then((found) => new Index(found)));
  if (text !== asked("q").trim()) return;
  let found = { results: topics.map((topic) => ({ topic })) };
  try {
    if (text) found = search(searchable, text, topics);
  } catch (error) {
    if (!(error instanceof QueryError)) throw error;
    found = { results: [], fault: error.message };
  }
  const key = sorting().replace("-", "");
  const rising = (a, b) => (key === "label" ? collator.compare(heading(a), heading(b)) : a[key] - b[key]);
  found.results.sort((a, b) => (sorting() === key ? rising(a.topic, b.topic) : rising(b.topic, a.topic)) || 0);
  fill(byId("list"), byId("more"), found.results, topicRow);
  byId("found").textContent = (text ? `${figure(found.results.length)} of ` : "") + counted(topics.length, "topic");
  byId("advice").textContent = found.fault ?? [!found.results.length && ADVICE, found.isPartial && PARTIAL].filter(Boolean).join(". ");
  for (const header of document.querySelectorAll("th[data-key]")) {
    header.ariaSort = header.dataset.key !== key ? null : sorting() === key ? "ascending" : "descending";
  }
}

function changeList(changes) {
  history.replaceState(null, "", addressWith(changes));
  drawList();
}

function sortBy(key) {
  const [first, second] = key === "label" ? [key, `-${key}`] : [`-${key}`, key];
  changeList({ sort: sorting() === first ? second : first });
}

// ## The panel

const pageTitle = document.title;
const dialog = byId("topic");
const NO_PANEL = { topic: "", storyline: "", name: "" };
const isPanelAsked = () => Object.keys(NO_PANEL).some(asked);

function absence(id) {
  const isPossible = about.named || (/^\d+$/.test(id) && id <= about.lastTopic);
  const causes = [byId("narrowed").textContent && "has no story that its filters take", topics.length < about.totals.topics && "was left out to keep it small"];
  const reason = isPossible && causes.some(Boolean) && `is not on this page. It ${causes.filter(Boolean).join(", or ")}`;
  return [element("h2", { id: "topic-label" }, `Topic ${id}`), element("p", {}, reason ? `This topic ${reason}.` : "There is no such topic in this database.")];
}

function panel() {
  if (asked("name")) return nameView(asked("name"));
  if (asked("storyline")) {
    const storyline = storylineOf(asked("storyline"));
    return storyline ? storylineView(storyline) : [element("h2", { id: "topic-label" }, `This page has no storyline ${asked("storyline")}`)];
  }
  const id = asked("topic");
  const topic = topics.find((candidate) => candidate.id === id) ?? topics[new Map(Object.entries(about.redirects)).get(id)];
  return topic ? [topic.id === id ? "" : note(`Topic ${id} was merged into this one.`), ...topicView(topic)] : absence(id);
}

function drawPanel() {
  document.title = pageTitle;
  if (!isPanelAsked()) return dialog.close();
  byId("topic-body").replaceChildren(...panel());
  document.title = `${byId("topic-label").textContent} · ${pageTitle}`;
  if (!dialog.open) dialog.showModal();
  byId("topic-body").scrollTop = 0;
}

// Opening the panel is one step of history, which closing takes back.
function followLink(event) {
  const link = event.target.closest("a[href^='#']");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (!link.hash.includes("=")) return byId(link.hash.slice(1)).scrollIntoView();
  const next = addressWith({ ...NO_PANEL, ...Object.fromEntries(new URLSearchParams(link.hash.slice(1))) });
  if (dialog.open) history.replaceState(history.state, "", next);
  else history.pushState("opened", "", next);
  drawPanel();
}

function followClosing() {
  if (dialog.open || !isPanelAsked()) return;
  if (history.state === "opened") return history.back();
  history.replaceState(null, "", addressWith(NO_PANEL));
  drawPanel();
}

function followAddress() {
  if (byId("search").value !== asked("q") || !byId("found").textContent) {
    byId("search").value = asked("q");
    drawList();
  }
  drawPanel();
}

// ## Start

function listen() {
  let pressed;
  byId("search").oninput = (event) => changeList({ q: event.target.value });
  for (const header of document.querySelectorAll("th[data-key]")) header.onclick = () => sortBy(header.dataset.key);
  byId("close").onclick = (event) => event.detail > 1 || dialog.close();
  dialog.onpointerdown = (event) => { pressed = event.target; };
  dialog.onclick = (event) => {
    if (event.detail > 1) event.preventDefault(); // the second half of the double click that opened it
    else if (event.target === dialog && pressed === dialog) dialog.close(); // the backdrop
  };
  dialog.onclose = followClosing;
  document.onclick = (event) => event.defaultPrevented || followLink(event);
  window.onpopstate = followAddress;
  document.onkeydown = (event) => {
    if (event.key !== "/" || event.ctrlKey || event.metaKey || dialog.open || event.target === byId("search")) return;
    event.preventDefault();
    byId("search").focus();
  };
}

if (topics.length) {
  byId("chart").hidden = byId("topics").hidden = false;
  drawChart();
  drawThreads();
}
document.querySelector("nav").append(...[...document.querySelectorAll("section:not([hidden])")].map(
  (section) => element("a", { href: `#${section.id}` }, section.querySelector("h2").firstChild.textContent.replace("Watchlist: ", "")),
));
listen();
followAddress();
if (asked("q") || asked("sort")) byId("topics").scrollIntoView();
