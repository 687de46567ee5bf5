"""Rows for other programs: JSON, JSON Lines and CSV. Times are ISO 8601."""

import csv
import io
import json
import math
import re
from collections.abc import Iterator
from datetime import date, time
from decimal import Decimal
from typing import Any, TextIO

import pyarrow as pa

from tdtdb.cells import harmless, python_values

FORMATS = ("json", "jsonl", "csv")
_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
_UNSAFE_IN_JSON = re.compile("[\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_JSON = json.JSONEncoder(ensure_ascii=False).encode


def write(table: pa.Table, format: str, out: TextIO) -> None:
    if format == "csv":
        if isinstance(out, io.TextIOWrapper):
            out.reconfigure(newline="")  # or Windows would add a second carriage return to each row's own
        writer, cell = csv.writer(out), harmless if out.isatty() else str
        writer.writerow(map(_spreadsheet_text, table.column_names))
        writer.writerows([cell(_spreadsheet_text(value)) for value in row] for row in _rows(table))
        return
    names = _distinct(table.column_names)
    objects = (_escaped(_JSON(dict(zip(names, row, strict=True)))) for row in _rows(table))
    if format == "jsonl":
        out.writelines(f"{line}\n" for line in objects)
    else:
        out.write("[")
        out.writelines(f"{',' if number else ''}\n{line}" for number, line in enumerate(objects))
        out.write("\n]\n" if len(table) else "]\n")


def _rows(table: pa.Table) -> Iterator[tuple[Any, ...]]:
    for batch in table.to_batches(4096):
        yield from zip(*map(_column, batch.columns), strict=True)


def _column(column: pa.Array) -> list[Any]:
    values = python_values(column)
    return values if column.type in (pa.string(), pa.int32(), pa.int64(), pa.bool_()) else list(map(_plain, values))


def _plain(value: Any) -> Any:
    """A value that JSON can hold."""
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, Decimal):
        return int(value) if value == value.to_integral_value() else float(value)
    if isinstance(value, list | tuple):
        return list(map(_plain, value))
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    return value if isinstance(value, str | int | None) else str(value)


def _spreadsheet_text(value: Any) -> str:
    """An apostrophe keeps a spreadsheet from running text as a formula."""
    if isinstance(value, str):
        return f"'{value}" if _FORMULA.match(value) else value
    return "" if value is None else _JSON(value)


def _escaped(line: str) -> str:
    return _UNSAFE_IN_JSON.sub(lambda found: f"\\u{ord(found[0]):04x}", line)


def _distinct(names: list[str]) -> list[str]:
    """A join may give two columns one name, and an object cannot."""
    return [f"{name}_{names[:at].count(name)}" if name in names[:at] else name for at, name in enumerate(names)]
