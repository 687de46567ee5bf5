"""What a format hands on: a run of rows under the file's own column names, as Python records or as Arrow."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from tdtdb.inputs import arrays, credentials, fields, limits, values
from tdtdb.inputs.fields import Column

Reading = Callable[[Any], str | None]  # how a value of any type becomes text


class Record(NamedTuple):
    line: int
    values: dict[str, Any]
    raw: str | None = None
    cue_times: list[int] | None = None  # of subtitles


class Reject(NamedTuple):
    line: int
    reason: str
    raw: str


class RecordChunk:
    """Rows that were parsed in Python. Each may have its own keys."""

    def __init__(self, records: Sequence[Record], rejects: Sequence[Reject]) -> None:
        self.records = records
        self.lines: Sequence[int] = [record.line for record in records]
        self.rejects = rejects

    @cached_property
    def columns(self) -> list[Column]:
        return list(dict.fromkeys(column for record in self.records for column in fields.columns_of(record.values)))

    @property
    def rows_read(self) -> list[Record | Reject]:
        return [*self.records, *self.rejects]

    @property
    def size(self) -> int:
        return sum(map(_size, self.rows_read))

    def strings(self, column: Column, read: Reading = values.as_text) -> pa.Array:
        return arrays.strings(list(map(read, self._values(column))))

    def sentences(self, column: Column) -> pa.Array:
        return arrays.string_lists([values.as_sentences(value) for value in self._values(column)])

    def cue_times(self) -> pa.Array:
        return arrays.integer_lists([record.cue_times for record in self.records])

    def rows(self, names: set[str]) -> list[dict[str, Any]]:
        return [{name: value for name, value in record.values.items() if name in names} for record in self.records]

    def raw(self, index: int) -> str:
        record = self.records[index]
        is_safe = not any(map(credentials.any_secret, self.columns))
        return record.raw if record.raw and is_safe else values.shown(record.values)

    def as_records(self) -> RecordChunk:
        return self

    def _values(self, column: Column) -> list[Any]:
        found: list[Any] = [record.values for record in self.records]
        for name in column:
            found = [value.get(name) if isinstance(value, dict) else None for value in found]
        return found


class ArrowChunk:
    """Rows that came as Arrow, and stay there unless they need Python."""

    def __init__(self, batch: pa.RecordBatch, first_line: int) -> None:
        self._arrays = dict(zip(distinct(batch.schema.names), map(_simplified, batch.columns), strict=True))
        self._leaves = dict(leaf for name, array in self._arrays.items() for leaf in _leaves((name,), array))
        self.columns = list(self._leaves)
        self.lines: Sequence[int] = range(first_line, first_line + len(batch))
        self.rejects: Sequence[Reject] = ()

    def strings(self, column: Column, read: Reading = values.as_text) -> pa.Array:
        array = self._leaves[column]
        if read is not values.as_image and (pa.types.is_string(array.type) or pa.types.is_integer(array.type)):
            return array.cast(pa.string())
        return arrays.strings(list(map(read, array.to_pylist())))

    def sentences(self, column: Column) -> pa.Array:
        array = self._leaves[column]
        if array.type == pa.list_(pa.string()) and not pc.list_flatten(array).null_count:
            return array
        return arrays.string_lists([values.as_sentences(value) for value in array.to_pylist()])

    def cue_times(self) -> pa.Array:
        return pa.nulls(len(self.lines), pa.list_(pa.int64()))

    def rows(self, names: set[str]) -> list[dict[str, Any]]:
        columns = {name: array.to_pylist() for name, array in self._arrays.items() if name in names}
        return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]

    def raw(self, index: int) -> str:
        return values.shown({name: array[index].as_py() for name, array in self._arrays.items()})

    def as_records(self) -> RecordChunk:
        return RecordChunk(list(map(Record, self.lines, self.rows(set(self._arrays)), strict=True)), ())


Chunk = RecordChunk | ArrowChunk


def from_records(rows: Iterable[Record | Reject]) -> Iterator[Chunk]:
    records: list[Record] = []
    rejects: list[Reject] = []
    size = 0
    for row in rows:
        if isinstance(row, Record):
            records.append(row)
        else:
            rejects.append(row)
        size += _size(row)
        if size >= limits.CHUNK_BYTES or len(records) + len(rejects) >= limits.CHUNK_ROWS:
            yield RecordChunk(records, rejects)
            records, rejects, size = [], [], 0
    if records or rejects:
        yield RecordChunk(records, rejects)


def from_arrow(batches: Iterable[pa.RecordBatch]) -> Iterator[Chunk]:
    held: list[pa.RecordBatch] = []
    line, rows, size = 1, 0, 0
    for piece in (piece for batch in batches for piece in _pieces(batch)):
        held.append(piece)
        rows, size = rows + len(piece), size + piece.nbytes
        if size >= limits.CHUNK_BYTES or rows >= limits.CHUNK_ROWS:
            yield ArrowChunk(pa.concat_batches(held), line)
            held, line, rows, size = [], line + rows, 0, 0
    if rows:
        yield ArrowChunk(pa.concat_batches(held), line)


def distinct(names: Iterable[str]) -> list[str]:
    """Column names, with blank and repeated ones numbered by position so that no cell is lost."""
    found: dict[str, None] = {}
    for position, name in enumerate(names, 1):
        name = name.strip() or f"column_{position}"
        while name in found:
            name = f"{name}_{position}"
        found[name] = None
    return list(found)


def _size(row: Record | Reject) -> int:
    """About its characters."""
    if row.raw or isinstance(row, Reject):
        return len(row.raw or "")
    return sum(len(value) if isinstance(value, str) else 100 for value in row.values.values())


def _pieces(batch: pa.RecordBatch) -> Iterator[pa.RecordBatch]:
    step = limits.ARROW_ROWS
    return (batch.slice(start, step) for start in range(0, len(batch), step))


def _leaves(column: Column, array: pa.Array) -> Iterator[tuple[Column, pa.Array]]:
    if pa.types.is_struct(array.type) and not values.is_sectioned(array.type.names):
        for field, child in zip(array.type, array.flatten(), strict=True):
            yield from _leaves((*column, field.name), child)
    else:
        yield column, array


def _simplified(array: pa.Array) -> pa.Array:
    if pa.types.is_dictionary(array.type):
        array = _simplified(array.dictionary).take(array.indices)
    array = array.cast(_simple_type(array.type))
    array.validate(full=True)  # Parquet's reader does not check that strings are UTF-8
    return array


def _simple_type(kind: pa.DataType) -> pa.DataType:
    """One type of string and one of list. Times become text, as they are in every other format."""
    types = pa.types
    if types.is_dictionary(kind):
        return _simple_type(kind.value_type)
    if types.is_struct(kind):
        return pa.struct([(field.name, _simple_type(field.type)) for field in kind])
    if types.is_list(kind) or types.is_large_list(kind) or types.is_fixed_size_list(kind):
        return pa.list_(_simple_type(kind.value_type))
    is_time = types.is_temporal(kind) and not types.is_interval(kind)
    return pa.string() if is_time or types.is_large_string(kind) or types.is_string_view(kind) else kind
