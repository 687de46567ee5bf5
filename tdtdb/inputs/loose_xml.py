"""The tree of a feed that is not well formed. Whatever cannot be markup is text, and stays as typed."""

import re
from collections import Counter
from collections.abc import Iterator
from xml.etree.ElementTree import Element, TreeBuilder

from tdtdb.inputs import markup

_TOKEN = re.compile(
    r"<!\[CDATA\[(?P<text>.*?)(?:\]\]>|\Z)|<!--.*?(?:-->|\Z)|<[?!][A-Za-z][^<>]*>"
    r"|<(?P<closes>/?)(?P<name>[A-Za-z_][\w:.-]*+)(?P<attributes>\s[^<>]*|/?)>",
    re.DOTALL,
)
_ATTRIBUTE = re.compile(r"""\s([\w:.-]++)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"']*))""")
_NAMESPACE = re.compile(r"""\sxmlns:([\w.-]+)\s*=\s*["']([^"'<>]*)""")
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f]")
_ITEMS = ("item", "entry")


def parse(text: str) -> tuple[Element, dict[str, str]]:
    """The root, with names as ElementTree writes them, and the prefix of each namespace."""
    text = _CONTROL.sub("", text.replace("\r\n", "\n"))
    uris = {"xml": "http://www.w3.org/XML/1998/namespace"} | dict(_NAMESPACE.findall(text))

    def qualified(name: str) -> str:
        prefix, _, local = name.rpartition(":")
        return f"{{{uris.setdefault(prefix, prefix)}}}{local}" if prefix else local

    tokens = list(_TOKEN.finditer(text))
    ends = dict(_pairs(tokens))
    closed, builder, position = Counter(ends.values()), TreeBuilder(), 0
    builder.start("document", {})
    for at, token in enumerate(tokens):
        name, attributes = token["name"], token["attributes"]
        is_unpaired = name and not token["closes"] and at not in ends
        if is_unpaired and not markup.is_element(name) and not re.search("=|/$", attributes):  # such as a ticker
            continue
        builder.data(markup.unescape(text[position : token.start()]) + (token["text"] or ""))
        position = token.end()
        for _ in range(closed[at]):
            builder.end("")
        if name and not token["closes"]:
            pairs = _ATTRIBUTE.findall(attributes)
            builder.start(qualified(name), {qualified(key): markup.unescape("".join(value)) for key, *value in pairs})
            if at not in ends:
                builder.end("")
    return builder.end(""), {uri: prefix for prefix, uri in uris.items()}


def _pairs(tokens: list[re.Match[str]]) -> Iterator[tuple[int, int]]:
    """The positions of the tags that open and close each element. An item is also closed by the next, or its feed."""
    opened: list[tuple[str, int]] = []
    counts: Counter[str] = Counter()
    for at, token in enumerate(tokens):
        name = (token["name"] or "").lower()
        if not name or token["attributes"].endswith("/"):
            continue
        if token["closes"] or (name in _ITEMS and opened and opened[-1][0] == name):
            while counts[name]:
                inner, start = opened.pop()
                counts[inner] -= 1
                if inner in (name, *_ITEMS):
                    yield start, at
                if inner == name:
                    break
        if not token["closes"]:
            opened.append((name, at))
            counts[name] += 1
