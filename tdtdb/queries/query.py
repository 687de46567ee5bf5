"""The query language of --search. tdtdb/report/search.js reads the same grammar in a browser.

query = all ("OR" all)*
all   = one ("AND"? one)*
one   = ("NOT" | "-") one | "(" query ")" | '"' phrase '"' | word
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import reduce
from operator import and_, or_

from tdtdb.arrays import Bools
from tdtdb.errors import UsageError, require_text

LONGEST, LONGEST_PHRASE, DEEPEST = 5000, 200, 20  # characters; characters; parentheses and negations
_TOKEN = re.compile(r'"[^"]*"?|[()]|- ?|[^\s()"]+')
_QUOTES = str.maketrans(dict.fromkeys("“”„«»「」", '"') | {"’": "'"})

type Query = Phrase | Not | All | Any


@dataclass(frozen=True)
class Phrase:
    text: str  # a word is a phrase of one


@dataclass(frozen=True)
class Not:
    part: Query


@dataclass(frozen=True)
class All:
    parts: tuple[Query, ...]


@dataclass(frozen=True)
class Any:
    parts: tuple[Query, ...]


def parse(text: str) -> Query:
    if not isinstance(text, str):
        raise UsageError(f"search cannot be {text!r:.80}; give a text, or a list of texts")
    require_text(text)
    if len(text) > LONGEST:
        raise UsageError(f"--search has {len(text):,} characters; give at most {LONGEST:,}")
    parser = _Parser(text)
    query = parser.query(0)
    if parser.tokens:
        raise parser.error("has a ) with no ( before it")
    return query


def either(searches: str | Iterable[str] | None) -> str | None:
    """Several searches as one. Each must be sound alone."""
    if searches is None:
        return None
    texts = [searches] if isinstance(searches, str) or not isinstance(searches, Iterable) else list(searches)
    for text in texts:
        parse(text)
    return " OR ".join(texts) or None


def phrases(query: Query) -> Iterator[Phrase]:
    match query:
        case Phrase():
            yield query
        case Not(part):
            yield from phrases(part)
        case All(parts) | Any(parts):
            for part in parts:
                yield from phrases(part)


def evaluate(query: Query, wanted: Callable[[Phrase], Bools], barred: Callable[[Phrase], Bools]) -> Bools:
    """Whether each of some texts matches. `wanted` says where a phrase is, and `barred` does so under a negation."""
    match query:
        case Phrase():
            return wanted(query)
        case Not(part):
            return ~evaluate(part, barred, wanted)
        case All(parts) | Any(parts):
            return reduce(and_ if isinstance(query, All) else or_, (evaluate(part, wanted, barred) for part in parts))


def canonical(query: Query) -> str:
    """The same for queries that differ only in letter case, spacing, or the order of their parts."""

    def nested(part: Query) -> str:
        return f"({canonical(part)})" if isinstance(part, All | Any) else canonical(part)

    match query:
        case Phrase(text):
            return (f'"{text}"' if " " in text or text[0] == "-" else text).casefold()
        case Not(part):
            return f"-{nested(part)}"
        case All(parts) | Any(parts):
            return (" " if isinstance(query, All) else " OR ").join(sorted(set(map(nested, parts))))


class _Parser:
    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens: list[str] = _TOKEN.findall(unicodedata.normalize("NFKC", text).translate(_QUOTES))[::-1]

    def query(self, depth: int) -> Query:
        parts = [self._all(depth)]
        while self._skips("or"):
            parts.append(self._all(depth))
        return Any(tuple(parts)) if parts[1:] else parts[0]

    def error(self, fault: str) -> UsageError:
        example = 'ferry (Kelmouth OR "car deck") -timetable'
        return UsageError(f"--search {self.text!r:.80} {fault}; write it like: {example}")

    def _all(self, depth: int) -> Query:
        parts = [self._one(depth)]
        while self._skips("and") or (self.tokens and self.tokens[-1].lower() not in ("or", ")")):
            parts.append(self._one(depth))
        return All(tuple(parts)) if parts[1:] else parts[0]

    def _one(self, depth: int) -> Query:
        if depth > DEEPEST:
            raise self.error(f"is nested more than {DEEPEST} deep")
        if not self.tokens:
            raise self.error("lacks a word at its end" if self.text.strip() else "is empty")
        token = self.tokens.pop()
        if token == "- ":
            raise self.error("has a - that stands alone; join it to the word to leave out")
        if token in ("-", "NOT"):
            return Not(self._one(depth + 1))
        if token == "(":
            inner = self.query(depth + 1)
            if not self._skips(")"):
                raise self.error("has a ( that is not closed")
            return inner
        if token.lower() in ("or", "and", ")"):
            raise self.error(f"lacks a word before {token}")
        if token.count('"') == 1:
            raise self.error('has a " that is not closed')
        if token.endswith("*"):
            raise self.error("has a *, which is not needed: a word is found in any inflection")
        if not 0 < len(text := " ".join(token.strip('"').split())) <= LONGEST_PHRASE:
            raise self.error(f"has a phrase that is empty, or longer than {LONGEST_PHRASE} characters")
        return Phrase(text)

    def _skips(self, token: str) -> bool:
        if found := bool(self.tokens) and self.tokens[-1].lower() == token:
            self.tokens.pop()
        return found
