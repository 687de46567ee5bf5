"""Finds the stories in a JSON value: itself, an array, an API's wrapper, or a frame as pandas writes it."""

import re
from collections.abc import Iterator
from typing import Any

from tdtdb.inputs import fields, values
from tdtdb.inputs.chunks import Record, Reject
from tdtdb.inputs.options import ReadOptions

_LISTS = re.compile(
    "articles|results|items|entries|stories|news|posts|docs|documents|hits|records|rows|data|value|response|feed", re.I
)
_DEEPEST = 5


def unwrap(value: Any, options: ReadOptions) -> list[Any]:
    if isinstance(value, list):
        return [story for item in value for story in (_page(item, options) if item else [item])]
    return _page(value, options)


def row(line: int, item: Any, raw: str | None = None) -> Record | Reject:
    if isinstance(item, dict):
        return Record(line, item, raw)
    return Reject(line, "not a JSON object", raw or values.shown(item))


def _page(value: Any, options: ReadOptions) -> list[Any]:
    if not isinstance(value, dict) or _is_plainly_a_story(value, options):
        return [value]
    if (frame := _frame(value, options)) is not None:
        return frame
    lists = list(_lists(value, options, 0))
    return [item for found in lists for item in found] if lists else [value]


def _is_plainly_a_story(record: dict[str, Any], options: ReadOptions) -> bool:
    """The quick test, which nearly every line of a file passes."""
    nested = False
    for name, value in record.items():
        if isinstance(value, str):
            if fields.is_body(name) or name == options.columns.get("text"):
                return True
        elif isinstance(value, dict | list):
            nested = True
    return not nested


def _is_story(value: Any, options: ReadOptions) -> bool:
    return isinstance(value, dict) and fields.has_story(fields.choose(fields.columns_of(value), options))


def _lists(wrapper: dict[str, Any], options: ReadOptions, depth: int) -> Iterator[list[Any]]:
    """A feed has a title, as a story does, so beside a title only the usual names of a list count."""
    own = fields.choose(fields.columns_of(wrapper), options)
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
            yield value


def _frame(value: dict[str, Any], options: ReadOptions) -> list[Any] | None:
    """The rows of pandas' orientations `split`, `index` and `columns`, or of a dict of lists."""
    names, data = value.get("columns"), value.get("data")
    if isinstance(names, list) and isinstance(data, list) and all(isinstance(cells, list) for cells in data):
        return [dict(zip(map(str, names), cells, strict=False)) for cells in data]
    parts = list(value.values())
    by_column = len(parts) > 1 and _is_story(dict.fromkeys(value), options)
    if all(isinstance(part, dict) for part in parts):
        if by_column and all(part.keys() == parts[0].keys() for part in parts):
            return [{name: cells[index] for name, cells in value.items()} for index in parts[0]]
        if not _is_story(value, options) and all(_is_story(part, options) for part in parts[:100]):
            return None if any(_LISTS.fullmatch(name) for name in value) else parts
    if by_column and all(isinstance(part, list) and len(part) == len(parts[0]) for part in parts):
        return [dict(zip(value, cells, strict=True)) for cells in zip(*parts, strict=True)]
    return None
