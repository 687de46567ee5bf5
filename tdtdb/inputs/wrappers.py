"""Finds the stories in a JSON value: itself, an array, an API's wrapper, or a frame as pandas writes it."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from tdtdb.inputs import fields, names, values
from tdtdb.inputs.chunks import Record, Reject
from tdtdb.inputs.options import ReadOptions

_LISTS = re.compile(
    "articles|headlines|results|items|entries|stories|news|posts|docs|documents|hits|records|rows|data|value"
    "|response|feed",
    re.IGNORECASE,
)
_DEEPEST = 5
_STATUSES = {"status", "Status", "statusCode", "StatusCode", "status_code", "code", "error_code", "errorCode"}
_ERRORS = {"error", "errors", "Error", "fault"}
_SUCCESSES = {"ok", "success"}
_EXCUSES = {"detail", "message"}
_ENVELOPES = {"meta", "response"}
_VERDICTS = _STATUSES | _ERRORS | _SUCCESSES | _EXCUSES | _ENVELOPES
FAILED = "an API's error reply, not news"


class Failure(NamedTuple):
    reply: dict[str, Any]


def unwrap(value: Any, options: ReadOptions) -> list[Any]:
    if isinstance(value, list):
        return [story for item in value for story in (_page(item, options) if item else [item])]
    return _page(value, options)


def row(line: int, item: Any, raw: str | None = None) -> Record | Reject:
    if isinstance(item, dict):
        return Record(line, item, raw)
    if isinstance(item, Failure):
        return Reject(line, FAILED, values.shown(item.reply))
    return Reject(line, "not a JSON object", raw or values.shown(item))


def _page(value: Any, options: ReadOptions) -> list[Any]:
    if isinstance(value, dict) and not _VERDICTS.isdisjoint(value) and _has_failed(value, options):
        return [Failure(value)]
    if not isinstance(value, dict) or _is_plainly_a_story(value, options):
        return [value]
    if (frame := _frame(value, options)) is not None:
        return frame
    lists = list(_lists(value, options, 0))
    return [item for found in lists for item in found] if lists else [value]


def _has_failed(reply: dict[str, Any], options: ReadOptions) -> bool:
    """It says so, and has no news: no list of stories, no date but its timestamp, and no text with a link."""
    if not any(_says_failed(part) for part in (reply, *map(reply.get, _ENVELOPES)) if isinstance(part, dict)):
        return False
    rest = {name: value for name, value in reply.items() if name not in _ERRORS and name != "timestamp"}
    own = fields.choose([column for column in fields.columns_of(rest) if column != ("data",)], options).keys()
    return not ("published" in own or own >= {"url", "text"} or any(_lists(rest, options, 0)))


def _says_failed(reply: dict[str, Any]) -> bool:
    """By its status, or by having nothing but the parts of a problem's report."""
    is_report = reply.keys() - _STATUSES - _EXCUSES <= {"type", "title", "description", "instance"}
    return (
        any(re.fullmatch(r"[45]\d\d|error|fail\w*", str(reply.get(name)), re.IGNORECASE) for name in _STATUSES)
        or any(reply.get(name) for name in _ERRORS)
        or any(reply.get(name) is False for name in _SUCCESSES)
        or (is_report and "title" in reply and not _EXCUSES.isdisjoint(reply))
        or reply.keys() == {"code", "description"}
    )


def _is_plainly_a_story(record: dict[str, Any], options: ReadOptions) -> bool:
    """The quick test, which nearly every line of a file passes."""
    nested = False
    for name, value in record.items():
        if isinstance(value, str):
            if names.is_body(name) or name == options.columns.get("text"):
                return True
        elif isinstance(value, dict | list):
            nested = True
    return not nested


def _is_story(value: Any, options: ReadOptions) -> bool:
    return isinstance(value, dict) and fields.has_story(fields.choose(fields.columns_of(value), options))


def _lists(wrapper: dict[str, Any], options: ReadOptions, depth: int) -> Iterator[list[Any]]:
    """A feed has a title, as a story does, so beside a title only the usual names of a list count."""
    plain = {name: value for name, value in wrapper.items() if not (isinstance(value, list) and _LISTS.fullmatch(name))}
    own = fields.choose(fields.columns_of(plain), options)
    titled = fields.has_story(own)
    usual = [name for name in wrapper if _LISTS.fullmatch(name) and isinstance(wrapper[name], dict | list)]
    for name in usual if usual or titled else wrapper:
        value = wrapper[name]
        if isinstance(value, dict) and depth < _DEEPEST:
            yield from _lists(value, options, depth + 1)
        elif isinstance(value, list) and (
            any(_is_story(item, options) for item in value[:100])
            or (usual and (not titled or (not value and "published" not in own)))  # a page or a feed with no news
        ):
            yield value if usual else [_with_publisher(item, name) for item in value]


def _with_publisher(item: Any, name: str) -> Any:
    """fundus lists its articles under the names of their publishers. Other keys may be sections or days."""
    return {"feed_title": name, **item} if isinstance(item, dict) and "publishing_date" in item else item


def _frame(value: dict[str, Any], options: ReadOptions) -> list[Any] | None:
    """The rows of pandas' orientations `split`, `index` and `columns`, or of a dict of lists."""
    header, data = value.get("columns"), value.get("data")
    if isinstance(header, list) and isinstance(data, list) and all(isinstance(cells, list) for cells in data):
        return [dict(zip(map(str, header), cells, strict=False)) for cells in data]
    parts = list(value.values())
    by_column = len(parts) > 1 and _is_story(dict.fromkeys(value), options)
    if all(isinstance(part, dict) for part in parts):
        if by_column and all(part.keys() == parts[0].keys() for part in parts):
            return [{name: cells[index] for name, cells in value.items()} for index in parts[0]]
        if not _is_story(value, options) and all(_is_story(part, options) for part in parts[:100]):
            return None if any(_LISTS.fullmatch(name) for name in value) else parts
    is_even = by_column and all(isinstance(part, list) and len(part) == len(parts[0]) for part in parts)
    if is_even and not all(part and _is_story(part[0], options) for part in parts):
        return [dict(zip(value, cells, strict=True)) for cells in zip(*parts, strict=True)]
    return None
