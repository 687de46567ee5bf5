"""Tells apart the English words of one stem that are no inflections of each other: France and francs, Mobil and mobile.

A word's `ending` is one flag, so that a story's count of a stem can note all that it holds.
"""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tdtdb.arrays import Ints

# As in franc and francs; in France; and in what may come from either, as hoped and taxes do.
_BARE, _SILENT_E, _EITHER = 1, 2, 4
_DERIVED, _LONGEST_SUFFIX = (
    8,
    5,
)  # the flags from this one on are for suffixes of 1 to 5 or more letters, as in mobility
ANY = 255


def endings(words: pa.Array, stems: pa.Array) -> Ints:
    """Of each word, given its stem."""
    base = pc.replace_substring_regex(words, "(?:ings?|ed|es|e)$|([^s])s$", r"\1")
    suffix = np.asarray(pc.utf8_length(base)) - np.asarray(pc.utf8_length(stems))
    is_either, has_e = (np.asarray(pc.match_substring_regex(words, end)) for end in ("(ings?|ed|[hiosxz]es)$", "es?$"))
    is_derived = suffix > is_either  # stopped has a letter more than its stem
    derived = _DERIVED << (suffix.clip(1, _LONGEST_SUFFIX) - 1)
    return np.select([is_derived, is_either, has_e], [derived, _EITHER, _SILENT_E], _BARE).astype(np.uint8)


def akin(ending: int) -> int:
    """The endings of a word's inflections."""
    return {_BARE: _BARE | _EITHER, _SILENT_E: _SILENT_E | _EITHER, _EITHER: _BARE | _SILENT_E | _EITHER}.get(
        ending, ending
    )
