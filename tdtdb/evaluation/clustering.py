"""How well a system's topics match the reference topics. Topics may be numbers or text."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

MISS_COST, FALSE_ALARM_COST, TARGET_PRIOR = 1.0, 0.1, 0.02
# Equations 1 and 2 of Spitters & Kraaij reduce to P_miss + 4.9 P_fa.
FALSE_ALARM_WEIGHT = FALSE_ALARM_COST * (1 - TARGET_PRIOR) / (MISS_COST * TARGET_PRIOR)


@dataclass(frozen=True)
class Agreement:
    precision: float
    recall: float

    @property
    def f1(self) -> float:
        total = self.precision + self.recall
        return 2 * self.precision * self.recall / total if total else 0.0


@dataclass(frozen=True)
class Cost:
    """Topic-weighted error rates, and their normalised cost: 0 is perfect, and 1 is no better than saying nothing."""

    miss: float
    false_alarm: float

    @property
    def cost(self) -> float:
        return self.miss + FALSE_ALARM_WEIGHT * self.false_alarm


@dataclass(frozen=True)
class TopicCosts:
    """One entry per reference topic. Where `found` is 0 it took the empty topic, and `mapped` means nothing."""

    topic: NDArray
    size: NDArray
    mapped: NDArray
    found: NDArray
    false_alarms: NDArray
    miss: NDArray
    false_alarm: NDArray
    cost: NDArray

    @property
    def mean(self) -> Cost:
        return Cost(float(self.miss.mean()), float(self.false_alarm.mean()))


def b_cubed(reference: ArrayLike, system: ArrayLike) -> Agreement:
    """For each story, the overlap of its two topics as a share of the system's and of the reference's; averaged."""
    row, column, shared = _overlaps(_codes(reference), _codes(system))
    precision = shared**2 / np.bincount(column, shared)[column]
    recall = shared**2 / np.bincount(row, shared)[row]
    return Agreement(float(precision.sum() / shared.sum()), float(recall.sum() / shared.sum()))


def pairwise(reference: ArrayLike, system: ArrayLike) -> Agreement:
    """Precision and recall of the pairs of stories that share a topic. With no pair to get wrong, either is 1."""
    row, column, shared = _overlaps(_codes(reference), _codes(system))
    right, claimed, true = (
        float((sizes * (sizes - 1) / 2).sum())
        for sizes in (shared, np.bincount(column, shared), np.bincount(row, shared))
    )
    return Agreement(right / claimed if claimed else 1.0, right / true if true else 1.0)


def across_languages(reference: ArrayLike, system: ArrayLike, languages: ArrayLike) -> Agreement:
    """The same, over the pairs whose stories differ in language."""

    def pairs(*alike: ArrayLike) -> float:
        sizes = np.unique([_codes(values) for values in alike], axis=1, return_counts=True)[1]
        return float((sizes * (sizes - 1) / 2).sum())

    right, claimed, true = (pairs(*of) - pairs(*of, languages) for of in ((reference, system), (system,), (reference,)))
    return Agreement(right / claimed if claimed else 1.0, right / true if true else 1.0)


def detection_cost(
    reference: ArrayLike, system: ArrayLike, story: ArrayLike | None = None, brief: ArrayLike | None = None
) -> TopicCosts:
    """NIST's scoring: each reference topic takes its cheapest system topic, or the empty one at cost 1.

    `reference[i]` labels the story `story[i]`, an index into `system` (by default, story i). A story may have several
    labels. One with none is off-topic; to leave it out, leave it out of `system`. A label marked `brief` makes its
    story neither a hit nor a false alarm for that topic.
    """
    topics, topic = np.unique(np.asarray(reference), return_inverse=True)
    clusters, cluster, cluster_size = np.unique(np.asarray(system), return_inverse=True, return_counts=True)
    labelled = cluster[: len(topic)] if story is None else cluster[np.asarray(story)]
    on_topic = np.ones(len(topic), bool) if brief is None else ~np.asarray(brief, bool)

    cells, cell, judged = np.unique(topic * len(clusters) + labelled, return_inverse=True, return_counts=True)
    row, column = np.divmod(cells, len(clusters))
    found = np.bincount(cell, on_topic).astype(np.int64)
    size = np.bincount(topic, on_topic).astype(np.int64)
    false_alarms = cluster_size[column] - judged
    miss = 1 - found / np.maximum(size, 1)[row]
    false_alarm = false_alarms / np.maximum(len(cluster) - np.bincount(topic), 1)[row]
    cost = miss + FALSE_ALARM_WEIGHT * false_alarm

    order = np.lexsort((cost, row))
    best = order[np.searchsorted(row[order], np.flatnonzero(size))]
    beats_empty = cost[best] < 1
    return TopicCosts(
        topic=topics[row[best]],
        size=size[row[best]],
        mapped=clusters[column[best]],
        found=found[best] * beats_empty,
        false_alarms=false_alarms[best] * beats_empty,
        miss=np.where(beats_empty, miss[best], 1.0),
        false_alarm=false_alarm[best] * beats_empty,
        cost=np.minimum(cost[best], 1.0),
    )


def first_story_cost(reference: ArrayLike, is_first: ArrayLike) -> Cost:
    """The cost of the decisions `is_first`, for labelled stories in order of arrival.

    Each topic's earliest story is a target and its later ones are not. Topics weigh equally.
    """
    target, other = _first_story_weights(reference)
    flagged = np.asarray(is_first, bool)
    return Cost(float(target[~flagged].sum()), float(other[flagged].sum()))


def least_first_story_cost(reference: ArrayLike, score: ArrayLike) -> Cost:
    """The first-story cost at the best cut of `score`, where higher means more surely a first story."""
    target, other = _first_story_weights(reference)
    level = _codes(-np.asarray(score, float))
    miss = np.append(np.bincount(level, target)[::-1].cumsum()[::-1], 0)
    false_alarm = np.append(0, np.bincount(level, other).cumsum())
    best = np.argmin(miss + FALSE_ALARM_WEIGHT * false_alarm)
    return Cost(float(miss[best]), float(false_alarm[best]))


def _first_story_weights(reference: ArrayLike) -> tuple[NDArray, NDArray]:
    """What each story adds to the miss rate if it is not flagged, and to the false-alarm rate if it is."""
    _, first, topic, size = np.unique(np.asarray(reference), return_index=True, return_inverse=True, return_counts=True)
    is_target = first[topic] == np.arange(len(topic))
    # A topic of one story has no false-alarm rate.
    return is_target / len(size), ~is_target / np.maximum((size[topic] - 1) * np.count_nonzero(size > 1), 1)


def _codes(values: ArrayLike) -> NDArray:
    return np.unique(np.asarray(values), return_inverse=True)[1]


def _overlaps(reference: NDArray, system: NDArray) -> tuple[NDArray, NDArray, NDArray]:
    """The non-empty cells of the contingency table, as reference topic, system topic and number of stories."""
    width = system.max() + 1
    cells, shared = np.unique(reference * width + system, return_counts=True)
    return cells // width, cells % width, shared
