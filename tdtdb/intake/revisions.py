"""Tells a new story from a new text of a known one, where ids or addresses collide."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import numpy as np
import pyarrow as pa

from tdtdb.arrays import Ints
from tdtdb.intake.identity import as_hex
from tdtdb.storage.store import Store
from tdtdb.text.words import terms_of

_KIN = 20  # how many of the latest stories with one id or address are compared
_OPENING = 40  # terms
_ALIKE = 0.4  # the share of one text's opening that the other must hold, to be the same story


@dataclass(frozen=True)
class Resolved:
    """For each version of a window, what it is."""

    stories: Ints
    ids: list[str]
    kinds: list[str]  # new; revision; or stale, which is no newer than the story's current text
    replaced: list[int]  # the versions that stop being current


@dataclass
class _Text:
    version: int
    published: datetime
    written: tuple[str | None, str | None]
    opening: set[str]
    terms: set[str]

    @classmethod
    def of(cls, row: dict[str, Any]) -> "_Text":
        words = f"{row['title'] or ''} {row['text'] or ''}".split()
        stems = [stem for word in words for stem, _ in terms_of(word)] or words
        return cls(row["version"], row["published"], (row["title"], row["text"]), set(stems[:_OPENING]), set(stems))

    def likeness(self, other: "_Text") -> tuple[float, float]:
        shares = [len(a.opening & b.terms) / max(1, len(a.opening)) for a, b in ((self, other), (other, self))]
        return max(shares), min(shares)


@dataclass
class _Story:
    number: int
    id: str
    given_id: str | None
    text: _Text


def resolve(store: Store, versions: pa.Table) -> Resolved:
    resolved = Resolved(versions["version"].to_numpy().copy(), versions["id"].to_pylist(), ["new"] * len(versions), [])
    rows = np.flatnonzero(versions["contested"].to_numpy())
    if not len(rows):
        return resolved
    contested = versions.take(rows)
    by_key = _kin(store, contested, int(resolved.stories[0]))
    for at, row in zip(rows, contested.to_pylist(), strict=True):
        text, given_id = _Text.of(row), row["id"] if row["id_given"] else None
        same_id = by_key[row["id_hash"]]
        same_address = by_key[row["address_hash"]] if row["address_hash"] else []
        kin = same_id[-_KIN:] + [story for story in same_address[-_KIN:] if not (given_id and story.given_id)]
        story = max(reversed(kin), key=lambda story: story.text.likeness(text), default=None)
        if story is None or story.text.likeness(text)[0] < _ALIKE:
            suffix = f"~{as_hex(row['fingerprint'])[:10]}" if same_id else ""
            story = _Story(row["version"], row["id"] + suffix, given_id, text)
        elif text.published < story.text.published or text.written == story.text.written:
            resolved.kinds[at] = "stale"
        else:
            resolved.kinds[at] = "revision"
            resolved.replaced.append(story.text.version)
            story.text = text
        resolved.stories[at], resolved.ids[at] = story.number, story.id
        story.given_id = story.given_id or given_id
        same_id.append(story)
        same_address.append(story)
    return resolved


def _kin(store: Store, contested: pa.Table, first: int) -> defaultdict[int, list[_Story]]:
    """The decided stories under each hash of an id or address."""
    keys = contested.select(["id", "id_hash", "address_hash"])
    stories: dict[int, _Story] = {}
    by_key = defaultdict(list)
    for row in store.rows("intake/kin", contested=keys, first=first, most=_KIN):
        if row["story"] not in stories:
            stories[row["story"]] = _Story(row["story"], row["id"], row["given_id"], _Text.of(row))
        by_key[row["key"]].append(stories[row["story"]])
    return by_key
