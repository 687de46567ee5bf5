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
    story: dict[str, Any] = {"id": item.get(_ABOUT), "source": outlet, "link": _link(item, base)}
    for element in item:
        name = _NAMES.get(element.tag, element.tag)
        if name == "tags":
            story.setdefault(name, []).append(element.get("term") or _text(element))
        elif name in ("source", "author"):
            named = element.findtext("title") or element.findtext("name") or element.text or ""
            story[name] = named.strip() or story.get(name)
        elif name in ("content", "summary"):
            story[name] = max(story.get(name) or "", _text(element), key=len) or None
        elif name in _SYNONYMS:
            story[name] = story.get(name) or _text(element) or None
        elif name not in ("link", "enclosure"):
            for leaf in element.iter():
                if leaf.tag in ("media_content", "media_thumbnail"):
                    story.setdefault(leaf.tag, []).append(dict(leaf.attrib))
                elif not len(leaf):
                    story[leaf.tag] = _text(leaf) or dict(leaf.attrib) or None
    for name, others in _STAND_INS.items():
        if not story.get(name) and not (name == "summary" and story.get("content")):
            story[name] = next((story.pop(other) for other in others if story.get(other)), None)
    return story | {"summary": None} if story.get("summary") == story.get("content") else story


def _link(item: Element, base: str) -> str | None:
    """To its web page, if it has several; or else its id, if that is an address."""
    if links := [link for link in item.findall("link") if link.get("rel", "alternate") == "alternate"]:
        page = next((link for link in links if "html" in link.get("type", "")), links[0])
        return urljoin(urljoin(base, item.get(_BASE, "")), page.get("href") or _text(page))
    ids = (_text(id) for id in item.findall("id") + item.findall("guid") if id.get("isPermaLink") != "false")
    return next((id for id in ids if id.startswith("http")), None)


def _text(element: Element) -> str:
    """Markup inside it stays markup. Control codes are what Windows means by them, as in a feed that claims Latin-1."""
    inner = "".join(tostring(child, "unicode") for child in element)
    text = (escape(element.text or "", quote=False) + inner if inner else element.text or "").strip()
    return text.translate(_WINDOWS_1252) if not text.isascii() and _CONTROL.search(text) else text
