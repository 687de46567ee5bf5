"""Measures storylines against labelled subjects, and timelines against journalists'.

usage: python -m benchmarks.storylines DATA

Storylines are found with no topics given, and scored by B-cubed. Date F1 is the share of a reference timeline's days
that `timeline` finds over its subject and span, given as many days; the subjects are then given as topics.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

import tdtdb
from benchmarks.tables import heading, row
from tdtdb.database import Database

STREAMS = ("timeline17", "shootings", "world", "chinese")


def b_cubed(db: Database, labels: pa.Table) -> tuple[float, float, float]:
    found = db.sql("select s.id, storyline from stories s join topics t on t.id = s.topic")
    pairs = found.join(labels.select(["id", "topic"]), "id", join_type="inner")
    ours, theirs = (
        pairs[name].combine_chunks().dictionary_encode().indices.to_numpy() for name in ("storyline", "topic")
    )
    _, cell, sizes = np.unique([ours, theirs], axis=1, return_inverse=True, return_counts=True)
    precision, recall = (float(np.mean(sizes[cell] / np.bincount(group)[group])) for group in (ours, theirs))
    return precision, recall, 2 * precision * recall / (precision + recall)


def date_f1(db: Database, references: pa.Table) -> float:
    shares = []
    for reference in references.group_by(["topic", "timeline"]).aggregate([("date", "distinct")]).to_pylist():
        days = set(reference["date_distinct"])
        found = db.timeline(topic=reference["topic"], since=min(days), until=max(days), days=len(days))
        shares.append(len(days & set(map(str, found["day"].to_pylist()))) / len(days))
    return float(np.mean(shares))


def main(data: Path) -> None:
    with TemporaryDirectory() as scratch:
        heading("Stream", "Topics", "Storylines", "Precision", "Recall", "F1")
        for name in STREAMS:
            stories, db = pq.read_table(data / name / "stories.parquet"), tdtdb.open(Path(scratch, f"{name}.duckdb"))
            labels = stories if "topic" in stories.column_names else pq.read_table(data / name / "labels.parquet")
            db.ingest(stories.select([n for n in stories.column_names if n != "topic"]), settings={"summaries": "off"})
            row(name, db.status().topics, len(db.sql("from storylines")), *b_cubed(db, labels))
        db = tdtdb.open(Path(scratch, "subjects.duckdb"))
        db.ingest(data / "timeline17" / "stories.parquet", topic_column="topic")
        heading("Date F1")
        row(date_f1(db, pq.read_table(data / "timeline17" / "timelines.parquet")))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
