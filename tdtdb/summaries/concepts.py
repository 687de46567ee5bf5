"""What a term means to the scorer: its 32-bit hash, with synonyms made one and figures marked. These are stored.

The lowest three bits give the kind. A figure is a number that is no date, time or age. A tally is a figure together
with what it counts, such as 31 and `dead`; it is added to its sentence as one more term. So are the numbers of its
negations and of its words for the future, if it has any, since those are stop words.
"""

from zlib import crc32

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tdtdb.arrays import Bools, Ints
from tdtdb.summaries import lexicon
from tdtdb.summaries.form import matches
from tdtdb.text import english
from tdtdb.text.tokens import Tokens, hashes_of
from tdtdb.text.words import terms_of

KINDS = 8
WORD, DAY, HAPPENING, COUNTED, FIGURE, TALLY, NEGATION, FUTURE = range(KINDS)
_REACH_AHEAD = 3  # in terms, from a figure to what it counts: "31 people are feared dead"
_REACH_BEHIND = 10  # after a word of change: "the toll from Monday's ferry disaster rose to 31"


def _stems(words: list[str]) -> list[str]:
    return [stem for word in words for stem, _ in terms_of(word)]


_SAME = {stem: group[0] for group in lexicon.SYNONYMS + lexicon.TALLIES for stem in _stems(group)}
_SAME |= {_stems([word])[0]: str(number) for word, number in english.NUMBERS.items()}
_VARIANTS, _MEANINGS = pa.array(list(_SAME)), pa.array(list(_SAME.values()))


def _meanings(words: list[str]) -> pa.Array:
    return pa.array([_SAME.get(stem, stem) for stem in _stems(words)])


_LISTED = {
    COUNTED: _meanings([group[0] for group in lexicon.TALLIES]),
    HAPPENING: _meanings(lexicon.HAPPENINGS),
    DAY: _meanings(english.WEEKDAYS),
}
_CHANGES, _FILLERS = _meanings(lexicon.CHANGES), _meanings(lexicon.FILLERS)
_PHRASAL = [
    (stem, phrase.split()[1], meaning)
    for meaning, phrases in lexicon.PHRASAL_VERBS.items()
    for phrase in phrases.split(", ")
    for stem in _stems(phrase.split()[:1])
]
_VERBS = pa.array([verb for verb, _, _ in _PHRASAL])
_PHRASES = pa.array([f"{verb} {particle}" for verb, particle, _ in _PHRASAL])
_PHRASE_TERMS = hashes_of(_meanings([meaning for _, _, meaning in _PHRASAL])) & ~np.uint32(KINDS - 1) | HAPPENING
_MONTHS, _UNITS = pa.array(_stems(english.MONTHS)), pa.array(_stems(english.MONTHS + lexicon.TIME_UNITS))
_MARKERS = {
    kind: {code: rf"(?i)^\PL*(?:{words})\PL*$" for code, words in listed.items()}
    for kind, listed in ((NEGATION, lexicon.NEGATIONS), (FUTURE, lexicon.FUTURES))
}
_MARKERS[NEGATION] |= lexicon.UNSPACED_NEGATIONS


def kind_of(terms: Ints) -> Ints:
    return terms & KINDS - 1


def concept_of(stem: str) -> int:
    """The hash of one stem, without its kind."""
    return crc32(_SAME.get(stem, stem).encode()) & -KINDS


def concepts_of(tokens: Tokens, starts: Ints) -> tuple[Ints, Ints, Bools]:
    """Each token's sentence and hash, and whether it has a capital; after each sentence, its tallies and markers.

    `starts` says at which piece each sentence starts, and where the last one ends.
    """
    sentence = tokens.owners(starts)
    variant = pc.index_in(tokens.stems, _VARIANTS)
    stems, hashes = pc.coalesce(_MEANINGS.take(variant), tokens.stems), tokens.hashes.copy()
    hashes[np.asarray(variant.is_valid())] = hashes_of(_MEANINGS)[variant.drop_null()]
    kinds = np.select([np.asarray(pc.is_in(stems, listed)) for listed in _LISTED.values()], list(_LISTED))
    terms = (hashes & ~np.uint32(KINDS - 1) | kinds.astype(np.uint32))[tokens.term]
    phrasal, meant = _phrasal_verbs(tokens)
    terms[phrasal] = meant
    figures = _figures(tokens, stems, sentence)
    terms[figures] |= FIGURE

    changing = np.asarray(pc.is_in(stems, _CHANGES))[tokens.term[np.maximum(figures - 1, 0)]]
    tallied, what = _tallies(figures, np.flatnonzero(kind_of(terms) == COUNTED), changing, sentence)
    tallies = (terms[tallied] * np.uint32(31) + terms[what]) & ~np.uint32(KINDS - 1) | TALLY
    marked = [_markers(tokens, starts, kind) for kind in _MARKERS]
    owners, added = map(np.concatenate, zip((sentence[tallied], tallies), *marked, strict=True))
    order = np.argsort(owners, kind="stable")
    ends = np.searchsorted(sentence, owners[order], "right")
    is_capital = matches(tokens.spellings, r"^\W*\p{Lu}\p{Ll}")[tokens.pieces[tokens.origins]]
    sentence, terms = np.insert(sentence, ends, owners[order]), np.insert(terms, ends, added[order])
    kept = np.insert(~np.asarray(pc.is_in(stems, _FILLERS))[tokens.term], ends, True)
    return sentence[kept], terms[kept], np.insert(is_capital, ends, False)[kept]


