"""Writes the changes of several windows in one transaction, with the same result as one at a time."""

import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import Self

import duckdb
import pyarrow as pa

from tdtdb.engine.step import Changes
from tdtdb.storage.merging import merge_topics
from tdtdb.storage.store import Store
from tdtdb.storage.storylines import join_storylines

COMMIT_SECONDS = 0.8  # a kill loses this, and what the commit under way holds
_SHORT_CALL = 5000  # stories
_APPENDED = (
    "term_counts",
    "names",
    "passages",
    "weights",
    "themes",
    "stories",
    "runners_up",
    "moves",
    "sentences",
    "gists",
)


class Writer:
    """Commits on a thread, while later windows are decided. Whatever ends the block, whole windows are kept."""

    def __init__(self, store: Store, each_window: bool, stories: int) -> None:
        self._store, self._each_window, self._thread = store, each_window, ThreadPoolExecutor(1)
        self._waiting: list[Changes] = []
        self._since = time.monotonic()
        self._under_way = self._start(partial(_tidy, is_short=stories < _SHORT_CALL))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        with self._thread:
            self._flush(wait=True)

    def add(self, changes: Changes) -> None:
        self._waiting.append(changes)
        if self._each_window or self._store.is_wanted():
            self._flush(wait=True)
            self._store.give_way()
        elif time.monotonic() - self._since > COMMIT_SECONDS:
            self._flush(wait=False)

    def _flush(self, wait: bool) -> None:
        self._under_way.result()  # once one has failed, this keeps any other from following
        if self._waiting:
            changes, self._waiting, self._since = self._waiting, [], time.monotonic()
            self._under_way = self._start(lambda own: commit(own, changes))
        if wait:
            self._under_way.result()

    def _start(self, job: Callable[[Store], object]) -> Future[None]:
        def run(connection: duckdb.DuckDBPyConnection) -> None:
            with connection:
                job(Store(connection))

        return self._thread.submit(run, self._store.connection.cursor())


def _tidy(store: Store, is_short: bool) -> None:
    """Runs while there is nothing to commit yet.

    Merging row groups can take as long as deciding a day, so a short call leaves its own for the next one's start.
    """
    store.run("storage/tidy")
    if is_short:
        store.run("storage/stop_merging")


def rows_of(table: str, windows: list[dict[str, pa.Table]]) -> pa.Table:
    found = [rows[table] for rows in windows if len(rows.get(table, ()))]
    return pa.concat_tables(found or [windows[0].get(table, pa.table({}))])


def commit(store: Store, changes: list[Changes], keep: bool = True) -> None:
    whole = partial(rows_of, windows=[window.rows for window in changes])
    with store.transaction(keep):
        for table in _APPENDED:
            store.append(table, whole(table), by_name=True)
        store.run("committing/terms", counted=whole("counted"), new_terms=whole("new_terms"))
        if len(revisions := whole("revisions")):
            store.run("committing/revisions", revised=revisions)
            store.run("topics/uncount", gone=pa.table({"version": revisions["replaces"]}))
        if len(superseded := whole("superseded")):
            store.run("committing/superseded", changes=superseded.append_column("turn", [range(len(superseded))]))
        if merges := [(str(topic), str(target)) for window in changes for topic, target in window.merged.items()]:
            merge_topics(store, merges, "merge")
        join_storylines(store, (window.joined for window in changes))
        if scored := [window.rows["similarities"] for window in changes if "similarities" in window.rows]:
            store.run("committing/similarities", scored=scored[-1])
        done = {"first": [changes[0].batch], "last": [changes[-1].batch], "last_topic": [changes[-1].last_topic]}
        store.run("committing/progress", done=pa.table(done))
