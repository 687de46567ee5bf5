"""The graph of a window: its stories, the live ones near them, which are copies, and the pairs that are its edges."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from tdtdb.arrays import Bools, Columns, Features, Floats, Ints, between, firsts, places, roots, runs, totals
from tdtdb.settings import Settings
from tdtdb.topics import smoothing
from tdtdb.topics.edges import FIELDS, PROFILE, edge_features, pair_evidence
from tdtdb.topics.language_models import W_ONE, LanguageModels, Weights
from tdtdb.topics.neighbours import NEIGHBOURS, Index, Postings

COPY = 0.85  # the cosine from which a story is a copy
_CROWD = range(3, 10)  # the ranks, among a story's neighbours, of those that show how crowded its subject is
_SAME_DAYS = 3  # a copy within these of its original is left out of the index, where it would crowd out others


@dataclass(frozen=True)
class Nodes(Columns):
    """What later windows need to know of stories, in order of `story`."""

    story: Ints
    day: Ints
    original: Ints  # the story that it copies, or itself
    is_indexed: Bools
    language: Ints
    profile: Floats  # a row of the values named in PROFILE


@dataclass(frozen=True)
class Pairs(Columns):
    """`a` is in a window, and came after `b`."""

    a: Ints
    b: Ints
    cosine: Floats
    is_edge: Bools  # copies have no edges, and so no vote


@dataclass(frozen=True)
class Graph:
    """Its nodes are the live stories, of topics not frozen at the window's dates, and then the window's."""

    among: Nodes  # shared with other windows
    rows: Ints  # of `among`, for each node
    known: int  # live stories
    a: Ints  # for each edge, a node of the window,
    b: Ints  # and an earlier one
    features: Features  # of each edge
    measures: Features  # its cosine, its likelihood ratio less the constants k, and its gap in days
    copied: Ints  # for each story of the window, the node that it copies, or its own
    signatures: Postings  # of the indexed stories in `among`
    weights: Weights  # of all the stories there
    similarities: pa.Table

    @property
    def fresh(self) -> Nodes:
        return self.among[self.rows[self.known :]]

    def weights_of(self, stories: Ints) -> Weights:
        starts, ends = (self.weights.story.searchsorted(stories, side) for side in ("left", "right"))
        return self.weights[runs(starts, ends - starts)[1]]


def graphs_of(
    settings: Settings, nodes: Nodes, weights: Weights, windows: list[LanguageModels]
) -> tuple[list[Graph], Nodes, Weights]:
    """The graph of each window, and the nodes and weights with theirs added. SQL scores all their pairs at once."""
    stored, first = len(weights), len(nodes)
    nodes = nodes.followed_by(*map(_new_nodes, windows))
    weights = weights.followed_by(*(window.weights for window in windows))
    index = Index(nodes.story, weights, settings.pruning == "on")
    bounds = np.cumsum([0, *(len(window.days) for window in windows)])
    found = [_link(settings, index, nodes, first + at, window) for at, window in zip(bounds, windows, strict=False)]
    live, copied, own_pairs, shared = zip(*found, strict=True)

    pairs, starts = Pairs.followed_by(*own_pairs), np.cumsum([0, *map(len, own_pairs)])
    pair = np.concatenate([of[0] + np.int32(start) for of, start in zip(shared, starts, strict=False)])
    in_a, in_b = (np.concatenate([of[side] for of in shared]) for side in (1, 2))
    rarity = np.concatenate([window.rarity for window in windows])[in_a - stored]
    evidence = pair_evidence(pair, weights, in_a, in_b, rarity) | {"cosine": pairs.cosine}
    k = smoothing.k(settings, nodes.profile[:, PROFILE.index("length")].astype(float))
    ratio = evidence["ratio"] + k[pairs.a] + k[pairs.b]
    similarities = pa.table({"a": nodes.story[pairs.b], "b": nodes.story[pairs.a], "score": ratio})

    edges, evidence = pairs[pairs.is_edge], {name: sums[pairs.is_edge] for name, sums in evidence.items()}
    gap = abs(nodes.day[edges.a] - nodes.day[edges.b])
    features = edge_features(evidence, nodes.profile[edges.a], nodes.profile[edges.b], gap)
    measures: Features = {"cosine": edges.cosine, "ratio": evidence["ratio"], "gap": gap}
    signatures, graphs = index.signatures[nodes.is_indexed[index.signatures.story]], []
    for at, rows in enumerate(live):
        own = between(edges.a, first + bounds[at], first + bounds[at + 1])
        a, b, original = (rows.searchsorted(some) for some in (edges.a[own], edges.b[own], copied[at]))
        named, measured = ({name: values[own] for name, values in some.items()} for some in (features, measures))
        known, scored = len(rows) - len(original), similarities[starts[at] : starts[at + 1]]
        graphs.append(Graph(nodes, rows, known, a, b, named, measured, original, signatures, weights, scored))
    return graphs, nodes, weights


def profiles_of(models: LanguageModels) -> Floats:
    """The cosine of their crowd is filled in later."""
    size, traits = len(models.stories), models.weights.traits
    mass = (models.weights.w / W_ONE) ** 2
    masses = [totals(models.owner, mass * (traits & field == field), size) for field in FIELDS.values()]
    profile = [models.length, np.zeros(size), totals(models.owner, mass * models.rarity, size), *masses]
    return np.array(profile, np.float32).T


def _new_nodes(models: LanguageModels) -> Nodes:
    return Nodes(
        models.stories,
        models.days,
        models.stories,
        np.ones(len(models.days), bool),
        models.languages,
        profiles_of(models),
    )


def _link(
    settings: Settings, index: Index, nodes: Nodes, first: int, models: LanguageModels
) -> tuple[Ints, Ints, Pairs, tuple[Ints, Ints, Ints]]:
    """For the window from node `first` on: its graph's rows, what it copies, its pairs and their shared terms."""
    own, reach = slice(first, first + len(models.days)), settings.freeze_days
    is_live = (nodes.day > models.days[0] - reach) & (nodes.day < models.days[-1] + reach)
    is_live[own.stop :] = False
    visible = is_live & nodes.is_indexed
    a, b = index.near_pairs(first, visible)
    shared, cosine, gap = _compared(index, nodes, a, b)

    copies, original = np.flatnonzero((cosine >= COPY) & (gap < reach)), np.arange(len(nodes))
    nodes.is_indexed[a[copies[gap[copies] < min(_SAME_DAYS, reach // 2)]]] = False
    copies = copies[firsts(a[copies])]
    original[a[copies]] = b[copies]
    original[:] = roots(original)
    nodes.original[own] = nodes.original[original[own]]
    if np.bincount(original).max() > NEIGHBOURS // 2:  # so many copies fill the places of a story's real neighbours
        more = index.near_pairs(first, visible & (original == np.arange(len(nodes))))
        a, b = np.unique(np.concatenate([(a, b), more], axis=1), axis=1)
        shared, cosine, gap = _compared(index, nodes, a, b)
    is_edge = (original[a] == a) & (original[b] == b) & (gap < reach)

    story, cosines = np.concatenate([a[is_edge], b[is_edge]]) - first, np.tile(cosine[is_edge], 2)
    order = np.flatnonzero(story >= 0)[np.argsort((story - cosines / 2)[story >= 0])]
    story, cosines, rank = story[order], cosines[order], places(story[order])
    crowd = totals(story, cosines * np.isin(rank, _CROWD), len(models.days))
    nodes.profile[own, PROFILE.index("crowd")] = crowd / len(_CROWD)
    return np.flatnonzero(is_live), original[own], Pairs(a, b, cosine, is_edge), shared


def _compared(index: Index, nodes: Nodes, a: Ints, b: Ints) -> tuple[tuple[Ints, Ints, Ints], Floats, Ints]:
    """The shared terms of these pairs, their cosines, and the days between them."""
    pair, in_a, in_b = shared = index.shared_terms(a, b)
    cosine = totals(pair, index.weights.w[in_a].astype(np.int32) * index.weights.w[in_b], len(a)) / W_ONE**2
    return shared, cosine, abs(nodes.day[a] - nodes.day[b])
