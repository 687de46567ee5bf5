"""Users' corrections of topics. The engine never merges away a topic that was split, added to, renamed or muted."""

from collections.abc import Sequence
from dataclasses import dataclass

import pyarrow as pa
import pyarrow.compute as pc

from tdtdb.cells import one_line
from tdtdb.errors import UsageError, require_text
from tdtdb.maintenance.heirs import tell
from tdtdb.queries.lookup import story_number, topic_id
from tdtdb.results import Result
from tdtdb.storage.merging import merge_topics
from tdtdb.storage.store import Store
from tdtdb.summaries.reasons import JUNK, SOUND

LONGEST_LABEL = 200  # characters


@dataclass(frozen=True)
class Merged(Result):
    from_topic: str
    to_topic: str
    moved: int  # stories; none if the two were one already


@dataclass(frozen=True)
class Moved(Result):
    to_topic: str
    moved: int  # stories, copies included; none if they were there already


@dataclass(frozen=True)
class Corrected(Result):
    topic: str
    label: str
    muted: bool


def merge(store: Store, a: str | int, b: str | int) -> Merged:
    """Topic `a` goes into `b`."""
    old, new = topic_id(store, a), topic_id(store, b)
    if old == new:
        return Merged(str(a), new, 0)
    with store.transaction():
        _record(store, kind="merge", from_topic=old, topic=new)
        return Merged(old, new, merge_topics(store, [(old, new)], "merged by user"))


def move(store: Store, stories: Sequence[str], to: str | int) -> Moved:
    if not stories:
        raise UsageError("give the ids of the stories to move")
    named = pa.table({"story": [story_number(store, story) for story in stories]})
    with store.transaction():
        target = new_topic(store) if str(to).strip().lower() == "new" else topic_id(store, to)
        moved = put(store, named, target)
        for row in moved.filter(moved["is_named"]).to_pylist():
            _record(store, kind="move", story=row["story"], from_topic=row["topic"], topic=target)
    return Moved(target, len(moved))


def rename(store: Store, topic: str | int, label: str) -> Corrected:
    """An empty label gives the topic back its own."""
    require_text(label)
    if len(label := one_line(str(label))) > LONGEST_LABEL:
        raise UsageError(f"the label has {len(label):,} characters; give at most {LONGEST_LABEL}")
    return _set(store, topic_id(store, topic), "rename", bool(label), label)


def mute(store: Store, topic: str | int, undo: bool) -> Corrected:
    return _set(store, topic_id(store, topic), "mute", not undo)


def new_topic(store: Store) -> str:
    """Where topics have given names, a bare number might come in a later file."""
    has_names = store.settings().topic_column is not None
    while True:
        store.run("corrections/new_topic")
        id = f"{'new-' * has_names}{store.rows('loading/last_topic')[0]['value']}"
        if not has_names or not store.rows("corrections/is_taken", id=id)[0]["is_taken"]:
            return id


def put(store: Store, stories: pa.Table, target: str) -> pa.Table:
    """Move stories and their copies, in a transaction. Gives those that were elsewhere, with their old topics.

    A topic that is left empty leads to the target, and one that has told nothing tells an opening.
    """
    moving = store.run("corrections/movers", named=stories.select(["story"])).filter(pc.field("topic") != target)
    if len(moving):
        moving = moving.append_column("target", pa.repeat(target, len(moving)))
        store.run("corrections/move", moving=moving)
        if emptied := store.run("corrections/emptied", moving=moving)["topic"].to_pylist():
            merge_topics(store, [(topic, target) for topic in emptied], "moved by user")
        tell(store, store.run("corrections/openings", moving=moving, sound=SOUND, junk=JUNK))
    return moving


def _set(store: Store, topic: str, kind: str, holds: bool, label: str | None = None) -> Corrected:
    with store.transaction():
        store.run("corrections/withdraw", kind=kind, topic=topic)
        if holds:
            _record(store, kind=kind, topic=topic, label=label)
    return Corrected(**store.rows("corrections/topic", topic=topic)[0])


def _record(store: Store, **correction: object) -> None:
    store.append("corrections", pa.Table.from_pylist([correction]), by_name=True)
