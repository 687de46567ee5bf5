"""Takes the pending windows through the three stages, and commits them as they are decided."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import Any

import duckdb
import numpy as np
import pyarrow as pa

from tdtdb.arrays import Ints, days_of, firsts
from tdtdb.engine.analysis import analyse
from tdtdb.engine.committing import commit
from tdtdb.engine.loading import load
from tdtdb.engine.step import Changes, step
from tdtdb.engine.survey import Window, survey
from tdtdb.intake import aside
from tdtdb.intake.revisions import resolve
from tdtdb.settings import Settings
from tdtdb.storage.failures import FAILURES
from tdtdb.storage.store import Store
from tdtdb.workers import Workers, workers

# These change the speed and the memory, and never a row.
COMMIT_SECONDS = 1.0
LEG_STORIES, LEG_BYTES = 40_000, 128 << 20  # the most that is decided on one loading of the state
STRETCH_WORK = 6 << 20  # in bytes of text; about half a second's
_STORY_WORK, _WINDOW_WORK = 1500, 60_000

_PLAIN_STORY = pa.table({"title": ["Harbour"], "text": ["The harbour reopened on Friday."], "sentence_lengths": [None]})


@dataclass(frozen=True)
class Leg:
    """Pending windows in order of date, for which the state is loaded once and then carried."""

    versions: pa.Table  # the columns of sql/loading/pending.sql
    batch: Ints  # of each version

    def stretches(self) -> list[slice]:
        starts = firsts(self.batch)
        work = np.add.reduceat(self.versions["bytes"].to_numpy() + _STORY_WORK, starts) + _WINDOW_WORK
        bounds, done = [0], 0
        for start, more in zip(starts.tolist(), work.tolist(), strict=True):
            if start and done + more > STRETCH_WORK * min(1, len(bounds) / 3):  # the first are short, to start sooner
                bounds, done = [*bounds, start], 0
            done += more
        return [slice(*ends) for ends in pairwise([*bounds, len(self.batch)])]


def decide_all(store: Store, settings: Settings, pool: Workers, advance: Callable[[int], None]) -> None:
    """`advance` is told the last version of each decided window. After a failure, legs are short to find its cause."""
    most = LEG_STORIES
    while pending := store.rows("pipeline/pending", most=most):
        leg = _next_leg(store, settings, pending)
        try:
            _decide(store, settings, leg, pool, advance)
            most = min(2 * most, LEG_STORIES)
        except _Failed as failure:
            if __import__("os").environ.get("DBG"): raise
            if leg.batch[0] == leg.batch[-1]:
                if len(leg.batch) == 1:
                    _try_a_plain_story(store, settings, leg)
                aside.narrow(store, pending[0], failure.args[0])
            most = 1


class _Failed(Exception):
    """Holds an error that a story may have caused."""


def _next_leg(store: Store, settings: Settings, pending: list[dict[str, Any]]) -> Leg:
    """It ends where dates go back, or where it would hold too much: of its own, or of stored stories of later dates."""
    first = pending[0]["first_version"]
    ends = np.array([window["last_version"] + 1 - first for window in pending])
    ends = ends[: max(1, int(ends.searchsorted(LEG_STORIES, "right")))]
    versions = store.run("loading/pending", first=first, last=first + int(ends[-1]) - 1)
    days, size = days_of(versions["published"]), ends[0]
    if len(ends) > 1:
        later = store.run("loading/days", after=int(days[size - 1]) + settings.freeze_days)["day"].to_numpy()
        fits = (later.searchsorted(days + settings.freeze_days) <= LEG_STORIES) & (np.diff(days, prepend=days[0]) >= 0)
        fits = np.logical_and.accumulate(fits) & (versions["bytes"].to_numpy().cumsum() <= LEG_BYTES)
        size = ends[fits[ends - 1]].max(initial=size)
    return Leg(versions[:size], (pending[0]["batch"] + ends.searchsorted(np.arange(size), "right")).astype(np.int32))


def _decide(store: Store, settings: Settings, leg: Leg, pool: Workers, advance: Callable[[int], None]) -> None:
    reads_tables = not (settings.is_learned or settings.topic_column) or (
        settings.summaries == "on" and settings.useful != "learned"
    )
    decided: list[Changes] = []
    steps, last_commit = _steps(store, settings, leg, pool), time.monotonic()

    def flush() -> None:
        changes, decided[:] = decided[:], []
        if changes:
            _blaming(partial(commit, store, changes))

    try:
        while found := _blaming(partial(next, steps, None)):
            decided.append(found[1])
            advance(int(found[0].versions.version[-1]))
            if reads_tables or time.monotonic() - last_commit > COMMIT_SECONDS:
                flush()
                store.give_way()
                last_commit = time.monotonic()
    finally:
        steps.close()
        flush()
    store.give_way()


def _blaming(work: Callable[[], Any]) -> Any:
    try:
        return work()
    except Exception as error:
        if isinstance(error, FAILURES) and not isinstance(error, duckdb.OutOfMemoryException):
            raise
        raise _Failed(error) from error


def _steps(store: Store, settings: Settings, leg: Leg, pool: Workers) -> Iterator[tuple[Window, Changes]]:
    """While one stretch is decided here, the next is surveyed on a thread, and the one after that is analysed."""
    stretches, summaries = leg.stretches(), settings.summaries == "on"
    numbers = leg.versions["version"].to_numpy()
    texts = (
        store.run("loading/texts", first=int(numbers[own][0]), last=int(numbers[own][-1])).append_column(
            "batch", [leg.batch[own]]
        )
        for own in stretches
    )
    analyses = pool.started(partial(analyse, summaries=summaries), texts)
    versions = resolve(store, leg.versions)
    collection, state = load(store, settings, versions, leg.versions["topic"])
    has_vocabulary = collection.background.last_term > 0

    def surveys() -> Iterator[Callable[[], list[Window]]]:
        for own, (rows, job) in zip(stretches, analyses, strict=True):
            analysed = analyse(rows, summaries) if job.exception() else job.result()  # a cluster may fail on its own
            stored = (
                store.run("loading/terms", seen=pa.table({"stem": analysed.counts.stems})) if has_vocabulary else None
            )
            yield partial(survey, collection, analysed, versions[own], leg.batch[own], stored)

    with workers(depth=1) as surveyor:
        for _, windows in surveyor.ahead(lambda job: job(), surveys()):
            for window in windows:
                yield window, step(state, window)


def _try_a_plain_story(store: Store, settings: Settings, leg: Leg) -> None:
    """Raises if a plain story fails in this one's place. Then the fault is not the story's, and it stays pending."""
    versions = resolve(store, leg.versions.drop_columns("contested").append_column("contested", [[False]]))
    collection, state = load(store, settings, versions, leg.versions["topic"])
    analysed = analyse(_PLAIN_STORY.append_column("batch", [leg.batch]), settings.summaries == "on")
    [window] = survey(collection, analysed, versions, leg.batch)
    commit(store, [step(state, window)], keep=False)
