"""Tidies columns of text. Arrow finds the few values that need work, and only those reach Python."""

import re
from functools import reduce

import pyarrow as pa
import pyarrow.compute as pc

from tdtdb.inputs import arrays, limits, markup, trimmings

_CUT_OFF = re.compile(r"\[\+?\d+ (?:chars|characters|symbols)\]$")  # an API's mark for the rest of an article


def trimmed(values: pa.Array) -> pa.Array:
    """Without surrounding space, and null if that leaves nothing."""
    values = arrays.mend(values, _matches(values, r"^[\s\pZ]", r"[\s\pZ]$"), str.strip)
    return arrays.without(values, pc.invert(pc.binary_length(values).cast(pa.bool_())))


def prose(values: pa.Array) -> pa.Array:
    """Titles and bodies as plain text with Unix line ends."""
    suspect = _matches(values, r"<[a-zA-Z/]", r"&[#\w]+;", r"\r", r"s\]$", " MORE")
    return arrays.mend(values, suspect, _plain)


def outlets(values: pa.Array) -> pa.Array:
    """Names with their entities replaced."""
    return arrays.mend(values, _matches(values, r"&[#\w]+;"), markup.unescape)


def _plain(text: str) -> str | None:
    if len(text) > limits.STORY_BYTES:
        return text  # it will be rejected
    text = (_CUT_OFF.sub("", text) if text.endswith("]") else text).replace("\r\n", "\n").replace("\r", "\n")
    return trimmings.without_hover_cards(markup.to_text(text)).strip() or None


def _matches(values: pa.Array, *patterns: str) -> pa.Array:
    """One search a pattern: with a fixed first byte or an anchor, each is many times faster than their union."""
    return reduce(pc.or_, (pc.match_substring_regex(values, pattern) for pattern in patterns))
