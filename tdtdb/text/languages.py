"""What is known of each language: its stemmer, its stop words and its common words. A code is ISO 639-1."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from threading import Lock

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import Stemmer

from tdtdb.arrays import Bools, Columns, Floats, Ints
from tdtdb.text import english

ENGLISH, CHINESE = "en", "zh"
ENGLISH_SHARES = files("tdtdb.text").joinpath("english_shares.json")  # written by training/vocabulary.py

_LONGEST_STOP_WORD = 4  # letters; the public lists' longer words include "war" and "Moscow", and are only common
_STEMMED_AS = {"bs": "sr", "hr": "sr", "ms": "id"}
_ELIDED = ("c", "d", "j", "l", "m", "n", "qu", "s", "jusqu", "lorsqu", "all", "dall", "dell", "nell", "sull", "un")
_ELISION = re.compile(f"^(?:{'|'.join(_ELIDED)})'")  # l'eau, dell'acqua
_ELIDING = ("ca", "fr", "it")
_IN_PAIRS = ("ja", "ko", "th", "zh")  # their terms are pairs of characters, which a list of words says little about


@dataclass(frozen=True)
class Commonness(Columns):
    """What is known of some terms before any story is counted."""

    is_common: Bools
    share: Floats  # of all news stories that hold it; NaN in a language for which that is not known


@dataclass(frozen=True)
class Language:
    code: str
    stop_words: frozenset[str]  # no terms at all
    common: frozenset[str]  # stems that say little of an event, however few stories hold them yet
    shares: dict[str, float]  # of all news stories that hold each of its commonest stems, if that is known
    _stem: Callable[[list[str]], list[str]]

    def stems(self, words: list[str]) -> list[str]:
        words = [_ELISION.sub("", word) for word in words] if self.code in _ELIDING else words
        return self._stem([word.replace(",", "") for word in words])

    def commonness(self, stems: pa.Array) -> Commonness:
        shares = np.array([*self.shares.values(), 0 if self.shares else np.nan])
        listed = pc.index_in(stems, pa.array(self.shares, pa.string())).fill_null(-1)
        return Commonness(np.asarray(pc.is_in(stems, pa.array(self.common, pa.string()))), shares[listed])


def number_of(code: str) -> int:
    """Its two letters as 16 bits, for arrays."""
    return int.from_bytes(code.encode())


def code_of(number: int) -> str:
    return number.to_bytes(2).decode()


def numbers_of(codes: pa.Array) -> Ints:
    distinct = codes.dictionary_encode()
    return np.array(list(map(number_of, distinct.dictionary.to_pylist())), np.uint16)[distinct.indices.to_numpy()]


def sides_of(topics: Ints, languages: Ints) -> Ints:
    """A side is the part of a topic that is in one language. Gives a number for each, in order of topic."""
    return topics.astype(np.int64) << 16 | languages


@cache
def language(code: str) -> Language:
    stem = _stemmer(code)
    if code == ENGLISH:
        common = frozenset(stem(english.WEEKDAYS + english.COMMON))
        return Language(code, english.STOP_WORDS, common, json.loads(ENGLISH_SHARES.read_bytes()), stem)
    stop_words = frozenset() if code in _IN_PAIRS else short_words(code)
    if code in _ELIDING:
        stop_words |= {f"{elided}'{word}" for elided in _ELIDED for word in stop_words}
    return Language(code, stop_words, frozenset(stem([*_listed(code) - stop_words, *_weekdays(code)])), {}, stem)


@cache
def short_words(code: str) -> frozenset[str]:
    """The function words by which a language is told from its neighbours."""
    if code == ENGLISH:
        return english.STOP_WORDS
    return frozenset(word for word in _listed(code) if len(word) <= _LONGEST_STOP_WORD and word.isalpha())


@cache
def has_stemmer(code: str) -> bool:
    try:
        Stemmer.Stemmer(_STEMMED_AS.get(code, code), 0)
    except KeyError:
        return False
    return True


def _stemmer(code: str) -> Callable[[list[str]], list[str]]:
    """Snowball's, if it has one. The stem of traditional Chinese is simplified."""
    if code == "zh":
        from opencc import OpenCC

        simplified = OpenCC("t2s").convert
        return lambda words: simplified("\n".join(words)).split("\n") if words else []
    if not has_stemmer(code):
        return list
    stemmer, turn = Stemmer.Stemmer(_STEMMED_AS.get(code, code), 0), Lock()

    def stem(words: list[str]) -> list[str]:
        with turn:  # a stemmer has one buffer
            return [stem or word for stem, word in zip(stemmer.stemWords(words), words, strict=True)]

    return stem


def _listed(code: str) -> set[str]:
    from stopwordsiso import stopwords

    return stopwords(code)


def _weekdays(code: str) -> list[str]:
    from babel import dates, localedata

    if not localedata.exists(code):
        return []
    names = [dates.get_day_names("wide", locale=code).values()]
    names += [dates.get_day_names("abbreviated", locale=code).values()] if code == "zh" else []
    words = [word for some in names for name in some for word in re.split(r"[\s-]", name.lower())]
    return [word[at : at + 2] for word in words for at in range(len(word) - 1)] if code in _IN_PAIRS else words
