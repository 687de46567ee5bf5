"""Finds the sentences that say an earlier one over again, but with another figure, a negation, a word or a tense.

They look like repeats to any measure of likeness, and are the news that a reader can least afford to miss.
"""

from dataclasses import dataclass

import numpy as np

from tdtdb.arrays import Bools, Columns, Floats, Ints, firsts
from tdtdb.summaries.concepts import COUNTED, DAY, FIGURE, FUTURE, HAPPENING, KINDS, NEGATION, TALLY
from tdtdb.summaries.evidence import Evidence

SAME_STATEMENT = 0.55  # the cosine of their words from which two sentences speak of the same thing
_EXCHANGED = 2  # words, at most; with more it is another sentence, which the novelty network judges
_WORDS = [kind for kind in range(FIGURE) if kind != DAY]


@dataclass(frozen=True)
class Pairs(Columns):
    """Two texts that speak of the same thing or count the same thing, and how the first differs from the second."""

    sentence: Ints
    other: Ints
    likeness: Floats
    in_figure: Bools
    in_negation: Bools
    in_word: Bools  # a word or two stand in the place of others, as in a corrected name; or add what happened
    in_tense: Bools  # it no longer speaks of the future


_NO_PAIRS = Pairs(np.zeros(0, int), np.zeros(0, int), np.zeros(0), *np.zeros((4, 0), bool))


def compared(evidence: Evidence, asked: Ints, others: Ints, term_weight: Floats) -> Pairs:
    """Each of `asked` beside each of `others`, if they are such a pair."""
    if not len(asked):
        return _NO_PAIRS
    matrix, kinds = evidence.terms.matrix, np.eye(KINDS, dtype=np.float32)[evidence.kind]
    own, theirs = matrix[asked], matrix[others]
    has, had = own @ kinds, theirs @ kinds
    found = (own @ theirs.T).tocoo()
    least = SAME_STATEMENT * np.sqrt(has[:, _WORDS].sum(1)[found.row] * had[:, _WORDS].sum(1)[found.col])
    both_count = (has[found.row, TALLY] > 0) & (had[found.col, TALLY] > 0)
    near = ((found.data >= least) | both_count) & (asked[found.row] != others[found.col])
    a, b, both_count = found.row[near], found.col[near], both_count[near]
    if not near.any():
        return _NO_PAIRS

    shared = own[a].multiply(theirs[b]) @ kinds
    added, dropped = has[a] - shared, had[b] - shared
    same, more, fewer = (counts[:, _WORDS].sum(1) for counts in (shared, added, dropped))
    likeness = same / np.sqrt(np.maximum((same + more) * (same + fewer), 1))
    is_alike, counts_same = likeness >= SAME_STATEMENT, both_count & (shared[:, COUNTED] > 0)
    in_figure = is_alike & (added[:, FIGURE] > 0) & (dropped[:, FIGURE] > 0)
    in_figure |= counts_same & (added[:, TALLY] > 0) & (dropped[:, TALLY] > 0) & (added[:, FIGURE] > 0)

    neighbours = evidence.pairs.matrix
    kept = np.asarray(neighbours[asked[a]].multiply(neighbours[others[b]]).sum(1))
    in_order = evidence.pairs.sizes[others[b]] - kept <= 2 * dropped.sum(1)  # a dropped term breaks two pairs
    in_word = np.where(fewer > 0, in_order & (more > 0), added[:, HAPPENING] > 0)
    in_word &= is_alike & (np.maximum(more, fewer) * term_weight[asked[a]] <= _EXCHANGED)
    in_tense = is_alike & (had[b, FUTURE] > 0) & (has[a, FUTURE] == 0) & (fewer <= _EXCHANGED)
    in_negation = is_alike & (added[:, NEGATION] + dropped[:, NEGATION] > 0)
    return Pairs(asked[a], others[b], likeness, in_figure, in_negation, in_word, in_tense)[is_alike | counts_same]


def with_latest(pairs: Pairs, turn: Ints) -> Pairs:
    """For each sentence, its pair from the latest story."""
    order = np.lexsort((pairs.other, -pairs.likeness, -turn[pairs.other], pairs.sentence))
    return pairs[order[firsts(pairs.sentence[order])]]
