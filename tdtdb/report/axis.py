"""The span of time that the report's chart covers."""

from math import ceil

import numpy as np

from tdtdb.arrays import Ints

_DAY = 1440  # minutes


def span_of(minutes: Ints) -> tuple[int, int]:
    """One wrong date would squeeze all the rest into one bar, so those far outside the middle nine tenths stay out."""
    if not len(minutes := np.sort(minutes)):
        return 0, 0
    tail = min(ceil(len(minutes) / 20), (len(minutes) - 1) // 2)
    low, high = minutes[tail], minutes[-1 - tail]
    reach = max(3 * (high - low), 60 * _DAY)
    kept = minutes[(minutes >= low - reach) & (minutes <= high + reach)]
    return int(kept[0]), int(kept[-1])
