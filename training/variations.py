"""A labelled stream as it is, and changed to look like other streams that users bring."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tdtdb.arrays import Ints, days_of

WHOLE = "whole"
_SMALL_FEEDS = 24  # of each kind


def variations(whole: pa.Table, random: np.random.Generator) -> Iterator[tuple[str, pa.Table, int]]:
    """Each one's name, its stories, and the size of its windows. The column `label` is -1 where there is none."""
    half, days = len(whole) // 2, days_of(whole["published"])
    labelled = whole.filter(pc.field("label") >= 0)
    labels = labelled["label"].to_numpy()
    sizes = np.bincount(labels)
    followed = labelled.filter(sizes[labels] >= min(3, sizes.max()))
    yield WHOLE, whole, 1000
    yield "headlines", _shortened(whole[:half], 0), 1000
    yield "leads", _shortened(whole[half:], 30), 1000
    yield "hourly", whole[half : half + 1500], max(4, len(whole) // len(set(days)) // 400)
    yield "thinned", _dated(whole, days // 3).filter(random.random(len(whole)) < 0.2), 1000
    yield "one day", _one_day(labelled[-1500:]), 1000
    yield "one day of headlines", _one_day(_shortened(labelled[-3000:], 0)), 1000
    some_topics = followed.filter(random.random(labels.max() + 1)[followed["label"].to_numpy()] < 800 / len(followed))
    yield "one day of large topics", _one_day(some_topics), 1000
    yield "one day of large topics, leads", _one_day(_shortened(some_topics, 30)), 100
    for trial in range(_SMALL_FEEDS):
        topics = random.permutation(np.unique(followed["label"]))[: random.integers(1, 7)]
        rows = [np.flatnonzero(followed["label"].to_numpy() == topic)[: random.integers(1, 9)] for topic in topics]
        few = _one_day(followed.take(np.concatenate(rows)))
        yield "a new database", few if trial % 3 == 0 else _shortened(few, 30 * (trial % 3 - 1)), 1000
        feed = _small_feed(labelled, random)
        yield "a small feed", feed if trial % 3 == 0 else _shortened(feed, 40 * (trial % 3)), 1000


def _small_feed(labelled: pa.Table, random: np.random.Generator) -> pa.Table:
    """The first stories of a few topics, over a few days."""
    labels, rows, days = labelled["label"].to_numpy(), [], []
    for topic in set(random.choice(labels, random.integers(2, 25)).tolist()):
        rows.append(np.flatnonzero(labels == topic)[: 2 ** random.integers(5)])
        own_days = np.unique(days_of(labelled["published"].take(rows[-1])), return_inverse=True)[1]
        days.append(own_days // 2 + random.integers(3))
    feed = _dated(labelled.take(np.concatenate(rows)), np.concatenate(days))
    return feed.sort_by([("published", "ascending"), ("id", "ascending")])


def _shortened(stories: pa.Table, words: int) -> pa.Table:
    """The title, or the first words if there is none, and this many words more. Three Chinese characters are one."""
    opening = r"(?s)^((?:\s*(?:\p{Han}{1,3}|[^\s\p{Han}]+)){0,%d}).*"
    texts = [pc.replace_substring_regex(stories["text"], opening % size, r"\1") for size in (words // 2 + 8, words)]
    return _with(stories, "text", pc.if_else(stories["title"].is_null(), *texts))


def _one_day(stories: pa.Table) -> pa.Table:
    return _dated(stories.sort_by("id"), np.zeros(len(stories), int))


def _dated(stories: pa.Table, days: Ints) -> pa.Table:
    return _with(stories, "published", [days.astype("datetime64[D]").astype("datetime64[us]")])


def _with(table: pa.Table, name: str, values: Any) -> pa.Table:
    return table.set_column(table.column_names.index(name), name, values)
