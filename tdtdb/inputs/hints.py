"""Finds a column that looks like a field which a file leaves empty."""

import re
from collections.abc import Callable, Collection
from shlex import quote

import pyarrow.compute as pc

from tdtdb.inputs import arrays, credentials, dates, fields, names
from tdtdb.inputs.chunks import Chunk
from tdtdb.inputs.fields import Column

_COLUMNS, _ROWS = 100, 50  # that are looked at
_LONGEST_TITLE = 150  # bytes
_PERSON = re.compile(
    "author|byline|creator|writer|editor|rights|caption|credit|keyword|tag|categor|section|media|image|notes"
)


def _is_date(name: str, text: str) -> bool:
    """A number could be anything, unless its name says otherwise."""
    return dates.is_date(text) and (not text.replace(".", "", 1).isdigit() or bool(re.search("dat|time|ts$", name)))


def _is_link(name: str, text: str) -> bool:
    is_other = re.search("api|comment|feed|author", name) or re.search(r"\.(?:jpe?g|png|gif|webp|mp[34])", text)
    return bool(re.fullmatch(r"https?://[^/\s]+/\S+", text)) and not is_other


def _is_source(name: str, text: str) -> bool:
    is_named = re.search("source|outlet|publisher|paper|site|agency|channel|station|portal|press", name)
    return bool(is_named and re.fullmatch(r"[^\W\d][^/\n]{1,60}", text))


def _is_title(name: str, text: str) -> bool:
    is_named = re.search("title|headline", name) and not _is_source(name, text)
    return bool(is_named) or (_is_prose(name, text) and len(text.encode()) <= _LONGEST_TITLE and text[-1] not in ".。")


def _is_prose(name: str, text: str) -> bool:
    has_words = pc.match_substring_regex(arrays.strings([text[:200]]), names.HEADLINE).true_count
    return bool(has_words) and len(text.encode()) > 20 and not _PERSON.search(name) and not dates.is_date(text)


_LOOKS: dict[str, Callable[[str, str], bool]] = {
    "date": _is_date,
    "url": _is_link,
    "source": _is_source,
    "title": _is_title,
    "text": _is_prose,
}
FIELDS = tuple(_LOOKS)


def lookalikes(chunk: Chunk, empty: Collection[str], taken: Collection[Column]) -> dict[str, str]:
    """For each empty field, the name of the first free column of which most values look like it."""
    found: dict[str, str] = {}
    for column in [column for column in chunk.columns if column not in taken][:_COLUMNS] if empty else ():
        name = fields.label(column)
        texts = [text.strip() for text in chunk.strings(column).drop_null()[:_ROWS].to_pylist() if text.strip()]
        for field, looks in _LOOKS.items():
            varies = field in ("date", "source") or 2 * len(set(texts)) > len(texts)
            is_free = field in empty and field not in found and not credentials.any_secret(column)
            if is_free and varies and 2 * sum(looks(names.key(name), text) for text in texts) > len(texts):
                found[field] = name
                break
    return found


def advice(found: dict[str, str]) -> tuple[str, ...]:
    return tuple(
        f"no {field} was read, but the column {name!r} looks like one; if it is, give --column {field}={quote(name)}"
        for field, name in found.items()
    )
