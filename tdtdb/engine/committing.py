"""Writes the changes of several windows in one transaction, with the same result as one at a time."""

import pyarrow as pa

from tdtdb.engine.step import Changes
from tdtdb.storage.merging import merge_topics
from tdtdb.storage.store import Store

_APPENDED = ("term_counts", "passages", "weights", "stories", "runners_up", "moves", "sentences", "gists")


def commit(store: Store, changes: list[Changes], keep: bool = True) -> None:
    def rows(name: str) -> list[pa.Table]:
        return [window.rows[name] for window in changes if len(window.rows.get(name, ()))]

    def whole(name: str) -> pa.Table:
        return pa.concat_tables(rows(name) or [changes[0].rows.get(name, pa.table({}))])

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
        if scored := [window.rows["similarities"] for window in changes if "similarities" in window.rows]:
            store.run("committing/similarities", scored=scored[-1])
        done = {"first": [changes[0].batch], "last": [changes[-1].batch], "last_topic": [changes[-1].last_topic]}
        store.run("committing/progress", done=pa.table(done))
