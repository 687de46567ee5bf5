"""A story's signature is its strongest terms. They find its neighbours, and their sums stand for its topic."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from tdtdb.arrays import Bools, Floats, Ints, firsts, runs, totals

BITS = 9  # an entry is a term's number, then its weight in this many bits
WEIGHT = (1 << BITS) - 1


@dataclass(frozen=True)
class Signatures:
    sizes: Ints  # for each story
    entries: Ints

    @classmethod
    def from_arrow(cls, lists: pa.ChunkedArray) -> "Signatures":
        whole = lists.combine_chunks()
        return cls(np.diff(whole.offsets.to_numpy()), whole.flatten().to_numpy())

    def to_arrow(self) -> pa.Array:
        return pa.ListArray.from_arrays(np.concatenate([[0], np.cumsum(self.sizes)]).astype(np.int32), self.entries)

    def __add__(self, more: "Signatures") -> "Signatures":
        return Signatures(np.concatenate([self.sizes, more.sizes]), np.concatenate([self.entries, more.entries]))

    def without(self, stories: Bools) -> "Signatures":
        return Signatures(self.sizes * ~stories, self.entries[np.repeat(~stories, self.sizes)])

    def sums(self, stories: Ints, groups: Ints) -> "Sums":
        """The sum of these stories' signatures, for each of their groups."""
        owner, at = runs((np.cumsum(self.sizes) - self.sizes)[stories], self.sizes[stories])
        packed = np.sort(groups[owner] << 40 | self.entries[at])
        starts = firsts(packed >> BITS)
        return Sums(packed[starts] >> BITS, np.add.reduceat(packed & WEIGHT, starts) / WEIGHT)


@dataclass(frozen=True)
class Sums:
    keys: Ints  # the group, then the term in 31 bits; sorted
    weights: Floats

    def squares(self, size: int) -> Floats:
        return totals(self.keys >> 31, self.weights**2, size)

    def products(self, groups: Ints, other: "Sums", others: Ints) -> Floats:
        """The dot product of each of `groups` with the matching one of `others`."""
        start = np.searchsorted(self.keys, groups << 31)
        pair, at = runs(start, np.searchsorted(self.keys, groups + 1 << 31) - start)
        wanted = others[pair] << 31 | self.keys[at] & (1 << 31) - 1
        found = np.minimum(np.searchsorted(other.keys, wanted), len(other.keys) - 1)
        return totals(pair, self.weights[at] * other.weights[found] * (other.keys[found] == wanted), len(groups))
