"""From one written word to its terms: stems for spaced scripts, character pairs for unspaced ones."""

import re
import unicodedata
from functools import lru_cache

import Stemmer

from tdtdb.text.english import STOP_WORDS

LONGEST_TERM = 40  # characters; what is longer is no word, and only its start is kept

_UNSPACED = (  # Thai, Lao, Myanmar, Khmer, kana and Han
    "\u0e01-\u0e3a\u0e40-\u0e4e\u0e81-\u0ecd\u1000-\u103f\u1780-\u17d3"
    "\u3041-\u3096\u30a1-\u30fa\u30fc\u3400-\u9fff\U00020000-\U000323af"
)
_MARKS = "\u0300-\u036f\u0591-\u05bd\u0610-\u061a\u064b-\u065f\u0670\u0900-\u0963\u0981-\u0df3"  # \w omits vowel signs
_LETTER = rf"(?:[^\W_{_UNSPACED}]|[{_MARKS}])"
_PARTS = re.compile(
    rf"([{_UNSPACED}]+)"
    rf"|(\d+(?:[.,]\d+)+|[a-z](?:\.[a-z])+\b|{_LETTER}+(?:'[a-z]+)?)"  # 1,200.5 or u.s or o'neill
)
_ENDING = re.compile(r"'(?:s|re|ve|ll|d|m)$")
_STEMMER = Stemmer.Stemmer("english", 0)

Term = tuple[str, str]  # the stem, and the word that it came from


def terms_of(word: str) -> tuple[Term, ...]:
    """The terms in a run of characters without a space. Most have one; a stop word has none."""
    return _remembered(word) if len(word) <= LONGEST_TERM else _terms_of(word)


def _terms_of(word: str) -> tuple[Term, ...]:
    terms: list[Term] = []
    for unspaced, part in _PARTS.findall(unicodedata.normalize("NFKC", word).lower().replace("’", "'")):
        if unspaced:
            pairs = [unspaced[at : at + 2] for at in range(max(1, len(unspaced) - 1))]
            terms += zip(pairs, pairs, strict=True)
        elif (part := _ENDING.sub("", part[:LONGEST_TERM])) not in STOP_WORDS:
            terms.append((_STEMMER.stemWord(part.replace(",", "")), part))
    return tuple(terms)


_remembered = lru_cache(maxsize=1 << 18)(_terms_of)
