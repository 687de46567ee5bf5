"""Pairwise F1 across languages, and B-cubed precision, on each stream that has a column `language`.

usage: python -m benchmarks.languages DATA
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pyarrow.parquet as pq

import tdtdb
from benchmarks.tables import heading, row
from tdtdb.evaluation.clustering import across_languages, b_cubed


def scores_of(stream: Path) -> list[float]:
    stories, labels = (pq.read_table(stream / f"{name}.parquet") for name in ("stories", "labels"))
    with TemporaryDirectory() as folder:
        db = tdtdb.open(Path(folder, "run.duckdb"))
        db.ingest(stories.drop_columns("language"), settings={"summaries": "off"})
        found = db.sql("select id, topic as found from stories")
    judged = labels.join(found, "id", join_type="inner").join(stories.select(["id", "language"]), "id").to_pydict()
    across = across_languages(judged["topic"], judged["found"], judged["language"])
    return [across.f1, across.precision, across.recall, b_cubed(judged["topic"], judged["found"]).precision]


def main(data: str) -> None:
    heading("Stream", "F1 across languages", "Precision", "Recall", "B-cubed precision")
    for labels in sorted(Path(data).glob("*/labels.parquet")):
        if "language" in pq.read_schema(labels.with_name("stories.parquet")).names:
            row(labels.parent.name, *scores_of(labels.parent))


if __name__ == "__main__":
    main(*sys.argv[1:])
