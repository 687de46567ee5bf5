"""RSS and Atom."""

import io
import re
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import ParseError, XMLParser, iterparse

from tdtdb.inputs import feed_items, loose_xml
from tdtdb.inputs.chunks import Chunk, Record, from_records
from tdtdb.inputs.files import File
from tdtdb.inputs.options import ReadOptions
from tdtdb.inputs.problems import BadFile

# Any entity but one that names a character or two, as `<!ENTITY nbsp "&#160;">` does.
_ENTITY = re.compile(r"""<!ENTITY(?!\s+\w+\s+["'](?:&#\w{1,8};|[^&%"']){0,4}["']\s*>)""")
_END = re.compile(r"</(?:\w+:)?(?:rss|feed|RDF)\s*>", re.IGNORECASE)


def chunks(file: File, options: ReadOptions) -> Iterator[Chunk]:
    data = file.whole()
    if _ENTITY.search(data.decode(file.json_encoding, "replace")):
        raise BadFile("the XML declares entities, which tdtdb does not expand; remove its DOCTYPE")
    try:
        parsing: Any = iterparse(io.BytesIO(data), ["start-ns"], XMLParser(encoding=options.encoding))
        prefixes, root = {uri: prefix for _, (prefix, uri) in parsing}, parsing.root
    except ParseError, ValueError, LookupError:  # it is not well formed, or in an encoding that expat lacks
        text = data.decode(options.encoding, "replace") if options.encoding else _decoded(data, file)
        if not _END.search(text):
            raise BadFile("the feed is cut off before its closing tag; fetch it again") from None
        root, prefixes = loose_xml.parse(text)
    return from_records(Record(number, story) for number, story in enumerate(feed_items.stories(root, prefixes), 1))


def _decoded(data: bytes, file: File) -> str:
    from feedparser.encodings import convert_to_utf8

    found: dict[str, Any] = {}
    text = convert_to_utf8({}, data, found).decode(errors="replace")
    if found.get("bozo"):
        file.doubts.append(f"its encoding was guessed to be {found['encoding']}; if letters are wrong, give --encoding")
    return text
