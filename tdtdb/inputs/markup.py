"""HTML to plain text, leaving alone the text that only looks like it."""

import html
import re
from html.entities import html5

from tdtdb.inputs.trimmings import without_trimmings

_BLOCKS = (
    "address article aside blockquote dd div dl dt figcaption figure footer h1 h2 h3 h4 h5 h6 header hr li main nav "
    "ol p pre section table tr ul"
)
_INLINE = "a abbr b body br cite code em font html i iframe img mark script small span strong style sub sup td th u"
_NAME = "|".join(f"{_BLOCKS} {_INLINE}".split())

# Newswires write tickers as <P> or <BR>, so a lone opening tag counts only in lower case or with an attribute.
_TAG = re.compile(rf"(?i:</(?:{_NAME})>|<(?:{_NAME})\s+[\w-]{{1,40}}=|<br\s?/>)|<(?:p|br|hr|li|div)\s?/?>")
_ENTITY = re.compile(r"&(#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z]\w{1,30});")
_TAG_START = re.compile(r"</?([A-Za-z][\w:-]*)")
_UNSEEN = ["script", "style", "title", "noscript"]
_PARAGRAPH, _LINE = "\u2029", "\u2028"
_MARKS = dict.fromkeys(_BLOCKS.split(), _PARAGRAPH) | {"br": _LINE, "td": " ", "th": " "}


def to_text(text: str) -> str:
    """The text of HTML, less its trimmings if it has more. Other text keeps its form, but for entities like `&amp;`."""
    if not _TAG.search(text):
        return unescape(text)
    story = without_trimmings(text)
    return _from_html(story) or (_from_html(text) if story != text else "")


def unescape(text: str) -> str:
    """Only whole entities are replaced: `html.unescape` alone would turn `?a=1&copy=2` into `?a=1©=2`."""
    return _ENTITY.sub(lambda m: html.unescape(m[0]) if m[1][0] == "#" else html5.get(f"{m[1]};", m[0]), text)


def _from_html(source: str) -> str:
    from selectolax.lexbor import LexborHTMLParser

    tree = LexborHTMLParser(_TAG_START.sub(_flattened, source))
    tree.strip_tags(_UNSEEN)
    if tree.body is None:
        return ""
    paragraphs = re.split(rf"{_PARAGRAPH}|\n[ \t]*\n|{_LINE}{{2}}", tree.body.text())
    lines = ([" ".join(line.split()) for line in paragraph.split(_LINE)] for paragraph in paragraphs)
    return "\n\n".join(filter(None, ("\n".join(filter(None, paragraph)) for paragraph in lines)))


def _flattened(tag: re.Match[str]) -> str:
    """Any break that the tag makes, and an element without children: parsing takes the square of a tree's depth."""
    name = tag[1].lower()
    return tag[0] if name in _UNSEEN else f"{_MARKS.get(name, '')}<wbr "
