"""The learned form of the paper's loop, for all stories of a window at once: a pass, merging, then reallocation."""

from typing import Any

import numpy as np

from tdtdb.arrays import Floats, Ints, firsts, lengths, roots, totals
from tdtdb.topics.centroids import Centroids
from tdtdb.topics.graph import Graph
from tdtdb.topics.model import TopicModel
from tdtdb.topics.offers import Edges, Groups, Offers, offers

_SURE = 0.98  # the chance from which the first pass follows a single edge
_CAUTION = (0.6, 0.3, 0, 0, 0, 0)  # for each round of merging, how far the threshold is raised toward 1


class Grouping:
    """`group` names each node's group by one of its nodes; a known topic goes by its first live story."""

    def __init__(self, graph: Graph, topic: Ints, centrality: Floats, threshold: float, model: TopicModel) -> None:
        """`topic` and `centrality` are those of the live stories."""
        self.graph, self.threshold, self.judge = graph, threshold, model.judge
        self.chance, self.known, rows = model.edge(graph.features), graph.known, graph.rows
        self.nodes = np.arange(len(rows))
        self.is_fresh = self.nodes >= self.known
        self.votes = graph.among.original[rows] == graph.among.story[rows]
        self.age = np.maximum(0, graph.among.day[rows[self.known]] - graph.among.day[rows])
        self.centrality = np.concatenate([centrality, np.zeros(len(rows) - self.known)])
        _, first, topic = np.unique(topic, return_index=True, return_inverse=True)
        self.group = np.concatenate([first[topic], self.nodes[self.known :]])
        self.centroids = Centroids(graph.signatures, rows, self.group)
        both = np.flatnonzero(graph.b >= self.known)
        edge = np.concatenate([np.arange(len(self.chance)), both])
        start, end = np.concatenate([graph.a, graph.b[both]]), np.concatenate([graph.b, graph.a[both]])
        measures: dict[str, Any] = {name: of[edge] for name, of in graph.measures.items()}
        self.edges = Edges(start, end, self.chance[edge], **measures)

    def single_pass(self) -> None:
        """Each story follows its likeliest earlier neighbour, if that leaves no doubt."""
        best = _best_of_each(self.graph.a, self.chance)
        best = best[self.chance[best] > max(_SURE, self.threshold)]
        self.group[self.graph.a[best]] = self.group[self.graph.b[best]]
        self.group = roots(self.group)

    def merge(self, staying: Ints) -> None:
        """Groups join larger ones, the surest first, but for those that are `staying`.

        A group does not both move and take others in one round.
        """
        offered, may_move = None, np.ones(len(self.nodes), bool)
        may_move[staying] = False
        for caution in _CAUTION:
            if offered is None:
                groups = self._groups()
                offered = offers(self.edges, self.centroids, groups, groups)
                chance = self.judge(offered)
            allowed = (chance > self.threshold + caution * (1 - self.threshold)) & may_move[offered.mover]
            best = _best_of_each(offered.mover, chance * allowed)
            best = best[allowed[best]]
            if len(best):
                mover, target, score = offered.mover[best], offered.target[best], chance[best]
                leaving, arriving = np.zeros((2, len(self.nodes)))
                leaving[mover] = score
                np.maximum.at(arriving, target, score)
                goes = (score > leaving[target]) & (score >= arriving[mover])
                into = self.nodes.copy()
                into[mover[goes]] = target[goes]
                self.group, offered = into[self.group], None

    def judge_stories(self) -> tuple[Offers, Floats]:
        """Each story against each topic near it, its own included."""
        ones, zeros = np.ones(len(self.nodes)), np.zeros(len(self.nodes))
        singles, groups = Groups(self.nodes, ones, ones, zeros, zeros, zeros), self._groups()
        offered = offers(self.edges, self.centroids, singles, groups, self.centrality)
        return offered, self.judge(offered)

    def reallocate(self, offered: Offers, chance: Floats) -> None:
        """Stay, switch or seed. A story stays unless another topic is likelier, or its own has become unlikely."""
        own = self.group[offered.mover] == offered.target
        staying = np.zeros(len(self.nodes))
        staying[offered.mover[own]] = chance[own]
        alone = np.bincount(self.group, self.votes, len(self.nodes))[self.group] == 1
        seeds = self.is_fresh & self.votes & ~alone & (staying < self.threshold / 2)
        best = _best_of_each(offered.mover, chance)
        best = best[(chance[best] > self.threshold) & ~own[best]]
        wants = np.zeros(len(self.nodes), bool)
        wants[offered.mover[best]] = True
        target = offered.target[best]
        best = best[~(alone & wants)[target] | (target < offered.mover[best])]  # two loners must not swap
        self.group[seeds] = len(self.nodes) + self.nodes[seeds]
        self.group[offered.mover[best]] = offered.target[best]

    def with_copies(self) -> Ints:
        """The group of each node, with each copy in its original's."""
        return np.concatenate([self.group[: self.known], self.group[self.graph.copied]])

    def _groups(self) -> Groups:
        size, edges, group = len(self.nodes), self.edges, self.group
        self.centroids.regroup(group.copy())
        inside = group[edges.start] == group[edges.end]
        mates, cosines = totals(edges.start, inside, size), totals(edges.start, edges.cosine * inside, size)
        self.centrality[self.known :] = (cosines / np.maximum(mates, 1))[self.known :]
        stories, fresh, cohesion = (totals(group, of * self.votes, size) for of in (1, self.is_fresh, self.centrality))
        rank = (stories + ~self.is_fresh * 1e9) * size - self.nodes  # known topics, then the larger, then the older
        return Groups(group, stories, fresh, cohesion, self.age, rank)


def _best_of_each(keys: Ints, values: Floats) -> Ints:
    """The place of the greatest value in each run of equal keys; the first, on a tie."""
    starts = firsts(keys)
    top = np.flatnonzero(values == np.repeat(np.maximum.reduceat(values, starts), lengths(starts, len(keys))))
    return top[firsts(keys[top])]
