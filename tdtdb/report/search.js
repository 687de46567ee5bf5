// The query language of tdtdb/queries/query.py, on the index that index.py writes.

class QueryError extends Error {}

// A query is { phrase }, { not }, { all } or { any }. The index has no `stops`, and nearly any story does.
function parse(text, stops) {
  const tokens = text.normalize("NFKC").replace(/[“”„«»「」]/g, '"').match(/"[^"]*"?|[()]|- ?|[^\s()"]+/g);
  const refuse = (fault) => { throw new QueryError(`The search ${fault}.`); };
  const next = () => tokens[0]?.toLowerCase();
  const skips = (token) => next() === token && tokens.shift();

  function any(depth) {
    const parts = [all(depth)];
    while (skips("or")) parts.push(all(depth));
    return { any: parts };
  }
  function all(depth) {
    const parts = [one(depth)];
    while (skips("and") || ![undefined, "or", ")"].includes(next())) parts.push(one(depth));
    const telling = parts.filter((part) => !stops.has(part.phrase));
    return { all: telling.length ? telling : parts };
  }
  function one(depth) {
    if (depth > 20) refuse("is nested too deep");
    if ([undefined, "or", "and", ")"].includes(next())) refuse(`lacks a word ${next() ? `before ${tokens[0]}` : "at its end"}`);
    const token = tokens.shift();
    if (token === "- ") refuse("has a - that stands alone; join it to the word to leave out");
    if (token === "-" || token === "NOT") return { not: one(depth + 1) };
    if (token === "(") return [any(depth + 1), skips(")") || refuse("has a ( that is not closed")][0];
    if (/^"[^"]*$/.test(token)) refuse('has a " that is not closed');
    if (token.endsWith("*")) refuse("has a *, which is not needed: a word is found in any inflection");
    return { phrase: token.replaceAll('"', "").trim() || refuse("has an empty phrase") };
  }
  const query = any(0);
  return tokens.length ? refuse("has a ) with no ( before it") : query;
}

// `wanted` says whether a text holds a phrase, and `barred` does so under a negation.
function evaluate(query, wanted, barred) {
  if (query.phrase) return wanted(query);
  if (query.not) return !evaluate(query.not, barred, wanted);
  return query.all ? query.all.every((part) => evaluate(part, wanted, barred)) : query.any.some((part) => evaluate(part, wanted, barred));
}

// ## Words

