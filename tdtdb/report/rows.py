"""The topics, stories and sentences of the report: as many as fit, those of most worth first."""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from itertools import chain, islice
from typing import Any, NamedTuple

import pyarrow as pa

from tdtdb.queries.topics import described
from tdtdb.report.text import NAME, SENTENCE, TITLE, URL, clipped, packed, script_json, short_link, topic_name
from tdtdb.storage.store import Store

_MOST_ROWS, _MOST_TOPICS = 75_000, 20_000
_PACKING = 3  # times smaller, at best


class _Candidate(NamedTuple):
    worth: float
    place: int  # of its topic
    kind: str
    cells: list[Any]  # in the order in which page.js reads them


@dataclass(frozen=True)
class Rows:
    """Each row as JSON. A story or a sentence opens with the place of its topic in `topics`."""

    topics: list[str] = field(default_factory=list)
    stories: list[str] = field(default_factory=list)
    sentences: list[str] = field(default_factory=list)

    def packed(self) -> str:
        return packed("{" + ",".join(f'"{kind}":[{",".join(some)}]' for kind, some in vars(self).items()) + "}")


class Candidates:
    """What may get a place. The `linked` topics come first, and no story after `until` is counted."""

    def __init__(self, store: Store, members: pa.Table, linked: list[str], until: datetime | None) -> None:
        self.topics = store.run("report/topics", members=members, linked=linked, until=until, most=_MOST_TOPICS)
        given = {"members": members, "placed": self.topics, "most": _MOST_ROWS, "characters": URL + 1}
        self.stories, self._sentences = store.run("report/stories", **given), store.run("report/sentences", **given)
        self.names: dict[int, list[str]] = {}  # of each place
        self._descriptions = described(store, self.topics["topic"], members)

    def fitting(self, room: int) -> tuple[Rows, str]:
        """As many as fit into so many bytes, and their JSON, packed."""
        unpacked = _PACKING * room
        while (size := len((text := (rows := self._first(unpacked)).packed()).encode())) > room and rows.topics:
            unpacked = int(0.95 * room / size * min(unpacked, sum(map(len, chain(*vars(rows).values())))))
        return rows, text

    def _first(self, room: int) -> Rows:
        """Topics come first, since a search can only find those that are there."""
        details = heapq.merge(
            _stories(self.stories), _sentences(self._sentences), key=lambda one: (-one.worth, one.place)
        )
        rows = Rows()
        for candidate in chain(_topics(self.topics, self._descriptions, self.names), islice(details, _MOST_ROWS)):
            row = script_json(candidate.cells)
            room -= len(row.encode()) + len(",")
            if room < 0:
                break
            getattr(rows, candidate.kind).append(row)
        return rows


def _topics(placed: pa.Table, descriptions: pa.Table, names: dict[int, list[str]]) -> Iterator[_Candidate]:
    for row, about in zip(_each(placed), _each(descriptions.select(["label", "terms"])), strict=True):
        words = [topic_name(row["topic"]), clipped(about["label"], TITLE), clipped(about["terms"], TITLE)]
        figures = [
            row[name] for name in ("size", "sources", "first", "last", "opened", "sentences", "hours", "whole_size")
        ]
        threads = [topic_name(row["storyline"]), names.get(row["place"], [])]
        yield _Candidate(row["worth"], row["place"], "topics", [*words, *figures, *threads])


def _stories(stories: pa.Table) -> Iterator[_Candidate]:
    for row in _each(stories):
        cells = [*_citation(row), clipped(row["title"], TITLE), row["copy_of"]]
        yield _Candidate(row["worth"], row["place"], "stories", cells)


def _sentences(sentences: pa.Table) -> Iterator[_Candidate]:
    for row in _each(sentences):
        cells = [*_citation(row), clipped(row["text"], SENTENCE), row["position"], row["superseded"]]
        yield _Candidate(row["worth"], row["place"], "sentences", cells)


def _citation(row: dict[str, Any]) -> list[Any]:
    return [row["place"], row["story"], row["minute"], clipped(row["source"], NAME), short_link(row["url"])]


def _each(table: pa.Table) -> Iterator[dict[str, Any]]:
    """A few rows at a time, since most may never be needed."""
    for batch in table.to_batches(1024):
        yield from batch.to_pylist()
