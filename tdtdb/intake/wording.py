"""What two texts are compared by, to tell an edit from another story: their phrases, names, days and figures."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice, pairwise
from typing import NamedTuple

from tdtdb.text.english import MONTHS, NUMBERS, STOP_WORDS, WEEKDAYS
from tdtdb.text.words import terms_of

_OPENING_TERMS, _OPENING_CHARACTERS = 40, 1000
_WORD = re.compile(r"[^\W_]\S*")
_PROSE = re.compile(r"(?<!\S)[^\W\d_A-Z]{4}")  # a word that Title Case would not leave in lower case
_NUMERAL = re.compile(r"^\d|[〇一二两三四五六七八九十百千万]")
_FIRST_SENTENCE = re.compile(r"(.*?(?:\w{3}[.!?](?=\s)|[。！？]|$))(.*)", re.DOTALL)
_NO_LABELS = STOP_WORDS | {*MONTHS, *WEEKDAYS}
_STOPS = (".", "!", "?", ":", '."', ".”")


class Mention(NamedTuple):
    """A term near the top of a text. A `possible` name has a capital that proves nothing, or a script without any."""

    term: str
    kind: str  # name, possible, day, figure or word
    in_headline: bool


@dataclass
class Wording:
    title: str
    text: str

    @cached_property
    def opening(self) -> list[Mention]:
        """Where there is no title, the first sentence is the headline."""
        headline, rest = self.title, self.text[:_OPENING_CHARACTERS]
        if not headline:
            [(headline, rest), *_] = _FIRST_SENTENCE.findall(rest)
        return list(islice(chain(_mentions(headline, True), _mentions(rest, False)), _OPENING_TERMS))

    @cached_property
    def body(self) -> set[str]:
        return set(self._sequence[len(_terms(self.title)) :])

    @cached_property
    def terms(self) -> set[str]:
        return set(self._sequence)

    @cached_property
    def phrases(self) -> set[tuple[str, str]]:
        """Each term with the next."""
        return set(pairwise(self._sequence))

    @cached_property
    def common_words(self) -> set[str]:
        """What it writes in lower case, and so is no name. A text all in lower case does not say."""
        whole = f"{self.title} {self.text}"
        return set() if whole.islower() else set(_terms(" ".join(filter(str.islower, set(whole.split())))))

    @cached_property
    def _sequence(self) -> list[str]:
        return _terms(f"{self.title} {self.text}")


def _terms(text: str) -> list[str]:
    return [term for word in text.split() for term, _ in terms_of(word)]


def _mentions(text: str, in_headline: bool) -> Iterator[Mention]:
    is_prose, is_caseless, before = bool(_PROSE.search(text)), text.islower(), "."
    for written in _WORD.findall(text):
        for term, word in terms_of(written):
            if word in WEEKDAYS or (word in MONTHS and not written.islower()):
                kind = "day"
            elif word in NUMBERS or _NUMERAL.search(word):  # after a name it is part of it, as in Route 9
                is_label = is_prose and before.istitle() and before.isalpha() and before.lower() not in _NO_LABELS
                kind = "name" if is_label and word.isdigit() else "figure"
            elif written[0].isupper() and is_prose and not before.endswith(_STOPS):
                kind = "name"
            else:
                kind = "word" if written[0].islower() and not is_caseless else "possible"
            yield Mention(term, kind, in_headline)
        before = written
