"""A story's gloss is its TF-IDF vector with keys in place of its terms."""

from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tdtdb.arrays import Columns, Floats, Ints, runs
from tdtdb.text.counts import NAME
from tdtdb.text.tokens import hashes_of
from tdtdb.topics.language_models import W_ONE, Weights
from tdtdb.translation.keys import GUESSED, Bridge, Term, in_english, nameless


@dataclass(frozen=True)
class Glosses(Columns):
    """A key may occur more than once in a story."""

    story: Ints
    key: Ints  # its hash
    w: Floats
    traits: Ints


def glosses_of(weights: Weights, stems: pa.Array, bridge: Bridge) -> Glosses:
    """`stems` has one for each row of `weights`."""
    return _keyed(weights.story, stems, weights.w / W_ONE, weights.traits, bridge)


def translated_glosses(weights: Weights, stems: pa.Array, bridge: Bridge) -> Glosses:
    """The same for Chinese stories, by way of English."""
    rows = zip(
        weights.story.tolist(), stems.to_pylist(), (weights.w / W_ONE).tolist(), weights.traits.tolist(), strict=True
    )
    found = [
        (story, *term[:3])
        for story, own in groupby(rows, itemgetter(0))
        for term in in_english({stem: Term(stem, *rest) for _, stem, *rest in own})
    ]
    if not found:
        return Glosses.none()
    story, english, w, traits = zip(*found, strict=True)
    return _keyed(np.array(story), pa.array(english), np.array(w), np.array(traits), bridge)


def _keyed(story: Ints, stems: pa.Array, w: Floats, traits: Ints, bridge: Bridge) -> Glosses:
    """A term's weight is shared among its keys. A guess keeps only its first."""
    traits = np.where(pc.is_in(stems, pa.array(nameless())), traits & ~NAME, traits)
    distinct = stems.dictionary_encode()
    keys = pa.array(map(bridge.keys_of, distinct.dictionary.to_pylist()), pa.list_(pa.string()))
    starts, sizes = (of.to_numpy()[distinct.indices] for of in (keys.offsets, keys.value_lengths()))
    term, key = runs(starts, np.where(traits & GUESSED, sizes.clip(max=1), sizes))
    w = (w[term] / np.sqrt(sizes[term])).astype(np.float32)
    return Glosses(story[term].astype(np.int32), hashes_of(keys.flatten())[key], w, traits[term].astype(np.uint8))
