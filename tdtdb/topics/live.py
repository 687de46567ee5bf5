"""The stories of earlier windows that a window's stories may follow: those of topics not frozen at their dates."""

from dataclasses import dataclass

import numpy as np

from tdtdb.arrays import Floats, Ints
from tdtdb.storage.store import Store
from tdtdb.topics.signatures import Signatures

# What is kept of a story, to judge its edges.
PROFILE = ("nearest", "crowd", "headline", "lead", "names", "rarity", "length")


@dataclass(frozen=True)
class Live:
    """In order of story."""

    story: Ints
    day: Ints
    topic: Ints
    original: Ints  # the story that it copies, or itself
    centrality: Floats
    profile: Floats  # a row each
    signatures: Signatures


def live_stories(store: Store, since: int, until: int) -> Live:
    first, after = np.array([since, until + 1], "datetime64[D]").astype(str)
    rows = store.run("topics/live_stories", since=str(first), until=str(after))
    story, day, topic, original, centrality = (
        rows[name].to_numpy() for name in ("story", "day", "topic", "original", "centrality")
    )
    profile = rows["profile"].combine_chunks().flatten().to_numpy().reshape(-1, len(PROFILE))
    return Live(story, day, topic, original, centrality, profile, Signatures.from_arrow(rows["signature"]))
