"""Every topic starts a storyline. After each window, those that gained a story join the ones with the same themes."""

from dataclasses import dataclass, field, replace

import numpy as np
import pyarrow as pa
from scipy.sparse import csr_array

from tdtdb.arrays import Bools, Columns, Floats, Ints, firsts, group_by, lengths
from tdtdb.storylines.themes import ONE

LIVE_DAYS, LIVE_STORIES = 30, 30_000  # a storyline is known by its stories of so many days, among the last so many
_THRESHOLD = 0.135
_CROWD = np.array([18, 8])  # the storylines that may share a word, and a name, before it counts for less
_EVERYWHERE = 120  # and before it is not worth comparing
# Two shootings in one city share its name and most words. So storylines of fewer than so many stories need up to twice
# the likeness, and up to this much of it in their names alone.
_YOUNG, _LEAST_NAMES = 10, 0.45


@dataclass(frozen=True)
class Live(Columns):
    """The themes of the live stories, in order of story."""

    story: Ints
    day: Ints
    feature: Ints
    w: Ints
    topic: Ints  # as `Storylines` numbers it


@dataclass
class Storylines:
    """A cache of the tables. A storyline has the id of the topic that began it."""

    live: Live = field(default_factory=Live.none)
    _numbers: dict[str, int] = field(default_factory=dict)
    _ids: list[str] = field(default_factory=list)
    _storyline: Ints = field(default_factory=lambda: np.zeros(0, int))  # of each topic

    def numbers_of(self, topics: pa.Array) -> Ints:
        distinct = topics.dictionary_encode()
        ids = distinct.dictionary.to_pylist()
        new = [id for id in ids if id not in self._numbers]
        self._storyline = np.append(self._storyline, len(self._ids) + np.arange(len(new)))
        self._numbers |= {id: number for number, id in enumerate(new, len(self._ids))}
        self._ids += new
        return np.array([self._numbers[id] for id in ids], np.int32)[distinct.indices.to_numpy()]

    def know(self, topics: pa.Array, storylines: pa.Array) -> None:
        members, lines = self.numbers_of(topics), self.numbers_of(storylines)
        self._storyline[members] = lines

    def merge_topics(self, topics: pa.Array, targets: pa.Array) -> None:
        old, new = self.numbers_of(topics), self.numbers_of(targets)
        into = np.arange(len(self._ids), dtype=np.int32)
        into[old] = new
        self.live = replace(self.live, topic=into[self.live.topic])

    def add(self, new: Live) -> dict[str, str]:
        """Take in a window's stories. Gives the storylines that end, each with the one that takes it in."""
        if not len(new):
            return {}
        live, since, until = self.live, new.day.min() - LIVE_DAYS, new.day.max() + LIVE_DAYS
        is_kept = (live.day > since) & (live.story >= new.story[0] - LIVE_STORIES)
        self.live = live = (live if is_kept.all() else live[is_kept]).followed_by(new)
        live = live if live.day.max() < until else live[live.day < until]
        starts = firsts(live.story)
        lines, first, line = np.unique(self._storyline[live.topic[starts]], return_index=True, return_inverse=True)
        is_touched = np.bincount(line[live.story[starts] >= new.story[0]], minlength=len(lines)) > 0
        size = np.bincount(line)
        a, b, score = _likeness(live, line.repeat(lengths(starts, len(live))), size, is_touched)
        if not len(a):
            return {}
        rank = size * len(starts) - first  # the larger takes the smaller, and else the older
        mover, target = np.where(rank[a] < rank[b], (a, b), (b, a))
        order = np.lexsort((first[target], first[mover], -score))
        joins = _one_step_each(lines[mover[order]].tolist(), lines[target[order]].tolist())
        into = np.arange(len(self._ids))
        into[list(joins)] = list(joins.values())
        self._storyline = into[self._storyline]
        return {self._ids[old]: self._ids[taker] for old, taker in joins.items()}


def _likeness(live: Live, line: Ints, size: Ints, is_touched: Bools) -> tuple[Ints, Ints, Floats]:
    """The pairs of a touched storyline and another that are alike enough, with their scores.

    Both names and words must agree. Each is measured as the geometric mean of the cosine of the two storylines' sums,
    which lets a long story drift, and of the mean product of their stories, which keeps it from taking in a whole beat.
    """
    order, starts = group_by(live.feature, line)
    feature, line = live.feature[order[starts]], line[order[starts]]
    holders = lengths(columns := firsts(feature), len(feature))
    damping = ONE * np.sqrt(np.hypot(1, holders / _CROWD[feature[columns] & 1]))
    w = np.add.reduceat(live.w[order], starts, dtype=np.int32) / damping.repeat(holders)
    row = 2 * line + (feature & 1)  # a storyline has one for its words, and one for its names
    scale = np.sqrt(np.sqrt(np.bincount(row, w * w, 2 * len(size))) * size.repeat(2))

    shared = np.flatnonzero(((holders > 1) & (holders <= _EVERYWHERE)).repeat(holders))
    row, w, ends = row[shared], w[shared] / scale[row[shared]], shared.searchsorted(np.append(columns, len(feature)))
    every = csr_array((w, row, ends), (len(columns), len(scale)))
    touched = np.flatnonzero(is_touched[row // 2])
    own = csr_array((w[touched], row[touched], touched.searchsorted(ends)), every.shape)
    products = own.T.tocsr() @ every
    near = np.flatnonzero(products.data > _THRESHOLD**2)
    near = near[products.indices[near] & 1 == 1]
    a, b, names = (
        (products.indptr.searchsorted(near, "right") - 1) // 2,
        products.indices[near] // 2,
        products.data[near],
    )
    youth = _YOUNG / (_YOUNG + np.maximum(size[a], size[b]))
    near = (a != b) & (names > _LEAST_NAMES * youth)
    if not near.any():
        return a[near], b[near], names[near]
    a, b = a[near], b[near]
    score = np.sqrt(names[near] * products[2 * a, 2 * b]) * (1 - youth[near] / 2)
    alike = score > _THRESHOLD
    return a[alike], b[alike], score[alike]


def _one_step_each(movers: list[int], targets: list[int]) -> dict[int, int]:
    """The best joins first. No storyline both moves and takes others in, so none is a bridge between two."""
    joins: dict[int, int] = {}
    takers: set[int] = set()
    for mover, target in zip(movers, targets, strict=True):
        if mover not in joins and mover not in takers and target not in joins:
            joins[mover] = target
            takers.add(target)
    return joins
