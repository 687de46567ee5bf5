"""The time axis that the report's chart and sparklines share."""

from dataclasses import dataclass
from math import ceil

import numpy as np
from numpy.typing import NDArray

_HOUR, _DAY = 60, 1440  # minutes
_MOST_BARS = 120


@dataclass(frozen=True)
class Axis:
    start: int  # in minutes from 1970
    step: int  # the minutes of one bar
    bars: list[int]  # the stories in each

    @property
    def end(self) -> int:
        return self.start + self.step * len(self.bars)


def axis_of(minutes: NDArray[np.int64]) -> Axis:
    if not len(minutes):
        return Axis(0, _DAY, [])
    kept = _without_strays(np.sort(minutes))
    start = int(kept[0]) // _DAY * _DAY
    step = _step(days=(int(kept[-1]) - start) // _DAY + 1)
    return Axis(start, step, np.bincount((kept - start) // step).tolist())


def _without_strays(minutes: NDArray[np.int64]) -> NDArray[np.int64]:
    """One wrong date would squeeze all the rest into one bar. A stray lies far outside the middle nine tenths."""
    tail = min(ceil(len(minutes) / 20), (len(minutes) - 1) // 2)
    low, high = minutes[tail], minutes[-1 - tail]
    reach = max(3 * (high - low), 60 * _DAY)
    return minutes[(minutes >= low - reach) & (minutes <= high + reach)]


def _step(days: int) -> int:
    if days <= 7:
        return _HOUR if days <= 2 else 6 * _HOUR
    return ceil(days / _MOST_BARS) * _DAY
