"""What two texts are compared by, to tell an edit from another story: their phrases, names, days and figures."""

import re
from collections.abc import Iterable, Iterator, Set
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice, pairwise
from typing import Any, NamedTuple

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

    def names(self) -> set[str]:
        return {m.term for m in self.opening if m.kind == "name"}

    def headline(self) -> set[str]:
        return {m.term for m in self.opening if m.in_headline and m.kind not in ("figure", "day")}

    @cached_property
    def _sequence(self) -> list[str]:
        return _terms(f"{self.title} {self.text}")


class Pair:
    """Two texts are on other events only if each has something that the other lacks: an edit may add or cut."""

    def __init__(self, old: Wording, new: Wording) -> None:
        self.old, self.new, self.sides = old, new, ((old, new), (new, old))

    def kept(self) -> tuple[float, float]:
        """The shares of one opening's phrases in the other text, and of its terms in the other opening."""
        a, b = ([m.term for m in one.opening] for one in (self.old, self.new))
        if len(a) < 2 or len(b) < 2:
            return 0, 0
        phrases = max(_share(pairwise(a), self.new.phrases), _share(pairwise(b), self.old.phrases))
        return phrases, max(_share(a, set(b)), _share(b, set(a)))

    @cached_property
    def shares_subject(self) -> bool:
        """Whether a name that one's headline and text bear out is in the other too."""
        return any(self._subject(a) & (a.names() | a.body) & b.terms for a, b in self.sides)

    def has_other_subject(self) -> bool:
        """Harl bridge, and Pell bridge."""
        return all(self._subject(a) - b.terms for a, b in self.sides)

    def has_other_matter(self) -> bool:
        """A recall of peanut butter, and one of spinach: words that are in a title and in the text below it."""
        return all(a.title and a.headline() & a.body - b.terms for a, b in self.sides)

    def has_other_names(self, telling: set[str]) -> bool:
        """As half its names, or in one slot of a formula. Where nothing is named, another headline is enough."""
        if self._slots(self.old, self.new, telling) & self._slots(self.new, self.old, telling):
            return True
        if all(_share(a.names() | self._subject(a), b.terms) <= 0.5 for a, b in self.sides):
            return True
        return not (self.shares_subject or any(a.names() & b.terms or a.headline() <= b.terms for a, b in self.sides))

    def _is_name(self, mention: Mention) -> bool:
        is_common = any(mention.term in one.common_words for one in (self.old, self.new))
        return mention.kind == "name" or (mention.kind == "possible" and not is_common)

    def _subject(self, one: Wording) -> set[str]:
        """The names in its headline. A possible one needs the text to bear it out, if that bears out anything."""
        is_bare = not one.headline() & one.body
        named = (m for m in one.opening if m.in_headline and self._is_name(m))
        return {m.term for m in named if m.kind == "name" or m.term in one.body or is_bare}

    def _slots(self, one: Wording, other: Wording, telling: set[str]) -> set[str]:
        """The terms on either side of each name, or mention of a `telling` kind, that the other lacks."""
        terms = ["", *(m.term for m in one.opening), ""]
        lacked = (at for at, m in enumerate(one.opening) if m.term not in other.terms)
        named = [at for at in lacked if self._is_name(one.opening[at]) or one.opening[at].kind in telling]
        return {slot for at in named for slot in (f"{terms[at]} _", f"_ {terms[at + 2]}")} - {"_ "}


def _share(items: Iterable[Any], held: Set[Any]) -> float:
    """How many of them are held; all, if there are none."""
    distinct = set(items)
    return len(distinct & held) / len(distinct) if distinct else 1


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
