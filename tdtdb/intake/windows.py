"""Cuts a call's stories into deferral windows."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tdtdb.arrays import Ints, days_of, firsts
from tdtdb.settings import Settings

WINDOW_BYTES = 8 << 20  # a window of giant stories closes early, to bound memory
_PART_BYTES = 32 << 20


def sizes_of(versions: pa.Table) -> Ints:
    """In bytes."""
    return np.sum([pc.binary_length(versions[name]).fill_null(0) for name in ("title", "text", "extra")], axis=0)


def in_parts(versions: pa.Table) -> list[pa.Table]:
    """By their `bytes`: few enough to hold in memory, and for a waiting reader to soon get its turn."""
    starts = firsts(np.cumsum(versions["bytes"].to_numpy() + 200) // _PART_BYTES).tolist()
    return [versions[start:end] for start, end in pairwise([*starts, len(versions)])]


def planned(versions: pa.Table, settings: Settings, run: int, last_batch: int, last_version: int) -> pa.Table:
    """The rows of `_store.windows` for versions in order, from their `published`, `bytes` and `file_number`."""
    sizes, files = versions["bytes"].to_numpy(), versions["file_number"].to_numpy()
    bounds = np.array(list(cut(days_of(versions["published"]), sizes, files, settings)), int).reshape(-1, 2)
    count, (starts, ends) = len(bounds), bounds.T + last_version
    columns = [last_batch + 1 + np.arange(count), np.full(count, run), starts + 1, ends, np.zeros(count, bool)]
    return pa.table(columns, names=["batch", "run", "first_version", "last_version", "decided"])


def cut(days: Ints, sizes: Ints, files: Ints, settings: Settings) -> Iterator[tuple[int, int]]:
    """The start and end of each window, over stories in the order of decision."""
    start = 0
    while start < len(days):
        span = slice(start, start + settings.window_stories)
        fits = np.cumsum(sizes[span]) <= WINDOW_BYTES
        if settings.window_files:
            opens_file = np.zeros(len(fits), int)
            opens_file[np.unique(files[span], return_index=True)[1]] = 1
            fits &= np.cumsum(opens_file) <= settings.window_files
        else:
            fits &= days[span] - days[start] < settings.window_days
        end = start + max(1, int(fits.sum()))
        yield start, end
        start = end
