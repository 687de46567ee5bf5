"""Replaces each transcript among some rows by the stories that it is cut into, called its parts.

A part has two names, so that a corrected transcript revises it: an id from its place, which outlasts an edit of its
words, and an address from its opening, which outlasts an edit further up.
"""

import json
from collections import Counter
from collections.abc import Iterator
from datetime import timedelta
from hashlib import sha256
from typing import Any

import pyarrow as pa

from tdtdb.segmentation.cutting import Story, stories_in

_OPENING = 300  # characters that tell a transcript from others; more than a programme's standing welcome
_PART_OPENING = 60  # and that tell a part from the others of its transcript
_SHARED = 1000  # characters of `extra` that every part repeats; only the first has all of it


def segmented(rows: pa.Table) -> pa.Table:
    """`rows` are as `inputs` gives them, with any further columns."""
    schema = rows.schema.append(pa.field("part_of", pa.string())).append(pa.field("part_start", pa.int32()))
    return pa.Table.from_pylist([part for row in rows.to_pylist() for part in _parts(row)], schema)


def _parts(row: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """The programme's title goes to `extra`: as a headline, it would join all its stories in one topic."""
    text, extra = row["text"] or row["title"], json.loads(row["extra"] or "{}")
    if row["text"] and row["title"]:
        extra = {"programme": row["title"]} | extra
    name = row["id"] or _digest(
        row["published"].isoformat(), row["source"], row["title"], row["address"], _opening(text, _OPENING)
    )
    whole, shared = (json.dumps(some, ensure_ascii=False) if some else None for some in (extra, _shortest(extra)))
    openings = Counter[str]()
    for story, offset in _stories(row, text):
        body = "\n".join(story.sentences)
        openings[opening := _opening(body, _PART_OPENING)] += 1
        yield row | {
            "id": f"{name}#{story.start}",
            "address": _digest(name, opening, openings[opening]),
            "published": row["published"] + timedelta(milliseconds=offset),
            "title": None,
            "text": body,
            "sentences": story.sentences,
            "extra": shared if story.start else whole,
            "cue_times": None,
            "part_of": name,
            "part_start": story.start,
        }


def _stories(row: dict[str, Any], text: str) -> list[tuple[Story, int]]:
    """Each with the milliseconds from the transcript's date to its own."""
    if row["cue_times"] is None:
        return [(story, 0) for story in stories_in(row["sentences"] or text.splitlines(), bool(row["sentences"]))]
    return [(story, row["cue_times"][story.line]) for story in stories_in(row["sentences"], is_split=False)]


def _shortest(extra: dict[str, Any]) -> dict[str, Any]:
    """As many of the values as there is room for. A long one, such as the time of each word, would cost its square."""
    sizes, kept, room = {name: len(name) + len(json.dumps(value)) for name, value in extra.items()}, set(), _SHARED
    for name in sorted(sizes, key=sizes.__getitem__):
        if (room := room - sizes[name]) >= 0:
            kept.add(name)
    return {name: value for name, value in extra.items() if name in kept}


def _opening(text: str, size: int) -> str:
    """Without white space, so that it is the same in every format."""
    return "".join(text[: 4 * size].split())[:size]


def _digest(*values: str | int | None) -> str:
    """These are stored, so the function must never change."""
    return sha256(json.dumps(values).encode()).hexdigest()[:16]
