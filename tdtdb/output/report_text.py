"""Users' text in the report: of bounded length, and never read as markup."""

import json
from typing import Any
from zlib import crc32

from tdtdb.cells import link, one_line

NAME, TITLE, SENTENCE, URL = 80, 240, 1000, 2000  # the most characters of each


def clipped(text: str | None, most: int) -> str:
    text = text or ""
    return one_line(text if len(text) <= most else f"{text[: most - 1]}…")


def short_link(url: str | None) -> str | None:
    """A URL cannot be cut short, so an overlong one is dropped."""
    return link(url) if url and len(url) <= URL else None


def topic_name(id: str) -> str:
    """What the page calls a topic. Ids that differ stay different when they are cut or cleaned."""
    name = clipped(id, NAME)
    return name if name == id else f"{name} {crc32(id.encode()):08x}"


def script_json(value: Any) -> str:
    """JSON without `<`, so that nothing in it can end a script element or open a comment there."""
    return _ENCODER.encode(value).replace("<", "\\u003c")


_ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"))
