"""The items of a well-formed RSS or Atom feed, under the names that feedparser gives those of any other."""

import io
import re
from html import escape
from typing import Any
from urllib.parse import urljoin
from xml.etree.ElementTree import Element, XMLParser, iterparse, tostring

_PREFIXES = {  # by a part of the namespace; the feed's own have none, and others keep the one that the file gives
    ("w3.org/2005/atom", "purl.org/atom", "purl.org/rss/1.0/#", "netscape.com/rdf", "userland.com/rss"): "",
    ("purl.org/rss/1.0/modules/content",): "content_",
    ("purl.org/dc/elements",): "dc_",
    ("purl.org/dc/terms",): "dcterms_",
    ("search.yahoo.com/mrss",): "media_",
}
_SYNONYMS = {
    "id": "guid",
    "title": "dc_title",
    "published": "pubdate issued dcterms_issued",
    "updated": "modified dc_date dcterms_modified lastbuilddate",
    "created": "dcterms_created",
    "summary": "description dc_description abstract",
    "content": "content_encoded fullitem",
    "author": "dc_creator dc_author itunes_author",
    "publisher": "dc_publisher",
    "rights": "dc_rights copyright",
    "language": "dc_language",
    "tags": "category dc_subject",
}
_NAMES = {synonym: name for name, synonyms in _SYNONYMS.items() for synonym in synonyms.split()}
_STAND_INS = {"title": ["media_title"], "summary": ["itunes_summary", "media_description"]}  # as in video feeds
_BASE, _ABOUT = "{http://www.w3.org/XML/1998/namespace}base", "{http://www.w3.org/1999/02/22-rdf-syntax-ns#}about"
_CONTROL = re.compile("[\x80-\x9f]")
_WINDOWS_1252 = {code: bytes([code]).decode("cp1252", "ignore") or chr(code) for code in range(0x80, 0xA0)}


def stories(data: bytes, encoding: str | None) -> list[dict[str, Any]]:
    parsing = iterparse(io.BytesIO(data), ["start-ns"], XMLParser(encoding=encoding))
    prefixes = {uri: _prefix(uri, given) for _, (given, uri) in parsing}
    feed, names = parsing.root, {}  # type: ignore[attr-defined]
    for element in feed.iter():
        if element.tag not in names:
            uri, _, local = element.tag.lstrip("{").rpartition("}")
            names[element.tag] = f"{prefixes.get(uri, '')}{local}".lower()
        element.tag = names[element.tag]
    outlet = next((_text(title) for path in ("channel/title", "title") for title in feed.iterfind(path)), None)
    return [_story(item, outlet, feed.get(_BASE, "")) for item in feed.iter() if item.tag in ("item", "entry")]


def _prefix(uri: str, given: str) -> str:
    known = (prefix for parts, prefix in _PREFIXES.items() if any(part in f"{uri.lower()}#" for part in parts))
    return next(known, f"{given}_" if given and "xhtml" not in uri else "")


def _story(item: Element, outlet: str | None, base: str) -> dict[str, Any]:
    story: dict[str, Any] = {"id": item.get(_ABOUT), "source": outlet}
    for element in item:
        name = _NAMES.get(element.tag, element.tag)
        if name == "link":
            if element.get("rel", "alternate") == "alternate" and (
                "link" not in story or "html" in element.get("type", "")
            ):
                link = element.get("href") or _text(element)
                story[name] = urljoin(urljoin(base, item.get(_BASE, "")), link) if base or item.get(_BASE) else link
        elif name == "tags":
            story.setdefault(name, []).append(element.get("term") or _text(element))
        elif name in ("source", "author"):
            story[name] = (
                element.findtext("title") or element.findtext("name") or element.text or ""
            ).strip() or story.get(name)
        elif name in _SYNONYMS:  # of two bodies the longer, and of two dates or ids the first
            if len(text := _text(element)) > len(story.get(name) or "") and (
                name in ("content", "summary") or not story.get(name)
            ):
                story[name] = text
        elif name != "enclosure":
            for leaf in element.iter():
                if leaf.tag in ("media_content", "media_thumbnail"):
                    story.setdefault(leaf.tag, []).append(dict(leaf.attrib))
                elif not len(leaf):
                    story[leaf.tag] = _text(leaf) or dict(leaf.attrib) or None
    for name, others in _STAND_INS.items():
        if not story.get(name) and not (name == "summary" and story.get("content")):
            story[name] = next((story.pop(other) for other in others if story.get(other)), None)
    named = item.find("guid") if item.find("id") is None else item.find("id")
    if (
        "link" not in story
        and named is not None
        and named.get("isPermaLink") != "false"
        and _text(named).startswith("http")
    ):
        story["link"] = _text(named)
    return story | {"summary": None} if story.get("summary") == story.get("content") else story


def _text(element: Element) -> str:
    """Markup inside it stays markup. Control codes are what Windows means by them, as in a feed that claims Latin-1."""
    inner = "".join(tostring(child, "unicode") for child in element)
    text = (escape(element.text or "", quote=False) + inner if inner else element.text or "").strip()
    return text.translate(_WINDOWS_1252) if not text.isascii() and _CONTROL.search(text) else text
