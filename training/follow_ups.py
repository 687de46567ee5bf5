"""Makes a corpus of small topics from follow_ups.txt.

The public corpora hold crowded topics, in which what several stories repeat is worth telling. These cases teach a
network that in a quiet topic one story is enough to say what happened next, and that other words alone are no news.
"""

from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import product
from pathlib import Path
from random import Random
from statistics import fmean
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

CASES = Path(__file__).with_name("follow_ups.txt")
DEVELOPMENT = 2  # events; to miss one is far worse than to repeat
PADDING = [
    "A spokesman declined to comment.",
    "No further details were given.",
    "Officials could not immediately be reached.",
    "A statement is expected later.",
    "The news was first reported by a local paper.",
    "Reaction on social media was mixed.",
    "The subject has long been a matter of debate among experts.",
    "Many residents say they have seen it all before.",
]
_START = datetime(2025, 3, 3)

Row = dict[str, Any]


def corpus() -> tuple[list[Row], list[Row]]:
    """Its stories, each with its `kind`, and the events of their sentences."""
    stories, events, random = [], [], Random(0)
    for topic, (case, lines, form, days) in enumerate(_topics(random)):
        for turn, line in enumerate(lines):
            kind, (headline, *sentences) = line[0] if turn else "first", line.lstrip("+= ").split(" | ")
            told = [["0.0" if turn else f"0.{at}"] for at in range(len(sentences))]  # yesterday's details are no news
            if kind == "+":
                told = [[f"{turn}.{at}.{n}" for n in range(DEVELOPMENT)] for at in range(len(sentences))]
            if form == "padded" and line.isascii() and " the " in lines[0]:
                sentences += random.sample(PADDING, random.randint(1, len(PADDING)))
            if form != "untitled":
                told.insert(0, told[0])
            id, date = f"{topic}.{turn}", _START + timedelta(days * turn, minutes=turn)
            title = None if form == "untitled" else headline
            about = {"id": id, "date": date, "topic": f"{case}/{topic}", "kind": kind}
            stories.append(about | {"title": title, "sentences": sentences})
            size = len(sentences) + bool(title)
            events += [{"id": id, "position": at, "events": told[at] if at < len(told) else []} for at in range(size)]
    return stories, events


def _topics(random: Random) -> Iterator[tuple[int, list[str], str, int]]:
    """Each first story with each later one, and then with them all: in each form, on the same day or a day apart."""
    for case, text in enumerate(CASES.read_text(encoding="utf-8").strip().split("\n\n")[1:]):
        first, *later = text.splitlines()
        for form, days in product(("titled", "untitled", "padded"), (0, 1)):
            for lines in [*([line] for line in later), random.sample(later, len(later))]:
                yield case, [first, *lines], form, days


def written_in(parent: Path) -> Path:
    """A new folder with the corpus, as the trainer reads one."""
    (folder := parent / "follow-ups").mkdir()
    for name, rows in zip(("stories", "events"), corpus(), strict=True):
        pq.write_table(pa.Table.from_pylist(rows), folder / f"{name}.parquet")
    return folder


def shares_told(sentences: pa.Table) -> list[float]:
    """Of the developments and of the retellings that come on a later day, the share whose lead is `selected`."""
    told = {(row["story"], row["position"]) for row in sentences.to_pylist() if row["selected"]}
    later = [story for story in corpus()[0] if story["date"].date() > _START.date()]
    return [
        fmean((story["id"], int(bool(story["title"]))) in told for story in later if story["kind"] == kind)
        for kind in "+="
    ]
