"""Many texts as sets of items, which are terms or pairs of terms."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csc_array, csr_array

from tdtdb.arrays import Bools, Floats, Ints, group_by, lengths, runs


@dataclass(frozen=True)
class Held:
    """The items of some texts, laid end to end."""

    sizes: Ints  # of each text
    item: Ints

    def spread(self, values: NDArray[Any]) -> NDArray[Any]:
        """From a value for each text to one for each item."""
        return values.repeat(self.sizes)

    def total(self, values: Floats | Bools) -> Floats:
        """From a value for each item to one for each text."""
        sums, filled = np.zeros(len(self.sizes)), self.sizes > 0
        sums[filled] = np.add.reduceat(values, (self.sizes.cumsum() - self.sizes)[filled], dtype=np.float32)
        return sums

    def mean(self, values: Floats | Bools) -> Floats:
        return self.total(values) / np.maximum(self.sizes, 1)


@dataclass(frozen=True)
class Bags:
    matrix: csr_array  # a row for each text, with a 1 for each of its items
    sizes: Ints  # of each text
    order: Ints  # the tokens, by item
    times: Ints  # how many tokens are each item
    first: Ints  # for each item, the first token that is it,
    last: Ints  # and the last

    @classmethod
    def of(cls, size: int, text: Ints, *keys: Ints) -> Bags:
        """From each token's text, in order, and its keys. Equal keys are one item."""
        order, starts = group_by(*keys)
        times, text = lengths(starts, len(order)), text[order]
        columns = np.ones(len(order), np.float32), text.astype(np.int32), np.append(starts, len(order)).astype(np.int32)
        matrix = csc_array(columns, (size, len(starts))).tocsr()
        matrix.sum_duplicates()
        matrix.data[:] = 1
        return cls(matrix, np.diff(matrix.indptr), order, times, order[starts], order[starts + times - 1])

    def of_tokens(self) -> Ints:
        """Each token's item."""
        item = np.empty(len(self.order), np.int32)
        item[self.order] = np.arange(len(self.times), dtype=np.int32).repeat(self.times)
        return item

    def within(self, texts: Ints) -> Held:
        return Held(self.sizes[texts], self.matrix.indices[runs(self.matrix.indptr[texts], self.sizes[texts])[1]])

    def before(self, text: int) -> Held:
        return Held(self.sizes[:text], self.matrix.indices[: self.matrix.indptr[text]].astype(np.intp))

    def holders(self, texts: Ints, story: Ints) -> Ints:
        """For each item, how many stories hold it in these texts."""
        order, starts = group_by(story[texts])
        columns, bounds = texts[order].astype(np.int32), np.append(starts, len(texts)).astype(np.int32)
        stories = csr_array((np.ones(len(texts), np.float32), columns, bounds), (len(starts), len(story)))
        return np.bincount((stories @ self.matrix).indices, minlength=len(self.first))
