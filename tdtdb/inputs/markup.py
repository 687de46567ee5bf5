"""HTML to plain text, leaving alone the text that only looks like it."""

import html
import re
from functools import lru_cache, partial
from html.entities import html5

from tdtdb.inputs.trimmings import without_trimmings

_BLOCKS = (
    "address article aside blockquote dd div dl dt figcaption figure footer h1 h2 h3 h4 h5 h6 header hr li main nav "
    "ol p pre section table tr ul"
)
_INLINE = "a abbr b body br cite code em font html i iframe img mark script small span strong style sub sup td th u"
_RARE = (
    "acronym area audio base bdi bdo big button canvas caption center col colgroup data del details dfn embed fieldset "
    "form head input ins kbd label legend link map meta nobr noscript object option param path picture q rp rt ruby s "
    "samp select source strike summary svg tbody textarea tfoot thead time title track tt var video wbr"
)
_ELEMENTS = frozenset(f"{_BLOCKS} {_INLINE} {_RARE}".split())
_BREAKS = ("p", "br", "hr", "li", "dd", "dt", "tr", "td")  # these need no closing tag
_NAME = "|".join(f"{_BLOCKS} {_INLINE}".split())

# Newswires write tickers as <P> or <BR>, so a lone opening tag counts only in lower case or with an attribute.
_TAG = re.compile(rf"(?i:</(?:{_NAME})>|<(?:{_NAME})\s+[\w-]{{1,40}}=|<br\s?/>)|<(?:p|br|hr|li|div)\s?/?>")
_ENTITY = re.compile(r"&(#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z]\w{1,30});")
_CAPITAL_BREAK = re.compile(r"<(?:BR|Br|P|HR|LI)>")
_SENTENCE_END = re.compile(r"""(?:^|[.!?:;>"”。！？])\s*$""")
_ESCAPED_PAGE = re.compile(r"&lt;(?:p|div)(?:&gt;|\s\w+=)")
_AMPERSAND = re.compile(r"&([A-Za-z]\w*+)(?!;)(=?)")
_ANGLE = re.compile(
    r"""<(?![!?](?:--|\[|doctype|xml))(?:(?P<closes>/?)(?P<name>[A-Za-z][\w:-]*+)
        (?=(?P<bare>\s*+>)|(?P<sure>\s*+/>|(?:\s++[\w:-]++){1,4}\s*+=\s*+["'])|(?P<valued>\s++[\w:-]++=)|(?P<words>\s[^<>]*+>)|))?""",
    re.VERBOSE | re.IGNORECASE,
)
_NAMED = re.compile(r"<(/?[A-Za-z][\w:-]*)")
_UNSEEN = ["script", "style", "title", "noscript"]
_PARAGRAPH, _LINE = "\u2029", "\u2028"
_MARKS = dict.fromkeys(_BLOCKS.split(), _PARAGRAPH) | {"br": _LINE, "td": " ", "th": " "}


def to_text(text: str) -> str:
    """The text of HTML, less its trimmings if it has more. Other text keeps its form, but for entities like `&amp;`."""
    if _ESCAPED_PAGE.match(text) and "&lt;/" in text:
        text = unescape(text)
    if not _TAG.search(text) and not any(map(_is_break, _CAPITAL_BREAK.finditer(text))):
        return unescape(text)
    story = without_trimmings(text)
    return _from_html(story) or (_from_html(text) if story != text else "")


def literal(text: str) -> str:
    """What `to_text` gives back as it is."""
    text = _ENTITY.sub(r"&amp;\1;", text) if "&" in text else text
    return text.replace("<", "&#60;")


def is_element(name: str) -> bool:
    """Whether an opening tag of this name is HTML's even if nothing closes it. Tickers are in capitals."""
    return name in _ELEMENTS or name.lower() in _BREAKS


def unescape(text: str) -> str:
    """Only whole entities are replaced: `html.unescape` alone would turn `?a=1&copy=2` into `?a=1©=2`."""
    if "&" not in text:
        return text
    return _ENTITY.sub(lambda entity: _character(entity[0]), text)


@lru_cache(maxsize=1024)
def _character(entity: str) -> str:
    return html.unescape(entity) if entity[1] == "#" else html5.get(entity[1:], entity)


def _is_break(tag: re.Match[str]) -> bool:
    """A ticker stands within a sentence, and a break between two, or with no space on either side."""
    before, after = tag.string[max(tag.start() - 20, 0) : tag.start()], tag.string[tag.end() : tag.end() + 20]
    follows = after.lstrip()[:1]
    starts_sentence = bool(re.match(r"""[\w<"“]|$""", follows)) and not follows.islower()
    is_wedged = bool(re.match(r"[^\W\d_]", after)) or (starts_sentence and after[:1] == "\n" and before[-1:].isalnum())
    is_headline = after[:12].isupper() and len(tag.string) < 200 and tag.string.count(tag[0]) == 1
    return is_wedged or (starts_sentence and bool(_SENTENCE_END.search(before)) and not is_headline)


def _from_html(source: str) -> str:
    from selectolax.lexbor import LexborHTMLParser

    source = _AMPERSAND.sub(lambda m: m[0] if f"{m[1]};" in html5 and not m[2] else f"&amp;{m[0][1:]}", source)
    tree = LexborHTMLParser(_ANGLE.sub(partial(_flattened, set(_NAMED.findall(source))), source))
    tree.strip_tags(_UNSEEN)
    if tree.body is None:
        return ""
    paragraphs = re.split(rf"{_PARAGRAPH}|\n[ \t]*\n|{_LINE}{{2}}", tree.body.text())
    lines = ([" ".join(line.split()) for line in paragraph.split(_LINE)] for paragraph in paragraphs)
    return "\n\n".join(filter(None, ("\n".join(filter(None, paragraph)) for paragraph in lines)))


def _flattened(seen: set[str], tag: re.Match[str]) -> str:
    """Any break that the tag makes, and an element without children: parsing takes the square of a tree's depth."""
    if not tag["name"] or not _is_tag(tag, seen):
        return f"&lt;{tag[0][1:]}"
    name = tag["name"].lower()
    return tag[0] if name in _UNSEEN else f"{_MARKS.get(name, '')}<wbr "


def _is_tag(tag: re.Match[str], seen: set[str]) -> bool:
    """`seen` has the names of the text's tags, with a slash for closing ones. <ARV> and `age<limit` are no tags."""
    name, lower = tag["name"], tag["name"].lower()
    is_closed = f"/{name}" in seen or (f"/{lower}" in seen and lower not in seen) or f"/{name.upper()}" in seen
    if tag["closes"]:
        return bool(tag["bare"])
    if lower in _UNSEEN and not is_closed:  # or all that follows would be hidden
        return False
    if tag["bare"]:
        return is_closed or is_element(name)
    if tag["words"]:
        return is_closed or lower in ("br", "hr", "img", "input")
    return bool(tag["sure"]) or (bool(tag["valued"]) and (is_closed or lower in _ELEMENTS))
