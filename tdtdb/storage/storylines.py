"""Stores the joins of storylines."""

from collections.abc import Iterable

import pyarrow as pa

from tdtdb.storage.store import Store


def join_storylines(store: Store, windows: Iterable[dict[str, str]]) -> None:
    """Each window's storylines go into their takers, in turn. Needs a transaction."""
    takers: dict[str, str] = {}
    for joins in reversed(list(windows)):
        takers |= {storyline: takers.get(taker, taker) for storyline, taker in joins.items()}
    if takers:
        store.run(
            "storylines/join", joins=pa.table({"old": sorted(takers), "new": [takers[id] for id in sorted(takers)]})
        )
