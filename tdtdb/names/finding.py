"""Finds the mentions in each language by its own method, and links them to their full forms."""

import pyarrow as pa

from tdtdb.arrays import Bools
from tdtdb.names import capitals, chinese
from tdtdb.names.lexicon import lexicon
from tdtdb.names.linking import SCHEMA, linked
from tdtdb.names.pieces import Pieces
from tdtdb.text.tokens import Tokens


def names_in(tokens: Tokens, titles: pa.Array, is_aside: Bools) -> pa.Table:
    """A row for each story and written form, in order of first mention. `is_aside` has a value for each token.

    The columns are story (its place among these), written, name, kind, count and is_prominent.
    """
    found = [SCHEMA.empty_table()]
    for code in tokens.languages.unique().to_pylist():
        pieces = Pieces.of(tokens, titles, is_aside, code)
        mentions = chinese.mentions_in(pieces) if code == "zh" else capitals.mentions_in(pieces, code)
        found.append(linked(mentions, lexicon(code)))
    names = pa.concat_tables(found).combine_chunks()
    return names if len(found) <= 2 else names.sort_by("story")
