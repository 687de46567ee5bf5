"""Tells a file's format by its content first and its name second."""

from collections.abc import Callable, Iterator

from tdtdb.inputs import delimited, json_document, json_lines, parquet
from tdtdb.inputs.chunks import Chunk
from tdtdb.inputs.files import File
from tdtdb.inputs.options import ReadOptions

Reader = Callable[[File, ReadOptions], Iterator[Chunk]]


def detect(file: File, options: ReadOptions) -> tuple[str, Reader]:
    if file.head.startswith(b"PAR1"):
        return "Parquet", parquet.chunks
    if not file.start:
        return "empty", lambda file, options: iter(())
    if file.suffix in (".jsonl", ".ndjson"):
        return "JSON Lines", json_lines.chunks
    if file.start.startswith(("{", "[")):
        return "JSON", json_document.chunks
    return "CSV", delimited.chunks
