"""Each row's moment of publication: from its best column of dates, else from the name of its file or folder."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta, tzinfo
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from tdtdb.inputs import arrays, dates
from tdtdb.inputs.fields import Column
from tdtdb.inputs.problems import BadValue

_AHEAD = timedelta(days=2)  # covers every zone and a slow clock
_FIRST = dates.NEAR_EPOCH // timedelta(microseconds=1)


class Published(NamedTuple):
    moments: pa.Array
    problems: dict[int, str]  # by position; the moment there is null
    used: dict[Column, pa.Array]  # the rows that each column dated


class DateColumns:
    """A chunk's columns of dates, best first, and any column with the time of day."""

    def __init__(
        self,
        columns: dict[Column, pa.Array],
        lines: Sequence[int],
        zone: tzinfo,
        clock: pa.Array | None = None,
        stand_ins: Collection[Column] = (),
    ) -> None:
        """`stand_ins` hold other dates than that of publication, and serve only rows that give none."""
        self._columns, self._lines, self._zone, self._stand_ins = columns, lines, zone, stand_ins
        self._latest = _microseconds(datetime.now(UTC) + _AHEAD)
        has_clock = clock is not None and any(not days.equals(clock) for days in columns.values())
        self._clean = None if has_clock else self._all_at_once()
        self._texts: dict[Column, list[str | None]] = {}
        if self._clean is None:
            times = self._times = [None] * len(lines) if clock is None else clock.to_pylist()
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
        used = {
            column: self._fill(counts, texts, order, unread, column in self._stand_ins)
            for column, texts in self._texts.items()
        }
        named = list(map(dates.with_clock, file_days, self._times, strict=True)) if file_days else ()
        self._fill(counts, named, order, unread, is_stand_in=True)
        problems = {}
        for index, count in enumerate(counts):
            if count is None:
                problems[index] = unread.get(index) or self._no_date(index)
            elif count > self._latest:
                problems[index] = f"dated in the future ({dates.EPOCH + timedelta(microseconds=count):%Y-%m-%d})"
        moments = arrays.integers(count or 0 for count in counts).cast(pa.timestamp("us"))
        undated = arrays.flags(index in problems for index in range(len(counts)))
        return Published(arrays.without(moments, undated), problems, used)

    def _fill(
        self,
        counts: list[int | None],
        texts: Sequence[str | None],
        order: str | None,
        unread: dict[int, str],
        is_stand_in: bool,
    ) -> pa.Array:
        """Dates the rows that have no date yet, and tells which."""
        filled = [False] * len(counts)
        parsed: dict[str, int | None] = {}
        for index, text in enumerate(texts):
            if text and counts[index] is None and not (is_stand_in and index in unread):
                try:
                    if text not in parsed:
                        parsed[text] = self._count(text, order)
                    counts[index], filled[index] = parsed[text], parsed[text] is not None
                except BadValue as problem:
                    unread.setdefault(index, str(problem))
        return arrays.flags(filled)

    def _count(self, text: str, order: str | None) -> int | None:
        """None if the text gives no day."""
        try:
            moment = dates.parse(text, self._zone, order)
        except BadValue:
            if dates.is_placeholder(text) or dates.is_clock(text):
                return None
            raise
        return None if not 1970 < moment.year < 9999 and dates.is_placeholder(text) else _microseconds(moment)

    def _no_date(self, index: int) -> str:
        given = next((f" but {texts[index]!r:.40}" for texts in self._texts.values() if texts[index]), "")
        return (
            f"no date{given}, and none in the file's name; put one there, such as 2025-03-03, or see --column date=NAME"
        )

    def _all_at_once(self) -> Published | None:
        """The common case, in Arrow: the best column is full of plausible ISO dates, all with a zone or all without."""
        column, texts = next(iter(self._columns.items()), ((), None))
        if texts is None or not len(texts) or texts.null_count:
            return None
        for zone in ("UTC", None) if self._zone.utcoffset(None) == timedelta(0) else ("UTC",):
            with suppress(pa.ArrowInvalid):
                texts[:1].cast(pa.timestamp("us", zone))  # a cast that fails on every row is slow
                counts = texts.cast(pa.timestamp("us", zone)).cast(pa.int64())
                if pc.min(counts).as_py() >= _FIRST and pc.max(counts).as_py() <= self._latest:
                    return Published(counts.cast(pa.timestamp("us")), {}, {column: texts.is_valid()})
        return None


def _microseconds(moment: datetime) -> int:
    return (moment - dates.EPOCH) // timedelta(microseconds=1)
