"""Cuts stories at line breaks and full stops, and hashes each passage, so that repeated ones can be found."""

from dataclasses import dataclass
from zlib import crc32

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tdtdb.arrays import Ints, firsts, runs
from tdtdb.text.tokens import Tokens


@dataclass(frozen=True)
class Passages:
    """The passages of a window that hold a term, in order."""

    story: Ints
    hash: Ints  # of its terms
    start: Ints  # into `terms`
    size: Ints
    terms: Ints  # every token of the window
    term_hash: Ints  # for each distinct term

    def tokens(self, passages: Ints) -> tuple[Ints, Ints]:
        """The story and the term of each token in these passages."""
        owner, at = runs(self.start[passages], self.size[passages])
        return self.story[passages][owner], self.terms[at]


def passages_of(tokens: Tokens, story_of_token: Ints) -> Passages:
    ends = np.asarray(pc.is_in(pc.utf8_slice_codeunits(tokens.spellings, -1), pa.array([".", "!", "?", "|"])))
    opens = np.zeros(len(tokens.pieces) + 1, np.int32)
    opens[1:] = ends[tokens.pieces]
    opens[tokens.starts] = 1
    start = firsts(np.cumsum(opens, dtype=np.int32)[tokens.origins])

    stems = tokens.stems.cast(pa.binary()).to_pylist()
    term_hash = np.fromiter(map(crc32, stems), np.int64, len(stems)) * 0x1E3779B97F4A7C15
    term_hash = (term_hash ^ term_hash >> 29) * 0x3F58476D1CE4E5B9
    hashes = np.add.reduceat(term_hash[tokens.terms], start)
    size = np.diff(start, append=len(tokens.terms))
    return Passages(story_of_token[start], hashes, start, size, tokens.terms, term_hash)
