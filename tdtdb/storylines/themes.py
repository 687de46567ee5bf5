"""What a story is about, for weeks to come: its main names, and apart from them its main words.

Words are weighed by how rare they are in news at large. In the stream itself, those of a long story soon become common.
"""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tdtdb.arrays import Columns, Floats, Ints, group_by, order_by, places
from tdtdb.text.counts import NAME, NUMBER, Counts, Entries
from tdtdb.text.tokens import hashes_of

ONE = 255  # what stands for 1 in a weight
_EACH = 12  # names, and words, of a story
_RARE, _USUAL = 0.003, 0.22  # the shares of all news below which a word is no rarer, and from which it has no weight
_UNSAID = 1.6  # added to a vector's squared length, so that a story with one name is not wholly about it


@dataclass(frozen=True)
class Themes(Columns):
    """In order of story. A story's names have a length of under one, and so have its words."""

    story: Ints
    feature: Ints  # a hash, which is odd for a name
    w: Ints


def name_themes(names: pa.Table) -> Themes:
    """From the rows of `names_in`. A person goes by the surname, as not every story gives more."""
    name = pc.utf8_lower(names["name"].combine_chunks())
    is_person = pc.equal(names["kind"].combine_chunks(), "person").fill_null(False)
    keys = pc.if_else(is_person, pc.replace_substring_regex(name, "^.* ", ""), name).dictionary_encode()
    story, feature = names["story"].to_numpy(), _features(hashes_of(keys.dictionary), 1)[keys.indices]
    order, starts = group_by(story, feature)
    count = np.add.reduceat(names["count"].to_numpy()[order], starts) if len(order) else order
    return _strongest(story[order[starts]], feature[order[starts]], 1 + np.log(count))


def word_weights(counts: Counts) -> Floats:
    """Of each term, from 0 to 1."""
    share = np.nan_to_num(counts.commonness.share)
    weight = np.log(_USUAL / (share + _RARE)).clip(0) / np.log(_USUAL / _RARE)
    return weight * ~counts.commonness.is_common


def word_themes(entries: Entries, count: Ints, hashes: Ints, weights: Floats) -> Themes:
    """`count` is that of each entry outside page furniture. `hashes` and `weights` are of each term."""
    kept = np.flatnonzero((entries.traits & (NAME | NUMBER) == 0) & (count > 0) & (weights > 0)[entries.term])
    term = entries.term[kept]
    return _strongest(entries.story[kept], _features(hashes[term], 0), (1 + np.log(count[kept])) * weights[term])


def _features(hashes: Ints, is_name: int) -> Ints:
    return (hashes >> 5).astype(np.int32) * 2 + is_name


def _strongest(story: Ints, feature: Ints, strength: Floats) -> Themes:
    order = order_by(story, (1023 - 64 * strength).clip(0).astype(np.int32))
    order = order[places(story[order]) < _EACH]
    story, strength = story[order], strength[order]
    length = np.sqrt(np.bincount(story, strength**2) + _UNSAID)
    return Themes(story, feature[order], np.ceil(ONE * strength / length[story]).astype(np.uint8))
