"""Holds what a call has read, outside memory and outside the database, until it is stored in order."""

import mmap
from typing import IO

import numpy as np
import pyarrow as pa

from tdtdb.arrays import Ints, firsts


class Spool:
    """Tables of one schema, in a temporary file. Their rows are numbered from 0 throughout."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._parts: list[tuple[int, int]] = []  # the number of each table's first row, and its place in the file
        self.size = 0

    def add(self, table: pa.Table) -> None:
        self._schema = table.schema
        for batch in table.combine_chunks().to_batches():
            self._parts.append((self.size, self._file.tell()))
            self._file.write(batch.serialize())
            self.size += len(batch)

    def cut(self, size: int) -> None:
        """Drop what was added since it had this size."""
        while self._parts and self._parts[-1][0] >= size:
            self._parts.pop()
        self.size = size

    def take(self, rows: Ints) -> pa.Table:
        order = np.argsort(rows)
        starts = np.array([start for start, _ in self._parts])
        parts = np.searchsorted(starts, rows[order], "right") - 1
        bounds = firsts(parts)
        taken = [
            self._read(part).take(wanted - starts[part])
            for part, wanted in zip(parts[bounds], np.split(rows[order], bounds[1:]), strict=True)
        ]
        table = pa.Table.from_batches(taken)
        return table if (rows[order] == rows).all() else table.take(np.argsort(order))

    def stream(self) -> pa.RecordBatchReader:
        return pa.RecordBatchReader.from_batches(self._schema, map(self._read, range(len(self._parts))))

    def _read(self, part: int) -> pa.RecordBatch:
        """Mapped anew each time, so that the pages leave memory with the batch."""
        self._file.flush()
        mapped = pa.py_buffer(mmap.mmap(self._file.fileno(), 0, access=mmap.ACCESS_READ))
        return pa.ipc.read_record_batch(mapped[self._parts[part][1] :], self._schema)
