"""Rankings and a digest that need no model, for one topic's sentences in order of arrival."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from tdtdb.evaluation.ranking import Events, rank
from tdtdb.text.length import WORD

REPEAT_SHARE = 0.8


def random(ties: NDArray) -> NDArray:
    return np.argsort(ties)


def natural_order(size: int) -> NDArray:
    return np.arange(size)


def round_robin(positions: NDArray, ties: NDArray) -> NDArray:
    """Every story's first sentence, then every story's second, and so on."""
    return rank(-np.asarray(positions, float), ties)


def longest_first(words: NDArray, ties: NDArray) -> NDArray:
    return rank(words, ties)


def worst_case(events: Events) -> NDArray:
    """Off-event sentences, then all those on the most told event, then on the next, and so on.

    A sentence on several events waits for the last of them.
    """
    turn = np.argsort(np.argsort(-np.bincount(events.event), kind="stable"))
    waits = np.full(events.size, -1)
    np.maximum.at(waits, events.sentence, turn[events.event])
    return np.lexsort((np.bincount(events.sentence, minlength=events.size), waits))


def first_sentences(positions: NDArray, texts: Sequence[str]) -> NDArray:
    """Selects each story's first sentence, unless earlier selections hold nearly all of its words."""
    selected = np.zeros(len(positions), bool)
    told: set[str] = set()
    for i in np.flatnonzero(positions == 0).tolist():
        words = set(WORD.findall(texts[i].casefold()))
        if len(words & told) < REPEAT_SHARE * len(words):
            selected[i] = True
            told |= words
    return selected
