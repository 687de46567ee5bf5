"""Takes the pending windows through the three stages, each on its own thread, and commits them on a fourth."""

from collections.abc import Callable, Generator, Iterator
from functools import partial
from operator import call

import duckdb
import pyarrow as pa

from tdtdb.engine import legs
from tdtdb.engine.analysis import analyse
from tdtdb.engine.committing import Writer, commit
from tdtdb.engine.loading import load
from tdtdb.engine.step import step
from tdtdb.engine.survey import Window, survey
from tdtdb.errors import TdtdbError
from tdtdb.intake import aside
from tdtdb.intake.revisions import Resolved, resolve
from tdtdb.settings import Settings
from tdtdb.storage.failures import FAILURES
from tdtdb.storage.store import Store
from tdtdb.topics.background import split_terms
from tdtdb.workers import Workers, workers

_FEW_STORIES = 100  # in a window
_PLAIN_STORY = {"title": ["Harbour"], "text": ["It reopened on Friday."], "source": ["Post"], "language": ["en"]}


def decide_all(store: Store, settings: Settings, pool: Workers, notify: Callable[[str], None]) -> Generator[int]:
    """Yields the last version of each decided window. After a failure, legs are short to find its cause."""
    most = legs.LEG_STORIES
    while pending := store.rows("pipeline/pending", most=most):
        leg = legs.first_leg(store, pending, settings.freeze_days)
        try:
            yield from _decide(store, settings, leg, pool)
            most = min(2 * most, legs.LEG_STORIES)
        except Exception as error:
            if isinstance(error, (*FAILURES, TdtdbError)) and not isinstance(error, duckdb.OutOfMemoryException):
                raise
            if len(leg.batch) == 1:
                _try_a_plain_story(store, settings, leg)
            if leg.batch[0] == leg.batch[-1]:
                aside.narrow(store, pending[0], error, notify)
            most = 1
        store.give_way()


def _decide(store: Store, settings: Settings, leg: legs.Leg, pool: Workers) -> Iterator[int]:
    stretches, summaries = leg.stretches(), settings.summaries == "on"
    analyses = pool.started(partial(analyse, summaries=summaries), map(partial(leg.texts, store), stretches))
    versions = resolve(store, leg.versions)
    collection, state = load(store, settings, versions, leg.versions["topic"])
    has_terms = collection.background.last_term > 0

    def surveys() -> Iterator[Callable[[], list[Window]]]:
        for own, (texts, job) in zip(stretches, analyses, strict=True):
            analysed = analyse(texts, summaries) if job.exception() else job.result()  # a cluster may fail on its own
            stored = (
                store.run("loading/terms", seen=pa.table(split_terms(analysed.counts.terms))) if has_terms else None
            )
            yield partial(survey, collection, analysed, versions[own], leg.batch[own], stored)

    with workers() as surveyor, Writer(store, settings.reads_tables, len(leg.batch)) as writer:
        # Two threads of small array operations only take turns at the interpreter's lock.
        is_sparse = len(leg.batch) < _FEW_STORIES * (leg.batch[-1] - leg.batch[0] + 1)
        for windows in map(call, surveys()) if is_sparse else (found for _, found in surveyor.ahead(call, surveys())):
            for window in windows:
                writer.add(step(state, window))
                yield int(window.versions.version[-1])


def _try_a_plain_story(store: Store, settings: Settings, leg: legs.Leg) -> None:
    """Raises if a plain story fails in this one's place. Then the fault is not the story's, and it stays pending."""
    versions = Resolved.as_new(leg.versions)
    collection, state = load(store, settings, versions, leg.versions["topic"])
    analysed = analyse(
        pa.table(_PLAIN_STORY | {"sentence_lengths": [None], "batch": leg.batch}), settings.summaries == "on"
    )
    commit(store, [step(state, window) for window in survey(collection, analysed, versions, leg.batch)], keep=False)
