"""JSON that is read whole: an array, one story, an API's answer or a JSON Feed; or several of these in a row."""

import json
import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from tdtdb.inputs import limits, urls, wrappers
from tdtdb.inputs.chunks import Chunk, from_records
from tdtdb.inputs.files import File
from tdtdb.inputs.options import ReadOptions
from tdtdb.inputs.problems import BadFile

_NEXT = re.compile(r"[^\s\ufeff\x1a]")


def chunks(file: File, options: ReadOptions) -> Iterator[Chunk]:
    items = (item for value in _values(file.whole_text(file.json_encoding)) for item in _items(value, options))
    top = list(islice(items, 2))
    if len(top) == 1 and isinstance(top[0], wrappers.Failure):
        raise BadFile(f"this is {wrappers.FAILED}; read what it says, and fetch the news again")
    return from_records(wrappers.row(number, item) for number, item in enumerate(chain(top, items), 1))


def _values(text: str) -> Iterator[Any]:
    decoder, end = json.JSONDecoder(strict=False), 0
    while found := _NEXT.search(text, end):
        try:
            value, end = decoder.raw_decode(text, found.start())
        except json.JSONDecodeError as error:
            place = f"line {error.lineno}, column {error.colno}"
            raise BadFile(
                f"{place}: broken JSON ({error.msg.removesuffix(' at')}); mend it or fetch it again"
            ) from None
        except RecursionError:
            raise BadFile(f"{limits.TOO_DEEP}; check that it is a file of news") from None
        yield value


def _items(value: Any, options: ReadOptions) -> list[Any]:
    """The items of a JSON Feed take its title as their source, and its address for their relative links."""
    items = [] if value == {} else wrappers.unwrap(value, options)  # GDELT's answer when nothing matches
    if isinstance(value, dict) and "jsonfeed.org" in str(value.get("version")):
        return [_of_feed(item, value) if isinstance(item, dict) else item for item in items]
    return items


def _of_feed(item: dict[str, Any], feed: dict[str, Any]) -> dict[str, Any]:
    base = str(feed.get("feed_url") or feed.get("home_page_url") or "")
    links = {name: link for name in ("url", "image") if (link := item.get(name)) and isinstance(link, str)}
    links = {name: urls.resolved(link, base) for name, link in links.items()}
    return {"feed_title": feed.get("title"), **item, **links}
