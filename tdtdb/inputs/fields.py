"""Which of a file's columns may hold which field, by their names."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from itertools import islice
from typing import Any

from tdtdb.inputs import names, values
from tdtdb.inputs.names import key
from tdtdb.inputs.options import ReadOptions
from tdtdb.inputs.problems import BadFile

Column = tuple[str, ...]  # a name, or the path to a nested value
Choice = dict[str, dict[Column, names.Rank]]  # field -> the columns that may hold it, best first

_GIVEN = names.Rank(0, False, 0)
_TRAFILATURA = {"source": ("hostname", "source-hostname"), "url": ("url", "source")}
_PATH_LENGTH = 3


def choose(columns: Iterable[Column], options: ReadOptions) -> Choice:
    """The candidates for each field. A column that the user named serves no other field."""
    columns = list(columns)
    given = {field: _called(name, columns) for field, name in _named(options).items()}
    taken = {column for field in options.columns for column in given[field]}
    free = {column: label(column) for column in columns if column not in taken}
    found: Choice = defaultdict(dict)
    for column, name in free.items():
        for field, rank in names.ranks(name).items():
            found[field][column] = rank
    if sum(field in found for field in ("text", "url", "published")) < 2:  # anything has a `name`
        found["title"] = {column: rank for column, rank in found["title"].items() if not rank.tier}
    choice = {field: dict(sorted(ranks.items(), key=lambda pair: pair[1])) for field, ranks in found.items()}
    if {"hostname", "fingerprint"} <= set(map(key, free.values())):
        own = {field: [one for name in pair for one in _called(name, free)] for field, pair in _TRAFILATURA.items()}
        given = own | given
    if "text" in given:
        choice["sentences"] = {}
    choice |= {field: dict.fromkeys(named, _GIVEN) for field, named in given.items()}
    return {field: ranks for field, ranks in choice.items() if ranks}


def has_story(choice: Choice) -> bool:
    return not choice.keys().isdisjoint(("title", "text", "sentences"))


def require(columns: Collection[Column], options: ReadOptions) -> None:
    """Refuses a file that lacks a column that the user named, or anything to make a story of."""
    choice = choose(columns, options)
    present = ", ".join(label(column)[:40] for column in islice(columns, 12)) + (", ..." if len(columns) > 12 else "")
    for field, name in _named(options).items():
        if field not in choice:
            option = "--topic-column" if field == "topic" else f"--column {field}"
            raise BadFile(f"no column {name!r} for {option}; choose one of: {present}")
    if not has_story(choice):
        raise BadFile(f"no title or text column among: {present}; name one with --column text=NAME")


def is_news_please(columns: Iterable[Column]) -> bool:
    return {("maintext",), ("date_download",)} <= set(columns)


def columns_of(record: Mapping[str, Any], above: Column = ()) -> list[Column]:
    """The paths to a record's values."""
    found: list[Column] = []
    for name, value in record.items():
        if isinstance(value, dict) and len(above) + 1 < _PATH_LENGTH and not values.is_sectioned(value):
            found += columns_of(value, (*above, name))
        else:
            found.append((*above, name))
    return found


def label(column: Column) -> str:
    return ".".join(map(str, column))


def _named(options: ReadOptions) -> dict[str, str]:
    return dict(options.columns) | ({"topic": options.topic_column} if options.topic_column else {})


def _called(name: str, columns: Collection[Column]) -> list[Column]:
    exact = [column for column in columns if label(column) == name]
    return exact or [column for column in columns if key(name) and key(label(column)) == key(name)]
