"""Finds each new story's nearest stories from an index of strong terms, and has SQL score those pairs."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from tdtdb.arrays import Floats, Ints, distinct, firsts, places, runs
from tdtdb.settings import Settings
from tdtdb.storage.store import Store
from tdtdb.topics.live import Live
from tdtdb.topics.signatures import BITS, WEIGHT, Signatures
from tdtdb.topics.weights import F_ONE, G_ONE, W_ONE, Models
from tdtdb.topics.window import Window

NEIGHBOURS = 12
_POSTINGS = 64  # the holders of one term that a story meets, nearest in arrival; it bounds the cost of a crowded day
_NODE, _PRODUCT = 24, 2 * BITS  # bits for a live story's place, and for a product of weights
_NODES, _PRODUCTS = (1 << _NODE) - 1, (1 << _PRODUCT) - 1
_RARITY_ONE = 16
_UNITS = {  # what stands for 1 in the columns of the evidence that are no plain product of weights
    "ratio": F_ONE * G_ONE,
    "terms": 1,
    "keys_a": 60,
    "keys_b": 60,
    "rarity": W_ONE**2 * _RARITY_ONE // 256,
    "rarest": _RARITY_ONE,
}


@dataclass(frozen=True)
class Pairs:
    """Each pair once. `a` is in the window and came after `b`; both are story numbers."""

    a: Ints
    b: Ints
    evidence: dict[str, Floats]  # the columns of sql/topics/pair_evidence.sql, in real numbers


def near_pairs(store: Store, settings: Settings, window: Window, models: Models, live: Live) -> Pairs:
    reach = settings.freeze_days - 1
    span = {"since": int(window.days[0]) - reach, "until": int(window.days[-1]) + reach}
    a, b = _candidates(settings, window, models.signatures, live)
    pairs = pa.table({"pair": np.arange(len(a), dtype=np.int32), "a": a.astype(np.int32), "b": b.astype(np.int32)})
    fresh = models.weights.drop_columns("day").append_column(
        "rarity", [np.rint(models.rarity * _RARITY_ONE).astype(np.int32)]
    )
    found = store.run("topics/pair_evidence", pairs=pairs, fresh=fresh, **span)
    order = np.argsort(found["pair"].to_numpy())
    return Pairs(a, b, {c: found[c].to_numpy()[order] / _UNITS.get(c, W_ONE**2) for c in found.column_names[1:]})


def _candidates(settings: Settings, window: Window, fresh: Signatures, live: Live) -> tuple[Ints, Ints]:
    """The best few by the cosine of signatures alone. Integers are packed, so that plain sorts do the grouping."""
    known = len(live.story)
    stories, signatures = np.concatenate([live.story, window.stories]).astype(np.int64), live.signatures + fresh
    node, entries = np.repeat(np.arange(len(stories)), signatures.sizes), signatures.entries
    wanted = np.isin(entries >> BITS, fresh.entries >> BITS, kind="table")
    postings = (entries[wanted] >> BITS << _NODE | node[wanted]) << BITS | entries[wanted] & WEIGHT
    own = np.sort(postings[len(postings) - len(fresh.entries) :])
    postings.sort()

    term = own >> _NODE + BITS
    start, end = (np.searchsorted(postings, edge << _NODE + BITS) for edge in (term, term + 1))
    if settings.pruning == "on":
        end = np.minimum(end, np.maximum(np.searchsorted(postings, own) + _POSTINGS // 2, start + _POSTINGS))
        start = np.maximum(start, end - _POSTINGS)
    entry, at = runs(start, end - start)
    met, owner = postings[at], (own >> BITS & _NODES) - known
    products = (owner << _NODE)[entry] | met >> BITS & _NODES
    products = np.sort(products << _PRODUCT | (met & WEIGHT) * (own & WEIGHT)[entry])
    starts = firsts(products >> _PRODUCT)
    pair, cosine = products[starts] >> _PRODUCT, np.add.reduceat(products & _PRODUCTS, starts)

    ranked = np.sort((pair >> _NODE << _PRODUCT | np.maximum(0, _PRODUCTS - cosine)) << _NODE | pair & _NODES)
    ranked = ranked[places(ranked >> _NODE + _PRODUCT) <= NEIGHBOURS]  # one of them is the story itself
    one, other = known + (ranked >> _NODE + _PRODUCT), ranked & _NODES
    once = distinct((np.maximum(one, other) << _NODE | np.minimum(one, other))[one != other])
    return stories[once >> _NODE], stories[once & _NODES]