const UNSPACED = /[\p{sc=Han}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Myanmar}\p{sc=Khmer}]+|[\p{sc=Katakana}ー]+/gu;
const WORD = /\d+(?:[.,]\d+)+|[a-z](?:\.[a-z])+\b|[\p{L}\p{N}\p{M}]+(?:'\p{L}+)?/giu;
const ENDINGS = [["", "s", "ed", "ing"], ["e", "es", "ed", "ing"], ["y", "ies", "ied", "ying"]];

// As tdtdb/text/words.py cuts them, but in their own letter case.
function wordsIn(text) {
  const spaced = text.normalize("NFKC").replaceAll("’", "'").replace(/\p{sc=Hiragana}/gu, " ").replace(UNSPACED, (run) => {
    const size = /[\p{sc=Katakana}ー]/u.test(run) ? 3 : 2;
    return ` ${[...run].map((_, at, letters) => letters.slice(at, at + size).join("")).slice(0, Math.max(1, run.length - size + 1)).join(" ")} `;
  });
  return (spaced.match(WORD) ?? []).map((word) => word.replace(/'(s|re|ve|ll|d|m)$|,/gi, ""));
}

class Index {
  constructor(index) {
    Object.assign(this, index, { words: new Map(Object.entries(index.words)), stems: new Map(Object.entries(index.stems)), stops: new Set(index.stops) });
  }

  // The terms of a word, each with the endings that it may have. One that no story writes goes by an inflection;
  // outside English, by a stem that it starts with.
  meanings(word) {
    word = word.toLowerCase();
    const forms = ENDINGS.flatMap((group) => group.filter((ending) => word.endsWith(ending)).flatMap(
      (ending) => group.map((other) => word.slice(0, word.length - ending.length) + other),
    ));
    const plain = word.normalize("NFD").replace(/\p{M}/gu, "").replaceAll("ß", "ss");
    const stem = [0, 1, 2].map((cut) => plain.slice(0, plain.length - cut)).find((root) => this.stems.has(root) && (root === plain || root.length > 3));
    return this.words.get([word, ...forms].find((form) => this.words.has(form))) ?? (stem ? [[this.stems.get(stem), 255]] : []);
  }

  // The rows that hold a word, each with whether its story is about it. A row is stored doubled, plus one if so.
  holders(meanings) {
    const lists = meanings.flatMap(([term, accepted]) => this.terms[term].filter(([endings]) => endings & accepted));
    const found = lists.flatMap(([, gaps]) => summed(gaps)).sort((a, b) => (a % 2) - (b % 2));
    return new Map(found.map((value) => [value >> 1, value % 2 === 1]));
  }
}

function summed(gaps) {
  let sum = 0;
  return gaps.map((gap) => (sum += gap));
}

// One way to write a phrase. What the index cannot settle is sought in the page's own lines, and is then `isPartial`.
class Spelling {
  constructor(index, text) {
    Object.assign(this, { index, text, words: wordsIn(text) });
    this.meanings = this.words.map((word) => (index.stops.has(word.toLowerCase()) ? null : index.meanings(word)));
    this.isLiteral = !this.words.length || this.words.some((word) => word.length === 1 && word.match(UNSPACED));
    const counted = this.isLiteral ? [] : this.meanings.filter(Boolean);
    const inOrder = text.match(UNSPACED) ? [] : counted.slice(1).map((second, at) => counted[at].flatMap(
      ([a]) => second.flatMap(([b]) => summed(index.pairs[`${a} ${b}`] ?? [])),
    ));
    this.holders = counted.map((meanings) => index.holders(meanings));
    this.inOrder = inOrder.map((rows) => new Set(rows));
    this.needsLines = counted.length < Math.min(2, this.words.length || 1) || (!index.hasAllPairs && inOrder.some((rows) => !rows.length));
    this.isPartial = this.needsLines || (index.cut.length > 0 && !inOrder.length && counted.some(
      (meanings) => !meanings.length || meanings.some(([term]) => index.cut.includes(term)),
    ));
  }

  isIn(line) {
    if (this.isLiteral) return line.text.includes(this.text);
    line.words ??= wordsIn(line.text);
    const fits = (written = "", at) => {
      const word = this.words[at];
      if (!this.meanings[at]) return /^[A-Z]{2,}$/.test(this.text) ? written === word : written.toLowerCase() === word.toLowerCase();
      const own = this.index.words.get(written.toLowerCase()) ?? [];
      return own.some(([term]) => this.meanings[at].some(([sought]) => term === sought));
    };
    return line.words.some((_, start) => this.words.every((_, at) => fits(line.words[start + at], at)));
  }

  // 2 if a story is about it, 1 if it mentions it, and else 0.
  standing(row, lines) {
    const needed = this.inOrder.length && !this.needsLines ? this.inOrder : this.holders;
    if (!needed.every((rows) => rows.has(row))) return 0;
    if (this.needsLines) return lines.some((line) => this.isIn(line)) ? 2 : 0;
    return this.holders.every((rows) => rows.get(row)) ? 2 : 1;
  }
}

// The topics that match, those about the query first; each with a function that gives its matching line.
function search(index, text, topics) {
  const query = parse(text, index.stops);
  const ways = new Map();
  const spellings = ({ phrase }) => {
    if (!ways.has(phrase)) {
      const letters = phrase.replaceAll(".", "").toUpperCase();
      const texts = /^([A-Z]{2,3}|[A-Za-z](\.[A-Za-z]){1,2}\.?)$/.test(phrase) ? [letters, [...letters].join(".")] : [phrase];
      ways.set(phrase, texts.map((way) => new Spelling(index, way)));
    }
    return ways.get(phrase);
  };
  const found = new Map();
  index.stories[0].forEach((story, row) => {
    const topic = topics[index.stories[1][row]];
    const lines = topic?.lines.get(story) ?? [];
    const atLeast = (least) => (part) => spellings(part).some((way) => way.standing(row, lines) >= least);
    if (!topic || !evaluate(query, atLeast(1), atLeast(1))) return;
    if (!found.has(topic)) found.set(topic, { topic, about: 0, matching: 0, lines: [] });
    const result = found.get(topic);
    result.matching += 1;
    result.about += evaluate(query, atLeast(2), atLeast(1));
    result.lines.push(...lines);
  });
  const named = (line) => [...ways.values()].filter((some) => some.some((way) => way.isIn(line))).length;
  const rank = ({ topic, about }) => (about * about) / topic.size;
  const results = [...found.values()].sort(
    (a, b) => rank(b) - rank(a) || b.matching - a.matching || b.topic.size - a.topic.size || a.topic.opened - b.topic.opened,
  );
  for (const result of results) result.line = () => result.lines.filter(named).sort((a, b) => named(b) - named(a))[0];
  const isPartial = index.stories[0].length < about.totals.stories || [...ways.values()].flat().some((way) => way.isPartial);
  return { results, isPartial };
}
