"""What is not the story, as far as its own form shows: the outlet after a headline, and what follows the text's end."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tdtdb.arrays import Bools
from tdtdb.text.length import WORD
from tdtdb.text.tokens import Tokens

_SEPARATOR = re.compile(r"\s[-–—|｜·»]\s")
_OUTLET_WORDS, _SECTION_WORDS, _HEADLINE_WORDS = 6, 3, 3  # at most, at most and at least
_TAIL = 1500  # characters
_FOOTER = 80  # characters after the quoted headline
_LINK_LINE = 160  # characters
_ENDS_PROSE = re.compile(r"""[.。।][)"'”’»«」]*$""")
_CUT_SHORT = ("...", "…", "]")


def asides_in(tokens: Tokens, titles: pa.Array, texts: pa.Array, sources: pa.Array) -> Bools:
    """For each token of these titles and texts."""
    sizes = []
    tails = pc.utf8_slice_codeunits(texts.fill_null(""), -_TAIL)
    for title, tail, source in zip(
        titles.fill_null("").to_pylist(), tails.to_pylist(), sources.to_pylist(), strict=True
    ):
        headline = without_outlet(title, source)
        closing = max(_footer(tail, headline, title[len(headline) :], source), _links(tail), key=len)
        sizes.append((len(title[len(headline) :].encode()), len(closing.encode())))
    title_ends = tokens.text_offsets[:-1] + pc.binary_length(titles).fill_null(0).to_numpy()
    ends = np.column_stack([title_ends, tokens.text_offsets[1:] - 1])
    bounds = np.stack([ends - np.array(sizes, int).reshape(-1, 2), ends], axis=-1).ravel()
    bounds = tokens.origins.searchsorted(tokens.offsets.searchsorted(bounds))
    return (np.arange(len(bounds) + 1) % 2 > 0).repeat(np.diff(bounds, prepend=0, append=len(tokens.origins)))


def without_outlet(title: str, source: str | None) -> str:
    """Of "Bridge closes for repairs | Local news | The Orrel Post", the first part."""
    if not (cuts := list(_SEPARATOR.finditer(title))):
        return title
    named = next((cut for cut in cuts if source and title[cut.end() :].casefold() == source.casefold()), None)
    cut = named or cuts[-1]
    if not named and not _is_outlet(title[cut.end() :], title[: cut.start()]):
        return title
    headline = title[: cut.start()]
    head, bar, section = headline.rpartition(" | ")
    return head if bar and _words(section) <= _SECTION_WORDS < _words(head) else headline


def _is_outlet(name: str, headline: str) -> bool:
    """A short name or a domain, with no word in lower case but for the likes of "of the"."""
    is_name = not any(word.islower() and word.isalpha() and len(word) > 3 for word in name.split())
    has_figure = re.search(r"^\W*\d[\d,.]*\s", name)
    return is_name and not has_figure and _words(name) <= _OUTLET_WORDS and _words(headline) >= _HEADLINE_WORDS


def _footer(tail: str, headline: str, outlet: str, source: str | None) -> str:
    """A last sentence that quotes the headline, as in "The post ... appeared first on ...". Or an aggregator's text."""
    at = tail.rfind(headline) if len(headline) > 10 else -1
    after = tail[at + len(headline) :].strip()
    if at < 0 or len(after) > _FOOTER:
        return ""
    start = max(tail.rfind("\n", 0, at) + 1, tail.rfind(". ", 0, at) + 1)
    if start and "\n" not in after and len(tail[start:at]) < _FOOTER // 4:
        return tail[start:]
    return tail[at + len(headline) :] if after and (after in outlet or after == source) else ""


def _links(tail: str) -> str:
    """Short lines with no full stop, after the last that has one."""
    end = len(tail)
    while end > 0 and not _ENDS_PROSE.search(
        line := tail[(start := tail.rfind("\n", 0, end)) + 1 : end].rstrip(), len(line) - 3
    ):
        if len(line) > _LINK_LINE or line.endswith(_CUT_SHORT):
            return ""
        end = start
    return tail[end:] if end > 0 else ""


def _words(text: str) -> int:
    return len(WORD.findall(text))
