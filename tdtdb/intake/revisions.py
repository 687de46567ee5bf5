"""Tells a new story from a new text of a known one, where ids or addresses collide."""

from collections import defaultdict
from dataclasses import dataclass, replace
from typing import Any
from zlib import crc32

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from tdtdb.arrays import Bools, Columns, Ints
from tdtdb.intake.identity import as_hex
from tdtdb.intake.same_story import Version, likeness
from tdtdb.storage.store import Store

_KIN = 20  # how many of the latest stories with one id or address are compared
_KEYS = ("id_hash", "address_hash", "fingerprint")


@dataclass(frozen=True)
class Resolved(Columns):
    """For each pending version, what it is. One that is neither new nor a revision is stale: older than its story's."""

    version: Ints
    story: Ints
    id: NDArray[np.object_]
    published: NDArray[np.datetime64]
    is_new: Bools
    replaces: Ints  # the version that was current before a revision, and otherwise 0
    is_change: Bools  # whether it gives its story another text or date
    corrects_date: Bools

    @classmethod
    def as_new(cls, versions: pa.Table) -> Resolved:
        """Each as a story of its own, from the columns version, id and published."""
        numbers, no = versions["version"].to_numpy(), np.zeros(len(versions), bool)
        about = numbers, numbers.copy(), versions["id"].to_numpy(), versions["published"].to_numpy()
        return cls(*about, ~no, np.zeros_like(numbers), no, no.copy())


@dataclass
class _Story:
    number: int
    id: str
    has_given_id: bool
    current: Version


Kin = defaultdict[int | None, dict[int, _Story]]  # by the hash of an id, address or text: stories, the latest last


def resolve(store: Store, versions: pa.Table) -> Resolved:
    """`versions` has the columns version, id, published and contested of the first few that are pending."""
    resolved, numbers = Resolved.as_new(versions), versions["version"].to_numpy()
    rows = np.flatnonzero(versions["contested"].to_numpy())
    if not len(rows):
        return resolved
    contested = store.run("intake/contested", first=int(numbers[0]), last=int(numbers[-1]))
    kin = _stored_kin(store, contested, int(numbers[0]))
    for at, row in zip(rows, contested.to_pylist(), strict=True):
        new = Version.of(row)
        if (story := _story_of(row, new, kin)) is None:
            story = _Story(new.version, _free_id(row, kin), row["id_given"], new)
        elif new.recency >= (old := story.current).recency:
            resolved.replaces[at], story.current = old.version, new
            resolved.corrects_date[at] = new.published != old.published and new.is_updated
            resolved.is_change[at] = resolved.corrects_date[at] or (new.title, new.text) != (old.title, old.text)
        resolved.story[at], resolved.id[at], resolved.is_new[at] = story.number, story.id, story.number == new.version
        story.has_given_id |= row["id_given"]
        for key in filter(None, map(row.get, _KEYS)):
            kin[key][story.number] = kin[key].pop(story.number, story)
            if len(kin[key]) > _KIN:
                del kin[key][next(iter(kin[key]))]
    return resolved


def _story_of(row: dict[str, Any], new: Version, kin: Kin) -> _Story | None:
    """The likest story with its id or address. Two ids that were both given are always two stories."""
    same_id, same_address, same_text = (kin[row[key]] for key in _KEYS)
    unnamed = {n: story for n, story in same_address.items() if not (row["id_given"] and story.has_given_id)}
    stories = same_id | unnamed | same_text

    def fit(story: _Story) -> float:
        old = story.current
        if story.number in same_text:  # it has read so before, however it reads now
            old = replace(old, title=new.title, text=new.text)
        return likeness(old, new, row["id"], len(stories) > 1)

    best, number = max(((fit(story), number) for number, story in stories.items()), default=(0, 0))
    return stories[number] if best else None


def _free_id(row: dict[str, Any], kin: Kin) -> str:
    """A second story with an id gets a suffix from its text; and from its origin, if another has that text too."""
    id = f"{row['id']}~{as_hex(row['fingerprint'])[:10]}" if kin[row["id_hash"]] else row["id"]
    origin = repr([row[name] for name in ("source", "address_hash", "published", "updated")])
    return f"{id}-{crc32(origin.encode()):08x}" if kin[row["fingerprint"]] else id


def _stored_kin(store: Store, contested: pa.Table, first: int) -> Kin:
    stories: dict[int, _Story] = {}
    kin: Kin = defaultdict(dict)
    for row in store.rows("intake/kin", contested=contested.select(["id", *_KEYS]), first=first, most=_KIN):
        story = _Story(row["story"], row["id"], row["has_given_id"], Version.of(row))
        kin[row["key"]][story.number] = stories.setdefault(story.number, story)
    return kin
