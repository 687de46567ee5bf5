"""Counts the terms of a window's stories, and notes where each stands. It needs no database."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tdtdb.arrays import Bools, Ints, firsts, places
from tdtdb.text.passages import Passages, passages_of
from tdtdb.text.tokens import tokenise

HEADLINE, LEAD, NAME, NUMBER, ECHO = 1, 2, 4, 8, 16  # the traits of a term in a story

_UNTITLED_HEADLINE = 10  # tokens that stand for a missing title
_LEAD = 30  # tokens
_SKETCH = 6  # least hashes; two stories agree in all as often as the share of terms that both hold, to this power


@dataclass(frozen=True)
class Counts:
    """One entry for each term of each story, in order of story. Stories and terms are numbered within the window."""

    stems: pa.Array
    words: pa.Array
    story: Ints
    term: Ints
    count: Ints
    traits: Ints
    passages: Passages

    def within(self, passages: Bools) -> Ints:
        """For each entry, how much of its count stands in these passages."""
        story, term = self.passages.tokens(np.flatnonzero(passages))
        entries = np.searchsorted(self.story * len(self.stems) + self.term, story * len(self.stems) + term)
        return np.bincount(entries, minlength=len(self.story))


def count(titles: pa.Array, texts: pa.Array) -> Counts:
    whole = pc.binary_join_element_wise(titles, texts, "\n", null_handling="replace")
    if "。".encode() in whole.buffers()[2].to_pybytes():  # no space follows it, yet a passage ends there
        whole = pc.replace_substring(whole, "。", "。\n")
    lines = pc.split_pattern(whole, "\n")
    tokens = tokenise(lines.flatten())
    first_lines = lines.offsets.to_numpy()
    first_pieces = tokens.starts[first_lines]
    story = np.repeat(np.arange(len(whole)), np.diff(np.searchsorted(tokens.origins, first_pieces)))
    place = places(story)

    title_size = np.searchsorted(tokens.origins, tokens.starts[first_lines[:-1] + 1]) - np.searchsorted(
        tokens.origins, first_pieces[:-1]
    )
    in_headline = place < np.where(title_size > 0, title_size, _UNTITLED_HEADLINE)[story]
    lower_case = pc.utf8_is_lower(tokens.spellings).to_numpy(zero_copy_only=False)[tokens.pieces[tokens.origins]]
    marks = in_headline * np.uint8(HEADLINE) | (place < _LEAD) * np.uint8(LEAD) | lower_case * np.uint8(NAME)

    keys = np.sort(story << 36 | tokens.terms.astype(np.int64) << 4 | marks)
    starts = firsts(keys >> 4)
    term = keys[starts] >> 4 & 0xFFFFFFFF
    traits = np.bitwise_or.reduceat(keys, starts) & 15 ^ NAME  # a name is never written in lower case
    traits |= np.asarray(pc.match_substring_regex(tokens.stems, r"^[\d.]+$"))[term] * NUMBER
    counts = np.diff(starts, append=len(keys))
    passages = passages_of(tokens, story)
    story = keys[starts] >> 36
    traits |= _echoes(story, term, passages.term_hash) * ECHO
    return Counts(tokens.stems, tokens.words, story, term, counts, traits.astype(np.uint8), passages)


def _echoes(story: Ints, term: Ints, term_hash: Ints) -> Bools:
    """The entries that an earlier story of much the same terms holds too. They do not make a term less rare."""
    starts = firsts(story)
    hashes = ((term_hash * (2 * n + 1) ** 9 >> 32).astype(np.int32) for n in range(_SKETCH))
    sketches = sum(np.minimum.reduceat(of[term], starts).astype(np.int64) for of in hashes)
    _, family, members = np.unique(sketches, return_inverse=True, return_counts=True)
    family = np.repeat(family, np.diff(starts, append=len(story)))
    echo = members[family] > 1
    related = np.flatnonzero(echo)
    echo[related[np.unique(family[related] << 32 | term[related], return_index=True)[1]]] = False
    return echo
