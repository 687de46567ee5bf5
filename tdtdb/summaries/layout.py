"""Where each sentence stands in its story, once page furniture is known: which is the lead, and how far down the rest are."""

from dataclasses import dataclass, replace

import numpy as np

from tdtdb.arrays import Bools, Floats, Ints, firsts
from tdtdb.summaries.reading import Reading
from tdtdb.summaries.reasons import NONE, Reason
from tdtdb.text.passages import Passages

TOP = 3  # fit sentences; news puts what matters first


@dataclass(frozen=True)
class Layout:
    """One value for each sentence."""

    depth: Ints  # how many fit sentences stand above it
    under_headline: Bools
    is_lead: Bools  # of the top sentences, the one that says most of what the headline says


def laid_out(reading: Reading, passages: Passages, is_furniture: Bools) -> tuple[Reading, Layout]:
    """`is_furniture` says which of the passages recur in unlike stories. The reading gets its final flaws."""
    sentences, flaws = reading.sentences, reading.flaws.copy()
    owner, top = sentences.owner, np.arange(len(sentences)) - sentences.place
    if is_furniture.any():
        aside, recurring = (_share_in(reading.span, passages, marked) for marked in (passages.is_aside, is_furniture))
        flaws[((aside > 0) | (recurring > 0.5)) & ~sentences.is_title] = Reason.PAGE_FURNITURE
    under_headline = flaws[top] == Reason.HEADLINE_OR_FRAGMENT
    has_better = np.bincount(owner, flaws == NONE)[owner] > 0
    flaws[(flaws == Reason.HEADLINE_OR_FRAGMENT) & ~has_better & (reading.words >= 3)] = NONE

    above = np.cumsum(flaws == NONE) - (flaws == NONE)
    depth = above - above[top]
    near = np.flatnonzero((flaws == NONE) & (depth <= TOP))
    said = (under_headline * reading.on_headline * reading.term_weight)[near]
    near = near[np.lexsort((depth[near] - said / (1 + (depth[near] > 0)), owner[near]))]
    is_lead = np.zeros(len(owner), bool)
    is_lead[near[firsts(owner[near])]] = True
    return replace(reading, flaws=flaws), Layout(depth, under_headline, is_lead)


def _share_in(span: Ints, passages: Passages, marked: Bools) -> Floats:
    """Of the tokens of each sentence, the share that stands in marked passages."""
    bounds = np.append(passages.start, passages.start[-1] + passages.size[-1])
    before = np.interp(span, bounds, np.append(0, np.cumsum(passages.size * marked)))
    return (before[:, 1] - before[:, 0]) / np.maximum(span[:, 1] - span[:, 0], 1)
