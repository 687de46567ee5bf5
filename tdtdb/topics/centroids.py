"""A group's centroid is the sum of its stories' signatures. It tells what no handful of edges can of a large group."""

import numpy as np
from scipy.sparse import csr_array

from tdtdb.arrays import Floats, Ints, group_by, runs, totals
from tdtdb.topics.neighbours import SIGNATURE_ONE, Postings


class Centroids:
    """Of one partition of a graph's nodes. A round of merging changes few groups, so what is known is kept."""

    def __init__(self, signatures: Postings, rows: Ints, group: Ints) -> None:
        """`rows` has each node's story in `signatures`."""
        sizes = np.bincount(signatures.story, minlength=rows[-1] + 1)
        self.signatures, self.start, self.size = signatures, (sizes.cumsum() - sizes)[rows], sizes[rows]
        self.group, self.squares = group, np.zeros(len(group))  # squared lengths, of the groups asked about
        self.pairs, self.products = np.zeros(0, int), np.zeros(0)  # of the last round, in order

    def regroup(self, group: Ints) -> None:
        changed = np.bincount(group[group != self.group], minlength=len(group)) > 0
        kept = ~changed[np.array(np.divmod(self.pairs, len(group)))].any(axis=0)
        self.group, self.pairs, self.products = group, self.pairs[kept], self.products[kept]

    def between(self, one: Ints, other: Ints) -> tuple[Floats, Floats, Floats]:
        """For pairs of groups, in order: the product of their centroids, and the square of each."""
        pairs = one * len(self.group) + other
        known = self.pairs.searchsorted(pairs)
        products, new = np.append(self.products, 0)[known], np.flatnonzero(np.append(self.pairs, -1)[known] != pairs)
        if len(new):
            sums = self._sums(np.concatenate([one[new], other[new]]))
            pair, at = runs(sums.indptr[one[new]], np.diff(sums.indptr)[one[new]])
            products[new] = totals(pair, sums.data[at] * sums[other[new][pair], sums.indices[at]], len(new))
        self.pairs, self.products = pairs, products
        return products, self.squares[one], self.squares[other]

    def with_stories(self, node: Ints, group: Ints) -> tuple[Floats, Floats, Floats]:
        """The same, for single nodes and groups."""
        if not len(node):
            return np.zeros(0), np.zeros(0), np.zeros(0)
        sums, (pair, at) = self._sums(group), runs(self.start[node], self.size[node])
        weight = self.signatures.weight[at] / SIGNATURE_ONE
        products = totals(pair, weight * sums[group[pair], self.signatures.term[at]], len(node))
        return products, totals(pair, weight**2, len(node)), self.squares[group]

    def _sums(self, wanted: Ints) -> csr_array:
        """A row for each group, which is empty unless it is wanted."""
        groups = len(self.group)
        nodes = np.flatnonzero(np.bincount(wanted, minlength=groups)[self.group])
        owner, at = runs(self.start[nodes], self.size[nodes])
        group, term = self.group[nodes][owner], self.signatures.term[at]
        order, starts = group_by(group, term)
        weight, first = np.add.reduceat(self.signatures.weight[at[order]], starts) / SIGNATURE_ONE, order[starts]
        self.squares[wanted] = totals(group[first], weight**2, groups)[wanted]
        bounds = np.append(0, np.bincount(group[first], minlength=groups).cumsum()).astype(np.int32)
        return csr_array((weight, term[first], bounds), (groups, np.iinfo(np.int32).max))
