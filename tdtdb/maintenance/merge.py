"""A user's correction of a split."""

from dataclasses import dataclass

from tdtdb.queries.lookup import topic_id
from tdtdb.results import Result
from tdtdb.storage.merging import merge_topics
from tdtdb.storage.store import Store


@dataclass(frozen=True)
class Merged(Result):
    from_topic: str
    to_topic: str
    moved: int  # stories; none if the two were one already


def merge(store: Store, a: str | int, b: str | int) -> Merged:
    """Topic `a` goes into `b`."""
    old, new = topic_id(store, a), topic_id(store, b)
    if old == new:
        return Merged(str(a), new, 0)
    with store.transaction():
        return Merged(old, new, merge_topics(store, [(old, new)], "merged by user"))
