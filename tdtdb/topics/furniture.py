"""Finds page furniture: passages repeated in stories that are on other things than they, and than each other."""

import numpy as np
import pyarrow as pa

from tdtdb.arrays import Bools, Ints, firsts, places
from tdtdb.storage.store import Store
from tdtdb.text.passages import Passages

_OWN_LEAD = 10  # the first tokens outside repeated passages, which say what a story is on
_RELATED = 0.3  # the share of those that a wire story's repeated body holds, and a footer does not
_EDGE = (2, 4)  # how many first and last passages of a story are remembered
_MEMORY_DAYS = 7


def find_furniture(store: Store, passages: Passages, stories: Ints, days: Ints) -> Bools:
    """For each passage, whether it is furniture. Remembers the edges of these stories for later windows."""
    from_end = places(passages.story[::-1])[::-1]
    edge = (places(passages.story) < _EDGE[0]) | (from_end < _EDGE[1])
    span = {"since": int(days.min()) - _MEMORY_DAYS, "until": int(days.max()) + _MEMORY_DAYS}
    earlier = store.run("topics/known_passages", seen=pa.table({"hash": passages.hash}), **span)
    known, known_sketch = earlier["hash"].to_numpy(), earlier["sketch"].to_numpy()

    hashes, passage = np.unique(passages.hash, return_inverse=True)
    holders = np.unique(passage * len(stories) + passages.story)
    held, holder = np.divmod(holders, len(stories))
    known = np.searchsorted(hashes, known)
    repeated = np.bincount(np.concatenate([known, held]), minlength=len(hashes))[passage] > 1
    sketch, foreign = _subjects(passages, repeated, len(stories))

    owner = passages.story[edge]
    remembered = {"story": stories[owner], "day": days[owner], "hash": passages.hash[edge], "sketch": sketch[owner]}
    store.append("passages", pa.table(remembered))

    votes = np.bincount(held, (sketch[holder] != 0) * np.where(foreign[holder], 1, -1), len(hashes))
    scattered = _scattered(np.concatenate([known, held]), np.concatenate([known_sketch, sketch[holder]]), len(hashes))
    return (scattered & (votes > 0))[passage]


def _subjects(passages: Passages, repeated: Bools, size: int) -> tuple[Ints, Bools]:
    """Each story's own lead as a set of 63 bits, and whether its repeated passages are on something else."""
    own = np.flatnonzero(~repeated)
    story, term = passages.tokens(own[places(passages.story[own]) < _OWN_LEAD // 2])
    lead = places(story) < _OWN_LEAD
    story, term = story[lead], term[lead]
    sketch = np.zeros(size, np.int64)
    np.bitwise_or.at(sketch, story, 1 << passages.term_hash[term] % 63)

    repeating_story, repeated_term = passages.tokens(np.flatnonzero(repeated))
    echoed = np.isin(story << 32 | term, repeating_story << 32 | repeated_term)
    return sketch, np.bincount(story, echoed, size) < _RELATED * np.bincount(story, minlength=size)


def _scattered(passage: Ints, sketch: Ints, size: int) -> Bools:
    """Whether most holders of each passage are unlike the holder before. A whole copy has no sketch, and no say."""
    order = np.flatnonzero(sketch)
    order = order[np.argsort(passage[order], kind="stable")]
    passage, sketch = passage[order], sketch[order]
    later = np.delete(np.arange(len(order)), firsts(passage))
    bits = np.bitwise_count(sketch)
    alike = np.bitwise_count(sketch[later] & sketch[later - 1]) >= 0.5 * np.minimum(bits[later], bits[later - 1])
    return np.bincount(passage[later], np.where(alike, -1, 1), size) > 0
