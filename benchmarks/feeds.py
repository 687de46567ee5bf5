"""B-cubed scores on the feeds that users bring: small ones, in many languages, and a crowded day in hourly calls.

usage: python -m benchmarks.feeds DATA

DATA holds the streams of `benchmarks.quality`, and `translations`: the same articles in several languages.
"""

import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

import tdtdb
from benchmarks import peers
from benchmarks.quality import labelled_streams
from benchmarks.tables import heading, row
from tdtdb.evaluation.clustering import b_cubed
from tdtdb.text.sentences import split

_EVENTS = (4, 8, 15, 30) * 2  # of each small feed
_PEER_THRESHOLD = 0.2
_CROWDED, _USED = 1000, 500  # stories


def one_day(stream: Path) -> pa.Table:
    """The labelled stories in order of arrival, with their `topic`, all dated alike."""
    stories, labels = pq.read_table(stream / "stories.parquet"), pq.read_table(stream / "labels.parquet")
    stories = stories.append_column("topic", labels["topic"].take(pc.index_in(stories["id"], labels["id"])))
    stories = stories.filter(stories["topic"].is_valid())
    return stories.drop_columns("date").append_column(
        "date", pa.repeat(np.datetime64("2020-01-01", "us"), len(stories))
    )


def topics_after(*calls: pa.Table) -> dict[str, str]:
    with TemporaryDirectory() as folder:
        db = tdtdb.open(Path(folder, "run.duckdb"))
        for stories in calls:
            db.ingest(stories.select(["id", "date", "title", "text", "source"]), settings={"summaries": "off"})
        return dict(zip(*db.sql("select id, topic from stories").to_pydict().values(), strict=True))


def grouped(stories: pa.Table, *calls: pa.Table) -> list[str]:
    """The topic of each story after these calls."""
    topics = topics_after(*calls)
    return [topics.get(id, id) for id in stories["id"].to_pylist()]


def small_feeds(stories: pa.Table) -> Iterator[pa.Table]:
    """Events drawn at random, with the first one, one, two or three stories of each."""
    labels, random = stories["topic"].to_numpy(), np.random.default_rng(0)
    for size in _EVENTS:
        events = random.permutation(np.unique(labels))[:size]
        rows = [np.flatnonzero(labels == event)[: random.choice([1, 1, 2, 3])] for event in events]
        yield stories.take(np.concatenate(rows))


def scores_of(stories: pa.Table) -> dict[str, float]:
    feeds, day = list(small_feeds(stories)), stories[-_CROWDED:].sort_by("id")
    ours = [b_cubed(feed["topic"].to_pylist(), grouped(feed, feed)) for feed in feeds]
    theirs = [b_cubed(feed["topic"].to_pylist(), peers.detect(feed, peers.PEERS[0], _PEER_THRESHOLD)) for feed in feeds]
    hours = map(day.take, np.array_split(np.arange(len(day)), 24))
    return {
        "Small feeds: F1": float(np.mean([score.f1 for score in ours])),
        "Small feeds: precision": float(np.mean([score.precision for score in ours])),
        f"Small feeds: F1 of TF-IDF at {_PEER_THRESHOLD}": float(np.mean([score.f1 for score in theirs])),
        "A crowded day in one call": b_cubed(day["topic"].to_pylist(), grouped(day, day)).f1,
        "In 24 calls": b_cubed(day["topic"].to_pylist(), grouped(day, *hours)).f1,
    }


def translations(stream: Path) -> dict[str, pa.Table]:
    """Each language's articles in the same order, cut to the title and two sentences."""
    stories = one_day(stream).sort_by("topic")
    cut = [" ".join(split(story["text"], story["language"])[:2]) for story in stories.to_pylist()]
    stories = stories.drop_columns("text").append_column("text", [cut])
    return {code: stories.filter(pc.field("language") == code) for code in sorted(set(stories["language"].to_pylist()))}


def main(data: str) -> None:
    streams = labelled_streams(Path(data))
    found = [scores_of(one_day(stream)) for stream in streams]
    heading("", *(stream.name for stream in streams), "mean")
    for name in found[0]:
        row(name, *(scores[name] for scores in found), np.mean([scores[name] for scores in found]))

    articles, english = translations(Path(data, "translations")), one_day(Path(data, "world"))[:_USED]
    original = grouped(articles["en"], articles["en"])
    heading("Database", *articles)
    for name, before in (("New", ()), ("With English news", (english,))):
        row(name, *(b_cubed(original, grouped(own, *before, own)).f1 for own in articles.values()))


if __name__ == "__main__":
    main(*sys.argv[1:])
