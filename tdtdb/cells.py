"""Values as text that stays text."""

import json
import re
from datetime import datetime
from typing import Any

import duckdb
import pyarrow as pa

# Control codes, and the marks that turn the direction of the text after them.
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufffe\uffff]")
_LINK = re.compile(r"https?://[^\s\x00-\x1f\x7f-\x9f]+", re.IGNORECASE)


def harmless(text: str) -> str:
    return _CONTROL.sub("\ufffd", text)


def one_line(text: str) -> str:
    return harmless(" ".join(text.split()))


def link(url: str | None) -> str | None:
    """The URL, if it is safe to follow."""
    return url if url and _LINK.fullmatch(url) else None


def python_values(column: pa.Array | pa.ChunkedArray) -> list[Any]:
    """What Python has no value for, such as a date of infinity or a nanosecond, is text as DuckDB writes it."""
    try:
        return column.to_pylist()
    except OverflowError, ValueError, NotImplementedError, KeyError:
        with duckdb.connect() as connection:
            connection.execute("SET TimeZone = 'UTC'")
            return [text for (text,) in connection.from_arrow(pa.table({"x": column})).select("x::VARCHAR").fetchall()]


def shown(value: Any) -> str:
    """A value for a person to read, on one line."""
    if value is None:
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:.4g}" if abs(value) < 1000 else f"{value:.1f}"
    if isinstance(value, datetime):
        return value.isoformat(" ", "seconds" if value.second else "minutes")
    if isinstance(value, list | dict):
        return one_line(json.dumps(value, ensure_ascii=False, default=str))
    return one_line(str(value))


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def stories(number: int) -> str:
    return counted(number, "story", "stories")
