"""Measures the default digest of each day of a wire against an editor's marks.

usage: python -m benchmarks.briefing FOLDER

FOLDER holds stories.parquet, labels.parquet (id, topic) and editing.parquet (id, routine, rank), where `rank` marks a
story of each of the day's ten top events. A topic counts as one item, under however many headings it stands.
"""

import sys
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

import tdtdb
from benchmarks.tables import heading, row

MEASURES = ("Top ten told", "First five", "Routine", "Fits its heading")


@dataclass(frozen=True)
class Day:
    date: date
    stories: pa.Table
    marks: dict[str, dict[str, Any]]  # by id: the story's title, event, `routine` and `rank`

    @property
    def top_events(self) -> set[str]:
        return {mark["topic"] for mark in self.marks.values() if mark["rank"]}


def days_in(folder: Path) -> Iterator[Day]:
    stories, labels, editing = (pq.read_table(folder / f"{name}.parquet") for name in ("stories", "labels", "editing"))
    dates = stories["date"].cast(pa.date32()).to_numpy()
    for day in np.unique(dates):
        own = stories.filter(dates == day)
        marks = own.select(["id", "title"]).join(labels, "id").join(editing, "id").to_pylist()
        yield Day(day.item(), own, {mark["id"]: mark for mark in marks})


def measured(day: Day, digest: pa.Table) -> list[float]:
    rows = [line | {"event": day.marks[line["story"]]["topic"]} for line in digest.to_pylist()]
    items = [{line["event"] for line in item} for _, item in groupby(rows, lambda line: line["topic"])]
    headed = {(" ".join((mark["title"] or "").split()), mark["topic"]) for mark in day.marks.values()}
    return [
        len(set().union(*items) & day.top_events) / len(day.top_events),
        float(np.mean([bool(events & day.top_events) for events in items[:5]])),
        float(np.mean([day.marks[line["story"]]["routine"] for line in rows])),
        float(np.mean([(" ".join(line["heading"].split()), line["event"]) in headed for line in rows])),
    ]


def briefings(days: list[Day]) -> Iterator[list[float]]:
    """One call a day, in a new database."""
    with TemporaryDirectory() as scratch:
        db = tdtdb.open(Path(scratch, "wire.duckdb"))
        for day in days:
            db.ingest(day.stories)
            yield measured(day, db.digest())


def show(days: list[Day], figures: list[list[float]]) -> None:
    heading("Day", *MEASURES)
    for day, own in zip(days, figures, strict=True):
        row(day.date, *own)
    row("Mean", *np.mean(figures, axis=0))


if __name__ == "__main__":
    wire = list(days_in(Path(sys.argv[1])))
    show(wire, list(briefings(wire)))
