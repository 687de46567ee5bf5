"""The items of an RSS or Atom feed, from its tree, under the names that feedparser made usual."""

import re
from functools import lru_cache
from html import escape
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, tostring

from tdtdb.inputs import dates, markup, names, urls, values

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
_FEED_DATES = ("pubdate", "dc_date", "updated", "modified", "lastbuilddate")
_ITEMS = ("item", "entry")
_BASE, _ABOUT = "{http://www.w3.org/XML/1998/namespace}base", "{http://www.w3.org/1999/02/22-rdf-syntax-ns#}about"
_CONTROL = re.compile("[\x80-\x9f]")
_WINDOWS_1252 = {code: bytes([code]).decode("cp1252", "ignore") or chr(code) for code in range(0x80, 0xA0)}


class _Feed(NamedTuple):
    """What items take from their feed."""

    outlet: str | None
    base: str
    date: str | None
    is_atom: bool


def stories(root: Element, prefixes: dict[str, str]) -> list[dict[str, Any]]:
    """`prefixes` has the one that the file gives each namespace."""
    renamed = {}
    for element in root.iter():
        if element.tag not in renamed:
            uri, _, local = element.tag.lstrip("{").rpartition("}")
            renamed[element.tag] = f"{_prefix(uri, prefixes.get(uri, ''))}{local}".lower()
        element.tag = renamed[element.tag]
    found: list[dict[str, Any]] = []
    feed, waiting = _Feed(None, "", None, False), [root]
    while waiting:
        element = waiting.pop()
        if element.tag in _ITEMS:
            found.append(_story(element, feed))
        else:
            feed = _about(element, feed.base) if element.tag in ("channel", "feed") else feed
            feed = feed._replace(base=element.get(_BASE, "")) if element.tag in ("rss", "rdf_rdf") else feed
            waiting += reversed(element)
    return found


def _about(channel: Element, base: str) -> _Feed:
    """Relative links start from `xml:base`, or else from the feed's own address, or else from its site's."""
    own = (link.get("href", "") for link in channel.findall("link") if link.get("rel") == "self")
    address = next((link for link in (base, *own, _link(channel) or "") if link.startswith("http")), "")
    written = (_text(date) for name in _FEED_DATES for date in channel.findall(name))
    return _Feed(
        next(map(_text, channel.findall("title")), None),
        urls.resolved(channel.get(_BASE, ""), address),
        next((date for date in written if not dates.is_placeholder(date)), None),
        channel.tag == "feed",
    )


def _prefix(uri: str, given: str) -> str:
    known = (prefix for parts, prefix in _PREFIXES.items() if any(part in f"{uri.lower()}#" for part in parts))
    return next(known, f"{given}_" if given and "xhtml" not in uri else "")


def _story(item: Element, feed: _Feed) -> dict[str, Any]:
    base, link = urls.resolved(item.get(_BASE, ""), feed.base), _link(item)
    story: dict[str, Any] = {"id": item.get(_ABOUT), "source": feed.outlet, "link": link and urls.resolved(link, base)}
    for element in item:
        name = _name(element.tag)
        if name == "tags":
            story.setdefault(name, []).append(element.get("term") or _text(element))
        elif name in ("source", "author"):
            named = element.findtext("title") or element.findtext("name") or element.text or ""
            story[name] = named.strip() or story.get(name)
        elif name in ("content", "summary"):
            story[name] = max(story.get(name) or "", _prose(element, False), key=len) or None
        elif name in _SYNONYMS:
            story[name] = story.get(name) or _prose(element, feed.is_atom and element.tag == "title") or None
        elif name == "enclosure" or element.get("rel") == "enclosure":
            story.setdefault("enclosure", []).append(_attachment(element, base))
        elif name != "link":
            _add_others(story, element, base)
    for name, others in _STAND_INS.items():
        if not story.get(name) and not (name == "summary" and (story.get("content") or _has_caption(story))):
            story[name] = next((story.pop(other) for other in others if story.get(other)), None)
    if feed.date and all(dates.is_placeholder(story.get(name) or "") for name in ("published", "updated")):
        story["feed_date"] = feed.date
    return story | {"summary": None} if story.get("summary") == story.get("content") else story


def _has_caption(story: dict[str, Any]) -> bool:
    """Whether its media are pictures alone, whose description is no story."""
    media = [one for name in ("media_content", "enclosure", "media_thumbnail") for one in story.get(name, ())]
    return bool(media) and all(map(values.as_image, media)) and "media_player" not in story


@lru_cache(maxsize=1024)
def _name(tag: str) -> str:
    """Any vendor's element for the whole text, such as `yandex:full-text`, is content."""
    prefix, _, local = tag.partition("_")
    is_body = prefix not in ("media", "image") and (names.is_body(tag) or names.is_body(local))
    return _NAMES.get(tag, "content" if is_body else tag)


def _add_others(story: dict[str, Any], element: Element, base: str) -> None:
    """The parts of an element go by its name too, or the title of an image would pass for the story's."""
    for leaf in element.iter():
        if leaf.tag in ("media_content", "media_thumbnail", "itunes_image"):
            story.setdefault(leaf.tag, []).append(_attachment(leaf, base))
        elif not len(leaf):
            name = leaf.tag if leaf is element or "_" in leaf.tag else f"{element.tag}_{leaf.tag}"
            story[name] = _text(leaf) or dict(leaf.attrib) or None


def _attachment(element: Element, base: str) -> dict[str, str]:
    links = {key: urls.resolved(link, base) for key, link in element.items() if key in ("url", "href") and link}
    return element.attrib | links


def _link(item: Element) -> str | None:
    """To its web page, if it has several; or else its id, if that is an address."""
    links = [link for link in item.findall("link") if link.get("rel", "alternate") == "alternate"]
    links.sort(key=lambda link: "html" not in link.get("type", ""))
    pages = (link.get("href") or _text(link) for link in links)
    ids = (_text(id) for id in item.findall("id") + item.findall("guid") if id.get("isPermaLink") != "false")
    return next(filter(None, pages), None) or next((id for id in ids if id.startswith("http")), None)


def _prose(element: Element, is_plain_by_default: bool) -> str:
    """Atom's plain text is literal. Many feeds send HTML in a body without saying so."""
    kind, text = element.get("type"), _text(element)
    if kind in ("text", "text/plain") and not len(element):
        return markup.literal(text)
    return markup.literal(markup.unescape(text)) if is_plain_by_default and not kind and not len(element) else text


def _text(element: Element) -> str:
    """Markup inside it stays markup. Control codes are what Windows means by them, as in a feed that claims Latin-1."""
    inner = "".join(tostring(child, "unicode") for child in element)
    text = (escape(element.text or "", quote=False) + inner if inner else element.text or "").strip()
    return text.translate(_WINDOWS_1252) if not text.isascii() and _CONTROL.search(text) else text
