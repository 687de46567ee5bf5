"""What is known of words and names before a story is read: closed lists, learned lists and babel's countries."""

import json
from collections import defaultdict
from dataclasses import dataclass, replace
from enum import IntFlag, auto
from functools import cache
from importlib.resources import files

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tdtdb.arrays import Bools, Ints
from tdtdb.names import lists
from tdtdb.names.mentions import Kind
from tdtdb.text.languages import ENGLISH

LEARNED = files("tdtdb.names").joinpath("learned.json")  # written by training/names.py
CHINESE = files("tdtdb.names").joinpath("chinese.json")  # model-labelled; see docs/names.md


class Role(IntFlag):
    """What a word can be. tdtdb/names/lists.py explains most."""

    COMMON = auto()  # often written in lower case
    GIVEN = auto()  # a given name
    KNOWN = auto()  # a known name by itself
    OTHER = auto()  # no name ends with it: "French", "Act"
    NEVER = auto()
    MONTH = auto()
    TITLE = auto()
    TITLE_OR_NAME = auto()
    ABBREVIATION = auto()
    PARTICLE = auto()
    OF = auto()
    AND = auto()
    THE = auto()
    COMPANY = auto()
    ORGANISATION = auto()
    PLACE = auto()
    OPENS_PLACE = auto()
    AGENCY = auto()

    def among(self, roles: Ints) -> Bools:
        """Which of these have any of its roles."""
        return roles & self.value > 0


@dataclass(frozen=True)
class Known:
    """For each of some keys."""

    kind: Ints  # UNKNOWN if it is not listed
    name: pa.Array  # or null
    is_acronym: Bools

    def followed_by(self, more: Known) -> Known:
        names = pa.concat_arrays([self.name, more.name])
        return Known(np.append(self.kind, more.kind), names, np.append(self.is_acronym, more.is_acronym))


@dataclass(frozen=True)
class Lexicon:
    words: pa.Array  # keys
    word_roles: Ints  # for each of those, and then for any other word
    names: pa.Array  # keys
    known: Known

    def roles(self, keys: pa.Array) -> Ints:
        return self.word_roles[pc.index_in(keys, self.words).fill_null(-1).to_numpy()]

    def look_up(self, keys: pa.Array) -> Known:
        found = pc.index_in(keys, self.names)
        at, is_listed = found.fill_null(0).to_numpy(), np.asarray(found.is_valid())
        return Known(
            self.known.kind[at] * is_listed, self.known.name.take(found), self.known.is_acronym[at] & is_listed
        )


def is_in(words: pa.Array, listed: list[str]) -> Bools:
    return np.array(pc.is_in(words, pa.array(listed)))


def keys_of(spellings: pa.Array) -> pa.Array:
    """What the spellings of one name share: "U.S." and "US" both give "us"."""
    keys = pc.utf8_lower(spellings)
    for mark, plain in ((".", ""), ("’", "'"), ("·", " ")):
        keys = pc.replace_substring(keys, mark, plain)
    return keys


@cache
def lexicon(code: str) -> Lexicon:
    """The English one serves every language, as many names are spelled alike. A language's own names come first."""
    if code == ENGLISH:
        learned = json.loads(LEARNED.read_bytes())
        keys, known = _gazetteer(learned, lists.SAME_AS)
        roles = _roles(learned, dict(zip(keys.to_pylist(), known.kind.tolist(), strict=True)))
        return Lexicon(pa.array(roles), np.array([*roles.values(), 0], np.int32), keys, known)
    listed = json.loads(CHINESE.read_bytes()) if code == "zh" else {}
    keys, known = _gazetteer(listed | {"place": listed.get("place", []) + territories(code)}, {})
    english = lexicon(ENGLISH)
    return replace(english, names=pa.concat_arrays([keys, english.names]), known=known.followed_by(english.known))


def _gazetteer(listed: dict[str, list[str]], same_as: dict[str, list[str]]) -> tuple[pa.Array, Known]:
    """From the names of each kind. Of those with one key, the first counts."""
    kinds = {name: kind.value for kind in Kind for name in listed.get(kind.name.lower(), ())}
    names = {other: name for name, others in same_as.items() for other in others}
    names |= {name: name for name in kinds if name not in names}
    spellings = pa.array(names, pa.string())
    kind = np.array([kinds.get(name, Kind.PLACE) for name in names.values()], np.int8)
    full = pa.array(names.values(), pa.string())
    return keys_of(spellings), Known(kind, full, np.asarray(pc.utf8_is_upper(spellings)))


def _roles(learned: dict[str, list[str]], kinds: dict[str, int]) -> dict[str, int]:
    heads = lists.ORGANISATION + lists.PLACE + lists.OTHER
    members = {
        Role.COMMON: learned["common"] + heads + lists.TITLES_OR_NAMES + lists.MONTHS + lists.NEVER + lists.VAGUE,
        Role.GIVEN: learned["given"],
        Role.KNOWN: [key for key, kind in kinds.items() if kind != Kind.OTHER and " " not in key],
        Role.OTHER: [key for key, kind in kinds.items() if kind == Kind.OTHER and " " not in key] + lists.OTHER,
        Role.NEVER: lists.NEVER,
        Role.MONTH: lists.MONTHS,
        Role.TITLE: lists.TITLES,
        Role.TITLE_OR_NAME: lists.TITLES_OR_NAMES,
        Role.ABBREVIATION: lists.ABBREVIATIONS,
        Role.PARTICLE: lists.PARTICLES,
        Role.OF: ["of", "for"],
        Role.AND: ["and"],
        Role.THE: ["the"],
        Role.COMPANY: lists.COMPANY,
        Role.ORGANISATION: lists.ORGANISATION,
        Role.PLACE: lists.PLACE,
        Role.OPENS_PLACE: lists.OPENS_PLACE,
        Role.AGENCY: lists.AGENCIES,
    }
    roles = defaultdict[str, int](int)
    for role, words in members.items():
        bit = role.value
        for word in words:
            roles[word] |= bit
    roles["us"] &= ~Role.COMMON.value  # in capitals it is nearly always the country, even in a headline
    return roles


def territories(code: str) -> list[str]:
    """Countries and continents, as this language names them."""
    from babel import Locale, localedata

    names = Locale(code).territories if localedata.exists(code) else {}
    return [name for key, name in names.items() if key not in ("001", "EU", "EZ", "UN", "ZZ")]  # "world", and no places
