"""B-cubed F1 of the presets and the peers on each labelled stream, and the F1 of tracking.

usage: python -m benchmarks.quality DATA [--systems NAME...] [--streams NAME...]

A stream is a folder of DATA that holds stories.parquet (id, date, title, text) and labels.parquet (id, topic).
"""

import argparse
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

import tdtdb
from benchmarks import peers
from benchmarks.tables import heading, row
from tdtdb.arrays import Floats
from tdtdb.database import Database
from tdtdb.evaluation import evaluate_topics
from tdtdb.settings import PRESETS

RUNS: dict[str, dict[str, object]] = {
    "default": {},
    "unpruned": {"pruning": "off"},
    "hourly": {},  # windows of a 24th of the stream's mean day
    "paper": {},
}


def ours(name: str, stream: Path) -> dict[str, float]:
    labels, stories = stream / "labels.parquet", pq.read_table(stream / "stories.parquet")
    stories = stories.select(["id", "date", "title", "text", "source"])  # the language is to be detected
    a_day = len(stories) / len(stories["date"].cast(pa.date32()).unique())
    hourly = {"window_stories": max(1, round(a_day / 24))} if name == "hourly" else {}
    with TemporaryDirectory() as folder:
        db = tdtdb.open(Path(folder, "run.duckdb"))
        db.ingest(
            stories, preset=name if name in PRESETS else None, settings={"summaries": "off"} | RUNS[name] | hourly
        )
        tracking = {"tracking, mean F1": tracking_f1(db, pq.read_table(labels))} if name == "default" else {}
        return {name: db.evaluate(topics=labels).value("b3_f1")} | tracking


def tracking_f1(db: Database, labels: pa.Table) -> float:
    """From the first two stories of each topic that has five or more. Unlabelled stories are left out."""
    topic_of = dict(zip(labels["id"].to_pylist(), labels["topic"].to_pylist(), strict=True))
    members, scores = defaultdict(list), []
    for id in db.sql("select id from stories order by arrival")["id"].to_pylist():
        if id in topic_of:
            members[topic_of[id]].append(id)
    for ids in members.values():
        if len(ids) >= 5:
            tracked = db.track(ids[:2])
            found = set(tracked["id"].filter(tracked["on_topic"]).to_pylist()) & topic_of.keys()
            scores.append(2 * len(found & set(ids[2:])) / (len(found) + len(ids[2:])))
    return float(np.mean(scores)) if scores else np.nan


def theirs(stream: Path) -> dict[tuple[str, float], float]:
    stories, labels = pq.read_table(stream / "stories.parquet"), stream / "labels.parquet"
    return {
        key: evaluate_topics(pa.table({"id": stories["id"], "topic": topics}), labels).value("b3_f1")
        for key, topics in peers.sweep(stories).items()
    }


def rows(system: str, folders: list[Path]) -> Iterator[tuple[str, list[float] | Floats]]:
    if system in RUNS:
        found = [ours(system, stream) for stream in folders]
        yield from ((name, [scores[name] for scores in found]) for name in found[0])
        return
    swept = [theirs(stream) for stream in folders]
    for peer in peers.PEERS:
        grid = np.array([[scores[peer.name, threshold] for scores in swept] for threshold in peers.THRESHOLDS])
        yield f"{peer.name}, one threshold", grid[grid.mean(axis=1).argmax()]
        yield f"{peer.name}, tuned for each", grid.max(axis=0)


def labelled_streams(data: Path, names: Iterable[str] = ("*",)) -> list[Path]:
    """The labels of `translations` and `english_chinese` join languages, and are for other measures."""
    found = [file.parent for name in names for file in sorted(data.glob(f"{name}/labels.parquet"))]
    return [stream for stream in found if stream.name not in ("translations", "english_chinese")]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--systems", nargs="+", choices=[*RUNS, "peers"], default=["default", "peers", "paper"])
    parser.add_argument("--streams", nargs="+", default=["*"])
    given = parser.parse_args()
    folders = labelled_streams(given.data, given.streams)
    heading("System", *(stream.name for stream in folders), "mean")
    for system in given.systems:
        for name, scores in rows(system, folders):
            row(name, *scores, np.nanmean(scores))


if __name__ == "__main__":
    main()
