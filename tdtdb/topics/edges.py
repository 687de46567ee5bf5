"""What speaks for two stories' being on one event: SQL's sums over the terms that they share, as named features."""

import numpy as np
import pyarrow as pa

from tdtdb.arrays import Features, Floats, Ints
from tdtdb.storage.store import scratch
from tdtdb.text.counts import HEADLINE, LEAD, NAME, NUMBER
from tdtdb.topics.language_models import F_ONE, G_ONE, W_ONE, Weights

# What is kept of a story, to judge its edges: its length, the cosine of its crowd, its mean rarity, and the shares of
# its vector that are in five fields. Its subjects are the names in its lead.
FIELDS = {"headline": HEADLINE, "lead": LEAD, "names": NAME, "subjects": NAME | LEAD, "numbers": NUMBER}
PROFILE = ("length", "crowd", "rarity", *FIELDS)

_CASELESS = 0.1  # the weight of every term among names, so that a text without capitals is judged by all its terms
_RARITY_ONE = 16
_UNITS = {  # what stands for 1 in the columns of the evidence that are no plain product of weights
    "ratio": F_ONE * G_ONE,
    "terms": 1,
    "headline_terms": 1,
    "name_terms": 1,
    "keys_a": 60,
    "keys_b": 60,
    "rarity": W_ONE**2 * _RARITY_ONE // 256,
    "rarest": _RARITY_ONE,
}


def pair_evidence(pair: Ints, weights: Weights, in_a: Ints, in_b: Ints, rarity: Floats) -> dict[str, Floats]:
    """The columns of sql/topics/pair_evidence.sql in real numbers, from each shared term's pair, rows and rarity."""
    shared = {"pair": pair, "rarity": np.rint(rarity * _RARITY_ONE).astype(np.int32)}
    for name in ("rank", "f", "g", "w", "traits"):
        shared |= {f"{name}_a": getattr(weights, name)[in_a], f"{name}_b": getattr(weights, name)[in_b]}
    with scratch() as store:
        found = store.run("topics/pair_evidence", shared=pa.table(shared))
    order = np.argsort(found["pair"].to_numpy())
    return {name: found[name].to_numpy()[order] / _UNITS.get(name, W_ONE**2) for name in found.column_names[1:]}


def edge_features(evidence: dict[str, Floats], profile_a: Floats, profile_b: Floats, gap: Ints) -> Features:
    """None is relative to a story's nearest neighbour, by which any best match would look good.

    A story's length is left out too: it tells the kind of stream, and misleads on a new kind.
    """
    a, b = (dict(zip(PROFILE, profile.T + 1e-3, strict=True)) for profile in (profile_a, profile_b))
    sides = ("a", a), ("b", b)
    cosine, names = evidence["cosine"], evidence["names"] + _CASELESS * evidence["cosine"]
    rarity = evidence["rarity"] / (cosine + 1e-6)  # low where two stories share only the formula of their kind
    features: Features = {
        "log ratio": np.log(evidence["ratio"] + 0.01),
        "log cosine": np.log(cosine + 0.01),
        "cosine": cosine,
        "shared terms": np.log(evidence["terms"]),
        "share of strongest term": evidence["strongest"] / (cosine + 1e-6),
        "numbers": np.sqrt(evidence["numbers"]),
        "headline cosine": np.sqrt(evidence["headline"] / np.sqrt(a["headline"] * b["headline"])),
        "lead cosine": np.sqrt(evidence["lead"] / np.sqrt(a["lead"] * b["lead"])),
        "name cosine": np.sqrt(names / np.sqrt((a["names"] + _CASELESS) * (b["names"] + _CASELESS))),
        "rarity": np.minimum(rarity, 7),
        "rarest term": evidence["rarest"] / a["rarity"],
        "cosine of the rest": np.log(np.maximum(cosine - evidence["strongest"], 0) + 0.01),
        "shared headline terms": np.log1p(evidence["headline_terms"]),
        "shared names": np.log1p(evidence["name_terms"]),
        "share of names": evidence["names"] / (cosine + 1e-6),
        "days apart": np.log1p(gap.astype(float)),
    }
    of_either = {
        "headline shared": (evidence["headline_a"] / a["headline"], evidence["headline_b"] / b["headline"]),
        "lead shared": (evidence["lead_a"] / a["lead"], evidence["lead_b"] / b["lead"]),
        "names lacked": (_lacked(a["names"], evidence["names_a"]), _lacked(b["names"], evidence["names_b"])),
        "numbers lacked": (_lacked(a["numbers"], evidence["numbers"]), _lacked(b["numbers"], evidence["numbers"])),
        "subjects lacked": tuple(_lacked(of["subjects"], evidence[f"subjects_{side}"]) for side, of in sides),
        "subjects shared": tuple(evidence[f"subjects_{side}"] / (of["subjects"] + 0.02) for side, of in sides),
        "crowd": (np.sqrt(a["crowd"]), np.sqrt(b["crowd"])),
        "key terms shared": (np.sqrt(evidence["keys_a"]), np.sqrt(evidence["keys_b"])),
        "relative rarity": (rarity / a["rarity"], rarity / b["rarity"]),
    }
    for name, both in of_either.items():
        features |= {f"least {name}": np.minimum(*both), f"most {name}": np.maximum(*both)}
    return {name: values.astype(np.float32) for name, values in features.items()}


def _lacked(held: Floats, shared: Floats) -> Floats:
    """What speaks against a pair: the weight of a story's terms in some field that the other story does not have."""
    return np.sqrt(np.maximum(held - shared, 0))
