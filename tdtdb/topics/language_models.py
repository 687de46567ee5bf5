"""Each story's language model, in the fixed-point form that SQL sums exactly."""

from dataclasses import dataclass

import numpy as np

from tdtdb.arrays import Columns, Floats, Ints, order_by, places
from tdtdb.settings import Settings
from tdtdb.text.counts import DUPLICATED, HEADLINE, LEAD
from tdtdb.topics import smoothing

F_ONE, G_ONE, W_ONE = 1 << 26, 1 << 20, 32767  # what stands for 1 in f, in g and k, and in w
STRONGEST = 64  # the terms of a story that pruning keeps
KEY_TERMS = 8  # those that are stored with their words
_WEAKEST = 8191  # strengths are ranked in 64ths, so that the last digits of a logarithm decide nothing


@dataclass(frozen=True)
class Counted(Columns):
    """An entry for each term of each new story of a window, in order of story. The background already holds them."""

    owner: Ints  # the story's place among them
    term: Ints  # its number in the database
    count: Ints
    furniture: Ints
    traits: Ints
    word: Ints
    background: Floats  # P(term | B)
    rarity: Floats


@dataclass(frozen=True)
class Weights(Columns):
    """As in `_store.weights`, in order of story and rank."""

    story: Ints
    day: Ints
    term: Ints
    rank: Ints
    f: Ints
    g: Ints
    w: Ints
    traits: Ints


@dataclass(frozen=True)
class LanguageModels:
    """Of the new stories of a window."""

    stories: Ints  # their numbers in the database, rising
    days: Ints
    languages: Ints
    length: Ints
    k: Ints
    weights: Weights
    owner: Ints  # for each row of `weights`, the story's place in `stories`
    rarity: Floats  # for each row of `weights`
    word: Ints  # for each row of `weights`


def language_models(settings: Settings, stories: Ints, days: Ints, languages: Ints, counted: Counted) -> LanguageModels:
    """The paper's models hold every term. The learned one leaves out page furniture and, if pruning, weak terms."""
    learned = settings.topic_model == "learned"
    count = counted.count - counted.furniture if learned else counted.count
    length = np.bincount(counted.owner, count, len(stories)).astype(np.int64)
    emphasis = 1 + 0.5 * (counted.traits & HEADLINE > 0) + 0.5 * (counted.traits & LEAD > 0)
    strength = (1 + np.log(np.maximum(count, 1))) * emphasis * counted.rarity

    kept = order_by(counted.owner, np.maximum(0, _WEAKEST - (strength * 64).astype(np.int64)))
    kept = kept[count[kept] > 0]
    rank = places(counted.owner[kept])
    if learned and settings.pruning == "on":
        kept, rank = kept[rank < STRONGEST], rank[rank < STRONGEST]
    owner, count, strength = counted.owner[kept], count[kept], strength[kept]
    weights = Weights(
        story=stories[owner],
        day=days[owner],
        term=counted.term[kept],
        rank=np.minimum(rank, 65535).astype(np.uint16),
        f=_fixed(count / length[owner], F_ONE),
        g=_fixed(smoothing.g(settings, count, length[owner], counted.background[kept]), G_ONE),
        w=_fixed(strength / np.sqrt(np.bincount(owner, strength**2))[owner], W_ONE).astype(np.int16),
        traits=counted.traits[kept] & ~DUPLICATED,
    )
    k = _fixed(smoothing.k(settings, length), G_ONE)
    return LanguageModels(stories, days, languages, length, k, weights, owner, counted.rarity[kept], counted.word[kept])


def _fixed(values: Floats, one: int) -> Ints:
    return np.rint(values * one).astype(np.int32)
