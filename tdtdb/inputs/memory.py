"""Rows that a program hands over: an Arrow stream, or dicts."""

from collections.abc import Iterator, Mapping
from typing import Any

import pyarrow as pa

from tdtdb.inputs import values
from tdtdb.inputs.chunks import Chunk, Record, Reject, from_arrow, from_records


def chunks(rows: Any) -> Iterator[Chunk]:
    if hasattr(rows, "__arrow_c_stream__"):
        return from_arrow(pa.RecordBatchReader.from_stream(rows))
    return from_records(
        Record(line, dict(row)) if isinstance(row, Mapping) else Reject(line, "not a dict", values.shown(row))
        for line, row in enumerate(rows, 1)
    )
