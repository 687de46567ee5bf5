"""Tests the findings of the two papers on public data, and draws their figures.

usage: python -m benchmarks.findings DATA FOLDER_FOR_PLOTS

The first paper's are tested on the streams named by --streams, the second's on each folder with events.parquet.
"""

import argparse
from collections.abc import Iterator
from itertools import groupby, islice, product
from pathlib import Path
from statistics import mode
from tempfile import TemporaryDirectory
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

import tdtdb
from benchmarks.tables import heading, row
from tdtdb.database import Database
from tdtdb.output.plots import plot_costs
from tdtdb.segmentation.clues import WORD

BUDGETS = {"trec_ts": 500, "gvc": 100}  # words, for coverage
SMOOTHINGS = ("dirichlet", "jelinek-mercer", "two-stage")
# These streams have few stories a day, so a window of one day would leave reallocation nothing to do.
GRID = {"smoothing": "jelinek-mercer", "threshold": (0, 0.05, 0.1, 0.2, 0.3, 0.5), "window_days": 14}
MEASURES = ("u_exact_ap", "n_exact_ap", "nu_exact_ap", "coverage")
SCORERS = {"useful1": ("topic", "sentences", "novel1"), "useful2": ("story", "clusters", "novel2")}


def detection(stream: Path, scratch: Path, plots: Path) -> None:
    """The least detection cost, and the best B-cubed F1, over the thresholds."""
    db, labels = tdtdb.open(scratch / f"{stream.name}.duckdb"), stream / "labels.parquet"
    db.ingest(stream / "stories.parquet", settings={"summaries": "off"})
    grid = db.tune(labels, preset="paper", grid=GRID | {"smoothing": SMOOTHINGS}).grid
    plot_costs(grid, plots / f"cost-{stream.name}.png")
    runs = [grid.filter(pc.field("smoothing") == smoothing) for smoothing in SMOOTHINGS]
    for change in ({"reallocation": "off"}, {"topic_model": "pooled"}):
        runs.append(db.tune(labels, preset="paper", grid=GRID | change).grid)
    row(stream.name, *map(_best, runs))


def boundaries(stream: Path, scratch: Path) -> None:
    """Each day's stories, without their titles, as they are and as one transcript that tdtdb cuts.

    A part has the label of the story that most of its letters are from.
    """
    topics = {label["id"]: label["topic"] for label in pq.read_table(stream / "labels.parquet").to_pylist()}
    written = pq.read_table(stream / "stories.parquet", columns=["id", "date", "text"]).drop_null().to_pylist()
    spoken = [story | {"text": " ".join(WORD.findall(story["text"].lower()))} for story in written]
    for (form, stories), segment in product({"written": written, "no punctuation": spoken}.items(), (False, True)):
        db, labels = tdtdb.open(scratch / f"{stream.name}-{form}-{segment}.duckdb"), topics
        if segment:
            days = {str(day): list(some) for day, some in groupby(stories, lambda story: story["date"].date())}
            gap = "\n" if stories is written else " "
            shows = [{"id": day, "date": day, "text": gap.join(one["text"] for one in days[day])} for day in days]
            db.ingest(shows, settings={"summaries": "off"}, segment=True)
            labels = {part: topics[story] for part, story in _origins(db, days)}
        else:
            db.ingest(stories, settings={"summaries": "off"})
        table = pa.table({"id": list(labels), "topic": list(labels.values())})
        runs = [db.tune(table, preset="paper", grid=GRID | {"smoothing": name}).grid for name in SMOOTHINGS[:2]]
        row(stream.name, form, "automatic" if segment else "true", len(labels), *map(_best, runs))


def _origins(db: Database, days: dict[str, list[dict[str, Any]]]) -> Iterator[tuple[str, str]]:
    """The id of each part, and of the story that gave most of it."""
    parts = db.sql("select id, part_of, text from stories order by part_of, part_start").to_pylist()
    for day, own in groupby(parts, lambda part: part["part_of"]):
        letters = (story["id"] for story in days[day] for letter in story["text"] if letter.isalnum())
        for part in own:
            if some := list(islice(letters, sum(map(str.isalnum, part["text"])))):
                yield part["id"], mode(some)


def _best(run: pa.Table) -> str:
    return f"{pc.min(run['detection_cost']).as_py():.3f} / {pc.max(run['b3_f1']).as_py():.3f}"


def summaries(corpus: Path, scratch: Path, plots: Path) -> None:
    for useful, (useful_setting, novel_setting, novel) in SCORERS.items():
        db = tdtdb.open(scratch / f"{corpus.name}-{useful}.duckdb")
        settings = {"useful": useful_setting, "novel": novel_setting}
        db.ingest(corpus / "stories.parquet", preset="paper", topic_column="topic", settings=settings)
        plot = plots / f"curves-{corpus.name}.png"
        result = db.evaluate(events=corpus / "events.parquet", budget=BUDGETS.get(corpus.name), plot=plot)
        systems = {useful: "tdtdb useful", novel: "tdtdb novel", f"{useful} × {novel}": "tdtdb"}
        if useful == "useful2":
            systems |= {name: name for name in ("random", "natural order", "round robin", "sentence length")}
        for name, system in systems.items():
            row(corpus.name, name, *(result.value(measure, system) for measure in MEASURES))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("plots", type=Path)
    parser.add_argument("--streams", nargs="*", default=["shootings"])
    given = parser.parse_args()
    with TemporaryDirectory() as scratch:
        heading("Stream", *SMOOTHINGS, "jelinek-mercer, no reallocation", "jelinek-mercer, pooled")
        for name in given.streams:
            detection(given.data / name, Path(scratch), given.plots)
        heading("Stream", "Text", "Boundaries", "Stories", *SMOOTHINGS[:2])
        for name in given.streams:
            boundaries(given.data / name, Path(scratch))
        heading("Corpus", "Ranking", "u", "n", "nu", "coverage")
        for events in sorted(given.data.glob("*/events.parquet")):
            summaries(events.parent, Path(scratch), given.plots)


if __name__ == "__main__":
    main()
