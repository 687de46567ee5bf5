"""Adds a window's terms to the vocabulary and the background."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from tdtdb.arrays import Floats, Ints
from tdtdb.storage.store import Store

_UNSEEN = 30  # stories on other things that a young database is taken to lack, so that its one event's terms are rare


@dataclass(frozen=True)
class Background:
    """For each of a window's distinct terms, with the window counted."""

    term: Ints  # its number in the database
    probability: Floats
    rarity: Floats


def add_to_background(store: Store, stems: pa.Array, words: pa.Array, term: Ints, count: Ints, size: int) -> Background:
    """`term` and `count` have one entry for each term of each of `size` stories; `term` indexes `stems`."""
    counts = np.bincount(term, count, len(stems)).astype(np.int64)
    holders = np.bincount(term, minlength=len(stems))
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
    return Background(numbers, counts / max(total, 1), rarity(totals["stories"] + size, holders))


def rarity(stories: int, holders: Ints) -> Floats:
    return np.log((stories + _UNSEEN) / (holders + 0.5))
