"""The default decision: two small networks judge a graph of near stories, in place of a threshold on one ratio."""

from collections.abc import Callable
from functools import partial

import numpy as np
import pyarrow as pa

from tdtdb.arrays import Bools, Floats, Ints, group_by, places
from tdtdb.settings import Settings
from tdtdb.text.languages import sides_of
from tdtdb.topics.decision import RUNNERS_UP, Decision, Links, opens_topic
from tdtdb.topics.graph import Graph
from tdtdb.topics.grouping import Grouping
from tdtdb.topics.joining import Joins
from tdtdb.topics.model import TopicModel
from tdtdb.topics.offers import Offers


def assign(
    settings: Settings,
    model: TopicModel,
    graph: Graph,
    live_topic: Ints,
    centrality: Floats,
    is_corrected: Bools,
    last_known: int,
    links_of: Callable[[Graph, Ints], Links],
) -> Decision:
    """`live_topic`, `centrality` and `is_corrected` are those of the graph's live stories.

    Each language groups its own stories. Then `links_of` finds, from each node's topic, those to be joined across them.
    """
    language = graph.among.language[graph.rows]
    grouping = Grouping(graph, sides_of(live_topic, language[: graph.known]), centrality, settings.threshold, model)
    grouping.single_pass()
    grouping.merge(np.flatnonzero(is_corrected))
    before = grouping.with_copies()
    offered, chance = grouping.judge_stories()
    if settings.reallocation == "on":
        grouping.reallocate(offered, chance)
    after = grouping.with_copies()

    known, size, last_topic = graph.known, len(after), last_known
    ids = np.concatenate([live_topic, np.zeros(2 * size - known, int)])  # the topic that each group stands for
    for groups in (before, after):
        unnamed = groups[ids[groups] == 0]
        unnamed = unnamed[np.sort(np.unique(unnamed, return_index=True)[1])]
        ids[unnamed] = last_topic + 1 + np.arange(len(unnamed))
        last_topic += len(unnamed)
    linked = np.zeros(size)  # for each node, the chance by which its topic was joined across languages
    if (language != language[0]).any():
        joins = Joins(ids[after], live_topic[is_corrected], last_known)
        joins.reunite(live_topic)
        linked = joins.link(partial(links_of, graph), settings.threshold)
        ids = joins.applied(ids)
        kept, renumbered = np.unique(ids[ids > last_known], return_inverse=True)
        ids[ids > last_known], last_topic = last_known + 1 + renumbered, last_known + len(kept)
    topic = ids[after]

    result = Decision.blank(size - known, last_topic)
    result.topic, result.centrality = topic[known:], grouping.centrality[known:]
    merged = np.flatnonzero(live_topic != topic[:known])
    result.merged = dict(zip(live_topic[merged].tolist(), topic[merged].tolist(), strict=True))
    stories, is_copy = graph.among.story[graph.rows], ~grouping.votes[known:]
    moved = np.flatnonzero(ids[before] != topic)
    result.record_moves(stories[moved], ids[before[moved]], topic[moved], after[moved] >= size)

    own = after[offered.mover] == offered.target
    result.score[offered.mover[own] - known] = chance[own]
    result.typicality[offered.mover[own] - known] = offered.typicality[own]
    is_linked = np.isnan(result.score) & (linked[known:] > 0)
    result.score[is_linked], result.score[is_copy] = linked[known:][is_linked], 1
    followed = is_copy.astype(float)
    np.maximum.at(followed, graph.a - known, grouping.chance)
    result.first_score = (opens_topic(result.topic, last_known) + 1 - followed) / 2
    result.rows["runners_up"] = _runners_up(grouping, offered, chance, stories, ids, topic)
    result.rows["similarities"] = graph.similarities
    return result


def _runners_up(grouping: Grouping, offered: Offers, chance: Floats, stories: Ints, ids: Ints, topic: Ints) -> pa.Table:
    """A topic too unlikely to be offered has the chance of the story's best edge into it."""
    edges = grouping.edges
    node = np.concatenate([offered.mover, edges.start])
    rival = np.concatenate([ids[offered.target], topic[edges.end]])
    score = np.concatenate([chance, edges.chance])
    offer_first = np.argsort(-score - (np.arange(len(score)) < len(chance)), kind="stable")
    order, starts = group_by(node[offer_first], rival[offer_first])
    kept = offer_first[order[starts]]
    kept = kept[rival[kept] != topic[node[kept]]]
    kept = kept[np.argsort(node[kept] - score[kept] / 2, kind="stable")]
    kept = kept[places(node[kept]) < RUNNERS_UP]
    return pa.table({"story": stories[node[kept]], "topic": rival[kept], "score": score[kept]})
