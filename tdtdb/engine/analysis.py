"""The first stage: what can be known of stories from their texts alone."""

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING

import pyarrow as pa
import pyarrow.compute as pc

from tdtdb.names import names_in
from tdtdb.storylines.themes import Themes, name_themes
from tdtdb.text.asides import asides_in
from tdtdb.text.counts import Counts, count
from tdtdb.text.detection import languages_of
from tdtdb.text.tokens import tokenise

if TYPE_CHECKING:
    from tdtdb.summaries.reading import Reading

_OPENING = re.compile(r".{30,}?[.!?。！？](?= )|.{1,140}(?= .{60})|.*")


@dataclass(frozen=True)
class Analysed:
    headlines: pa.Array
    counts: Counts
    names: pa.Table
    name_themes: Themes
    reading: Reading | None


def analyse(texts: pa.Table, summaries: bool) -> Analysed:
    """From the columns title, text, source, language, sentence_lengths, and the `batch` of each one's window."""
    titles, bodies, sources, named = (texts[name].combine_chunks() for name in ("title", "text", "source", "language"))
    tokens = tokenise(titles, bodies, languages=languages_of(titles, bodies, named))
    is_aside = asides_in(tokens, titles, bodies, sources)
    counts = count(tokens, pc.binary_length(titles).fill_null(0).to_numpy(), is_aside, texts["batch"].to_numpy())
    names = names_in(tokens, titles, is_aside)
    found = _headlines(titles, bodies, texts["sentence_lengths"].combine_chunks()), counts, names, name_themes(names)
    if not summaries:
        return Analysed(*found, None)
    from tdtdb.summaries.reading import read

    return Analysed(*found, read(texts, tokens))


def _headlines(titles: pa.Array, bodies: pa.Array, sentence_lengths: pa.Array) -> pa.Array:
    """The title, or else the first sentence or words. A text that came split has a sentence a line."""
    if not titles.null_count:
        return titles
    start = pc.utf8_slice_codeunits(bodies.filter(titles.is_null()), 0, 400)
    lines = pc.struct_field(pc.extract_regex(start, r"(?s)^(?P<lines>.{20,200}?)(?:\n|$)"), "lines")
    lines = pc.if_else(
        sentence_lengths.filter(titles.is_null()).is_valid(), pc.replace_substring(lines, "\n", " "), None
    )
    start = pc.utf8_slice_codeunits(pc.binary_join(pc.ascii_split_whitespace(start), " "), 0, 200)
    openings = pa.array([_OPENING.findall(text)[0] for text in start.to_pylist()], pa.string())
    return pc.replace_with_mask(titles, titles.is_null(), pc.coalesce(lines, openings))
