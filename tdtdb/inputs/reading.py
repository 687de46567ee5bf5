"""Reads one source from start to end, and decides what concerns the whole of it."""

import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from gzip import BadGzipFile
from itertools import chain, tee

import pyarrow as pa

from tdtdb.errors import InputError
from tdtdb.inputs import dates, fields, files, formats, memory
from tdtdb.inputs.chunks import ArrowChunk, Chunk
from tdtdb.inputs.options import ReadOptions
from tdtdb.inputs.problems import BadFile
from tdtdb.inputs.schema import REJECTS, SCHEMA, Batch
from tdtdb.inputs.source import Source
from tdtdb.inputs.stories import Draft

_PREVIEW_ROWS = 5


@dataclass(frozen=True)
class Preview:
    """How a source would be read. `columns` gives each field's column, with its fallbacks after "or"."""

    format: str
    columns: dict[str, str]
    stories: pa.Table
    rejects: pa.Table


def read(source: Source, options: ReadOptions) -> Iterator[Batch]:
    """The source's rows. On InputError, which may come at any point, earlier batches are to be discarded."""
    with _refusing(source), _opened(source, options) as (_, chunks):
        for _draft, batch in _batches(source, options, chunks):
            yield batch


def preview(source: Source, options: ReadOptions) -> Preview:
    """The first stories and rejects. The whole source is read, so that what `read` refuses is refused here."""
    stories, rejects = pa.Table.from_batches([], SCHEMA), pa.Table.from_batches([], REJECTS)
    seen: dict[fields.Column, None] = {}
    with _refusing(source), _opened(source, options) as (name, chunks):
        for draft, batch in _batches(source, options, chunks):
            seen |= dict.fromkeys(draft.chunk.columns)
            if len(stories) < _PREVIEW_ROWS:
                stories = pa.concat_tables([stories, batch.stories])[:_PREVIEW_ROWS]
            if len(rejects) < _PREVIEW_ROWS:
                rejects = pa.concat_tables([rejects, batch.rejects])[:_PREVIEW_ROWS]
    choice = fields.choose(seen, options)
    columns = {field: " or ".join(map(fields.label, found)) for field, found in choice.items() if field != "clock"}
    return Preview(name, columns, stories, rejects)


@contextmanager
def _opened(source: Source, options: ReadOptions) -> Iterator[tuple[str, Callable[[], Iterator[Chunk]]]]:
    """The format's name, and a function that starts reading."""
    if source.rows is not None:
        yield source.name.strip("<>"), lambda: memory.chunks(source.rows)
    else:
        with files.opened(source.path, options.encoding) as file:
            name, reader = formats.detect(file, options)
            yield name, lambda: reader(file, options)


def _batches(
    source: Source, options: ReadOptions, start: Callable[[], Iterator[Chunk]]
) -> Iterator[tuple[Draft, Batch]]:
    file_day = dates.in_name(source.path.name) if source.path else None
    order = options.date_order
    seen: dict[fields.Column, None] = {}
    chunks = start()
    while chunk := next(chunks, None):
        seen |= dict.fromkeys(chunk.columns)
        if isinstance(chunk, ArrowChunk):  # later rows cannot bring other columns
            fields.require(seen, options)
        draft = Draft(chunk, options)
        if order is None and any(draft.dates.unordered()):
            if source.rows is None:
                ahead = start()
            else:  # rows in memory may come from an iterator
                chunks, rest = tee(chunks)
                ahead = chain([chunk], rest)
            order = dates.settle_order(date for later in ahead for date in Draft(later, options).dates.unordered())
        yield draft, draft.finish(order, file_day)
    if seen:
        fields.require(seen, options)


@contextmanager
def _refusing(source: Source) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # the parsers of damaged files raise errors of every kind
        message = " ".join(_explained(error).split())[:600]
        raise InputError(f"{source.name}: {message.encode(errors='replace').decode()}") from error


def _explained(error: Exception) -> str:
    match error:
        case BadFile():
            return str(error)
        case FileNotFoundError():
            return "no such file or folder; check the path"
        case EOFError() | BadGzipFile() | zlib.error():
            return "the gzip data is cut off or damaged; download or compress the file again"
        case UnicodeDecodeError():
            before = error.object[max(error.start - 30, 0) : error.start].decode("ascii", "ignore")
            byte = error.object[error.start]
            return f"the byte 0x{byte:02x} after {before!r} does not fit the encoding; give the right --encoding"
        case OSError(strerror=str(cause)):
            return f"{cause.lower()}; check the path and its permissions"
    return f"cannot be read ({str(error)[:300] or type(error).__name__}); check that it is whole, or export it again"
