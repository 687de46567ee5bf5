"""What speaks for moving a group of stories into a topic: the edges between them, and the rival topics."""

from dataclasses import dataclass

import numpy as np

from tdtdb.arrays import Features, Floats, Ints, firsts, group_by, lengths
from tdtdb.topics.centroids import Centroids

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
    movers: Groups
    targets: Groups
    features: Features
    typicality: Floats  # the cosine of the two as wholes; less for a small target, which any near copy is like


def offers(
    edges: Edges, centroids: Centroids, movers: Groups, targets: Groups, centrality: Floats | None = None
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
    compare = centroids.between if centrality is None else centroids.with_stories
    product, square, target_square = compare(mover, target)
    target_square = np.maximum(0, target_square - own * (2 * product - square))
    product = np.maximum(0, product - own * square)
    whole = product / np.sqrt(square * target_square + 1e-4)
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
        "centroid product": np.sqrt(product / size / target_size),
        "mover's centroid": np.sqrt(square) / size,
        "target's centroid": np.sqrt(target_square) / target_size,
    }
    return Offers(mover, target, movers, targets, features, whole * target_size / (target_size + 8))


def _best_other(mover: Ints, values: Floats) -> Floats:
    """For each of a mover's values, the greatest of its others."""
    starts = firsts(mover)
    sizes = lengths(starts, len(mover))
    top = np.repeat(np.maximum.reduceat(values, starts), sizes)
    second = np.repeat(np.maximum.reduceat(np.where(values < top, values, 0), starts), sizes)
    return np.where(values < top, top, second)
