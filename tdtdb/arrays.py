"""Small array idioms that several packages share."""

from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Bools = NDArray[np.bool_]


def runs(starts: Ints, sizes: Ints) -> tuple[Ints, Ints]:
    """The ranges `start .. start + size` laid end to end: for each element, its range's number and its value."""
    owner = np.repeat(np.arange(len(sizes)), sizes)
    return owner, np.arange(len(owner)) + (starts - np.cumsum(sizes) + sizes)[owner]


def firsts(keys: Ints) -> Ints:
    """Where each run of equal keys starts."""
    return np.flatnonzero(np.concatenate([np.ones(min(1, len(keys)), bool), keys[1:] != keys[:-1]]))


def places(keys: Ints) -> Ints:
    """Each element's place, from 0, in its run of equal keys."""
    starts = firsts(keys)
    return np.arange(len(keys)) - np.repeat(starts, np.diff(starts, append=len(keys)))


def totals(owner: Ints, values: Floats | Ints | Bools, size: int) -> Floats:
    """The sum of each owner's values."""
    return np.bincount(owner, values, size).astype(float, copy=False)


def days_of(moments: pa.Array | pa.ChunkedArray) -> Ints:
    """Whole UTC days from 1970 to each timestamp."""
    return np.asarray(moments).astype("datetime64[D]").astype(np.int64)


def distinct(keys: Ints) -> Ints:
    """Sorted, and each once. Quicker than `np.unique`, which hashes."""
    keys = np.sort(keys)
    return keys[firsts(keys)]


def roots(parent: Ints) -> Ints:
    """Where each element's chain of parents ends. A root is its own parent."""
    while ((above := parent[parent]) != parent).any():
        parent = above
    return parent
