"""Many texts as sets of items, which are terms or pairs of terms."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csc_array, csr_array

from tdtdb.arrays import Bools, Floats, Ints, group_by, lengths, runs, totals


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
        return Held(self.sizes, self.row[kept], self.item[kept])


@dataclass(frozen=True)
class Bags:
    matrix: csr_array  # a row for each text, with a 1 for each of its items
    sizes: Ints  # of each text
    of_token: Ints  # each token's item
    first: Ints  # for each item, the first token that is it,
    last: Ints  # and the last

    @classmethod
    def of(cls, size: int, text: Ints, *keys: Ints) -> "Bags":
        """From each token's text, in order, and its keys. Equal keys are one item."""
        order, starts = group_by(*keys)
        times, text = lengths(starts, len(order)), text[order]
        of_token = np.empty(len(order), np.int32)
        of_token[order] = np.arange(len(starts), dtype=np.int32).repeat(times)
        columns = np.ones(len(order), np.float32), text.astype(np.int32), np.append(starts, len(order)).astype(np.int32)
        matrix = csc_array(columns, (size, len(starts))).tocsr()
        matrix.sum_duplicates()
        matrix.data[:] = 1
        return cls(matrix, np.diff(matrix.indptr), of_token, order[starts], order[starts + times - 1])

    def within(self, texts: Ints) -> Held:
        row, at = runs(self.matrix.indptr[texts], self.sizes[texts])
        return Held(self.sizes[texts], row, self.matrix.indices[at])

    def holders(self, texts: Ints, story: Ints) -> Ints:
        """For each item, how many stories hold it in these texts."""
        order, starts = group_by(story[texts])
        rows = (
            np.ones(len(texts), np.float32),
            texts[order].astype(np.int32),
            np.append(starts, len(texts)).astype(np.int32),
        )
        stories = csr_array(rows, (len(starts), len(story)))
        return np.bincount((stories @ self.matrix).indices, minlength=len(self.first))
