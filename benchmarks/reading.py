"""Times the reading of one stream in each format, beside the detection of its topics.

usage: python -m benchmarks.reading STORIES.parquet [FIRST_N]
"""

import re
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import pyarrow.parquet as pq

import tdtdb
from benchmarks.tables import heading, row
from tdtdb import inputs
from tests.inputs import writers

FORMATS = {
    "parquet": writers.parquet,
    "jsonl": writers.json_lines,
    "json": writers.json_array,
    "csv": writers.delimited,
    "xlsx": writers.xlsx,
    "sgm": writers.sgml,
    "rss": writers.rss,
    "atom": writers.atom,
}


def main(file: str, first: str = "5000") -> None:
    stories = [
        {name: re.sub(r"[\x00-\x08\x0b-\x1f]", " ", story[name] or "") for name in ("id", "title", "text", "source")}
        | {"date": story["date"].replace(tzinfo=None), "url": f"https://example.org/{story['id']}"}
        for story in pq.read_table(file)[: int(first)].to_pylist()
    ]
    heading("Work", "Seconds")
    with TemporaryDirectory() as folder:
        for suffix, write in FORMATS.items():
            [source] = inputs.sources(writers.save(Path(folder), f"news.{suffix}", write(stories)))
            start = time.perf_counter()
            read = sum(len(batch.stories) for batch in inputs.read(source, inputs.ReadOptions()))
            row(f"Reading {read:,} stories as {suffix}", time.perf_counter() - start)
        start = time.perf_counter()
        tdtdb.open(Path(folder, "news.duckdb")).ingest(Path(folder, "news.parquet"), settings={"summaries": "off"})
        row("Ingesting the Parquet file, topics only", time.perf_counter() - start)


if __name__ == "__main__":
    main(*sys.argv[1:])
