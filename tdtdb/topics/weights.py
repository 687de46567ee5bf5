"""Each story's language model, in the fixed-point form that SQL sums exactly."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from tdtdb.arrays import Floats, Ints, places
from tdtdb.settings import Settings
from tdtdb.text.counts import ECHO, HEADLINE, LEAD
from tdtdb.topics import smoothing
from tdtdb.topics.signatures import BITS, Signatures
from tdtdb.topics.window import Window

F_ONE, G_ONE, W_ONE = 1 << 26, 1 << 20, 32767  # what stands for 1 in f, in g and k, and in w
STRONGEST = 64  # the terms of a story that pruning keeps
SIGNATURE = 16  # the terms in its signature


@dataclass(frozen=True)
class Models:
    weights: pa.Table  # as _store.weights, in order of story and rank
    owner: Ints  # for each of those rows, the story's place in the window
    rarity: Floats  # for each of those rows
    length: Ints  # for each story
    k: Ints
    signatures: Signatures


def models_of(window: Window, settings: Settings) -> Models:
    """The paper's models hold every term. The learned one leaves out page furniture and, if pruning, weak terms."""
    learned = settings.topic_model == "learned"
    count = window.count - window.furniture if learned else window.count
    length = np.bincount(window.owner, count, len(window)).astype(np.int64)
    emphasis = 1 + 0.5 * (window.traits & HEADLINE > 0) + 0.5 * (window.traits & LEAD > 0)
    strength = (1 + np.log(np.maximum(count, 1))) * emphasis * window.rarity

    kept = _by_strength(window, strength)
    kept = kept[count[kept] > 0]
    rank = places(window.owner[kept])
    if pruned := learned and settings.pruning == "on":
        kept, rank = kept[rank < STRONGEST], rank[rank < STRONGEST]
    owner, count, strength = window.owner[kept], count[kept], strength[kept]
    weights: dict[str, Ints] = {
        "story": window.stories[owner].astype(np.int32),
        "day": window.days[owner].astype(np.int32),
        "term": window.term[kept].astype(np.int32),
        "rank": np.minimum(rank, 65535).astype(np.uint16),
        "f": _fixed(count / length[owner], F_ONE),
        "g": _fixed(smoothing.g(settings, count, length[owner], window.background[kept]), G_ONE),
        "w": _fixed(strength / np.sqrt(np.bincount(owner, strength**2))[owner], W_ONE).astype(np.int16),
        "traits": window.traits[kept] & ECHO - 1,
    }
    signs = rank < SIGNATURE if pruned else np.full(len(rank), learned)
    entries = weights["term"][signs].astype(np.int64) << BITS | weights["w"][signs] >> 15 - BITS
    signatures = Signatures(np.bincount(owner[signs], minlength=len(window)), entries)
    k = _fixed(smoothing.k(settings, length), G_ONE)
    return Models(pa.table(weights), owner, window.rarity[kept], length, k, signatures)


def _by_strength(window: Window, strength: Floats) -> Ints:
    """The entries in order of story, strongest first. One sort of packed integers is far quicker than `lexsort`."""
    weakness = np.maximum(0, 8191 - (strength * 64).astype(np.int64))
    tie = window.term & 255  # the same in every window, so that copies keep the same terms
    return np.sort(window.owner << 49 | (weakness << 8 | tie) << 28 | np.arange(len(tie))) & (1 << 28) - 1


def _fixed(values: Floats, one: int) -> Ints:
    return np.rint(values * one).astype(np.int32)
