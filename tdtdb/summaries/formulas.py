"""The formulas of Allan, Gupta & Khandelwal, section 4, over the sentences of one topic in order of arrival.

Their estimate (tf + 0.01) / (1.01 * length) can pass 1 and has no value for an empty model, so each likelihood is
clamped to 1. A sentence with no terms is neither useful nor novel, and is no model of an event.
"""

from dataclasses import dataclass

import numpy as np

from tdtdb.arrays import Floats, Ints, group_by, places
from tdtdb.summaries.reasons import NONE

ADDED = 0.01
_BLOCK = 32  # sentences that share one table of term counts


@dataclass(frozen=True)
class Text:
    """Tokens in reading order."""

    size: int  # sentences
    sentence: Ints
    term: Ints

    @property
    def lengths(self) -> Ints:
        return np.bincount(self.sentence, minlength=self.size)


def useful_in_topic(text: Text, topic: Ints, multinomial: bool) -> Floats:
    """useful1: each sentence's likelihood under all earlier ones of its `topic`. The first has no model, and gets 1."""
    in_topic = topic[text.sentence].astype(np.int64)
    in_sentence = _earlier(text.sentence, text.term)
    place = places(text.sentence)
    tf, length = _earlier(in_topic, text.term) - in_sentence, _earlier(in_topic) - place
    orderings = np.log((place + 1) / (in_sentence + 1)) if multinomial else 0  # these sum to log(n! / Π tf!)
    with np.errstate(divide="ignore"):
        return _geometric_mean(text, np.log((tf + ADDED) / ((1 + ADDED) * length)) + orderings)


def useful_in_story(text: Text, story: Ints) -> Floats:
    """useful2: each sentence's likelihood under its whole `story`."""
    in_story = story[text.sentence].astype(np.int64)
    _, pair, tf = np.unique(
        in_story * (1 + int(text.term.max(initial=0))) + text.term, return_inverse=True, return_counts=True
    )
    return _geometric_mean(text, np.log((tf[pair] + ADDED) / ((1 + ADDED) * np.bincount(in_story)[in_story])))


def novel(text: Text, known: Ints, join_above: float) -> tuple[Floats, Ints, Floats, Ints]:
    """novel2 of the sentences that follow those whose clusters are `known`; novel1 if nothing can join a cluster.

    A cluster is numbered by its first sentence. Gives each sentence's novelty, its likeliest earlier cluster, its
    likelihood there, and its own cluster. The first sentence has novelty 1.
    """
    lengths = text.lengths
    ends = np.cumsum(lengths)
    novelty, likelihood, nearest = np.zeros(text.size), np.zeros(text.size), np.full(text.size, NONE)
    founders, model = np.unique(known, return_inverse=True)
    model = np.concatenate([model, np.full(text.size - len(known), NONE)])
    sizes = np.bincount(model[: len(known)], lengths[: len(known)], text.size)
    count = len(founders)
    founders = np.concatenate([founders, np.full(text.size, NONE)])
    for start in range(len(known), text.size, _BLOCK):
        block = range(start, min(start + _BLOCK, text.size))
        seen = ends[start] - lengths[start]
        words, word_of_token = np.unique(text.term[seen : ends[block[-1]]], return_inverse=True)
        shared = np.flatnonzero(np.isin(text.term[:seen], words))
        tf = np.zeros((len(words), count + _BLOCK), np.float32)
        np.add.at(tf, (np.searchsorted(words, text.term[shared]), model[text.sentence[shared]]), np.float32(1))
        for at in block:
            own = word_of_token[ends[at] - lengths[at] - seen : ends[at] - seen]
            novelty[at], model[at] = 1, count
            if count:
                rows, times = np.unique(own, return_counts=True)
                logs = (np.log(tf[rows, :count] + np.float64(ADDED)) * times[:, None]).sum(axis=0)
                chances = np.minimum(np.exp(logs / len(own)) / ((1 + ADDED) * sizes[:count]), 1)
                best = np.argmax(chances >= chances.max() * (1 - 1e-9))  # the oldest of those that tie
                with np.errstate(divide="ignore"):
                    novelty[at] = np.exp(np.log1p(-chances).mean())
                nearest[at], likelihood[at] = founders[best], chances[best]
                model[at] = best if chances[best] > join_above else count
            if model[at] == count:
                founders[count] = at
                count += 1
            np.add.at(tf[:, model[at]], own, 1)
            sizes[model[at]] += len(own)
    new = slice(len(known), None)
    return novelty[new], nearest[new], likelihood[new], founders[model[new]]


def _earlier(*keys: Ints) -> Ints:
    """How many equal keys come before each."""
    order, starts = group_by(*keys)
    earlier = np.empty_like(order)
    earlier[order] = np.arange(len(order)) - starts.repeat(np.diff(starts, append=len(order)))
    return earlier


def _geometric_mean(text: Text, logs: Floats) -> Floats:
    lengths = text.lengths
    return np.exp(np.minimum(np.bincount(text.sentence, logs, text.size) / np.maximum(lengths, 1), 0)) * (lengths > 0)
