"""The rows of a label file, in any of its formats, each with its place for error messages."""

import codecs
import csv
import io
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from tdtdb.errors import InputError

type Source = str | Path | pa.Table
Records = Iterator[tuple[str, dict[str, Any]]]

TAG = re.compile(r"<ONTOPIC\b([^<>]*)", re.IGNORECASE)
ATTRIBUTE = re.compile(r"""(\w+)\s*=(?:\s*"([^"]*)"|\s*'([^']*)'|([^\s"']*))""")
FORMATS = "give Parquet, or CSV, JSON Lines or a TDT relevance file in UTF-8"


@dataclass(frozen=True)
class LabelFile:
    name: str
    rows: list[tuple[str, dict[str, Any]]]  # a row's place, and its values by lower-case column name
    is_relevance_file: bool = False

    def select(self, *columns: str) -> list[tuple[str, list[Any]]]:
        present = dict.fromkeys(column for _, row in self.rows for column in row)
        if self.rows and (missing := [column for column in columns if column not in present]):
            found = ", ".join(map(repr, present))[:100]
            raise InputError(f"{self.name}: has no {missing[0]!r} among {found}; labels need {', '.join(columns)}")
        return [(place, [row.get(column) for column in columns]) for place, row in self.rows]


def read_label_file(source: Source) -> LabelFile:
    """The content tells the format, since relevance files have no usual suffix."""
    if isinstance(source, pa.Table):
        return _gather("the label table", _table_rows(source))
    name = str(source)
    try:
        data = Path(source).read_bytes()
        if data.startswith(b"PAR1"):
            return _gather(name, _table_rows(pq.ParquetFile(pa.BufferReader(data)).read()))
        text = data.decode("utf-16" if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig")
        if text.lstrip().startswith("{"):
            return _gather(name, _json_rows(text, name))
        if TAG.search(text):
            return _gather(name, _relevance_rows(text), is_relevance_file=True)
        return _gather(name, _delimited_rows(text))
    except (OSError, UnicodeError, csv.Error, pa.ArrowException) as error:
        cause = getattr(error, "strerror", None) or str(error).partition("\n")[0]
        raise InputError(f"{name}: cannot read labels ({cause}); {FORMATS}") from None


def _gather(name: str, records: Records, is_relevance_file: bool = False) -> LabelFile:
    rows = [
        (f"{name}, {place}", {column.strip().lower(): value for column, value in record.items()})
        for place, record in records
        if any(value not in (None, "") for value in record.values())
    ]
    return LabelFile(name, rows, is_relevance_file)


def _table_rows(table: pa.Table) -> Records:
    return ((f"row {number}", row) for number, row in enumerate(table.to_pylist(), 1))


def _json_rows(text: str, name: str) -> Records:
    for number, line in enumerate(text.split("\n"), 1):
        try:
            # Numbers stay as typed, because the id 1e5 is not the id 100000.
            row = json.loads(line.strip() or "{}", parse_int=str, parse_float=str)
        except ValueError:
            row = None
        if not isinstance(row, dict):
            raise InputError(f"{name}, line {number}: not a JSON object; mend or remove the line")
        yield f"line {number}", row


def _relevance_rows(text: str) -> Records:
    for number, tag in enumerate(TAG.findall(text), 1):
        yield f"ONTOPIC tag {number}", {key: "".join(value) for key, *value in ATTRIBUTE.findall(tag)}


def _delimited_rows(text: str) -> Records:
    first_line = text.lstrip().partition("\n")[0]
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=max(",;\t", key=first_line.count), strict=True)
    rows = ([cell.strip() for cell in row] for row in reader)
    header = next(filter(any, rows), [])
    for row in rows:
        if any(row[len(header) :]):
            raise csv.Error(f"line {reader.line_num} has more values than the header has names")
        yield f"line {reader.line_num}", dict(zip(header, row + [""] * len(header), strict=False))
