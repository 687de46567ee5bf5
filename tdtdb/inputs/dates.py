"""Dates as people and programs write them. No part of a date is ever taken from the clock."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from decimal import Decimal
from functools import lru_cache

from tdtdb.inputs import months, zones
from tdtdb.inputs.problems import BadFile, BadValue

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
NEAR_EPOCH = timedelta(days=1)  # its zero, in any zone
_SPREADSHEET_EPOCH = datetime(1899, 12, 30)
_LONGEST = 100

_NUMBER = re.compile(r"(\d+)(?:[.,](\d+))?")
_COMPACT = re.compile(r"((?:19|20)\d{6})[ _T-]?(\d{4}(?:\d\d)?)")
_ISO = re.compile(r"\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d|$)|\d{8}(?:T|$)")
_CLOCK = re.compile(
    r"""(?:(?<![\d:+.])|(?<=\d{4}:))(?P<hour>\d{1,2})
        (?:(?:[:h]|[时時点點시]\s?|(?<=\s\d\d)\.(?=\d\d(?!\.\d{4}))|(?<=\s\d)\.(?=\d\d(?!\.\d{4})))
           (?P<minute>\d\d|\d(?=[分분]))(?!\d)
           (?:(?:[:.]|[分분]\s?)(?P<second>\d\d)(?:[.,](?P<fraction>\d+))?[秒초]?|[分분])?
           |[时時点點시](?![间間간])|(?=\s?[ap]\.?\s?m\b))
        (?:\s?(?P<half>[ap])\.?\s?m\b\.?)?(?:\s?(?:uhr|hrs|h)\b)?""",
    re.VERBOSE | re.IGNORECASE,
)
# The words for a part of the day, by the first hour of the twelve that they cover. 晚上12点 ends its day.
_PARTS_OF_DAY = {0: "上午|凌晨|早上|清晨|午前|오전|새벽", 6: "中午", 12: "下午|傍晚|午後|오후", 13: "晚上|晚間|晚间"}
_NOTHING = re.compile(r"\W*|n/?a|n\.d\.|na[nt]|<na>|null|none|nil|unknown|undefined|true|false|#n/a|\\n", re.IGNORECASE)
# The zeros of Unix, spreadsheets, databases and programming languages, and the end of time.
_ZERO = re.compile(
    r"^-?[01](?:\.0+)?$|^-\d{10,}$|^0000|(?:^|\s-?)0001\b|^(?:1601|1753|1900).01.01|^1899.12.3|^9999.12.31"
)
_MIDNIGHT = re.compile(r"[T ]00:00:00(?:\.0+)?$")
_ZONE = re.compile(
    r"[\s,]*\(?((?:UTC|GMT)? ?[+-]\d[\d:]*|[A-Za-z]+(?:/[\w/-]+)?|МСК|мск)\)?(?:\s*[(\[].*[)\]]| [A-Z]{3,4}\b)?"
)
# A zone after the year, where the time came first.
_LAST_ZONE = re.compile(r"(?<=(?:19|20)\d\d),? \(?([A-Z]{1,3}T|UTC|WIB|WITA|MSK|МСК)\)?$")
_YEAR_LAST = re.compile(r"(?<![\d/-])(\d{1,2}) ?([/-]) ?(\d{1,2}) ?\2 ?(\d{4}|\d\d)(?![\d/])")
_DOTTED = re.compile(r"(\d{1,2})\. ?(\d{1,2})\. ?(\d{4}|\d\d)")
_IN_NAME = re.compile(r"(?<!\d)((?:19|20)\d\d)([-_. ]?)(\d\d)\2(\d\d)(?:\d{4}|\d{6})?(?!\d)")


def parse(text: str, zone: tzinfo = UTC, order: str | None = None) -> datetime:
    """The moment that `text` names, in UTC. `zone` and `order` apply where the text leaves them open."""
    with suppress(ValueError, OverflowError):
        if len(text) <= _LONGEST and (moment := _moment(text, order)).year >= 1000:
            return (moment if moment.tzinfo else moment.replace(tzinfo=zone)).astimezone(UTC)
    raise BadValue(f"cannot read the date {text[:_LONGEST]!r}")


def is_date(text: str) -> bool:
    """Whether it names a day, in some order of day and month."""
    with suppress(BadValue):
        return needs_order(text) or bool(parse(text))
    return False


def is_clock(text: str) -> bool:
    """Whether it is a time of day alone."""
    found = _CLOCK.search(text[:_LONGEST])
    return found is not None and not re.search(r"\d", text[: found.start()] + text[found.end() :].partition("+")[0])


def is_placeholder(text: str) -> bool:
    """Whether it is what programs and people write for "no date"."""
    if len(text) > _LONGEST:
        return False
    if _NOTHING.fullmatch(text) or _ZERO.search(text):
        return True
    with suppress(BadValue):
        return bool(re.search("19(?:69|70)", text)) and abs(parse(text, order="dmy") - EPOCH) < NEAR_EPOCH
    return False


def with_clock(day: str | None, clock: str | None) -> str | None:
    """A day joined to a time of day from another column. A spreadsheet gives its days as midnights."""
    if day and clock and (_CLOCK.match(clock[:_LONGEST]) or is_clock(clock)):
        alone = _MIDNIGHT.sub("", day) if len(day) <= _LONGEST else day
        if not _CLOCK.search(alone[:_LONGEST]) and (len(alone) == 8 or not _NUMBER.fullmatch(alone)):
            return f"{alone} {clock}"
    return day


def in_name(name: str) -> str | None:
    """The day in a file's name, as ISO text."""
    found = [(year, month, day) for year, _, month, day in _IN_NAME.findall(name)]
    found += [(year, month, day) for day, month, year in _DOTTED.findall(name) if len(year) == 4]
    for parts in found:
        with suppress(ValueError):
            return date(*map(int, parts)).isoformat()
    return None


