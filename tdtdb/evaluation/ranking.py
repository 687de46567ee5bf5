"""The measures of a temporal summary (Allan, Gupta & Khandelwal, section 3.1), for one topic at a time.

An `order` lists the topic's sentences, best first, each by its index in order of arrival.
"""

import hashlib
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tdtdb.evaluation.clustering import Agreement

KINDS = ("u", "n", "nu")
RECALL_POINTS = np.arange(11) / 10


@dataclass(frozen=True)
class Events:
    """Which of a topic's `size` sentences tell which events: `sentence[i]` tells `event[i]`, numbered from 0."""

    size: int
    sentence: NDArray
    event: NDArray

    @classmethod
    def of(cls, lists: Sequence[Iterable[Hashable]]) -> Events:
        """From each sentence's events, in order of arrival."""
        numbers: dict[Hashable, int] = {}
        pairs = [(i, numbers.setdefault(event, len(numbers))) for i, events in enumerate(lists) for event in events]
        sentence, event = np.array(pairs, np.int64).reshape(-1, 2).T
        return cls(len(lists), sentence, event)

    @property
    def count(self) -> int:
        return int(self.event.max(initial=-1)) + 1

    @property
    def useful(self) -> NDArray:
        return np.bincount(self.sentence, minlength=self.size) > 0

    def gains(self, order: NDArray) -> NDArray:
        """For each sentence in `order`, which may leave some out, the number of events that none above it tells."""
        place = np.full(self.size, len(order))
        place[order] = np.arange(len(order))
        first_told = np.full(self.count, len(order))
        np.minimum.at(first_told, self.event, place[self.sentence])
        return np.bincount(first_told, minlength=len(order) + 1)[:-1]


@dataclass(frozen=True)
class Curve:
    """Recall and precision at each rank where recall rises."""

    recall: NDArray
    precision: NDArray

    @property
    def average_precision(self) -> float:
        """Each precision, weighted by the rise in recall."""
        return float((np.diff(self.recall, prepend=0) * self.precision).sum())

    @property
    def exact_average_precision(self) -> float:
        """The paper's: the plain mean of the precisions. It differs where one sentence tells several new events."""
        return float(self.precision.mean()) if len(self.precision) else 0.0

    @property
    def eleven_points(self) -> NDArray:
        """At recall 0, 0.1, ... 1, the best precision at that recall or more."""
        best = np.maximum.accumulate(np.append(self.precision, 0)[::-1])[::-1]
        return best[np.searchsorted(self.recall, RECALL_POINTS)]


def tie_breakers(stories: Iterable[str], positions: Iterable[int]) -> NDArray:
    """A hash of each sentence's story id and position. Breaking ties by arrival would hand out novelty for free."""
    keys = (f"{story}:{position}".encode() for story, position in zip(stories, positions, strict=True))
    return np.frombuffer(b"".join(hashlib.blake2b(key, digest_size=8).digest() for key in keys), "<u8")


def rank(score: ArrayLike, ties: NDArray) -> NDArray:
    """The order of falling score. NaN comes last."""
    return np.lexsort((ties, -np.asarray(score, float)))


def curve(kind: str, events: Events, order: NDArray) -> Curve:
    """`u` counts useful sentences; `nu` counts novel ones, with recall over events; `n` drops off-event ones first."""
    useful = events.useful
    if kind == "u":
        gains, total = useful[order], int(useful.sum())
    else:
        gains, total = events.gains({"n": order[useful[order]], "nu": order}[kind]), events.count
    hits = np.flatnonzero(gains)
    return Curve(gains[hits].cumsum() / max(total, 1), np.arange(1, len(hits) + 1) / (hits + 1))


def coverage(events: Events, order: NDArray, words: NDArray, budget: int) -> float:
    """The share of events told by the top of the ranking, which stops at the first sentence that does not fit."""
    fitting = np.searchsorted(words[order].cumsum(), budget, side="right")
    return int(events.gains(order[:fitting]).sum()) / max(events.count, 1)


def digest(events: Events, selected: ArrayLike) -> Agreement:
    """Read in order of arrival, a selected sentence is right if it tells an event that no earlier selected one does."""
    gains = events.gains(np.flatnonzero(selected))
    return Agreement(int(np.count_nonzero(gains)) / max(len(gains), 1), int(gains.sum()) / max(events.count, 1))
