"""Reads one source from start to end, and decides what concerns the whole of it."""

import lzma
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator
from compression.zstd import ZstdError
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from gzip import BadGzipFile
from itertools import chain, islice, tee
from typing import NamedTuple
from zipfile import BadZipFile

import pyarrow as pa

from tdtdb.errors import InputError
from tdtdb.inputs import arrays, dates, fields, files, formats, hints, limits, memory
from tdtdb.inputs.chunks import ArrowChunk, Chunk, Record, RecordChunk, Reject
from tdtdb.inputs.options import FIELDS, ReadOptions
from tdtdb.inputs.problems import BadFile
from tdtdb.inputs.schema import REJECTS, SCHEMA, Rows
from tdtdb.inputs.source import Source
from tdtdb.inputs.stories import Draft

_PREVIEW_ROWS = 5
_FEW_ROWS = 200


@dataclass(frozen=True)
class Preview:
    """How a source would be read. `columns` gives each field's column, with its fallbacks after "or"."""

    format: str
    columns: dict[str, str]
    stories: pa.Table
    rejects: pa.Table
    hints: tuple[str, ...]


class _Opened(NamedTuple):
    format: str
    start: Callable[[], Iterator[Chunk]]  # reading, from the top
    doubts: list[str]


def read(source: Source, options: ReadOptions) -> Iterator[Rows]:
    """The source's rows. On InputError, which may come at any point, earlier rows are to be discarded."""
    with _refusing(source), _opened(source, options) as opened:
        for _draft, found in _finished(source, options, opened):
            yield found


def read_together(sources: list[Source], options: ReadOptions) -> Iterator[tuple[list[str], Rows]]:
    """Small files that have the same columns are read as one, since each call into Arrow has a fixed cost.

    Gives their names, and their rows with a last column `file`. Any other file is left for `read`.
    """
    alike: dict[tuple[fields.Column, ...], list[tuple[Source, RecordChunk]]] = defaultdict(list)
    room = 2 * limits.CHUNK_BYTES
    for source in sources:
        with suppress(InputError), _refusing(source), _opened(source, options) as opened:
            chunks = [] if opened.format == "subtitles" else list(islice(opened.start(), 2))
            if len(chunks) == 1 and len(chunks[0].lines) <= _FEW_ROWS and not opened.doubts:
                chunk = chunks[0].as_records()
                alike[tuple(chunk.columns)].append((source, chunk))
                if (room := room - chunk.size) < 0:  # a small file may unpack to a large one
                    break
    for columns, members in alike.items():
        with suppress(InputError), _refusing(members[0][0]):
            fields.require(columns, options)
            if found := _together(members, options):
                yield [source.name for source, _ in members], found


def _together(members: list[tuple[Source, RecordChunk]], options: ReadOptions) -> Rows | None:
    """None if a date such as 03/04/2024 needs its own file to settle it. Rows are numbered on through the files."""
    rows = [(source, row) for source, chunk in members for row in chunk.rows_read]
    numbered = [row._replace(line=number) for number, (_, row) in enumerate(rows)]
    records = [row for row in numbered if isinstance(row, Record)]
    draft = Draft(RecordChunk(records, [row for row in numbered if isinstance(row, Reject)]), options)
    if options.date_order is None and any(draft.dates.unordered()):
        return None
    origins = [rows[record.line][0].name for record in records]
    days = {source.name: source.day for source, _ in members}
    found = draft.finish(options.date_order, origins, [days[file] for file in origins])
    names, lines = arrays.strings([source.name for source, _ in rows]), arrays.integers(row.line for _, row in rows)
    stories, rejects = (
        table.set_column(0, "line", lines.take(table["line"])).append_column("file", names.take(table["line"]))
        for table in (found.stories, found.rejects)
    )
    return Rows(stories, rejects, hints.advice(draft.lookalikes()))


def preview(source: Source, options: ReadOptions) -> Preview:
    """The first stories and rejects. The whole source is read, so that what `read` refuses is refused here."""
    stories, rejects = pa.Table.from_batches([], SCHEMA), pa.Table.from_batches([], REJECTS)
    seen: dict[fields.Column, None] = {}
    advice: tuple[str, ...] = ()
    with _refusing(source), _opened(source, options) as opened:
        for draft, found in _finished(source, options, opened):
            advice = found.hints
            seen |= dict.fromkeys(draft.chunk.columns)
            if len(stories) < _PREVIEW_ROWS:
                stories = pa.concat_tables([stories, found.stories])[:_PREVIEW_ROWS]
            if len(rejects) < _PREVIEW_ROWS:
                rejects = pa.concat_tables([rejects, found.rejects])[:_PREVIEW_ROWS]
    choice = fields.choose(seen, options)
    columns = {field: " or ".join(map(fields.label, choice[field])) for field in (*FIELDS, "topic") if field in choice}
    return Preview(opened.format, columns, stories, rejects, advice)


@contextmanager
def _opened(source: Source, options: ReadOptions) -> Iterator[_Opened]:
    if source.rows is not None:
        yield _Opened(source.name.strip("<>"), lambda: memory.chunks(source.rows), [])
    else:
        with files.opened(source, options.encoding) as file:
            name, reader = formats.detect(file, options)
            yield _Opened(name, lambda: reader(file, options), file.doubts)


def _finished(source: Source, options: ReadOptions, opened: _Opened) -> Iterator[tuple[Draft, Rows]]:
    order, day = options.date_order, source.day
    seen: dict[fields.Column, None] = {}
    alike: dict[str, str] | None = None  # the columns at the top that look like the fields still empty
    chunks = opened.start()
    while chunk := next(chunks, None):
        seen |= dict.fromkeys(chunk.columns)
        if isinstance(chunk, ArrowChunk):  # later rows cannot bring other columns
            fields.require(seen, options)
        draft = Draft(chunk, options)
        if order is None and any(draft.dates.unordered()):
            if source.rows is None:
                ahead = opened.start()
            else:  # rows in memory may come from an iterator
                chunks, rest = tee(chunks)
                ahead = chain([chunk], rest)
            order = dates.settle_order(date for later in ahead for date in Draft(later, options).dates.unordered())
        found = draft.finish(order, [source.name] * len(chunk.lines), [day] * len(chunk.lines))
        alike = draft.lookalikes() if alike is None else alike
        alike = {field: name for field, name in alike.items() if field in draft.empty_fields}
        yield draft, replace(found, hints=(*opened.doubts[:1], *hints.advice(alike)))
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
        case EOFError() | BadGzipFile() | BadZipFile() | zlib.error() | lzma.LZMAError() | ZstdError():
            return "the gzip or other compressed data is cut off or damaged; download or compress the file again"
        case UnicodeDecodeError():
            before = error.object[max(error.start - 30, 0) : error.start].decode("ascii", "ignore")
            byte = error.object[error.start]
            return f"the byte 0x{byte:02x} after {before!r} does not fit the encoding; give the right --encoding"
        case OSError(strerror=str(cause)):
            return f"{cause.lower()}; check the path and its permissions"
    return f"cannot be read ({str(error)[:300] or type(error).__name__}); check that it is whole, or export it again"
