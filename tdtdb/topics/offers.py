"""What speaks for moving a group of stories into a topic: the edges between them, and the rival topics."""

from dataclasses import dataclass

import numpy as np

from tdtdb.arrays import Bools, Floats, Ints, firsts
from tdtdb.topics.signatures import Signatures, Sums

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
    inputs: Floats
    typicality: Floats  # the cosine of the two as wholes; less for a small target, which any near copy is like


def offers(
    edges: Edges, signatures: Signatures, movers: Groups, targets: Groups, centrality: Floats | None = None
) -> Offers:
    """Groups are offered each other. Given `centrality`, movers are single stories, each left out of its own topic."""
    mover, target = movers.of[edges.start], targets.of[edges.end]
    all_edges = np.bincount(mover, minlength=len(movers.size))
    all_chance = np.bincount(mover, edges.chance, len(movers.size))
    order = np.arange(len(mover)) if centrality is not None else np.flatnonzero(mover != target)
    keys = mover[order] * len(targets.size) + target[order]
    by_key = np.argsort(keys, kind="stable")
    order, starts = order[by_key], firsts(keys[by_key])
    mover, target, count = mover[order[starts]], target[order[starts]], np.diff(starts, append=len(order))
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
    centroids = _centroids(signatures, movers, targets, mover, target, own, target_size)
    columns = [
        best,
        np.log(best),
        chance / count,
        count / all_edges[mover],
        chance / all_chance[mover],
        chance / outward[kept],
        rival_best[kept],
        chance / (chance + rival_chance[kept]),
        np.sqrt(closest),
        np.sqrt(cosine / count),
        np.log(ratio / count + 0.01),
        np.log1p(gap),
        np.log(fresh / size),
        np.sqrt(movers.cohesion[mover] / size),
        target_fresh / target_size,
        np.sqrt(np.maximum(cohesion, 0) / target_size),
        np.log1p(targets.age[target]),
        *centroids,
    ]
    typicality = centroids[0] * target_size / (target_size + 8)
    return Offers(mover, target, np.stack(columns, axis=1, dtype=np.float32), typicality)


def _centroids(
    signatures: Signatures, movers: Groups, targets: Groups, mover: Ints, target: Ints, own: Bools, target_size: Floats
) -> list[Floats]:
    """How alike the two sides are as wholes, which no handful of edges can tell of large ones."""

    def summed(groups: Groups, *wanted: Ints) -> Sums:
        stories = np.flatnonzero(np.bincount(np.concatenate(wanted), minlength=len(groups.size))[groups.of])
        return signatures.sums(stories, groups.of[stories])

    sums = (
        [summed(movers, mover, target)] * 2 if movers is targets else [summed(movers, mover), summed(targets, target)]
    )
    size = movers.size[mover]
    product = sums[0].products(mover, sums[1], target)
    square, target_square = sums[0].squares(len(movers.size))[mover], sums[1].squares(len(targets.size))[target]
    target_square, product = (
        np.maximum(0, target_square - own * (2 * product - square)),
        np.maximum(0, product - own * square),
    )
    cosine = product / np.sqrt(square * target_square + 1e-4)
    mean = product / size / target_size
    return [cosine, np.sqrt(cosine), np.sqrt(mean), np.sqrt(square) / size, np.sqrt(target_square) / target_size]


def _best_other(mover: Ints, values: Floats) -> Floats:
    """For each of a mover's values, the greatest of its others."""
    starts = firsts(mover)
    sizes = np.diff(starts, append=len(mover))
    top = np.repeat(np.maximum.reduceat(values, starts), sizes)
    second = np.repeat(np.maximum.reduceat(np.where(values < top, values, 0), starts), sizes)
    return np.where(values < top, top, second)
