"""Single values of any type, as text, as sentences or as JSON."""

import ast
import json
import math
import re
import reprlib
from collections.abc import Container, Iterator, Mapping
from contextlib import suppress
from datetime import date, time
from decimal import Decimal
from typing import Any

from tdtdb.inputs import credentials, limits
from tdtdb.inputs.problems import BadValue

_NO_PICTURE = re.compile(r"\.(?:mp[34]|m4[av]|m3u8|og[gv]|wav|aac|mov|webm|flv|swf|pdf|zip)(?:[?#]|$)", re.IGNORECASE)
_encode = json.JSONEncoder(ensure_ascii=False).encode


def plain(value: Any, depth: int = 0) -> Any:
    """The value in JSON's types. NaN and the missing values of pandas are null."""
    if value is None or isinstance(value, str | int):
        return value
    if depth > limits.DEPTH:
        raise BadValue(limits.TOO_DEEP)
    if isinstance(value, float | Decimal):
        return float(value) if math.isfinite(value) else None
    if isinstance(value, Mapping):
        return {str(key): plain(item, depth + 1) for key, item in value.items()}
    if isinstance(value, list | tuple | set):
        return [plain(item, depth + 1) for item in value]
    if type(value).__name__ in ("NaTType", "NAType"):
        return None
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, bytes):
        return value.decode(errors="backslashreplace")
    if hasattr(value, "dtype") and value.dtype.kind != "M":
        return plain(value.tolist(), depth + 1)
    return str(value)


def as_text(value: Any) -> str | None:
    """A value as it was typed: 7.0 is "7", and a list of paragraphs is one text. An object has no text."""
    if value is None or isinstance(value, str):
        return value
    if isinstance(value, Decimal) and value.is_finite():
        return format(value, "f")
    try:
        value = plain(value)
    except BadValue:
        return None
    if isinstance(value, dict) and is_sectioned(value):
        return "\n\n".join(_strings_in([value["summary"], value["sections"]]))
    if isinstance(value, list):
        parts = [_first_of(item, "text", "value", "content") if isinstance(item, dict) else item for item in value]
        return "\n\n".join(filter(None, parts)) if _are_strings(parts) and (any(parts) or parts == value) else None
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, bool):
        return json.dumps(value)
    return None if value is None or isinstance(value, dict) else str(value)


def as_name(value: Any) -> str | None:
    """An outlet or a link. Of several objects, the first stands for all."""
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return _first_of(value[0], "href", "name", "title", "url")
    return as_text(value)


def as_image(value: Any) -> str | None:
    """The address of the first picture, where enclosures may be recordings too."""
    for item in value if isinstance(value, list) else [value]:
        kind = _first_of(item, "medium", "type", "mime_type") if isinstance(item, dict) else None
        link = _first_of(item, "url", "href", "src") if isinstance(item, dict) else item
        is_other = kind and re.match("audio|video|application|text|document", kind)
        if link and isinstance(link, str) and not is_other and not _NO_PICTURE.search(link):
            return link
    return None


def is_sectioned(names: Container[str]) -> bool:
    """Whether an object with these names is a body as fundus writes it, which counts as one text."""
    return "sections" in names and "summary" in names


def as_sentences(value: Any) -> list[str] | None:
    """A list of strings, also where a table's cell holds it as JSON or as pandas prints it."""
    with suppress(BadValue, ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        value = _parsed_list(value) if isinstance(value, str) else plain(value)
        if isinstance(value, list) and _are_strings(value):
            return [item or "" for item in value]
    return None


def as_json_object(row: Mapping[str, Any], blanks: tuple[str, ...]) -> str | None:
    """The row's filled values. Blank ones are left out, since a table cannot tell them from absent ones."""
    kept = credentials.without(plain(row))
    filled = {name: value for name, value in kept.items() if value is not None and value not in blanks}
    return _encode(filled) if filled else None


def shown(row: Any) -> str:
    """The raw text of a row that came without any."""
    try:
        return _encode(credentials.without(plain(row)))
    except BadValue, ValueError:
        return reprlib.repr(row)


def _first_of(item: dict[str, Any], *names: str) -> str | None:
    return next((item[name] for name in names if item.get(name) and isinstance(item[name], str)), None)


def _parsed_list(cell: str) -> Any:
    if not cell.lstrip().startswith("[") or len(cell) > limits.STORY_BYTES:
        return None
    try:
        return json.loads(cell)
    except ValueError:
        return ast.literal_eval(cell.strip())


def _strings_in(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _strings_in(item)


def _are_strings(items: list[Any]) -> bool:
    return all(item is None or isinstance(item, str) for item in items)
