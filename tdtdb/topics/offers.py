"""What speaks for moving a group of stories into a topic: the edges between them, and the rival topics."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from tdtdb.arrays import Bools, Features, Floats, Ints, firsts, group_by, lengths, runs, totals
from tdtdb.topics.neighbours import SIGNATURE_ONE, Postings

_FAINT = 0.03  # an edge or a topic this unlikely is not worth judging


@dataclass(frozen=True)
class Edges:
    """From each story of the window to each of its neighbours."""

    start: Ints
    end: Ints
    chance: Floats  # that the two are on one event
    cosine: Floats
    ratio: Floats
    gap: Ints


@dataclass(frozen=True)
class Signatures:
    """Where each node's signature is in some postings."""

    postings: Postings
    start: Ints
    size: Ints

    def sums(self, groups: "Groups", *wanted: Ints) -> csr_array:
        """A row for each group: the sum of its stories' signatures, if it is wanted."""
        nodes = np.flatnonzero(np.bincount(np.concatenate(wanted), minlength=len(groups.size))[groups.of])
        owner, at = runs(self.start[nodes], self.size[nodes])
        group, term = groups.of[nodes][owner], self.postings.term[at]
        order, starts = group_by(group, term)
        weight, first = np.add.reduceat(self.postings.weight[at[order]], starts) / SIGNATURE_ONE, order[starts]
        bounds = np.append(0, np.bincount(group[first], minlength=len(groups.size)).cumsum()).astype(np.int32)
        return csr_array((weight, term[first], bounds), (len(groups.size), np.iinfo(np.int32).max))


@dataclass(frozen=True)
class Groups:
    """A partition of the nodes, and totals for each part."""

    of: Ints
    size: Floats  # live stories and the window's, copies aside
    fresh: Floats  # the window's alone
    cohesion: Floats  # the sum of their centralities
    age: Floats  # days since its first live story
    rank: Floats  # a group may join only one of higher rank


@dataclass(frozen=True)
class Offers:
    """In order of mover."""

    mover: Ints
    target: Ints
    movers: Groups
    targets: Groups
    features: Features
    typicality: Floats  # the cosine of the two as wholes; less for a small target, which any near copy is like


def offers(
    edges: Edges, signatures: Signatures, movers: Groups, targets: Groups, centrality: Floats | None = None
) -> Offers:
    """Groups are offered each other. Given `centrality`, movers are single stories, each left out of its own topic."""
    mover, target = movers.of[edges.start], targets.of[edges.end]
    all_edges = np.bincount(mover, minlength=len(movers.size))
    all_chance = np.bincount(mover, edges.chance, len(movers.size))
    order = np.arange(len(mover)) if centrality is not None else np.flatnonzero(mover != target)
    by_key, starts = group_by(mover[order], target[order])
    order = order[by_key]
    mover, target, count = mover[order[starts]], target[order[starts]], lengths(starts, len(order))
    chances, cosines = edges.chance[order], edges.cosine[order]
    chance, best = np.add.reduceat(chances, starts), np.maximum.reduceat(chances, starts)
    rival_chance, rival_best = _best_other(mover, chance), _best_other(mover, best)
    outward = np.bincount(mover, chance)[mover]

    kept = best > _FAINT
    if centrality is None:
        kept &= movers.rank[mover] < targets.rank[target]
    cosine, closest = np.add.reduceat(cosines, starts)[kept], np.maximum.reduceat(cosines, starts)[kept]
    ratio, gap = np.add.reduceat(edges.ratio[order], starts)[kept], np.minimum.reduceat(edges.gap[order], starts)[kept]
    mover, target, count, chance, best = mover[kept], target[kept], count[kept], chance[kept], best[kept]
    own = (targets.of[mover] == target) & (centrality is not None)
    size, fresh = movers.size[mover], np.maximum(movers.fresh[mover], 1)
    target_size, target_fresh = np.maximum(targets.size[target] - own, 1), targets.fresh[target] - own
    cohesion = (targets.cohesion[target] - (0 if centrality is None else own * centrality[mover])) * (target_size > 1)
    whole, mean, spread, target_spread = _centroids(signatures, movers, targets, mover, target, own, target_size)
    features: Features = {
        "best chance": best,
        "log best chance": np.log(best),
        "mean chance": chance / count,
        "share of edges": count / all_edges[mover],
        "share of chance": chance / all_chance[mover],
        "share of outward chance": chance / outward[kept],
        "rival's best chance": rival_best[kept],
        "share against rival": chance / (chance + rival_chance[kept]),
        "best cosine": np.sqrt(closest),
        "mean cosine": np.sqrt(cosine / count),
        "mean ratio": np.log(ratio / count + 0.01),
        "days apart": np.log1p(gap),
        "mover's freshness": np.log(fresh / size),
        "mover's cohesion": np.sqrt(movers.cohesion[mover] / size),
        "target's freshness": target_fresh / target_size,
        "target's cohesion": np.sqrt(np.maximum(cohesion, 0) / target_size),
        "target's age": np.log1p(targets.age[target]),
        "centroid cosine": whole,
        "root centroid cosine": np.sqrt(whole),
        "centroid product": np.sqrt(mean),
        "mover's centroid": spread,
        "target's centroid": target_spread,
    }
    return Offers(mover, target, movers, targets, features, whole * target_size / (target_size + 8))


def _centroids(
    signatures: Signatures, movers: Groups, targets: Groups, mover: Ints, target: Ints, own: Bools, target_size: Floats
) -> tuple[Floats, ...]:
    """How alike the two sides are as wholes, which no handful of edges can tell of large ones, and their lengths."""
    if not len(mover):
        return (np.zeros(0),) * 4
    b = signatures.sums(targets, target, mover if movers is targets else target)
    a = b if movers is targets else signatures.sums(movers, mover)
    offer, at = runs(a.indptr[mover], a.indptr[mover + 1] - a.indptr[mover])
    product = totals(offer, a.data[at] * b[target[offer], a.indices[at]], len(mover))
    square, target_square = (
        totals(np.arange(x.shape[0]).repeat(np.diff(x.indptr)), x.data**2, x.shape[0]) for x in (a, b)
    )
    square, target_square, size = square[mover], target_square[target], movers.size[mover]
    target_square = np.maximum(0, target_square - own * (2 * product - square))
    product = np.maximum(0, product - own * square)
    cosine = product / np.sqrt(square * target_square + 1e-4)
    return cosine, product / size / target_size, np.sqrt(square) / size, np.sqrt(target_square) / target_size


def _best_other(mover: Ints, values: Floats) -> Floats:
    """For each of a mover's values, the greatest of its others."""
    starts = firsts(mover)
    sizes = lengths(starts, len(mover))
    top = np.repeat(np.maximum.reduceat(values, starts), sizes)
    second = np.repeat(np.maximum.reduceat(np.where(values < top, values, 0), starts), sizes)
    return np.where(values < top, top, second)
