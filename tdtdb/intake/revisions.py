"""Tells a new story from a new text of a known one, where ids or addresses collide."""

from collections import defaultdict
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any
from zlib import crc32

import numpy as np
import pyarrow as pa

from tdtdb.arrays import Ints
from tdtdb.intake.identity import as_hex
from tdtdb.intake.same_story import Version, likeness
from tdtdb.storage.store import Store

_KIN = 20  # how many of the latest stories with one id or address are compared
_KEYS = ("id_hash", "address_hash", "fingerprint")


@dataclass(frozen=True)
class Resolved:
    """For each version of a window, what it is."""

    stories: Ints
    ids: list[str]
    kinds: list[str]  # new; revision; or stale, which is older than the story's current text
    changes: list[bool]  # whether it gives its story another text or date
    dates: list[datetime | None]  # the date that it corrects its story's to
    replaced: list[int]  # the versions that stop being current


@dataclass
class _Story:
    number: int
    id: str
    has_given_id: bool
    current: Version


Kin = defaultdict[int | None, dict[int, _Story]]  # by the hash of an id, address or text: stories, the latest last


def resolve(store: Store, versions: pa.Table) -> Resolved:
    size = len(versions)
    numbers, ids = versions["version"].to_numpy().copy(), versions["id"].to_pylist()
    resolved = Resolved(numbers, ids, ["new"] * size, [False] * size, [None] * size, [])
    rows = np.flatnonzero(versions["contested"].to_numpy())
    if not len(rows):
        return resolved
    contested = versions.take(rows)
    kin = _stored_kin(store, contested, int(numbers[0]))
    for at, row in zip(rows, contested.to_pylist(), strict=True):
        new = Version.of(row)
        if (story := _story_of(row, new, kin)) is None:
            story = _Story(new.version, _free_id(row, kin), row["id_given"], new)
        elif new.recency < (old := story.current).recency:
            resolved.kinds[at] = "stale"
        else:
            corrects_date = new.published != old.published and new.is_updated
            resolved.kinds[at], resolved.dates[at] = "revision", new.published if corrects_date else None
            resolved.changes[at] = corrects_date or (new.title, new.text) != (old.title, old.text)
            resolved.replaced.append(old.version)
            story.current = new
        resolved.stories[at], resolved.ids[at] = story.number, story.id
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