def needs_order(text: str) -> bool:
    """Whether the date is of the kind 03/04/2024."""
    return _YEAR_LAST.search(text[:_LONGEST]) is not None


def settle_order(dated: Iterable[tuple[int, str]]) -> str:
    """Day first or month first, as any part above 12 shows. Takes a whole file's dates, each with its line."""
    seen: dict[str, str] = {}
    for line, text in dated:
        if found := _YEAR_LAST.search(text[:_LONGEST]):
            first, second = int(found[1]), int(found[3])
            if first != second and 1 <= min(first, second) <= 12 and max(first, second) <= 31:
                seen.setdefault("dmy" if first > 12 else "mdy" if second > 12 else "open", f"line {line}: {text!r}")
    remedy = "give --date-order dmy or --date-order mdy"
    if "dmy" in seen and "mdy" in seen:
        raise BadFile(f"{seen['dmy']} has the day first, but {seen['mdy']} the month; {remedy}")
    if set(seen) == {"open"}:
        raise BadFile(f"{seen['open']} may have the day or the month first, and no other date settles it; {remedy}")
    return "mdy" if "mdy" in seen else "dmy"


def _moment(text: str, order: str | None) -> datetime:
    if _ISO.match(text):
        with suppress(ValueError):
            return datetime.fromisoformat(text)
    if compact := _COMPACT.fullmatch(text):
        return datetime.fromisoformat("T".join(compact.groups()))
    if number := _NUMBER.fullmatch(text):
        return _from_number(*number.groups("0"))
    return _from_words(text, order)


def _from_number(whole: str, fraction: str) -> datetime:
    """The count of digits tells the unit, since news is dated neither in 1970 nor centuries ahead."""
    value = Decimal(f"{whole}.{fraction}")
    if len(whole) == 5:
        return _SPREADSHEET_EPOCH + timedelta(seconds=round(value * 86400))
    if len(whole) == 8:
        return datetime.fromisoformat(whole)
    for digits, microseconds in ((10, "1e6"), (13, "1e3"), (16, "1"), (19, "1e-3")):
        if len(whole) in (digits - 1, digits):
            return EPOCH + timedelta(microseconds=int(value * Decimal(microseconds)))
    raise ValueError(whole)


def _from_words(text: str, order: str | None) -> datetime:
    text = " ".join(unicodedata.normalize("NFKC", text).replace("\u2212", "-").split())
    clock = _CLOCK.search(text)
    if clock is None:
        return datetime.combine(_day(text, order), time())
    before, after = text[: clock.start()], text[clock.end() :]
    zone = None
    if found := _LAST_ZONE.search(after) or _ZONE.match(after):
        zone = zones.named(found[1])
        if zone is not None:
            after = after[: found.start()] + after[found.end() :]
        elif not re.search(r"\d", after[found.end() :]) or (found[1].isupper() and not months.among(found[1])):
            raise BadValue(f"unknown time zone {found[1]!r} in the date {text!r}; write it as an offset")
    hour = int(clock["hour"])
    parts = () if text.isascii() else (first for first, words in _PARTS_OF_DAY.items() if re.search(words, text))
    first = {"a": 0, "p": 12}[clock["half"].lower()] if clock["half"] else next(iter(parts), None)
    if first is not None and hour <= 12 and (hour or first == 12):
        hour = first + (hour - first) % 12
    microsecond = int((clock["fraction"] or "")[:6].ljust(6, "0"))
    of_day = time(hour % 24 if hour == 24 else hour, int(clock["minute"] or 0), int(clock["second"] or 0), microsecond)
    return datetime.combine(_day(f"{before} {after}", order), of_day, zone) + timedelta(days=hour == 24)


@lru_cache(maxsize=1024)
def _day(text: str, order: str | None) -> date:
    numbers = re.findall(r"\d+", text)
    if len(numbers) == 2 and (named := months.among(text)):
        day, year = numbers
        if len(day) == 4:
            day, year = year, day
        return date(_year(year), named, int(day))
    if len(numbers) == 1 and len(numbers[0]) == 8:
        return date.fromisoformat(numbers[0])
    first, second, third = numbers
    if months.among(text):
        raise ValueError(text)
    if len(first) == 4 or (order == "ymd" and len(third) <= 2):
        return date(_year(first), int(second), int(third))
    if _DOTTED.search(text):
        return date(_year(third), int(second), int(first))
    if order is None or not needs_order(text):
        raise ValueError(text)
    month, day = (first, second) if order == "mdy" else (second, first)
    if order == "ymd" or int(month) > 12:
        raise BadValue(f"the date {text.strip()!r} does not fit the order {order}; see --date-order")
    return date(_year(third), int(month), int(day))


def _year(digits: str) -> int:
    """Two digits mean 1969 to 2068, as in POSIX."""
    year = int(digits)
    return year + (1900 if year >= 69 else 2000) if len(digits) == 2 else year
