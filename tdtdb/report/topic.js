// The view of one topic.

const inOrder = (rows) => rows.sort((a, b) => a.minute - b.minute || a.story - b.story || a.position - b.position);

function sentenceItem(sentence, before) {
  const opensDay = !before || day(before.minute) !== day(sentence.minute);
  const cited = dotted(sentence.source, !sentence.isDay && clock(sentence.minute), sentence.superseded && "since revised");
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
function storyList(all) {
  const copies = new Map(all.filter((story) => story.copyOf === null).map((story) => [story.story, []]));
  for (const story of all) copies.get(story.copyOf)?.push(story);
  const unfolded = all.filter((story) => !copies.has(story.copyOf));
  return paged(element("ul", { class: "stories" }), unfolded, (story) => storyItem(story, copies.get(story.story)));
}

function topicView(topic) {
  const size = stories(topic.size) + (topic.size < topic.wholeSize ? ` of its ${figure(topic.wholeSize)}` : "");
  const storyline = storylineOf(topic.storyline);
  const own = axisOver(topic.first, topic.last);
  const shortfall = (rows, total, what) => (rows.length < total ? note(`This page holds ${figure(rows.length)} of the ${figure(total)} ${what}.`) : "");
  return [
    element("p", { class: "kicker" }, `Topic ${topic.id}`),
    element("h2", { id: "topic-label", dir: "auto" }, topic.label),
    note(dotted(size, topic.sources && counted(topic.sources, "source"), period(topic.first, topic.last))),
    element("p", { class: "terms" }, topic.terms),
    nameLinks(topic.names.slice(0, MAIN_NAMES)),
    storyline.own.length > 1 ? element("p", { class: "note" }, "Part of ", linkTo("storyline", storyline.id, `storyline ${storyline.id}`), `: ${storyline.summary}`) : "",
    barChart(barsOf(topic.hours, own), own),
    ticks(own),
    element("h3", {}, "Timeline"),
    topic.told ? shortfall(topic.sentences, topic.told, "sentences") : note("No sentence of these stories was told."),
    ...paged(element("ol", { class: "timeline" }), inOrder(topic.sentences), sentenceItem),
    element("h3", {}, "Stories"),
    shortfall(topic.stories, topic.size, "stories"),
    ...storyList(inOrder(topic.stories)),
  ];
}
