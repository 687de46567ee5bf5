"""The topics, stories and sentences of the report: as many as fit, those of most worth first."""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NamedTuple

import pyarrow as pa

from tdtdb.output.report_axis import Axis
from tdtdb.output.report_text import NAME, SENTENCE, TITLE, URL, clipped, script_json, short_link, topic_name
from tdtdb.queries.topics import described
from tdtdb.storage.store import Store

MOST_BYTES = 9_000_000
_MOST_ROWS, _MOST_TOPICS = 75_000, 25_000


class _Candidate(NamedTuple):
    worth: float
    place: int  # of its topic
    kind: str
    cells: list[Any]  # in the order in which report.js reads them


@dataclass(frozen=True)
class Rows:
    """Each row as JSON. A story or a sentence opens with the place of its topic in `topics`."""

    topics: list[str] = field(default_factory=list)
    stories: list[str] = field(default_factory=list)
    sentences: list[str] = field(default_factory=list)


def fitting_rows(store: Store, members: pa.Table, digest: pa.Table, axis: Axis, room: int) -> Rows:
    """No row is worth more than its topic, so none comes without it. `room` is in bytes."""
    span = {"start": axis.start, "step": axis.step, "end": axis.end}
    placed = store.run("report/topics", members=members, digest=digest.select(["topic"]), most=_MOST_TOPICS, **span)
    given = {"members": members, "placed": placed, "most": _MOST_ROWS, "characters": URL + 1}
    candidates = heapq.merge(
        _topics(placed, described(store, placed["topic"], members)),
        _stories(store.run("report/stories", **given)),
        _sentences(store.run("report/sentences", **given)),
        key=lambda candidate: (-candidate.worth, candidate.place),
    )
    rows = Rows()
    for candidate in islice(candidates, _MOST_ROWS):
        row = script_json(candidate.cells)
        room -= len(row.encode()) + len(",")
        if room < 0:
            break
        getattr(rows, candidate.kind).append(row)
    return rows


def _topics(placed: pa.Table, descriptions: pa.Table) -> Iterator[_Candidate]:
    for row, about in zip(_each(placed), _each(descriptions.select(["label", "terms", "size"])), strict=True):
        words = [topic_name(row["topic"]), clipped(about["label"], TITLE), clipped(about["terms"], TITLE)]
        figures = [row[name] for name in ("size", "sources", "first", "last", "sentences", "bars")]
        yield _Candidate(row["worth"], row["place"], "topics", [*words, *figures, about["size"]])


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
