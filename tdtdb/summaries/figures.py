"""Finds the sentences that change a figure, which are told however like an earlier sentence they are."""

import numpy as np

from tdtdb.arrays import Bools, Ints
from tdtdb.summaries.concepts import COUNTED, FIGURE, TALLY
from tdtdb.summaries.reasons import NONE
from tdtdb.summaries.told import Standing, Told

_SAME_STATEMENT = 0.55  # the likeness above which two sentences with different figures say the same of them


def has_fresh_figure(told: Told, asked: Ints, *kinds: int) -> Bools:
    """Whether each holds a term of these kinds that is neither told nor known from an earlier window."""
    terms = told.evidence.terms.within(asked)
    is_fresh = (told.evidence.earlier_holders[terms.item] == 0) & (told.times[terms.item] == 0)
    return terms.total(is_fresh & np.any([told.evidence.kind[terms.item] == kind for kind in kinds], axis=0)) > 0


def raises_tally(told: Told, asked: Ints, owner: Ints) -> Bools:
    """Whether each gives a new count of something known, and is later than the counts of it told in this window."""
    evidence, today = told.evidence, told.sentences
    terms = evidence.terms.within(today)
    last_told, has_tally = np.full(len(evidence.kind), NONE), terms.total(evidence.kind[terms.item] == TALLY) > 0
    np.maximum.at(last_told, terms.item, terms.spread(np.where(has_tally, owner[today], NONE)))

    terms = evidence.terms.within(asked)
    known = (evidence.earlier_holders[terms.item] > 0) | (last_told[terms.item] != NONE)
    overtaken = last_told[terms.item] >= terms.spread(owner[asked])
    counts_on = terms.total((evidence.kind[terms.item] == COUNTED) & known & ~overtaken) > 0
    return counts_on & has_fresh_figure(told, asked, TALLY)


def restates(told: Told, asked: Ints, owner: Ints, standing: Standing) -> Bools:
    """Whether each is an earlier told sentence over again, with a new figure in the place of one of its own."""
    evidence, nearest = told.evidence, np.where(standing.nearest == NONE, asked, standing.nearest)
    earlier = (nearest >= evidence.size) | (owner.take(nearest, mode="clip") < owner[asked])
    dropped = evidence.terms.matrix[nearest] > evidence.terms.matrix[asked]
    drops_one = dropped @ (evidence.kind == FIGURE)
    return (standing.likeness > _SAME_STATEMENT) & earlier & drops_one & has_fresh_figure(told, asked, FIGURE)
