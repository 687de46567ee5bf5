"""Users' text in the report: of bounded length, and never read as markup."""

import gzip
import json
from base64 import b64encode
from typing import Any
from zlib import crc32

from tdtdb.cells import link, one_line

NAME, TITLE, SENTENCE, URL = 80, 240, 1000, 2000  # the most characters of each
PLAIN_BYTES = 1_000_000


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


def packed(text: str) -> str:
    """JSON as it is, so that a search of the file finds its words; or if it is large, as gzip in base64."""
    data = text.encode(errors="replace")
    return text if len(data) < PLAIN_BYTES else b64encode(gzip.compress(data, 5, mtime=0)).decode()


_ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"))
