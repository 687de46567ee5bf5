"""Finds each new story's nearest stories from an index of strong terms, and the terms that each pair shares."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from tdtdb.arrays import Bools, Columns, Ints, group_by, order_by, places, runs
from tdtdb.topics.language_models import Weights

NEIGHBOURS = 12
SIGNATURE = 16  # a story's strongest terms, by which others find it, and whose sums stand for its topic
SIGNATURE_ONE = 511  # what stands for 1 in their weights
_POSTINGS = 64  # the holders of one term that a story meets, nearest in arrival; it bounds the cost of a crowded day


@dataclass(frozen=True)
class Postings(Columns):
    story: Ints
    term: Ints
    weight: Ints


class Index:
    """Of the language models of some stories, which it numbers from 0."""

    def __init__(self, stories: Ints, weights: Weights, pruning: bool) -> None:
        self.weights, self.pruning = weights, pruning
        starts = np.append(weights.story.searchsorted(stories), len(weights)).astype(np.int32)
        owner, signs = runs(starts[:-1], np.diff(starts).clip(max=SIGNATURE if pruning else len(weights)))
        self.signatures = Postings(owner.astype(np.int32), weights.term[signs], weights.w[signs].astype(np.int32) >> 6)
        self._postings = self.signatures[order_by(self.signatures.term)]
        # Each story's terms, and the row of `weights` that has each, counted from 1.
        shape = len(stories), weights.term.max(initial=0) + 1
        self._rows = csr_array((np.arange(1, len(weights) + 1, dtype=np.int32), weights.term.copy(), starts), shape)
        self._rows.sort_indices()

    def near_pairs(self, first: int, visible: Bools) -> tuple[Ints, Ints]:
        """Each visible story from `first` on, with its best few by the cosine of signatures. `a` came after `b`."""
        postings = self._postings[np.flatnonzero(visible[self._postings.story])]
        own = np.flatnonzero(postings.story >= first)
        start, end = (postings.term.searchsorted(postings.term[own], side) for side in ("left", "right"))
        if self.pruning:
            end = np.minimum(end, np.maximum(own + _POSTINGS // 2, start + _POSTINGS))
            start = np.maximum(start, end - _POSTINGS)
        entry, met = runs(start, end - start)
        one, other = (postings.story[own] - first)[entry], postings.story[met]
        order, starts = group_by(one, other)
        cosine = np.add.reduceat((postings.weight[own][entry] * postings.weight[met])[order], starts)
        one, other = first + one[order[starts]], other[order[starts]]

        ranked = order_by(one - first, cosine.max(initial=0) - cosine)
        ranked = ranked[places(one[ranked]) <= NEIGHBOURS]  # one of them is the story itself
        ranked = ranked[one[ranked] != other[ranked]]
        a, b = np.maximum(one[ranked], other[ranked]), np.minimum(one[ranked], other[ranked])
        order, starts = group_by(a, b)
        return a[order[starts]], b[order[starts]]

    def shared_terms(self, a: Ints, b: Ints) -> tuple[Ints, Ints, Ints]:
        """For each term that a pair shares: the pair, and the rows of `weights` that have it for `a` and for `b`."""
        one, other = self._rows[a], self._rows[b]
        in_a, in_b = one.multiply(_ones(other)), _ones(one).multiply(other)
        return np.arange(len(a), dtype=np.int32).repeat(np.diff(in_a.indptr)), in_a.data - 1, in_b.data - 1


def _ones(matrix: csr_array) -> csr_array:
    return csr_array((np.ones_like(matrix.data), matrix.indices, matrix.indptr), matrix.shape)
