"""Each row's moment of publication: from its best column of dates, else from the file's name."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta, tzinfo
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from tdtdb.inputs import arrays, dates
from tdtdb.inputs.fields import Column
from tdtdb.inputs.problems import BadValue

_AHEAD = timedelta(days=2)  # covers every zone and a slow clock
_NO_DATE = "no date, and none in the file's name; see --column date=NAME"


class Published(NamedTuple):
    moments: pa.Array
    problems: dict[int, str]  # by position; the moment there is null
    used: dict[Column, pa.Array]  # the rows that each column dated


class DateColumns:
    """A chunk's columns of dates, best first, and any column with the time of day."""

    def __init__(self, columns: dict[Column, pa.Array], clock: pa.Array | None, lines: Sequence[int], zone: tzinfo):
        self._columns, self._lines, self._zone = columns, lines, zone
        self._latest = _microseconds(datetime.now(UTC) + _AHEAD)
        self._clean = self._all_at_once() if clock is None else None
        self._texts: dict[Column, list[str | None]] = {}
        if self._clean is None:
            times = [None] * len(lines) if clock is None else clock.to_pylist()
            self._texts = {
                name: list(map(dates.with_clock, days.to_pylist(), times, strict=True))
                for name, days in columns.items()
            }

    def unordered(self) -> Iterator[tuple[int, str]]:
        """The line and text of each row's date that is of the kind 03/04/2024."""
        for line, *texts in zip(self._lines, *self._texts.values(), strict=True):
            text = next((text for text in texts if text and not text.isalpha()), None)
            if text and dates.needs_order(text):
                yield line, text

    def resolve(self, order: str | None, file_days: Sequence[str | None] = ()) -> Published:
        """`file_days` has the day in the name of each row's file."""
        if self._clean is not None:
            return self._clean
        counts: list[int | None] = [None] * len(self._lines)
        unread: dict[int, str] = {}
        used = {column: self._fill(counts, texts, order, unread) for column, texts in self._texts.items()}
        self._fill(counts, file_days, order, unread)
        problems = {}
        for index, count in enumerate(counts):
            if count is None:
                problems[index] = unread.get(index, _NO_DATE)
            elif count > self._latest:
                problems[index] = f"dated in the future ({dates.EPOCH + timedelta(microseconds=count):%Y-%m-%d})"
        moments = arrays.integers(count or 0 for count in counts).cast(pa.timestamp("us"))
        undated = arrays.flags(index in problems for index in range(len(counts)))
        return Published(arrays.without(moments, undated), problems, used)

    def _fill(
        self, counts: list[int | None], texts: Sequence[str | None], order: str | None, unread: dict[int, str]
    ) -> pa.Array:
        """Dates the rows that have no date yet, and tells which."""
        filled = [False] * len(counts)
        parsed: dict[str, int] = {}
        for index, text in enumerate(texts):
            if text and counts[index] is None:
                try:
                    if text not in parsed:
                        parsed[text] = _microseconds(dates.parse(text, self._zone, order))
                    counts[index], filled[index] = parsed[text], True
                except BadValue as problem:
                    unread.setdefault(index, str(problem))
        return arrays.flags(filled)

    def _all_at_once(self) -> Published | None:
        """The common case, in Arrow: the best column is full of plausible ISO dates, all with a zone or all without."""
        column, texts = next(iter(self._columns.items()), ((), None))
        if texts is None or not len(texts) or texts.null_count:
            return None
        for zone in ("UTC", None) if self._zone.utcoffset(None) == timedelta(0) else ("UTC",):
            with suppress(pa.ArrowInvalid):
                texts[:1].cast(pa.timestamp("us", zone))  # a cast that fails on every row is slow
                counts = texts.cast(pa.timestamp("us", zone)).cast(pa.int64())
                if pc.min(counts).as_py() > 0 and pc.max(counts).as_py() <= self._latest:
                    return Published(counts.cast(pa.timestamp("us")), {}, {column: texts.is_valid()})
        return None


def _microseconds(moment: datetime) -> int:
    return (moment - dates.EPOCH) // timedelta(microseconds=1)
