"""From one written word to its terms: stems for spaced scripts, character pairs for unspaced ones."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, wraps
from typing import TypeVar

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

Found = TypeVar("Found")


@dataclass(frozen=True)
class Language:
    stop_words: frozenset[str]
    stems: Callable[[list[str]], list[str]]


ENGLISH = Language(STOP_WORDS, Stemmer.Stemmer("english", 0).stemWords)


def words_in(piece: str) -> list[str]:
    """The words in a run of characters without a space, in lower case. An unspaced script gives pairs of characters."""
    words: list[str] = []
    for unspaced, word in _PARTS.findall(unicodedata.normalize("NFKC", piece).lower().replace("’", "'")):
        if unspaced:
            words += [unspaced[at : at + 2] for at in range(max(1, len(unspaced) - 1))]
        else:
            words.append(_ENDING.sub("", word[:LONGEST_TERM]))
    return words


def stems_of(words: list[str], language: Language = ENGLISH) -> list[str]:
    return language.stems([word.replace(",", "") for word in words])


def cached_if_short(find: Callable[[str], Found]) -> Callable[[str], Found]:
    """A long piece, such as a Chinese sentence, seldom comes twice."""
    cached = lru_cache(maxsize=1 << 17)(find)
    return wraps(find)(lambda piece: cached(piece) if len(piece) <= LONGEST_TERM else find(piece))


@cached_if_short
def terms_of(piece: str) -> tuple[tuple[str, str], ...]:
    """The stem of each word in a piece that is no stop word, with that word. `tokenise` does this for many texts."""
    words = [word for word in words_in(piece) if word not in ENGLISH.stop_words]
    return tuple(zip(stems_of(words), words, strict=True))
