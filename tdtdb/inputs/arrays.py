"""Arrow arrays from Python lists, built from buffers.

`pa.array` and `pa.scalar` import pandas wherever it is installed, which takes longer than reading a day's news.
"""

from array import array
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate

import pyarrow as pa
import pyarrow.compute as pc


def flags(values: Iterable[bool]) -> pa.Array:
    data = bytes(values)
    return pa.Array.from_buffers(pa.uint8(), len(data), [None, pa.py_buffer(data)]).cast(pa.bool_())


def integers(values: Iterable[int]) -> pa.Array:
    data = array("q", values)
    return pa.Array.from_buffers(pa.int64(), len(data), [None, pa.py_buffer(data)])


def strings(values: Sequence[str | None]) -> pa.Array:
    encoded = [_utf8(value) if value else b"" for value in values]
    buffers = [_validity(values), _offsets(map(len, encoded)), pa.py_buffer(b"".join(encoded))]
    return pa.Array.from_buffers(pa.string(), len(values), buffers)


def string_lists(values: Sequence[Sequence[str] | None]) -> pa.Array:
    return _lists(values, strings([item for value in values for item in value or ()]))


def integer_lists(values: Sequence[Sequence[int] | None]) -> pa.Array:
    return _lists(values, integers(item for value in values for item in value or ()))


def is_true(mask: pa.Array) -> pa.Array:
    """The mask, with false for null."""
    return pc.and_kleene(mask, mask.is_valid())


def where(mask: pa.Array) -> list[int]:
    """The positions at which the mask is true."""
    return pc.indices_nonzero(mask).to_pylist()


def without(values: pa.Array, mask: pa.Array) -> pa.Array:
    """The values, with null where the mask is true."""
    if not mask.true_count:
        return values
    return pc.if_else(is_true(mask), pa.nulls(len(values), values.type), values)


def mend(values: pa.Array, mask: pa.Array, change: Callable[[str], str | None]) -> pa.Array:
    """Applies a Python function to just the strings that the mask picks."""
    if not mask.true_count:
        return values
    return pc.replace_with_mask(values, mask, strings([change(value) for value in values.filter(mask).to_pylist()]))


def _lists(values: Sequence[Sequence[object] | None], items: pa.Array) -> pa.Array:
    buffers = [_validity(values), _offsets(len(value or ()) for value in values)]
    return pa.Array.from_buffers(pa.list_(items.type), len(values), buffers, children=[items])


def _utf8(text: str) -> bytes:
    try:
        return text.encode()
    except UnicodeEncodeError:  # a lone surrogate, as when an emoji was cut in half, becomes U+FFFD
        return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").encode()


def _validity(values: Sequence[object]) -> pa.Buffer:
    return flags(value is not None for value in values).buffers()[1]


def _offsets(lengths: Iterable[int]) -> pa.Buffer:
    return pa.py_buffer(array("i", accumulate(lengths, initial=0)))
