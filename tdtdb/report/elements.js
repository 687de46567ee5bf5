// Words and elements for the other scripts. Users' text enters the page only as text nodes.

const PAGE = 50; // rows drawn at a time
const HOUR = 60; // times are in minutes from 1970
const DAY = 1440;
const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");

const byId = (id) => document.getElementById(id);
const figure = (number) => number.toLocaleString("en");
const noun = (number, one, many = `${one}s`) => (number === 1 ? one : many);
const counted = (number, ...nouns) => `${figure(number)} ${noun(number, ...nouns)}`;
const stories = (number) => counted(number, "story", "stories");
const dotted = (...parts) => parts.filter(Boolean).join(" · ");
const clock = (minute) => new Date(minute * 60000).toISOString().slice(-13, -8);
const period = (first, last) => [...new Set([day(first), day(last)])].join(" to ");

// The JSON in an element, as text.py packs it.
async function unpacked(id) {
  const text = byId(id).textContent;
  if (text.startsWith("{")) return JSON.parse(text);
  const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

function day(minute) {
  const date = new Date(minute * 60000);
  return `${date.getUTCDate()} ${MONTHS[date.getUTCMonth()]} ${date.getUTCFullYear()}`;
}

function element(tag, attributes, ...children) {
  const isDrawing = ["svg", "g", "rect", "title"].includes(tag);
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
