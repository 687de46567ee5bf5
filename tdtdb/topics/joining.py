"""Joins whole topics. Each language groups its own stories, so a topic's languages may be drawn different ways."""

from collections import Counter
from collections.abc import Callable

import numpy as np

from tdtdb.arrays import Floats, Ints
from tdtdb.topics.decision import Links

_PASSES = 3


class Joins:
    """A topic that a user corrected takes others in and is never taken; else a stored one does, or the larger."""

    def __init__(self, topic: Ints, corrected: Ints, last_known: int) -> None:
        """`topic` is that of each node."""
        self._size, self._corrected, self._last_known = Counter(topic.tolist()), set(corrected.tolist()), last_known
        self._topic = topic
        self._into: dict[int, int] = {}

    def join(self, one: int, other: int) -> None:
        one, other = sorted((self._end(one), self._end(other)), key=self._rank)
        if one != other and one not in self._corrected:
            self._into[one] = other
            self._size[other] += self._size[one]

    def reunite(self, was: Ints) -> None:
        """Given the topics that the first nodes had. Where one language of a topic has moved, the others follow."""
        moved = np.flatnonzero(was != self._topic[: len(was)])
        for old, new in sorted(set(zip(was[moved].tolist(), self._topic[moved].tolist(), strict=True))):
            self.join(old, new)

    def link(self, links_of: Callable[[Ints], Links], threshold: float) -> Floats:
        """Join the topics that `links_of` finds, given each node's. Gives for each node the chance of its best link.

        A join gathers the pieces of an event in each language, which may then be enough for another.
        """
        best = np.zeros(len(self._topic))
        for _ in range(_PASSES):
            links = links_of(topic := self.applied(self._topic))
            if not len(links := links[links.chance > threshold]):
                break
            for a, b, chance in zip(links.a.tolist(), links.b.tolist(), links.chance.tolist(), strict=True):
                self.join(a, b)
                np.maximum(best, chance, out=best, where=(topic == a) | (topic == b))
        return best

    def applied(self, topics: Ints) -> Ints:
        moved, topics = np.flatnonzero(np.isin(topics, list(self._into))), topics.copy()
        topics[moved] = [self._end(topic) for topic in topics[moved].tolist()]
        return topics

    def _rank(self, topic: int) -> tuple[bool, int, int]:
        return topic in self._corrected, self._size[topic] if topic <= self._last_known else -1, -topic

    def _end(self, topic: int) -> int:
        while topic in self._into:
            topic = self._into[topic]
        return topic
