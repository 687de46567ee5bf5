"""The graph of a window: its stories, the live ones near them, which are copies, and what speaks for each edge."""

from dataclasses import dataclass

import numpy as np

from tdtdb.arrays import Floats, Ints, firsts, places, roots
from tdtdb.settings import Settings
from tdtdb.text.counts import HEADLINE, LEAD, NAME
from tdtdb.topics.live import PROFILE, Live
from tdtdb.topics.neighbours import Pairs
from tdtdb.topics.signatures import Signatures
from tdtdb.topics.weights import W_ONE, Models
from tdtdb.topics.window import Window

COPY = 0.85  # the cosine from which a story is a copy
_ECHO_DAYS = 3
_CASELESS = 0.1  # the weight of every term among names, so that a text without capitals is judged by all its terms


@dataclass(frozen=True)
class Graph:
    """Nodes are the live stories and then the window's. An edge's `a` is in the window, and after its `b`."""

    a: Ints
    b: Ints
    cosine: Floats
    ratio: Floats
    gap: Ints  # days
    inputs: Floats  # one row an edge, for the model
    profile: Floats  # one row for each story of the window
    original: Ints  # for each story of the window, the node that it copies, or its own
    signatures: Signatures  # of the window's stories; none for a copy of about its original's date


def graph_of(settings: Settings, window: Window, models: Models, pairs: Pairs, live: Live) -> Graph:
    """Copies have no edges, and so no vote. They stay out of the index too, where they would crowd out others."""
    known = len(live.story)
    stories, days = np.concatenate([live.story, window.stories]), np.concatenate([live.day, window.days])
    a, b = np.searchsorted(stories, pairs.a), np.searchsorted(stories, pairs.b)
    gap = abs(days[a] - days[b])
    original: Ints = np.arange(len(stories))
    copied = np.flatnonzero((pairs.evidence["cosine"] >= COPY) & (gap < settings.freeze_days))
    copied = copied[firsts(a[copied])]
    original[a[copied]] = b[copied]
    original = roots(original)
    echo = np.zeros(len(stories), bool)
    echo[a[(pairs.evidence["cosine"] >= COPY) & (gap < min(_ECHO_DAYS, settings.freeze_days // 2))]] = True

    kept = (original[a] == a) & (original[b] == b) & (gap < settings.freeze_days)
    a, b, gap, evidence = a[kept], b[kept], gap[kept], {name: sums[kept] for name, sums in pairs.evidence.items()}
    profile = _profiles(models, a - known, b - known, evidence["cosine"])
    profiles = np.concatenate([live.profile, profile])
    inputs = _inputs(evidence, profiles[a].T, profiles[b].T, gap)
    signatures = models.signatures.without(echo[known:])
    return Graph(a, b, evidence["cosine"], evidence["ratio"], gap, inputs, profile, original[known:], signatures)


def _profiles(models: Models, a: Ints, b: Ints, cosine: Floats) -> Floats:
    size = len(models.length)
    story, cosine = np.concatenate([a, b[b >= 0]]), np.concatenate([cosine, cosine[b >= 0]])
    order = np.argsort(story - cosine / 2)
    story, cosine = story[order], cosine[order]
    rank = places(story)
    nearest = np.bincount(story, cosine * (rank == 0), size)
    crowd = np.bincount(story, cosine * ((rank >= 3) & (rank < 10)), size) / 7
    mass, traits = (models.weights["w"].to_numpy() / W_ONE) ** 2, models.weights["traits"].to_numpy()
    masses = [np.bincount(models.owner, mass * (traits & trait > 0), size) for trait in (HEADLINE, LEAD, NAME)]
    rarity = np.bincount(models.owner, mass * models.rarity, size)
    return np.stack([nearest, crowd, *masses, rarity, models.length], axis=1).astype(np.float32)


def _inputs(evidence: dict[str, Floats], a: Floats, b: Floats, gap: Ints) -> Floats:
    """A story's length and its share of names are left out: they tell the kind of stream, and mislead on a new kind."""
    of_a, of_b = dict(zip(PROFILE, a + 1e-3, strict=True)), dict(zip(PROFILE, b + 1e-3, strict=True))
    cosine = evidence["cosine"]
    rarity = evidence["rarity"] / (cosine + 1e-6)  # low where two stories share only the formula of their kind
    either = [
        *((evidence[f"{part}_a"] / of_a[part], evidence[f"{part}_b"] / of_b[part]) for part in ("headline", "lead")),
        (np.sqrt(of_a["crowd"]), np.sqrt(of_b["crowd"])),
        (np.sqrt(evidence["keys_a"]), np.sqrt(evidence["keys_b"])),
        (rarity / of_a["rarity"], rarity / of_b["rarity"]),
    ]
    columns = [
        np.log(evidence["ratio"] + 0.01),
        np.log(cosine + 0.01),
        cosine,
        np.log(evidence["terms"]),
        evidence["strongest"] / (cosine + 1e-6),
        np.sqrt(evidence["numbers"]),
        *(np.sqrt(evidence[part] / np.sqrt(of_a[part] * of_b[part])) for part in ("headline", "lead")),
        np.sqrt(
            (evidence["names"] + _CASELESS * cosine)
            / np.sqrt((of_a["names"] + _CASELESS) * (of_b["names"] + _CASELESS))
        ),
        cosine / of_a["nearest"],
        cosine / np.maximum(cosine + 1e-3, of_b["nearest"]),
        *(pick(*both) for both in either for pick in (np.minimum, np.maximum)),
        np.minimum(rarity, 7),
        evidence["rarest"] / of_a["rarity"],
        np.log1p(gap),
    ]
    return np.stack(columns, axis=1, dtype=np.float32)
