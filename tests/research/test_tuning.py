import shlex

import pyarrow as pa
import pytest

import tdtdb
from benchmarks.made_up import stream
from tdtdb.research import tuning
from tdtdb.settings import choose
from tests.support import LABELS


@pytest.mark.parametrize(
    ("preset", "grid"),
    [
        (None, {"threshold": [0.9, 0.97], "window_days": [2]}),
        ("paper", {"threshold": [0.05, 0.3], "smoothing": "jelinek-mercer", "topic_model": ["pooled"]}),
    ],
)
def test_the_printed_command_gives_the_figures_of_the_best_point(demo, cli, tmp_path, preset, grid):
    tuned = demo.tune(LABELS, grid=grid, preset=preset)
    assert tuned.value == max(tuned.grid["b3_f1"].to_pylist()) > min(tuned.grid["b3_f1"].to_pylist())
    assert cli(*shlex.split(tuned.command)[1:]).status == 0
    assert tdtdb.open(tmp_path / "demo-tuned.duckdb").evaluate(topics=LABELS).value("b3_f1") == tuned.value


def test_tune_and_rebuild_agree_when_a_day_is_several_windows(db, tmp_path):
    stories = stream(2, 330, sentences=1, alike=6)
    labels = pa.table({"id": [story["id"] for story in stories], "topic": [str(story["event"]) for story in stories]})
    db.ingest(stories, settings={"summaries": "off"})
    tuned = db.tune(labels, grid={"threshold": 0.5, "window_stories": 100})
    db.rebuild(tmp_path / "rebuilt.duckdb", settings={"window_stories": 100})
    rebuilt = tdtdb.open(tmp_path / "rebuilt.duckdb").evaluate(topics=labels)
    assert tuned.value == rebuilt.value("b3_f1") != db.evaluate(topics=labels).value("b3_f1")


def test_with_no_grid_each_of_the_paper_s_smoothings_meets_each_threshold():
    points = tuning._points(choose("paper", {}, None), {})
    assert {point.smoothing for point in points} == {"dirichlet", "jelinek-mercer", "two-stage"}
    assert len({(point.smoothing, point.threshold) for point in points}) == len(points) == 18


def test_plots_are_drawn(demo, cli, tmp_path):
    (tmp_path / "events.csv").write_text("id,position,events\nnw-101,1,capsize\nrt-101,1,escape\n")
    assert (
        cli("evaluate", demo.path, "--events", tmp_path / "events.csv", "--plot", tmp_path / "curves.png").status == 0
    )
    assert (
        cli("tune", demo.path, "--topics", LABELS, "--grid", "threshold=.3,.6", "--plot", tmp_path / "costs.svg").status
        == 0
    )
    assert (tmp_path / "curves.png").read_bytes().startswith(b"\x89PNG")
    assert "jelinek-mercer" in (tmp_path / "costs.svg").read_text()


def test_labels_that_match_nothing_are_counted_or_refused(demo, cli, tmp_path):
    (tmp_path / "some.csv").write_text("id,topic\nnw-101,a\nkc-101,a\nnope,b\n")
    (tmp_path / "none.csv").write_text("id,topic\nnope,b\n")
    assert "1 of 3 labels matched no story" in cli("evaluate", demo.path, "--topics", tmp_path / "some.csv").err
    assert cli("evaluate", demo.path, "--topics", tmp_path / "none.csv").status == 1
