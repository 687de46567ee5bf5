"""Finds page furniture: passages repeated in stories that are on other things than they, and than each other."""

from dataclasses import dataclass

import numpy as np

from tdtdb.arrays import Bools, Columns, Ints, group_by, order_by, places
from tdtdb.text.passages import Passages

_OWN_LEAD = 10  # the first tokens outside repeated passages, which say what a story is on
_RELATED = 0.3  # the share of those that a wire story's repeated body holds, and a footer does not
_MARGIN = (2, 4)  # how many first and last passages of a story are remembered
MEMORY_DAYS = 7


@dataclass(frozen=True)
class Margins(Columns):
    """The passages at the start and end of stories, as in `_store.passages`."""

    story: Ints
    day: Ints
    hash: Ints
    sketch: Ints


def find_furniture(passages: Passages, stories: Ints, days: Ints, seen: Margins) -> tuple[Bools, Margins]:
    """For each passage, whether it is furniture; and the margins of these stories, for later windows to have `seen`."""
    hashes, passage = np.unique(passages.hash, return_inverse=True)
    seen = seen[(seen.day >= days.min() - MEMORY_DAYS) & (seen.day <= days.max() + MEMORY_DAYS)]
    known = hashes.searchsorted(seen.hash)
    earlier = np.flatnonzero(np.append(hashes, 0)[known] == seen.hash)
    earlier = earlier[order_by(seen.story[earlier])]
    known, known_sketch = known[earlier], seen.sketch[earlier]

    order, starts = group_by(passage, passages.story)
    held, holder = passage[order[starts]], passages.story[order[starts]]
    repeated = np.bincount(np.concatenate([known, held]), minlength=len(hashes))[passage] > 1
    sketch, foreign = _subjects(passages, repeated, len(stories))

    votes = np.bincount(held, (sketch[holder] != 0) * np.where(foreign[holder], 1, -1), len(hashes))
    scattered = _scattered(np.concatenate([known, held]), np.concatenate([known_sketch, sketch[holder]]), len(hashes))

    margin = (places(passages.story) < _MARGIN[0]) | (places(passages.story[::-1])[::-1] < _MARGIN[1])
    owner = passages.story[margin]
    margins = Margins(stories[owner], days[owner], passages.hash[margin], sketch[owner])
    return (scattered & (votes > 0))[passage] | passages.is_aside, margins


def _subjects(passages: Passages, repeated: Bools, size: int) -> tuple[Ints, Bools]:
    """Each story's own lead as a Bloom filter of 63 bits, and whether its repeated passages are on something else.

    A headline is a story's own even if repeated, and a byline is not: one story under many bylines has one subject.
    """
    repeated = repeated & ~passages.is_title
    own = np.flatnonzero(~repeated & ~passages.is_aside & ~passages.is_byline)
    story, term = passages.tokens(own[places(passages.story[own]) < _OWN_LEAD // 2])
    lead = places(story) < _OWN_LEAD
    story, term = story[lead], term[lead]
    sketch = np.zeros(size, np.int64)
    np.bitwise_or.at(sketch, story, 1 << passages.term_hash[term] % 63)

    repeating_story, repeated_term = passages.tokens(np.flatnonzero(repeated))
    terms = np.int64(len(passages.term_hash))
    recurs = np.isin(story * terms + term, repeating_story * terms + repeated_term, kind="sort")
    return sketch, np.bincount(story, recurs, size) < _RELATED * np.bincount(story, minlength=size)


def _scattered(passage: Ints, sketch: Ints, size: int) -> Bools:
    """Whether most holders of each passage are unlike the holder before. A whole copy has no sketch, and no say."""
    order = np.flatnonzero(sketch)
    order = order[order_by(passage[order])]
    passage, sketch = passage[order], sketch[order]
    later = 1 + np.flatnonzero(passage[1:] == passage[:-1])
    bits = np.bitwise_count(sketch)
    alike = np.bitwise_count(sketch[later] & sketch[later - 1]) >= 0.5 * np.minimum(bits[later], bits[later - 1])
    return np.bincount(passage[later], np.where(alike, -1, 1), size) > 0
