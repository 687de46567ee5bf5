"""Many texts as sets of items, which are terms or pairs of terms."""

from dataclasses import dataclass

import numpy as np

from tdtdb.arrays import Bools, Floats, Ints, distinct, firsts, runs, totals

LOW = 0xFFFFFFFF  # two numbers are sorted as one: the first is shifted above these bits


@dataclass(frozen=True)
class Held:
    """The items of some texts, laid end to end."""

    sizes: Ints  # of each text
    row: Ints  # for each item, its text's place among these
    item: Ints

    def total(self, values: Floats | Bools) -> Floats:
        """From a value for each item to one for each text."""
        return totals(self.row, values, len(self.sizes))

    def mean(self, values: Floats | Bools) -> Floats:
        return self.total(values) / np.maximum(self.sizes, 1)

    def only(self, kept: Bools) -> "Held":
        at = np.flatnonzero(kept)
        return Held(self.sizes, self.row[at], self.item[at])


@dataclass(frozen=True)
class Bags:
    starts: Ints  # where each text starts in `item`, and where the last one ends
    item: Ints
    example: Ints  # for each item, one token that is it

    @classmethod
    def of(cls, size: int, text: Ints, keys: Ints) -> "Bags":
        """From each token's text and key. Equal keys are one item."""
        order = np.argsort(keys)
        starts = firsts(keys[order])
        item = np.repeat(np.arange(len(starts)), np.diff(starts, append=len(keys)))
        held = distinct(text[order] << 32 | item)
        return cls(np.searchsorted(held, np.arange(size + 1) << 32), held & LOW, order[starts])

    def within(self, texts: Ints) -> Held:
        sizes = self.starts[texts + 1] - self.starts[texts]
        row, at = runs(self.starts[texts], sizes)
        return Held(sizes, row, self.item[at])

    def holders(self, texts: Ints, story: Ints) -> Ints:
        """For each item, how many stories hold it in these texts."""
        held = self.within(texts)
        return np.bincount(distinct(held.item << 32 | story[texts][held.row]) >> 32, minlength=len(self.example))
