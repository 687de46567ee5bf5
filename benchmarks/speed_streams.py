"""Long streams made by repeating a corpus with its letters swapped, so that no story is a copy."""

import random
import string
from itertools import pairwise
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq


def write_stream(corpus: pa.Table, file: Path, start: int, end: int, per_day: int = 1000) -> Path:
    """The stories numbered from `start` to `end` of the endless stream."""
    bounds = sorted({start, end, *(at for at in range(0, end, len(corpus)) if at > start)})
    parts = (_part(corpus, first, last, per_day) for first, last in pairwise(bounds))
    with pq.ParquetWriter(file, _part(corpus, 0, 1, 1).schema) as writer:
        for part in parts:
            writer.write_table(part, row_group_size=1000)
    return file


def _part(corpus: pa.Table, start: int, end: int, per_day: int) -> pa.Table:
    repeat, offset = divmod(start, len(corpus))
    letters = "".join(random.Random(repeat).sample(string.ascii_lowercase, 26)) if repeat else string.ascii_lowercase
    swap = bytes.maketrans(string.ascii_letters.encode(), (letters + letters.upper()).encode())
    rows, numbers = corpus.slice(offset, end - start), np.arange(start, end)
    swapped = {
        name: [text.translate(swap).decode() for text in rows[name].fill_null("").cast(pa.binary()).to_pylist()]
        for name in ("title", "text")
    }
    dates = np.datetime64("2020-01-01", "s") + numbers * 86400 // per_day
    return pa.table({"id": numbers.astype(str), "date": dates, **swapped, "source": rows["source"]})
