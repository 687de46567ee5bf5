"""Parquet."""

from collections.abc import Iterator

from tdtdb.inputs import limits
from tdtdb.inputs.chunks import Chunk, from_arrow
from tdtdb.inputs.files import File
from tdtdb.inputs.options import ReadOptions


def chunks(file: File, options: ReadOptions) -> Iterator[Chunk]:
    import pyarrow.parquet as pq

    with file.seekable() as stream:
        reader = pq.ParquetFile(stream, buffer_size=1 << 20, pre_buffer=False)
        yield from from_arrow(reader.iter_batches(limits.ARROW_ROWS, use_threads=False))
