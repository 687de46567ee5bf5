"""Joins topics that turn out to be one. The old id leads to the new for good."""

from collections.abc import Sequence

import pyarrow as pa

from tdtdb.storage.store import Store


def merge_topics(store: Store, merges: Sequence[tuple[str, str]], reason: str) -> int:
    """Each topic's stories go to its target, in turn. Gives how many moved. Needs a transaction."""
    targets, hops = dict(merges), []
    for topic in targets:
        path = [topic]
        while path[-1] in targets:
            path.append(targets[path[-1]])
        hops.append({"topic": topic, "path": path, "target": path[-1], "reason": reason})
    merged = pa.Table.from_pylist(hops)
    members = store.run("storage/merged_members", merged=merged)
    store.run("storage/merge", merged=merged, members=members)
    return members["moves"].combine_chunks().true_count
