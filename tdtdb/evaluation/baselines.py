"""Rankings and a digest that need no model, for one topic's sentences in order of arrival."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from tdtdb.evaluation.ranking import Events, rank


def random(ties: NDArray) -> NDArray:
    return np.argsort(ties)


def natural_order(size: int) -> NDArray:
    return np.arange(size)


def round_robin(positions: NDArray) -> NDArray:
    """Every story's first sentence, then every story's second, and so on."""
    return np.argsort(positions, kind="stable")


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
    """Selects each story's first sentence, unless an earlier story opened with the same words."""
    earliest = {tuple(texts[i].casefold().split()): i for i in np.flatnonzero(positions == 0)[::-1]}
    return np.isin(np.arange(len(positions)), list(earliest.values()))
