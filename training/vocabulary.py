"""Writes how common the commonest English terms are in news at large, for databases too young to know.

usage: python -m training.vocabulary STREAM...

A term's share of the stories is its median over the streams, so that no one stream's subject counts as common.
"""

import json
import sys
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tdtdb.text.languages import ENGLISH_SHARES
from tdtdb.text.tokens import tokenise
from training.streams import stories_in

_TERMS = 3000
_OPENING = 2000  # characters of a story, so that long articles count like short ones


def shares_in(stream: Path) -> dict[str, float]:
    stories = stories_in(stream)
    tokens = tokenise(
        stories["title"].combine_chunks(), pc.utf8_slice_codeunits(stories["text"], 0, _OPENING).combine_chunks()
    )
    held = pa.table({"story": tokens.owners(tokens.starts), "stem": tokens.stems.take(tokens.term)})
    counts = held.group_by("stem").aggregate([("story", "count_distinct")])
    return {stem: count / len(stories) for stem, count in zip(*counts.to_pydict().values(), strict=True)}


def main(*streams: str) -> None:
    found = [shares_in(Path(stream)) for stream in streams]
    shares = {stem: float(np.median([some.get(stem, 0) for some in found])) for stem in sorted(set().union(*found))}
    commonest = sorted(shares, key=shares.__getitem__, reverse=True)[:_TERMS]
    stored = json.dumps({stem: round(shares[stem], 4) for stem in commonest if shares[stem]}, separators=(",", ":"))
    Path(str(ENGLISH_SHARES)).write_text(stored + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
