"""Small array idioms that several packages share."""

from collections.abc import Callable
from typing import Any, Self

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

type Ints = NDArray[np.integer[Any]]
type Floats = NDArray[np.floating[Any]]
type Bools = NDArray[np.bool_]
type Features = dict[str, Floats | Ints | Bools]  # a network's inputs by name, each with a value for every row


class Columns:
    """For a dataclass of arrays of one length: its rows can be chosen, added to, and taken to and from Arrow."""

    def __len__(self) -> int:
        return len(next(iter(vars(self).values())))

    def __getitem__(self, rows: Ints | Bools | slice) -> Self:
        return type(self)(*(column[rows] for column in vars(self).values()))

    def followed_by(self, *more: Self) -> Self:
        parts = [part for part in (self, *more) if len(part)] or [(self, *more)[-1]]
        return type(self)(*map(np.concatenate, zip(*(vars(part).values() for part in parts), strict=True)))

    def to_arrow(self) -> pa.Table:
        return pa.table(vars(self))

    @classmethod
    def none(cls) -> Self:
        return cls(**{name: np.zeros(0, np.int64) for name in cls.__annotations__})

    @classmethod
    def from_arrow(cls, table: pa.Table) -> Self:
        return cls(**{name: table[name].to_numpy() for name in table.column_names})


def order_by(*keys: Ints) -> Ints:
    """The stable order of rows by these keys, which are never negative."""
    return _sorted(keys)[0]


def group_by(*keys: Ints) -> tuple[Ints, Ints]:
    """That order, and where in it each run of equal keys starts."""
    order, packed = _sorted(keys)
    return order, firsts(packed)


def _sorted(keys: tuple[Ints, ...]) -> tuple[Ints, Ints]:
    """Keys and row numbers are packed into one integer, which sorts ten times as fast as `lexsort`."""
    size, widths = len(keys[0]), [int(key.max(initial=0)).bit_length() for key in keys]
    assert sum(widths) < 64, "the keys do not fit in one integer"
    packed = keys[0].astype(np.int64)
    for key, width in zip(keys[1:], widths[1:], strict=True):
        packed <<= width
        packed |= key
    if sum(widths) + size.bit_length() >= 64:
        order = np.argsort(packed, kind="stable")
        return order, packed[order]
    packed <<= size.bit_length()
    packed |= np.arange(size)
    packed.sort()
    return packed & (1 << size.bit_length()) - 1, packed >> size.bit_length()


def runs(starts: Ints, sizes: Ints) -> tuple[Ints, Ints]:
    """The ranges `start .. start + size` laid end to end: for each element, its range's number and its value."""
    owner = np.arange(len(sizes)).repeat(sizes)
    return owner, np.arange(len(owner)) + (starts - sizes.cumsum() + sizes)[owner]


def firsts(keys: Ints) -> Ints:
    """Where each run of equal keys starts."""
    opens = np.ones(len(keys), bool)
    np.not_equal(keys[1:], keys[:-1], out=opens[1:])
    return opens.nonzero()[0]


def lengths(starts: Ints, end: int) -> Ints:
    """Of the runs that start at these places."""
    return np.concatenate([starts[1:], [end]])[: len(starts)] - starts


def places(keys: Ints) -> Ints:
    """Each element's place, from 0, in its run of equal keys."""
    starts = firsts(keys)
    return np.arange(len(keys)) - starts.repeat(lengths(starts, len(keys)))


def between(keys: Ints, start: int, end: int) -> slice:
    """Where sorted keys run from `start` to just before `end`."""
    return slice(*keys.searchsorted(np.array([start, end], keys.dtype)).tolist())


def totals(owner: Ints, values: Floats | Ints | Bools, size: int) -> Floats:
    """The sum of each owner's values."""
    return np.bincount(owner, values, size).astype(float, copy=False)


def days_of(moments: pa.Array | pa.ChunkedArray | NDArray[np.datetime64]) -> Ints:
    """Whole UTC days from 1970 to each timestamp."""
    return np.asarray(moments).astype("datetime64[D]").astype(np.int64)


def mapped(values: pa.Array, change: Callable[[list[Any]], Any], kind: pa.DataType) -> pa.Array:
    """Has Python change a list of values at a time, which bounds its memory."""
    parts = (values[start : start + 100_000] for start in range(0, len(values) + 1, 100_000))
    return pa.concat_arrays([pa.array(change(part.to_pylist()), kind) for part in parts])


def roots(parent: Ints) -> Ints:
    """Where each element's chain of parents ends. A root is its own parent."""
    while ((above := parent[parent]) != parent).any():
        parent = above
    return parent
