"""Terms as 32-bit hashes, which mean the same in every window, with synonyms made one and figures marked.

The lowest three bits give the kind. A figure is a number that is no date, time or age. A tally is a figure together
with what it counts, such as 31 and `dead`; it is added to its sentence as one more term.
"""

import zlib

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tdtdb.arrays import Bools, Ints
from tdtdb.summaries import lexicon
from tdtdb.summaries.form import matches
from tdtdb.text.tokens import Tokens
from tdtdb.text.words import terms_of

KINDS = 8
WORD, HAPPENING, COUNTED, FIGURE, TALLY = range(5)
_REACH = (1, -1, 2, -2, 3, -3, -4)  # where to look, in terms from a figure, for what it counts


def _stems(words: list[str]) -> list[str]:
    return [stem for word in words for stem, _ in terms_of(word)]


def _hashes(stems: list[bytes]) -> Ints:
    return np.fromiter(map(zlib.crc32, stems), np.uint32, len(stems)) & ~np.uint32(KINDS - 1)


_SAME = {stem: group[0] for group in lexicon.SYNONYMS + lexicon.TALLIES for stem in _stems(group)}
_SAME |= {_stems([word])[0]: str(number) for word, number in lexicon.NUMBERS.items()}
_VARIANTS, _MEANINGS = pa.array(list(_SAME)), pa.array(list(_SAME.values()))
_COUNTED = pa.array([group[0] for group in lexicon.TALLIES])
_HAPPENINGS = pa.array([_SAME.get(stem, stem) for stem in _stems(lexicon.HAPPENINGS)])
_MONTHS, _UNITS = pa.array(_stems(lexicon.MONTHS)), pa.array(_stems(lexicon.MONTHS + lexicon.TIME_UNITS))


def kind_of(terms: Ints) -> Ints:
    return terms & KINDS - 1


def concepts_of(tokens: Tokens) -> tuple[Ints, Ints]:
    """Each token's text and hash, in reading order."""
    stems = pc.coalesce(_MEANINGS.take(pc.index_in(tokens.stems, _VARIANTS)), tokens.stems)
    kinds = COUNTED * np.asarray(pc.is_in(stems, _COUNTED)) + HAPPENING * np.asarray(pc.is_in(stems, _HAPPENINGS))
    terms = (_hashes(stems.cast(pa.binary()).to_pylist()) | kinds.astype(np.uint32))[tokens.terms]
    sentence = tokens.text_of_tokens()
    figures = _figures(tokens, stems, sentence)
    terms[figures] |= FIGURE

    what = np.zeros(len(figures), np.uint32)
    for step in reversed(_REACH):
        near = np.clip(figures + step, 0, len(terms) - 1)
        what = np.where((kind_of(terms[near]) == COUNTED) & (sentence[near] == sentence[figures]), terms[near], what)
    tallied = figures[what > 0]
    ends = np.searchsorted(sentence, sentence[tallied], "right")
    tallies = (terms[tallied] * np.uint32(31) + what[what > 0]) & ~np.uint32(KINDS - 1) | TALLY
    return np.insert(sentence, ends, sentence[tallied]), np.insert(terms, ends, tallies)


def _figures(tokens: Tokens, stems: pa.Array, sentence: Ints) -> Ints:
    """The places of the tokens that are figures."""
    number = matches(stems, r"^\d[\d.]*(?:m|bn|k)?$") & ~matches(stems, r"^(?:19\d\d|20[0-4]\d)$")
    number |= matches(stems, "^2000$")
    at = np.flatnonzero(number[tokens.terms])
    before, after = np.maximum(at - 1, 0), np.minimum(at + 1, len(sentence) - 1)
    month = np.asarray(pc.is_in(stems, _MONTHS))[tokens.terms[before]]
    unit = np.asarray(pc.is_in(stems, _UNITS)) | matches(stems, f"^[{lexicon.CHINESE_TIME_UNITS}]")
    month &= tokens.origins[before] == tokens.origins[at] - 1
    timed = unit[tokens.terms[after]] & (tokens.origins[after] <= tokens.origins[at] + 1)
    written = tokens.spellings.take(tokens.pieces[tokens.origins[at]])
    code = matches(written, r"^\W*\d+[:/]\d|^[A-Z][A-Za-z]*-\d|^\W*[Oo]ne'")  # a time, a date, or a name like COVID-19
    return at[~(month | timed & (sentence[after] == sentence[at]) | code)]
