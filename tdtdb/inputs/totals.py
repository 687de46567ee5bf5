"""The row that sums up a report, with a word such as "Total" and figures."""

import re

import pyarrow as pa

from tdtdb.inputs import arrays
from tdtdb.inputs.chunks import Chunk

_WORD = (
    r"(?:grand |sub-?)?(?:totals?|sum|summe|gesamt\w*|insgesamt|totale|totaal|итого|всего|[合总總小][计計]|합계|총계)"
    r"(?: g[eé]n[eé]ral| geral| articles| stories| items| rows)?"
)
_CELL = re.compile(rf"(?:{_WORD}\W*)?(?:\d[\d., ]*+\w*\W*)?", re.IGNORECASE)
_LABEL = re.compile(rf"(?<!\w){_WORD}(?!\w|\":)", re.IGNORECASE)


def among(chunk: Chunk, titles: pa.Array, texts: pa.Array, undated: pa.Array) -> list[int]:
    """Their positions. The word may stand in any column."""
    rows = zip(
        arrays.where(undated), titles.filter(undated).to_pylist(), texts.filter(undated).to_pylist(), strict=True
    )
    return [
        index
        for index, *cells in rows
        if all(not cell or (len(cell) < 50 and _CELL.fullmatch(cell)) for cell in cells)
        and _LABEL.search(chunk.raw(index))
    ]
