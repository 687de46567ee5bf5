"""Measures whether a search's digest gives what was asked, for companies and countries of a financial wire.

usage: python -m benchmarks.watchlists FOLDER [NAME...]

FOLDER holds stories.parquet and labels.parquet (id, topic). It is ingested a day at a time. A text holds a name if it
has that word, in any letter case.
"""

import re
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import tdtdb
from benchmarks.briefing import days_in
from benchmarks.tables import heading, row

COMPANIES = ("Chrysler", "Ford", "IBM", "Texaco", "Boeing", "Citicorp", "Exxon", "Nippon", "Shell", "USAir")
COUNTRIES = ("Brazil", "Japan", "Ecuador", "China", "Canada", "Iran", "France", "Argentina", "Taiwan", "Italy")


def main(folder: Path, names: list[str]) -> None:
    with TemporaryDirectory() as scratch:
        db = tdtdb.open(Path(scratch, "news.duckdb"))
        stories, events = dict[str, dict[str, str]](), dict[str, str]()
        for day in days_in(folder):
            db.ingest(day.stories)
            stories |= {story["id"]: story for story in day.stories.to_pylist()}
            events |= {id: mark["topic"] for id, mark in day.marks.items()}
        counts = Counter[str]()
        for name in names:
            holds = re.compile(rf"\b{re.escape(name)}\b", re.IGNORECASE).search
            told = db.digest(search=f'"{name}"', since="1900-01-01", words=0).to_pylist()
            headlined = {events[id] for id, story in stories.items() if holds(story["title"] or "")}
            counts.update(
                sentences=len(told),
                in_story=sum(bool(holds(f"{one['title']} {stories[one['story']]['text']}")) for one in told),
                in_view=sum(bool(holds(f"{one['title']} {one['text']}")) for one in told),
                events=len(headlined),
                told=len(headlined & {events[one["story"]] for one in told}),
            )
    heading("Sentences", "From a story that holds the name", "Hold it, or their headline does", "Headline events told")
    shares = (counts[part] / counts["sentences"] for part in ("in_story", "in_view"))
    row(counts["sentences"], *shares, f"{counts['told']} of {counts['events']}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:] or [*COMPANIES, *COUNTRIES])
