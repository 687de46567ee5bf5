"""Cuts stories at line breaks and full stops, and hashes each passage, so that repeated ones can be found."""

from dataclasses import dataclass, replace

import numpy as np
import pyarrow.compute as pc

from tdtdb.arrays import Ints, between, firsts, lengths, runs
from tdtdb.text.tokens import Tokens


@dataclass(frozen=True)
class Passages:
    """The passages that hold a term, in order."""

    story: Ints
    hash: Ints  # of its terms
    start: Ints  # into `terms`
    size: Ints
    terms: Ints  # every token
    term_hash: Ints  # for each distinct term, spread over 64 bits

    def of_stories(self, start: int, end: int) -> "Passages":
        own = between(self.story, start, end)
        return replace(
            self, story=self.story[own] - start, hash=self.hash[own], start=self.start[own], size=self.size[own]
        )

    def tokens(self, passages: Ints) -> tuple[Ints, Ints]:
        """The story and the term of each token in these passages."""
        owner, at = runs(self.start[passages], self.size[passages])
        return self.story[passages][owner], self.terms[at]


def passages_of(tokens: Tokens, story_of_token: Ints) -> Passages:
    ends = np.asarray(pc.match_substring_regex(tokens.spellings, r"[.!?|。]\s*$|\n"))[tokens.pieces]
    start = firsts((ends.cumsum(dtype=np.int32) - ends)[tokens.origins])
    term_hash = tokens.hashes.astype(np.int64) * 0x1E3779B97F4A7C15
    term_hash = (term_hash ^ term_hash >> 29) * 0x3F58476D1CE4E5B9
    hashes = np.add.reduceat(term_hash[tokens.term], start)
    return Passages(story_of_token[start], hashes, start, lengths(start, len(tokens.term)), tokens.term, term_hash)
