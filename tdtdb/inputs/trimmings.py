"""Takes out what a page's own markup shows to be no part of its story: captions, menus, sidebars and hover text."""

import re
from collections import defaultdict
from collections.abc import Iterator

_TAG = re.compile(r"<(/?)([A-Za-z][\w-]*)([^<>]*)>")
_ELEMENTS = ("figcaption", "nav", "aside", "footer", "button")
_HIDDEN = re.compile(
    r"""\shidden(?=[\s=]|$)|display:\s*none|\srole=["']?(?:tooltip|navigation|complementary)""", re.IGNORECASE
)
_VALUE = re.compile(r"""(?<!style)(?<!role)=(?:"[^"]*"|'[^']*')""")
_CLASS = re.compile(r"""\sclass=(?:"([^"]*)"|'([^']*)'|(\S+))""", re.IGNORECASE)
_BESIDE = re.compile(
    r"(?<![a-z])(?:caption|(?:photo|image|media)[-_]*credit|related|sidebar|newsletter|share|sharing|advert(?:isement)?"
    r"|promo|sr-only|screen-reader|visually-?hidden)(?![a-z])"
)
_HOVER = re.compile("tooltip|rollover|popover|hover-?(?:card|text|box)")
_OWN_HOVER = re.compile(r"\s(?:title|data-(?:title|tip|tooltip|content))=")  # the element's text is then the story's
_CARD = 700  # characters
_LONG_NAME = re.compile(  # a surname, and again at the end of the name in full
    r"\b([^\W\d_a-z][\w'’-]{0,30}[^\W\d_A-Z]) ?(?=\(?(\w+))(?:\(?[^\W\d_a-z][\w.'’)-]{0,30} ){1,5}\1"
    r"(?![a-z]*(?: \S+){0,3} \2)"  # or else it was the first name
)


def without_trimmings(html: str) -> str:
    """An element that is never closed stays, and so does one that has such a class but is most of the page."""
    cuts, hovers = [], []
    for tag, end in _elements(html):
        name, attributes, start = tag[2].lower(), tag[3], tag.start()
        classes = "".join(found.groups("")).lower() if (found := _CLASS.search(attributes)) else ""
        is_beside = _BESIDE.search(classes) and end - start < max(len(html) / 2, _CARD)
        if name in _ELEMENTS or is_beside or _HIDDEN.search(_VALUE.sub("", attributes)):
            cuts.append((start, end))
        elif _HOVER.search(classes) and name != "a" and not _OWN_HOVER.search(attributes):
            hovers.append((start, end))
    kept, at = [], 0
    for start, end in sorted(cuts + list(_without_wrappers(sorted(hovers)))):
        kept.append(html[at:start])
        at = max(at, end)
    return "".join(kept) + html[at:]


def without_hover_cards(text: str) -> str:
    """In scraped text a card runs on from a name: its long form, some headlines, and the link MORE."""
    if " MORE" not in text:
        return text
    *parts, last = re.split(r"(?<= MORE)\b", text)
    for at, part in enumerate(parts):
        if name := _LONG_NAME.search(part, max(len(part) - _CARD, part.rfind("\n") + 1)):
            parts[at] = part[: name.end(1)]
    return "".join(parts) + last


def _elements(html: str) -> Iterator[tuple[re.Match[str], int]]:
    """The opening tag of each element that is closed, and where it ends."""
    opened = defaultdict(list)
    for tag in _TAG.finditer(html):
        if not tag[1]:
            opened[tag[2].lower()].append(tag)
        elif waiting := opened[tag[2].lower()]:
            yield waiting.pop(), tag.end()


def _without_wrappers(hovers: list[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    """The outermost of nested hover elements holds the words of the story, and the others what is shown over them."""
    outer_end = 0
    for (start, end), (following, _) in zip(hovers, [*hovers[1:], (1 << 62, 0)], strict=False):
        if start < outer_end or following >= end:
            yield start, end
        outer_end = max(outer_end, end)
