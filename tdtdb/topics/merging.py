"""Joins topics that turn out to be one. The old id leads to the new for good."""

from collections.abc import Mapping

import pyarrow as pa

from tdtdb.storage.store import Store


def merge_topics(store: Store, targets: Mapping[str, str], reason: str) -> int:
    """Each key's stories go to its value, which must not be a key itself. Gives their number. Needs a transaction."""
    merged = pa.table({"topic": list(targets), "target": list(targets.values())})
    members = store.run("topics/merged_members", merged=merged)
    moved = members.filter(members["moves"])
    store.append("moves", moved.select(["story", "topic", "target"]).append_column("reason", [[reason] * len(moved)]))
    store.run("topics/move_members", members=members)
    store.run("topics/lead_on", merged=merged)
    store.append("redirects", merged)
    return len(moved)
