"""The similarity of a window's stories to each topic, exactly: as the mean over its members, or to its pooled model."""

from collections.abc import Callable

import numpy as np
import pyarrow as pa

from tdtdb.arrays import Floats, Ints, runs
from tdtdb.settings import Settings
from tdtdb.storage.store import Store
from tdtdb.topics import smoothing
from tdtdb.topics.language_models import F_ONE, G_ONE, Counted, LanguageModels

# Given a story, the window's other placed stories and their topics, and the number of topics: its similarity to each.
# Topics are numbered from 0, the live ones first. An empty topic's value has no meaning.
Similarity = Callable[[int, Ints, Ints, int], Floats]


def pair_ratios(store: Store, models: LanguageModels) -> Floats:
    """Equation 4 for every pair of the window."""
    pairs = store.run("topics/pair_ratios", fresh=_fresh(models))
    ratios = np.zeros((len(models.k), len(models.k)))
    ratios[pairs["a"].to_numpy(), pairs["b"].to_numpy()] = pairs["ratio"].to_numpy() / (F_ONE * G_ONE)
    return ratios + ratios.T + (models.k[:, None] + models.k) / G_ONE


def mean_similarity(store: Store, models: LanguageModels, live: pa.Table, pairs: Floats) -> Similarity:
    sizes = live["size"].to_numpy()
    found = store.run("topics/topic_ratios", fresh=_fresh(models), live=live)
    sums = np.zeros((len(models.k), len(live)))
    sums[found["story"].to_numpy(), found["place"].to_numpy()] = found["ratio"].to_numpy() / (F_ONE * G_ONE)
    sums = (sums + models.k[:, None] / G_ONE) * sizes + live["k"].to_numpy() / G_ONE

    def similarity(story: int, others: Ints, topics: Ints, count: int) -> Floats:
        total = np.bincount(topics, pairs[story, others], count).astype(float)
        members = np.bincount(topics, minlength=count)
        total[: len(sizes)] += sums[story]
        members[: len(sizes)] += sizes
        return total / np.maximum(members, 1)

    return similarity


def pooled_similarity(
    store: Store, settings: Settings, counted: Counted, models: LanguageModels, live: pa.Table
) -> Similarity:
    """A topic is one long story. Its model changes with each member, so nothing can be cached."""
    old = store.run("topics/pooled_counts", fresh=_fresh(models), live=live)
    # Postings by term, in which a holder is a live topic or, after those, a story of the window.
    term = np.concatenate([old["term"].to_numpy(), counted.term])
    order = np.argsort(term, kind="stable")
    holder = np.concatenate([old["place"].to_numpy(), len(live) + counted.owner])[order]
    held = np.concatenate([old["count"].to_numpy(), counted.count])[order]
    start, end = np.searchsorted(term[order], counted.term), np.searchsorted(term[order], counted.term, "right")
    holder_length = np.concatenate([live["length"].to_numpy(), models.length])
    bounds = np.searchsorted(counted.owner, np.arange(len(models.k) + 1))
    f = counted.count / models.length[counted.owner]
    g = smoothing.g(settings, counted.count, models.length[counted.owner], counted.background)

    def similarity(story: int, others: Ints, topics: Ints, count: int) -> Floats:
        topic_of = np.concatenate([np.arange(len(live)), np.full(len(models.k), count)])
        topic_of[len(live) + others] = topics
        length = np.maximum(np.bincount(topic_of, holder_length, count + 1), 1)
        own = slice(bounds[story], bounds[story + 1])
        entry, posting = runs(start[own], end[own] - start[own])
        cells, cell = np.unique(entry * (count + 1) + topic_of[holder[posting]], return_inverse=True)
        entry, topic = np.divmod(cells, count + 1)
        pooled = np.bincount(cell, held[posting])
        topic_g = smoothing.g(settings, pooled, length[topic], counted.background[own][entry])
        shared = np.bincount(topic, f[own][entry] * topic_g + g[own][entry] * pooled / length[topic], count + 1)
        return (shared + smoothing.k(settings, length) + models.k[story] / G_ONE)[:count]

    return similarity


def _fresh(models: LanguageModels) -> pa.Table:
    return models.weights.to_arrow().select(["term", "f", "g"]).append_column("story", [models.owner.astype(np.int32)])