def _phrasal_verbs(tokens: Tokens) -> tuple[Ints, Ints]:
    """The places of the tokens that start one, and the terms that they stand for."""
    at = np.flatnonzero(np.asarray(pc.is_in(tokens.stems, _VERBS))[tokens.term])
    following = tokens.spellings.take(tokens.pieces.take(tokens.origins[at] + 1, mode="clip"))
    written = pc.binary_join_element_wise(tokens.stems.take(tokens.term[at]), following.cast(tokens.stems.type), " ")
    phrase = pc.index_in(pc.ascii_lower(pc.ascii_rtrim(written, " \r\n.,")), _PHRASES)
    return at[np.asarray(phrase.is_valid())], _PHRASE_TERMS[phrase.drop_null()]


def _markers(tokens: Tokens, starts: Ints, kind: int) -> tuple[Ints, Ints]:
    """The sentences that hold words of this kind, and a term that says how many."""
    found = [np.zeros(0, int)]
    for code in _MARKERS[kind].keys() & tokens.languages.unique().to_pylist():
        times = pc.count_substring_regex(tokens.spellings, _MARKERS[kind][code]).to_numpy()
        at = np.flatnonzero((times > 0)[tokens.pieces])
        at = at[np.asarray(pc.equal(tokens.languages, code))[tokens.starts.searchsorted(at, "right") - 1]]
        found.append(at.repeat(times[tokens.pieces[at]]))
    sentence, times = np.unique(starts.searchsorted(np.concatenate(found), "right") - 1, return_counts=True)
    return sentence, times * KINDS + kind


def _figures(tokens: Tokens, stems: pa.Array, sentence: Ints) -> Ints:
    """The places of the tokens that are figures."""
    number = matches(stems, r"^\d[\d.]*(?:m|bn|k)?$") & ~matches(stems, r"^(?:19\d\d|20[0-4]\d)$")
    number |= matches(stems, "^2000$")
    at = np.flatnonzero(number[tokens.term])
    before, after = np.maximum(at - 1, 0), np.minimum(at + 1, len(sentence) - 1)
    month = np.asarray(pc.is_in(stems, _MONTHS))[tokens.term[before]]
    unit = np.asarray(pc.is_in(stems, _UNITS)) | matches(stems, f"^[{lexicon.CHINESE_TIME_UNITS}]")
    month &= (tokens.origins[before] == tokens.origins[at] - 1) & (sentence[before] == sentence[at])
    timed = unit[tokens.term[after]] & (after > at) & (tokens.origins[after] <= tokens.origins[at] + 1)
    written = tokens.spellings.take(tokens.pieces[tokens.origins[at]])
    code = matches(written, r"^\W*\d+[:/]\d|^[A-Z][A-Za-z]*-\d|^\W*[Oo]ne'")  # a time, a date, or a name like COVID-19
    return at[~(month | timed & (sentence[after] == sentence[at]) | code)]


def _tallies(figures: Ints, counted: Ints, changing: Bools, sentence: Ints) -> tuple[Ints, Ints]:
    """The places of the figures that count something, and of what they count."""
    if not len(counted) or not len(figures):
        return figures[:0], counted[:0]
    at = np.searchsorted(counted, figures)
    behind, ahead = counted.take(at - 1, mode="clip"), counted.take(at, mode="clip")
    last, following = np.append(-_REACH_BEHIND, figures[:-1]), np.append(figures[1:], len(sentence))
    fits_ahead = (figures < ahead) & (ahead <= figures + _REACH_AHEAD) & (ahead < following)
    fits_ahead &= sentence[ahead] == sentence[figures]
    fits_behind = (last < behind) & (behind < figures) & (figures - behind <= np.where(changing, _REACH_BEHIND, 1))
    fits_behind &= sentence[behind] == sentence[figures]
    # In "12 dead, 30 hurt" the word behind 30 is taken; in "killing 12 and hurting 30" it is not.
    taken = np.append(False, (fits_ahead & ~fits_behind)[:-1] & (ahead[:-1] == behind[1:]))
    fits_behind &= ~taken | changing
    fits = fits_ahead | fits_behind
    return figures[fits], np.where(fits_behind, behind, ahead)[fits]
