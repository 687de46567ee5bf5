"""What a user may say about input that the input cannot say itself."""

import io
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC, tzinfo

from tdtdb.errors import UsageError, require_text
from tdtdb.inputs import zones

FIELDS = ("id", "published", "updated", "title", "text", "source", "url", "image", "sentences")
_DATE_ORDERS = {"dmy": "dmy", "dayfirst": "dmy", "mdy": "mdy", "monthfirst": "mdy", "ymd": "ymd", "yearfirst": "ymd"}


@dataclass(frozen=True)
class ReadOptions:
    """The options of `ingest` that concern reading. `columns` maps a field to the column that holds it."""

    columns: Mapping[str, str] = field(default_factory=dict)
    topic_column: str | None = None
    timezone: str | None = None
    date_order: str | None = None
    encoding: str | None = None
    segment: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "columns", _checked_columns(self.columns or {}))
        require_text(self.topic_column)
        if self.topic_column is not None and not _is_name(self.topic_column):
            raise UsageError("--topic-column needs the name of a column")
        if self.timezone is not None and zones.named(str(self.timezone)) is None:
            raise UsageError(f"unknown --timezone {self.timezone!r}; give a name such as Europe/Paris, or +02:00")
        if self.date_order is not None:
            object.__setattr__(self, "date_order", _checked_order(self.date_order))
        if self.encoding is not None:
            try:
                io.TextIOWrapper(io.BytesIO(), self.encoding)
            except LookupError, TypeError, ValueError:
                raise UsageError(f"unknown --encoding {self.encoding!r}; give one such as utf-8 or cp1252") from None

    @property
    def zone(self) -> tzinfo:
        """The zone of dates that have none."""
        return zones.named(str(self.timezone or "UTC")) or UTC


def _is_name(name: object) -> bool:
    return isinstance(name, str) and bool(name.strip())


def _checked_columns(columns: Mapping[str, str]) -> dict[str, str]:
    if not isinstance(columns, Mapping):
        raise UsageError("columns must map fields to column names, as in {'text': 'story_body'}")
    checked = {}
    for given, name in columns.items():
        target = str(given).strip().lower()
        target = "published" if target == "date" else target
        if target not in FIELDS:
            raise UsageError(f"--column {given}={name}: no such field; the fields are {', '.join(FIELDS)}")
        if not _is_name(name):
            raise UsageError(f"--column {given}= needs the name of a column")
        checked[target] = name
    return checked


def _checked_order(given: str) -> str:
    order = _DATE_ORDERS.get(re.sub(r"[\W_]", "", str(given).lower()))
    if order is None:
        raise UsageError(f"unknown --date-order {given!r}; give dmy (day first), mdy (month first) or ymd")
    return order
