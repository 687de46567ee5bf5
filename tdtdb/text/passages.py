"""Cuts stories at line breaks and full stops, and hashes each passage, so that repeated ones can be found."""

from dataclasses import dataclass, replace

import numpy as np
import pyarrow.compute as pc

from tdtdb.arrays import Bools, Ints, between, firsts, lengths, runs
from tdtdb.text.tokens import Tokens

_BYLINE = 10  # tokens, at most


@dataclass(frozen=True)
class Passages:
    """The passages that hold a term, in order."""

    story: Ints
    hash: Ints  # of its terms
    start: Ints  # into `terms`
    size: Ints
    is_title: Bools
    is_aside: Bools  # see tdtdb/text/asides.py
    is_byline: Bools  # a few words, mostly in capitals
    terms: Ints  # every token
    term_hash: Ints  # for each distinct term, spread over 64 bits

    def of_stories(self, start: int, end: int) -> Passages:
        own = between(self.story, start, end)
        each = ("hash", "start", "size", "is_title", "is_aside", "is_byline")
        return replace(self, story=self.story[own] - start, **{name: getattr(self, name)[own] for name in each})

    def tokens(self, passages: Ints) -> tuple[Ints, Ints]:
        """The story and the term of each token in these passages."""
        owner, at = runs(self.start[passages], self.size[passages])
        return self.story[passages][owner], self.terms[at]


def passages_of(tokens: Tokens, story: Ints, in_title: Bools, is_aside: Bools) -> Passages:
    """The other arguments have a value for each token."""
    ends = np.asarray(pc.match_substring_regex(tokens.spellings, r"[.!?|。]\s*$|\n"))[tokens.pieces]
    start = firsts(2 * (ends.cumsum(dtype=np.int32) - ends)[tokens.origins] + is_aside)
    term_hash = tokens.hashes.astype(np.int64) * 0x1E3779B97F4A7C15
    term_hash = (term_hash ^ term_hash >> 29) * 0x3F58476D1CE4E5B9
    hashes, size = np.add.reduceat(term_hash[tokens.term], start), lengths(start, len(tokens.term))

    short = np.flatnonzero((size <= _BYLINE) & ~in_title[start])
    owner, at = runs(start[short], size[short])
    is_capital = np.asarray(pc.match_substring_regex(tokens.spellings, r"^\p{Lu}"))[tokens.pieces[tokens.origins[at]]]
    is_byline = np.zeros(len(start), bool)
    is_byline[short] = 2 * np.bincount(owner, is_capital, len(short)) >= size[short]
    kinds = in_title[start], is_aside[start], is_byline
    return Passages(story[start], hashes, start, size, *kinds, tokens.term, term_hash)
