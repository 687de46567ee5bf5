"""The default decision: two small networks judge a graph of near stories, in place of a threshold on one ratio."""

import numpy as np
import pyarrow as pa

from tdtdb.arrays import Floats, Ints, places
from tdtdb.settings import Settings
from tdtdb.storage.store import Store
from tdtdb.topics import smoothing
from tdtdb.topics.graph import graph_of
from tdtdb.topics.grouping import Grouping
from tdtdb.topics.live import PROFILE, live_stories
from tdtdb.topics.model import shipped
from tdtdb.topics.neighbours import near_pairs
from tdtdb.topics.offers import Offers
from tdtdb.topics.weights import Models
from tdtdb.topics.window import RUNNERS_UP, Decision, Window, opens_topic


def decide(store: Store, settings: Settings, window: Window, models: Models, last_topic: int) -> Decision:
    reach, model = settings.freeze_days - 1, shipped()
    live = live_stories(store, int(window.days[0]) - reach, int(window.days[-1]) + reach)
    pairs = near_pairs(store, settings, window, models, live)
    graph = graph_of(settings, window, models, pairs, live)
    grouping = Grouping(
        graph, model.edge(graph.inputs), live, window.days, settings.threshold, lambda o, *_: model.offer(o.inputs)
    )
    grouping.single_pass()
    grouping.merge()
    before = grouping.with_copies()
    offered, chance = grouping.judge_stories()
    if settings.reallocation == "on":
        grouping.reallocate(offered, chance)
    after = grouping.with_copies()

    known, size = len(live.story), len(after)
    ids = np.concatenate([live.topic, np.zeros(2 * size - known, int)])  # the topic that each group stands for
    for groups in (before, after):
        unnamed = groups[ids[groups] == 0]
        unnamed = unnamed[np.sort(np.unique(unnamed, return_index=True)[1])]
        ids[unnamed] = last_topic + 1 + np.arange(len(unnamed))
        last_topic += len(unnamed)
    topic = ids[after]

    result = Decision.blank(len(window), last_topic)
    result.topic = topic[known:]
    result.merged = merges(live.topic, topic[:known])
    result.moves = [
        (int(node) - known, ids[before[node]], topic[node], "seed" if after[node] >= size else "switch")
        for node in np.flatnonzero(before != after)
    ]
    stories = np.concatenate([live.story, window.stories])
    originals = np.concatenate([live.original, window.stories])[graph.original]
    result.copy_of = np.where(originals == window.stories, -1, originals)

    own = after[offered.mover] == offered.target
    result.score[offered.mover[own] - known] = chance[own]
    result.typicality[offered.mover[own] - known] = offered.typicality[own]
    result.score[result.copy_of >= 0] = 1
    followed = (result.copy_of >= 0).astype(float)
    np.maximum.at(followed, graph.a - known, grouping.chance)
    result.first_score = (opens_topic(result.topic, after[known:] < known) + 1 - followed) / 2
    result.centrality = grouping.centrality[known:]
    result.profile = pa.FixedSizeListArray.from_arrays(graph.profile.ravel(), len(PROFILE))
    result.signature = graph.signatures.to_arrow()
    result.runners_up = _runners_up(grouping, offered, chance, stories, ids, topic)

    k = smoothing.k(settings, np.concatenate([live.profile, graph.profile])[:, PROFILE.index("length")].astype(float))
    ratio = pairs.evidence["ratio"] + k[np.searchsorted(stories, pairs.a)] + k[np.searchsorted(stories, pairs.b)]
    result.similarities = pa.table({"a": pairs.b, "b": pairs.a, "score": ratio})
    return result


def merges(before: Ints, after: Ints) -> dict[int, int]:
    """From the topics of the live stories, before and after a window."""
    return dict(zip(before[before != after].tolist(), after[before != after].tolist(), strict=True))


def _runners_up(grouping: Grouping, offered: Offers, chance: Floats, stories: Ints, ids: Ints, topic: Ints) -> pa.Table:
    """A topic too unlikely to be offered has the chance of the story's best edge into it."""
    edges = grouping.edges
    node = np.concatenate([offered.mover, edges.start])
    rival = np.concatenate([ids[offered.target], topic[edges.end]])
    score = np.concatenate([chance, edges.chance])
    offer_first = np.argsort(-score - (np.arange(len(score)) < len(chance)), kind="stable")
    kept = offer_first[np.unique((node << 32 | rival)[offer_first], return_index=True)[1]]
    kept = kept[rival[kept] != topic[node[kept]]]
    kept = kept[np.argsort(node[kept] - score[kept] / 2, kind="stable")]
    kept = kept[places(node[kept]) < RUNNERS_UP]
    return pa.table({"story": stories[node[kept]], "topic": rival[kept], "score": score[kept]})
