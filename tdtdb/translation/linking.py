"""After each language has grouped its own stories, the sides that a window touched meet those of other languages."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import permutations

import numpy as np
import pyarrow as pa

from tdtdb.arrays import Bools, Floats, Ints, firsts, totals
from tdtdb.network import Network, networks_in
from tdtdb.text.languages import CHINESE, ENGLISH, code_of, number_of, sides_of
from tdtdb.topics.decision import Links
from tdtdb.topics.graph import Graph, Nodes
from tdtdb.translation import WEIGHTS
from tdtdb.translation.glosses import Glosses, glosses_of, translated_glosses
from tdtdb.translation.keys import MEANING, Bridge, bridge_between
from tdtdb.translation.sides import Candidates, Centroids, Sides

_RECENT_DAYS, _RECENT_STORIES = 7, 10_000  # a side has its stories of so many days, among the last so many
# A language with so small a share of the recent stories is more likely a slip of detection, and not worth the time.
# Chinese is not mistaken for another.
_STRAY, _NO_STRAY = 1 / 200, 10

type StemsOf = Callable[[Ints], pa.Array]


@dataclass
class Linker:
    """Keeps the glosses of the recent stories from one window to the next."""

    networks: dict[str, Network] = field(default_factory=lambda: networks_in(WEIGHTS))
    _glosses: dict[Bridge, Glosses] = field(default_factory=dict)  # a cache

    def links(self, graph: Graph, topic: Ints, stems_of: StemsOf) -> Links:
        """Given the topic of each node. A side is linked to its likeliest larger one."""
        nodes = graph.among[graph.rows]
        recent = _recent(nodes, graph.known)
        codes, found = map(code_of, np.unique(nodes.language[recent]).tolist()), Links.none()
        between: dict[Bridge, dict[int, list[int]]] = {}
        for one, other in permutations(codes, 2):
            between.setdefault(bridge_between(one, other), {}).setdefault(number_of(one), []).append(number_of(other))
        for bridge, met in between.items():
            own = recent[np.isin(nodes.language[recent], list(met))]
            if len(glosses := self._glossed(bridge, graph, nodes[own], stems_of)):
                found = found.followed_by(self._over(bridge, met, glosses, nodes[own], topic[own], own >= graph.known))
        return found[np.lexsort((found.b, found.a, -found.chance))]

    def judge(self, bridge: Bridge, candidates: Candidates, stories: Ints, side: Ints) -> Floats:
        """The trainer also needs the stories, with the side of each."""
        return self.networks[bridge.name](candidates.features)

    def _over(
        self, bridge: Bridge, met: dict[int, list[int]], glosses: Glosses, nodes: Nodes, topic: Ints, is_new: Bools
    ) -> Links:
        """`met` has for each language those that it meets over this bridge."""
        keys, first, side = np.unique(sides_of(topic, nodes.language), return_index=True, return_inverse=True)
        size = np.bincount(side)
        day, is_touched = np.bincount(side, nodes.day) / size, totals(side, is_new, len(keys)) > 0
        sides = Sides(topic[first], nodes.language[first], size, day, is_touched)
        centroids = Centroids(sides, glosses, side[nodes.story.searchsorted(glosses.story)])
        a, b = np.concatenate([centroids.near_pairs(one, np.isin(sides.language, met[one])) for one in met], axis=1)
        rank = size * len(nodes) - first  # the larger, and else the older
        pairs = np.unique(np.where(rank[a] < rank[b], (a, b), (b, a)), axis=1)
        a, b = pairs[:, sides.topic[pairs[0]] != sides.topic[pairs[1]]]
        if not len(a) or not len((candidates := centroids.candidates(a, b)).a):
            return Links.none()
        a, b = candidates.a, candidates.b
        holds_both = (
            np.isin(sides_of(sides.topic[one], sides.language[other]), keys) for one, other in ((a, b), (b, a))
        )
        candidates.features["share a language"] = np.logical_or(*holds_both)
        chance = self.judge(bridge, candidates, nodes.story, side)
        best = np.lexsort((first[b], -chance, a))
        best = best[firsts(a[best])]
        return Links(sides.topic[a[best]], sides.topic[b[best]], chance[best])

    def _glossed(self, bridge: Bridge, graph: Graph, nodes: Nodes, stems_of: StemsOf) -> Glosses:
        """Of these stories. Each is worked out when it is first needed, and so is the dictionary."""
        known = self._glosses.get(bridge, Glosses.none())
        known = known[np.isin(known.story, nodes.story)]
        missing = nodes[~np.isin(nodes.story, known.story)]
        is_translated = (missing.language == number_of(CHINESE)) & (bridge == MEANING)
        for chosen, gloss in ((~is_translated, glosses_of), (is_translated, translated_glosses)):
            if len(weights := graph.weights_of(missing.story[chosen])):
                known = known.followed_by(gloss(weights, stems_of(weights.term), bridge))
        self._glosses[bridge] = known = known[np.argsort(known.story, kind="stable")]
        return known


def _recent(nodes: Nodes, known: int) -> Ints:
    """The nodes that make up sides. A copy has no vote."""
    is_near = (nodes.day > nodes.day[known] - _RECENT_DAYS) & (nodes.day < nodes.day[-1] + _RECENT_DAYS)
    recent = np.flatnonzero(is_near & (nodes.original == nodes.story))[-_RECENT_STORIES:]
    languages, language, stories = np.unique(nodes.language[recent], return_inverse=True, return_counts=True)
    is_sure = np.isin(languages, [number_of(ENGLISH), number_of(CHINESE)])
    return recent[(is_sure | (stories >= min(_NO_STRAY, _STRAY * len(recent))))[language]]
