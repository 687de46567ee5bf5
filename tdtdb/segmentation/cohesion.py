"""Lexical cohesion: how far the terms after the start of each sentence carry on from those before it."""

import numpy as np
import pyarrow as pa
from scipy import sparse

from tdtdb.arrays import Features, Floats, Ints
from tdtdb.text.tokens import tokenise

REACH = 40  # sentences on either side, among which a term's rarity is counted
_SPANS = ((1, 1), (2, 2), (4, 4), (8, 8), (16, 16), (1, 4), (4, 1), (8, 2), (2, 8))  # sentences before, and after
_COMMON = 0.3  # the weight of a word that says little of any event


def cohesion(sentences: list[str], code: str) -> Features:
    size = len(sentences)
    tokens = tokenise(pa.array(sentences, pa.string()), languages=pa.repeat(code, size))
    stride = size + 2 * REACH
    uses = np.unique(tokens.term.astype(np.int64) * stride + tokens.owners(tokens.starts))  # by term, then sentence
    term, sentence = np.divmod(uses, stride)
    nearby = uses.searchsorted(uses + REACH, "right") - uses.searchsorted(uses - REACH)
    weight = np.log((2 * REACH + 2) / nearby) * np.where(tokens.commonness.is_common[term], _COMMON, 1)
    weight *= 1 - np.nan_to_num(tokens.commonness.share[term]) ** 0.5
    vectors = sparse.csr_array((weight, (sentence, term)), (size, len(tokens.stems)))
    since, until = np.diff(uses, prepend=-stride), np.diff(uses, append=np.iinfo(np.int64).max)

    def total(values: Floats) -> Floats:
        return np.bincount(sentence, values, size)

    mass = total(weight) + 1
    features = {"terms": np.log(mass)}
    for before, after in _SPANS:
        features[f"cosine {before} {after}"] = np.sqrt(_cosines(vectors, before, after))
    for span in (1, 3, 10, REACH):
        features[f"said in the last {span}"] = total(weight * (since <= span)) / mass
        features[f"said in the next {span}"] = total(weight * (until <= span)) / mass
    for span in (3, 10):
        features[f"brought in for {span}"] = np.log1p(total(weight * (since > 2 * span) * (until <= span)))
        features[f"dropped after {span}"] = np.log1p(total(weight * (until > 2 * span) * (since <= span)))
        is_link = until <= span
        features[f"chains of {span}"] = np.log1p(_crossing(sentence[is_link], until[is_link], weight[is_link], size))
    return features


def _cosines(vectors: sparse.csr_array, before: int, after: int) -> Floats:
    """Between the sentences before each start and those from it on, as in TextTiling."""
    left, right = _sums(vectors, range(-before, 0)), _sums(vectors, range(after))
    return (left * right).sum(1) / np.sqrt((left * left).sum(1) * (right * right).sum(1) + 1)


def _sums(vectors: sparse.csr_array, offsets: range) -> sparse.csr_array:
    size = vectors.shape[0]
    return sparse.dia_array((np.ones((len(offsets), size)), offsets), (size, size)).tocsr() @ vectors


def _crossing(first: Ints, length: Ints, weight: Floats, size: int) -> Floats:
    """The weight of the repetitions of a term that span each start."""
    steps = np.bincount(first + 1, weight, size + 1) - np.bincount(first + length + 1, weight, size + 1)
    return steps.cumsum()[:size].clip(0)
