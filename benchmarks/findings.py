"""Tests the findings of the two papers on public data, and draws their figures.

usage: python -m benchmarks.findings DATA FOLDER_FOR_PLOTS

The first paper's are tested on the streams named by --streams, the second's on each folder with events.parquet.
"""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

import pyarrow.compute as pc

import tdtdb
from benchmarks.tables import heading, row
from tdtdb.output.plots import plot_costs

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
    row(
        stream.name,
        *(f"{pc.min(run['detection_cost']).as_py():.3f} / {pc.max(run['b3_f1']).as_py():.3f}" for run in runs),
    )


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
        heading("Corpus", "Ranking", "u", "n", "nu", "coverage")
        for events in sorted(given.data.glob("*/events.parquet")):
            summaries(events.parent, Path(scratch), given.plots)


if __name__ == "__main__":
    main()
