"""Adds a window's terms to the vocabulary and the background."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from tdtdb.arrays import Floats, Ints
from tdtdb.storage.store import Store
from tdtdb.text.counts import ECHO

_UNSEEN = 30  # stories on other things that a young database is taken to lack, so that its one event's terms are rare
_SMALL_WINDOW = 200  # stories; all of so few may well be on one event


@dataclass(frozen=True)
class Background:
    """For each of a window's distinct terms, with the window counted."""

    term: Ints  # its number in the database
    probability: Floats
    rarity: Floats


def add_to_background(
    store: Store, stems: pa.Array, words: pa.Array, term: Ints, count: Ints, traits: Ints, size: int
) -> Background:
    """`term`, `count` and `traits` have one entry for each term of each of `size` stories; `term` indexes `stems`."""
    counts = np.bincount(term, count, len(stems)).astype(np.int64)
    in_window = np.bincount(term[traits & ECHO == 0], minlength=len(stems))
    holders = in_window.copy()
    [totals] = store.rows("topics/totals")
    known = store.run("topics/known_terms", seen=pa.table({"stem": stems, "place": np.arange(len(stems))}))
    place = known["place"].to_numpy()
    numbers = np.zeros(len(stems), np.int32)
    numbers[place] = known["term"].to_numpy()
    total = totals["tokens"] + counts.sum()
    counts[place] += known["count"].to_numpy()
    holders[place] += known["stories"].to_numpy()

    new = np.flatnonzero((numbers == 0) & (counts > 0))
    numbers[new] = totals["last_term"] + 1 + np.arange(len(new))
    terms = pa.table({"term": numbers, "stem": stems, "word": words, "count": counts, "stories": holders})
    store.run("topics/set_background", counted=terms.select(["term", "count", "stories"]).take(place))
    store.append("terms", terms.take(new))
    return Background(numbers, counts / max(total, 1), rarity(totals["stories"] + size, holders, size, in_window))


def rarity(stories: int, holders: Ints, window: int, in_window: Ints) -> Floats:
    """The inverse story frequency, less for a term in most of a large window, as a new language's commonest are."""
    return np.log((stories + _UNSEEN) / (holders + 0.5)) * (1 - in_window / (window + _SMALL_WINDOW))
