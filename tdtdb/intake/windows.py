"""Cuts a call's stories into deferral windows."""

from collections.abc import Iterator

import numpy as np

from tdtdb.arrays import Ints
from tdtdb.settings import Settings

WINDOW_BYTES = 128 << 20  # a window of giant stories closes early, to bound memory


def cut(days: Ints, sizes: Ints, files: Ints, settings: Settings) -> Iterator[tuple[int, int]]:
    """The start and end of each window, over stories in the order of decision."""
    start = 0
    while start < len(days):
        span = slice(start, start + settings.window_stories)
        fits = (days[span] - days[start] < settings.window_days) & (np.cumsum(sizes[span]) <= WINDOW_BYTES)
        if settings.window_files:
            opens_file = np.zeros(len(fits), int)
            opens_file[np.unique(files[span], return_index=True)[1]] = 1
            fits &= np.cumsum(opens_file) <= settings.window_files
        end = start + max(1, int(fits.sum()))
        yield start, end
        start = end
