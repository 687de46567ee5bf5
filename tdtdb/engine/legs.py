"""Cuts the pending windows into legs, and a leg into stretches. Where the cuts fall changes the speed, never a row."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
import pyarrow as pa

from tdtdb.arrays import Ints, days_of, firsts
from tdtdb.storage.store import Store

LEG_STORIES, LEG_BYTES = 40_000, 128 << 20
STRETCH_WORK = 6 << 20  # in bytes of text
_STORY_WORK, _WINDOW_WORK = 1500, 60_000


@dataclass(frozen=True)
class Leg:
    """Pending windows in order of date, for which the state is loaded once and then carried."""

    versions: pa.Table  # the columns of sql/loading/pending.sql
    batch: Ints  # of each version

    def stretches(self) -> list[slice]:
        """Of whole windows. The first are short, so that the decisions start soon."""
        starts, bounds, done = firsts(self.batch), [0], 0
        work = np.add.reduceat(self.versions["bytes"].to_numpy() + _STORY_WORK, starts) + _WINDOW_WORK
        for start, more in zip(starts.tolist(), work.tolist(), strict=True):
            if start and done + more > STRETCH_WORK * min(1, len(bounds) / 4):
                bounds, done = [*bounds, start], 0
            done += more
        return [slice(*ends) for ends in pairwise([*bounds, len(self.batch)])]

    def texts(self, store: Store, stretch: slice) -> pa.Table:
        first, last = self.versions["version"].to_numpy()[stretch][[0, -1]].tolist()
        return store.run("loading/texts", first=first, last=last).append_column("batch", [self.batch[stretch]])


def first_leg(store: Store, pending: list[dict[str, Any]], freeze_days: int) -> Leg:
    """It ends where dates go back, or where it would hold too much: of its own, or of stored stories of later dates."""
    first = pending[0]["first_version"]
    ends = np.array([window["last_version"] + 1 - first for window in pending])
    ends = ends[: max(1, int(ends.searchsorted(LEG_STORIES, "right")))]
    versions = store.run("loading/pending", first=first, last=first + int(ends[-1]) - 1)
    days, size = days_of(versions["published"]), ends[0]
    if len(ends) > 1:
        later = store.run("loading/days", after=int(days[size - 1]) + freeze_days)["day"].to_numpy()
        fits = (later.searchsorted(days + freeze_days) <= LEG_STORIES) & (np.diff(days, prepend=days[0]) >= 0)
        fits = np.logical_and.accumulate(fits) & (versions["bytes"].to_numpy().cumsum() <= LEG_BYTES)
        size = ends[fits[ends - 1]].max(initial=size)
    return Leg(versions[:size], (pending[0]["batch"] + ends.searchsorted(np.arange(size), "right")).astype(np.int32))
