"""RSS and Atom."""

import io
import re
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import ParseError

from tdtdb.inputs import xml_feed
from tdtdb.inputs.chunks import Chunk, Record, from_records
from tdtdb.inputs.files import File
from tdtdb.inputs.options import ReadOptions
from tdtdb.inputs.problems import BadFile

# Any entity but one that names a character or two, as `<!ENTITY nbsp "&#160;">` does.
_ENTITY = re.compile(r"""<!ENTITY(?!\s+\w+\s+["'](?:&#\w{1,8};|[^&%"']){0,4}["']\s*>)""")
_END = re.compile(r"</(?:\w+:)?(?:rss|feed|RDF)\s*>")
_DERIVED = ("_detail", "_parsed", "links", "guidislink", "authors")  # feedparser's second forms of what it read


def chunks(file: File, options: ReadOptions) -> Iterator[Chunk]:
    data = file.whole()
    outline = data.decode(file.json_encoding, "replace")
    if _ENTITY.search(outline):
        raise BadFile("the XML declares entities, which tdtdb does not expand; remove its DOCTYPE")
    try:
        stories = xml_feed.stories(data, options.encoding)
    except ParseError, ValueError, LookupError:  # it is not well formed, or in an encoding that expat lacks
        stories = _loosely(data, bool(_END.search(outline)), options.encoding)
    return from_records(Record(number, story) for number, story in enumerate(stories, 1))


def _loosely(data: bytes, is_closed: bool, encoding: str | None) -> list[dict[str, Any]]:
    """feedparser makes sense of almost anything, at a tenth of the speed."""
    import feedparser

    headers = {"content-type": f"application/xml; charset={encoding}"} if encoding else None
    # A stream, since feedparser would take bytes for a path and a string for a URL.
    parsed = feedparser.parse(
        io.BytesIO(data), response_headers=headers, sanitize_html=False, resolve_relative_uris=False
    )
    if parsed.bozo and not is_closed:
        raise BadFile("the feed is cut off before its closing tag; fetch it again")
    if isinstance(
        parsed.get("bozo_exception"), feedparser.CharacterEncodingOverride | feedparser.CharacterEncodingUnknown
    ):
        raise BadFile("the feed is not in the encoding that it declares; give the right --encoding")
    return [_story(entry, parsed.feed.get("title")) for entry in parsed.entries]


def _story(entry: Any, outlet: str | None) -> dict[str, Any]:
    story = {name: value for name, value in entry.items() if not name.endswith(_DERIVED)}
    story["content"] = max((part.get("value", "") for part in story.get("content", ())), key=len, default=None)
    if story.get("summary") == story["content"]:
        story.pop("summary", None)
    if entry.get("guidislink") and not story.get("link", "").startswith("http"):
        story.pop("link", None)  # feedparser takes any id for the link where there is none
    story["tags"] = [tag.get("term") for tag in story.get("tags", ())] or None
    story["source"] = story.get("source", {}).get("title") or outlet
    return story
