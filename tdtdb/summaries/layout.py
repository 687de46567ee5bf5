"""Where each sentence stands in its story, once page furniture is known: the lead, and the depth of the rest."""

from dataclasses import dataclass, replace

import numpy as np

from tdtdb.arrays import Bools, Features, Floats, Ints, firsts
from tdtdb.summaries.flaws import FEWEST_WORDS
from tdtdb.summaries.reading import Reading
from tdtdb.summaries.reasons import NONE, Reason
from tdtdb.text.passages import Passages

_TOP = 3  # fit sentences; news puts what matters first
_BRIEF, _BRIEF_WORDS = 6, 100  # fit sentences, and words but for furniture, at most
_ANCHORS = 2  # terms; a sentence that shares fewer with its title cannot be placed by a reader who has only that


@dataclass(frozen=True)
class Layout:
    """One value for each sentence."""

    depth: Ints  # how many fit sentences stand above it
    is_lead: Bools  # of the top sentences, the one that stands alone and says most of what the headline says
    is_brief: Bools  # its story has no room for asides and background
    is_title: Bools
    has_title: Bools
    has_headline: Bools  # a title, or a first line that looks like one
    on_headline: Floats  # how many of the headline's terms it has

    @property
    def is_at_top(self) -> Bools:
        return (self.depth < _TOP) | self.is_lead

    @property
    def is_off_headline(self) -> Bools:
        return self.has_title & ~self.is_title & (self.on_headline < _ANCHORS)

    @property
    def log_depth(self) -> Floats:
        """Zero at the top, and in a text with no headline, which may be an excerpt."""
        return self.has_headline * np.log(np.maximum(self.depth / (_TOP - 1), 1))

    def features(self, in_revision: Bools) -> Features:
        """What a revision adds is its lead, wherever it stands."""
        return {
            "leads": self.is_lead & self.has_title | in_revision,
            "opens": self.is_lead,
            "titled": self.has_title,
            "on headline": np.minimum(self.on_headline, 4),
        }


def laid_out(reading: Reading, passages: Passages, is_furniture: Bools) -> tuple[Reading, Layout]:
    """`is_furniture` says which of the passages recur in unlike stories. The reading gets its final flaws."""
    sentences, flaws = reading.sentences, reading.flaws.copy()
    owner, top = sentences.owner, np.arange(len(sentences)) - sentences.place
    if is_furniture.any():
        aside, recurring = (_share_in(reading.span, passages, marked) for marked in (passages.is_aside, is_furniture))
        flaws[((aside > 0) | (recurring > 0.5)) & ~sentences.is_title] = Reason.PAGE_FURNITURE
    has_headline = flaws[top] == Reason.HEADLINE_OR_FRAGMENT
    has_better = np.bincount(owner, flaws == NONE)[owner] > 0
    flaws[(flaws == Reason.HEADLINE_OR_FRAGMENT) & ~has_better & (reading.words >= FEWEST_WORDS)] = NONE

    above = np.cumsum(flaws == NONE) - (flaws == NONE)
    depth, on_headline = above - above[top], has_headline * reading.on_headline * reading.term_weight
    refers = np.bincount(reading.sentence[reading.refers], minlength=len(owner)) > 0
    near = np.flatnonzero((flaws == NONE) & (depth <= np.where(refers, 0, _TOP)))
    merit = on_headline[near] / np.where(depth[near] > 0, 2, 1) - depth[near]
    near = near[np.lexsort((-merit, owner[near]))]
    is_lead = np.zeros(len(owner), bool)
    is_lead[near[firsts(owner[near])]] = True
    words = np.bincount(owner, reading.words * (flaws != Reason.PAGE_FURNITURE))
    is_brief = ((np.bincount(owner, flaws == NONE) <= _BRIEF) & (words <= _BRIEF_WORDS))[owner]
    layout = Layout(depth, is_lead, is_brief, sentences.is_title, sentences.is_title[top], has_headline, on_headline)
    return replace(reading, flaws=flaws), layout


def _share_in(span: Ints, passages: Passages, marked: Bools) -> Floats:
    """Of the tokens of each sentence, the share that stands in marked passages."""
    bounds = np.append(passages.start, passages.start[-1] + passages.size[-1])
    before = np.interp(span, bounds, np.append(0, np.cumsum(passages.size * marked)))
    return (before[:, 1] - before[:, 0]) / np.maximum(span[:, 1] - span[:, 0], 1)
