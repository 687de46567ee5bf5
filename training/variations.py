"""A labelled stream as it is, and changed to look like other streams that users bring."""

from collections.abc import Iterator
from itertools import islice
from string import digits
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tdtdb.arrays import Ints, days_of
from tdtdb.text.english import STOP_WORDS
from tdtdb.text.languages import ENGLISH
from tdtdb.text.tokens import tokenise
from tdtdb.topics.decision import opens_topic

WHOLE = "whole"
_SMALL_FEEDS, _UNRELATED_FEEDS = 12, 72
UNKNOWN = "mt"  # a language with no stemmer and no list of words
_STOP_WORD_OR_ENDING = rf"(?i)\b(?:{'|'.join(sorted(STOP_WORDS, reverse=True))})\b|\b([a-z]{{6}})[a-z]+"


def variations(whole: pa.Table, random: np.random.Generator, with_figures: bool) -> Iterator[tuple[str, pa.Table, int]]:
    """Each one's name, its stories, and the size of its windows. The column `label` is -1 where there is none."""
    half, days = len(whole) // 2, days_of(whole["published"])
    labelled = whole.filter(pc.field("label") >= 0)
    labels = labelled["label"].to_numpy()
    sizes = np.bincount(labels)
    followed = labelled.filter(sizes[labels] >= min(3, sizes.max()))
    yield WHOLE, whole, 1000
    yield "headlines", shortened(whole[:half], 0), 1000
    yield "leads", shortened(whole[half:], 30), 1000
    yield "hourly", whole[half : half + 1500], max(4, len(whole) // len(set(days)) // 400)
    yield "thinned", dated(whole, days // 3).filter(random.random(len(whole)) < 0.2), 1000
    yield "drawn out", dated(whole[:3000], np.arange(len(whole))[:3000] // 250), 1000
    yield "one day", one_day(labelled[-1500:]), 1000
    yield "one day of headlines", one_day(shortened(labelled[-3000:], 0)), 1000
    some_topics = followed.filter(random.random(labels.max() + 1)[followed["label"].to_numpy()] < 800 / len(followed))
    yield "one day of large topics", one_day(some_topics), 1000
    yield "one day of large topics, leads", one_day(shortened(some_topics, 30)), 100
    yield from _look_alikes(whole, labelled, random)
    for start in range(0, min(3000, len(labelled)), 1000):
        day = one_day(labelled[start : start + random.integers(300, 1000)])
        yield "one day in 24 calls", day, len(day) // 24 + 1
    yield from ((name, feed, 1000) for name, feed in _feeds(labelled, followed, random, with_figures))


def _look_alikes(
    whole: pa.Table, labelled: pa.Table, random: np.random.Generator
) -> Iterator[tuple[str, pa.Table, int]]:
    """So that neither a crowd of near stories nor a lack of capitals passes for a sign of one large event."""
    labels = labelled["label"].to_numpy()
    is_kept = opens_topic(labels, -1) | (random.random(len(labels)) < 0.1 * len(set(labels)) / len(labels))
    for some in (labelled.filter(is_kept)[:2000], shortened(labelled.filter(is_kept)[:2000], 30)):
        yield "one story of each event", one_day(some), 1000
        yield "one story of each event", dated(some, np.arange(len(some)) * 8 // len(some)), 1000
    yield "without capitals", _foreign(whole[: min(len(whole) // 2, 2000)], has_capitals=False), 1000


def _feeds(
    labelled: pa.Table, followed: pa.Table, random: np.random.Generator, with_figures: bool
) -> Iterator[tuple[str, pa.Table]]:
    """Of a few dozen stories at most. `followed` has the topics of several stories."""
    for trial in range(_SMALL_FEEDS):
        topics = random.permutation(np.unique(followed["label"]))[: random.integers(1, 7)]
        rows = [np.flatnonzero(followed["label"].to_numpy() == topic)[: random.integers(1, 9)] for topic in topics]
        few = one_day(followed.take(np.concatenate(rows)))
        yield "a new database", few if trial % 3 == 0 else shortened(few, 30 * (trial % 3 - 1))
        feed = small_feed(labelled, random)
        yield "a small feed", feed if trial % 3 == 0 else shortened(feed, 40 * (trial % 3))
    for trial in range(_UNRELATED_FEEDS):
        feed = _unrelated(labelled, random)
        feed = feed if trial % 2 else shortened(feed, 40 * (trial % 8 > 0))
        yield "unrelated events", feed if trial % 3 == 0 else _foreign(feed, trial % 3 == 1)
    for trial in range(_UNRELATED_FEEDS // 2 if with_figures else 0):
        feed = _other_figures(shortened(small_feed(labelled, random), 25), random)
        yield "changing figures", feed if trial % 2 else _foreign(feed, has_capitals=True)
    for trial, feed in enumerate(_keyword_feeds(labelled, random)):
        feed = shortened(feed, 20 * (trial % 2))
        yield "a keyword's feed", feed if trial % 3 else _foreign(feed, has_capitals=trial % 4 < 2)
    for trial, feed in enumerate(islice(_keyword_feeds(labelled, random), _UNRELATED_FEEDS // 4)):
        yield "a feed in a used database", _after_others(shortened(feed, 20 * (trial % 2)), labelled, random)


def _unrelated(labelled: pa.Table, random: np.random.Generator) -> pa.Table:
    """One day of a feed on which most stories stand alone."""
    labels = labelled["label"].to_numpy()
    topics = random.permutation(np.unique(labels))[: int(3 * 20 ** random.random())]
    rows = [np.flatnonzero(labels == topic)[: random.choice([1, 1, 2, 3])] for topic in topics]
    return one_day(labelled.take(np.concatenate(rows)))


def _keyword_feeds(labelled: pa.Table, random: np.random.Generator) -> Iterator[pa.Table]:
    """Stories on different events whose headlines share a word or two, among a few others."""
    title, text, language = (shortened(labelled, 0)[name].combine_chunks() for name in ("title", "text", "language"))
    tokens = tokenise(title, text, languages=language)
    story = tokens.owners(tokens.starts)
    for _ in range(_UNRELATED_FEEDS):
        own = tokens.term[story == random.choice(story)]
        rows = [random.choice(story[tokens.term == term], 2) for term in random.choice(own, random.integers(2, 6))]
        others = random.integers(len(labelled), size=random.integers(12))
        yield one_day(labelled.take(np.unique(np.concatenate([*rows, others]))))


def _after_others(feed: pa.Table, labelled: pa.Table, random: np.random.Generator) -> pa.Table:
    """The day before has stories on other events, which are not judged."""
    others = labelled.filter(~pc.field("label").isin(feed["label"]))
    others = others.take(np.sort(random.permutation(len(others))[:200]))
    others = with_column(dated(others, np.full(len(others), -1)), "label", [np.full(len(others), -1)])
    return pa.concat_tables([others, feed])


def small_feed(labelled: pa.Table, random: np.random.Generator) -> pa.Table:
    """The first stories of a few topics, over a few days."""
    labels, rows, days = labelled["label"].to_numpy(), [], []
    for topic in set(random.choice(labels, random.integers(2, 25)).tolist()):
        rows.append(np.flatnonzero(labels == topic)[: 2 ** random.integers(5)])
        own_days = np.unique(days_of(labelled["published"].take(rows[-1])), return_inverse=True)[1]
        days.append(own_days // 2 + random.integers(3))
    feed = dated(labelled.take(np.concatenate(rows)), np.concatenate(days))
    return feed.sort_by([("published", "ascending"), ("id", "ascending")])


def shortened(stories: pa.Table, words: int) -> pa.Table:
    """The title, or the first words if there is none, and this many words more. Three Chinese characters are one."""
    opening = r"(?s)^((?:\s*(?:\p{Han}{1,3}|[^\s\p{Han}]+)){0,%d}).*"
    texts = [pc.replace_substring_regex(stories["text"], opening % size, r"\1") for size in (words // 2 + 8, words)]
    return with_column(stories, "text", pc.if_else(stories["title"].is_null(), *texts))


def _foreign(stories: pa.Table, has_capitals: bool) -> pa.Table:
    """English as a language of which nothing is known, with its stop words left out and its endings cut off."""
    is_english = pc.equal(stories["language"], ENGLISH)
    for name in ("title", "text"):
        texts = pc.replace_substring_regex(stories[name], _STOP_WORD_OR_ENDING, r"\1")
        texts = pc.if_else(is_english, texts, stories[name])
        stories = with_column(stories, name, texts if has_capitals else pc.utf8_lower(texts))
    return with_column(stories, "language", pc.if_else(is_english, UNKNOWN, stories["language"]))


def _other_figures(stories: pa.Table, random: np.random.Generator) -> pa.Table:
    """Each story has digits of its own, as when a toll rises from one report to the next."""
    swaps = [str.maketrans(digits, "".join(random.permutation(list(digits)))) for _ in range(len(stories))]
    for name in ("title", "text"):
        texts = [text and text.translate(swap) for text, swap in zip(stories[name].to_pylist(), swaps, strict=True)]
        stories = with_column(stories, name, pa.array(texts, pa.string()))
    return stories


def one_day(stories: pa.Table) -> pa.Table:
    return dated(stories.sort_by("id"), np.zeros(len(stories), int))


def dated(stories: pa.Table, days: Ints) -> pa.Table:
    return with_column(stories, "published", [days.astype("datetime64[D]").astype("datetime64[us]")])


def with_column(table: pa.Table, name: str, values: Any) -> pa.Table:
    return table.set_column(table.column_names.index(name), name, values)
