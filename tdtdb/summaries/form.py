"""What kinds of word each sentence is made of."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tdtdb.arrays import Bools, Floats, Ints
from tdtdb.summaries import lexicon
from tdtdb.text.english import STOP_WORDS
from tdtdb.text.languages import ENGLISH
from tdtdb.text.sentences import Sentences
from tdtdb.text.tokens import Tokens

_MARKS = "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~“”‘’—–…•·© \t\n\v\f\r"
_FULL_STOP = r"""[.!?。！？।؟۔]["”’'`)\]）」』 ]*$"""
_SHAPES = ("small", "capital", "numeral", "mark")
_LISTED = {
    "personal": lexicon.PERSONAL,
    "pronoun": lexicon.PRONOUNS,
    "attribution": lexicon.ATTRIBUTION,
    "hedge": lexicon.HEDGES,
    "day": lexicon.DAYS,
    "past": lexicon.IRREGULAR_PAST,
    "function": sorted(STOP_WORDS),
}
_KINDS = (*_LISTED, "other")
_WORDS = pa.array([word for words in _LISTED.values() for word in words])
_KIND_OF_WORD = np.repeat(np.arange(len(_KINDS)), [*map(len, _LISTED.values()), 1])
_TERMS_PER_WORD = 0.55  # in English; an unspaced script has about two, being cut into pairs of characters
_UNSPACED_TERMS_PER_WORD = 1.7


@dataclass(frozen=True)
class Form:
    """One value for each sentence."""

    words: Floats
    counts: dict[str, Ints]  # of the words of each shape and kind
    stopped: Bools  # ends as a sentence does
    unspaced: Bools  # Chinese and the like
    foreign: Bools  # its story is not in English, so that the kinds of word say nothing

    def share(self, kind: str) -> Floats:
        return self.counts[kind] / np.maximum(self.words, 1)

    @property
    def term_weight(self) -> Floats:
        """What one of its terms is worth in English terms."""
        return np.where(self.unspaced, _TERMS_PER_WORD / _UNSPACED_TERMS_PER_WORD, 1.0)


def form_of(sentences: Sentences, tokens: Tokens, starts: Ints) -> Form:
    """`starts` says at which piece each sentence starts, and where the last one ends."""
    size, pieces = len(sentences), np.diff(starts)
    shape, kind = _classes(tokens.spellings)
    classes = len(_SHAPES) * len(_KINDS)
    cell = np.repeat(np.arange(size) * classes, pieces) + (shape * len(_KINDS) + kind)[tokens.pieces[: starts[-1]]]
    table = np.bincount(cell, minlength=size * classes).reshape(size, len(_SHAPES), len(_KINDS))
    counts = dict(zip(_SHAPES + _KINDS, [*np.einsum("ijk->ji", table), *np.einsum("ijk->ki", table)], strict=True))

    terms = np.diff(np.searchsorted(tokens.origins, starts))
    wide = pc.binary_length(sentences.text).to_numpy() > 1.5 * pc.utf8_length(sentences.text).to_numpy()
    unspaced = wide & (terms > 1.5 * pieces)
    words = np.where(unspaced, terms / _UNSPACED_TERMS_PER_WORD, pieces - counts["mark"])
    foreign = np.asarray(pc.not_equal(tokens.languages, ENGLISH))[sentences.owner]
    stopped = matches(pc.utf8_slice_codeunits(sentences.text, -6), _FULL_STOP)
    return Form(words, counts, stopped, unspaced, foreign)


def matches(texts: pa.Array, *patterns: str) -> Bools:
    return np.logical_or.reduce([np.asarray(pc.match_substring_regex(texts, pattern)) for pattern in patterns])


def _classes(spellings: pa.Array) -> tuple[Ints, Ints]:
    bare = pc.utf8_trim(spellings, _MARKS)
    initial = pc.utf8_slice_codeunits(bare, 0, 1)
    tests = (pc.utf8_is_upper(initial), pc.utf8_is_digit(initial), pc.equal(initial, ""))
    shape = np.select([np.asarray(test) for test in tests], [1, 2, 3])
    plain = pc.replace_substring(pc.ascii_lower(bare), "’", "'")
    kind = _KIND_OF_WORD[pc.index_in(plain, _WORDS).fill_null(len(_WORDS)).to_numpy()]
    kind[np.asarray(pc.ends_with(plain, "ed")) & (kind == _KINDS.index("other"))] = _KINDS.index("past")
    return shape, kind
