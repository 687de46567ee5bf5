"""Two ways to rewrite a story's terms as keys that another language shares: by meaning, and by spelling."""

import re
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from anyascii import anyascii

from tdtdb.text import english
from tdtdb.text.counts import HEADLINE, NAME, NUMBER
from tdtdb.text.languages import CHINESE, ENGLISH, language
from tdtdb.text.words import UNSPACED

GUESSED = 128  # a trait: of pinyin, which counts only where English stories have such a name

_SOUNDS = {"ph": "f", "kh": "h", "th": "t", "ce": "se", "ci": "si", "ks": "x"}
_SOUNDS |= {"c": "k", "q": "k", "y": "i", "j": "i", "w": "v", "z": "s"}
_SPELLINGS = re.compile("|".join(_SOUNDS))


class Term(NamedTuple):
    stem: str
    weight: float
    traits: int
    written: str = ""  # the Chinese of which it is a translation


type Terms = dict[str, Term]  # of one story, by stem


def in_english(terms: Terms) -> Iterator[Term]:
    """For a Chinese story. A pair of characters that is in no word may be a given name or a small town."""
    from tdtdb.translation.dictionary import pairs_in, translated

    left, translations = dict(terms), list(translated({stem: term.weight for stem, term in terms.items()}))
    words = {found.stem for found in translations if not found.is_name}  # as in English, none of these is a name
    for found in translations:
        traits = terms[found.chinese[:2]].traits & HEADLINE | NAME * (found.stem not in words)
        yield Term(found.stem, found.weight, int(traits), found.chinese)
        for pair in pairs_in(found.chinese):
            left.pop(pair, None)
    for stem, term in left.items():
        traits = GUESSED | NAME if UNSPACED.match(stem) else NUMBER if term.traits & NUMBER else NAME
        [latin] = language(ENGLISH).stems([anyascii(stem).lower()])
        yield Term(latin, term.weight, int(traits | term.traits & HEADLINE), stem)


@lru_cache(maxsize=1 << 17)
def meaning_keys(stem: str) -> tuple[str, ...]:
    """An English stem, and its start, which "Ukraine" shares with "Ukrainian". Numbers and months are in figures."""
    stem = _figures().get(stem, stem)
    return (stem,) if stem[:1].isdigit() else (stem, f"{stem[:5]}-")


@lru_cache(maxsize=1 << 17)
def spelling_keys(stem: str) -> tuple[str, ...]:
    """In Latin letters, one for each sound: every run of four, and the first four consonants.

    A number is itself. So is a term of an unspaced script, whose few syllables would match by chance.
    """
    if UNSPACED.match(stem):
        return (stem,)
    letters = re.sub("[^a-z0-9.]", "", anyascii(stem).lower())
    if not letters[:1].isalpha():
        return (letters,) if letters else ()
    letters = re.sub(r"(.)\1", r"\1", _SPELLINGS.sub(lambda found: _SOUNDS[found[0]], letters))
    consonants = letters[0] + re.sub("[aeiou]", "", letters[1:])
    return f"{consonants[:4]}-", *(f" {letters}"[at : at + 4] for at in range(max(1, len(letters) - 2)))


class Bridge(NamedTuple):
    name: str
    keys_of: Callable[[str], tuple[str, ...]]


MEANING, SPELLING = Bridge("meaning", meaning_keys), Bridge("spelling", spelling_keys)


def bridge_between(one: str, other: str) -> Bridge:
    return MEANING if {one, other} == {ENGLISH, CHINESE} else SPELLING


@cache
def nameless() -> list[str]:
    """The English stems that name no place or person, even with a capital."""
    return [*_figures(), *language(ENGLISH).stems(english.WEEKDAYS)]


@cache
def _figures() -> dict[str, str]:
    numbers = english.NUMBERS | {month: number for number, month in enumerate(english.MONTHS[:12], 1)}
    return dict(zip(language(ENGLISH).stems(list(numbers)), map(str, numbers.values()), strict=True))
