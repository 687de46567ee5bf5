import sys

import pyarrow as pa
import pytest

from tdtdb.errors import InputError, TdtdbError, UsageError
from tdtdb.evaluation import evaluate_events, evaluate_topics
from tdtdb.output import plots

STORIES = pa.table(
    {
        "id": list("abcdefghijkl"),
        "published": range(12),
        "topic": [1, 1, 2, 2, 2, 3, 3, 4, 4, 4, 4, 4],
        "is_first": [True, False, True, False, False, True, False, True] + [False] * 4,
        "first_score": [9, 1, 4, 5, 2, 7] + [8] * 6,
    }
)
TOPICS = pa.table({"id": [*"abcdef", "absent"], "topic": list("xxxyyzz")})
SENTENCES = pa.table(
    {
        "story": ["a", "a", "b", "b", "c", "d", "unjudged"],
        "published": [0, 0, 1, 1, 2, 3, 4],
        "position": [0, 1, 0, 1, 0, 0, 0],
        "topic": [1, 1, 1, 1, 2, 3, 1],
        "text": ["Ferry sinks.", "Sign up.", "Ferry sinks.", "Four died.", "Drivers strike.", "Hello.", "Ferry news."],
        "useful": [4.0, 1, 3, 2, 1, 1, 9],
        "score": [4.0, 3, 2, 1, 1, 1, 9],
        "selected": [True, True, True, False, True, True, True],
    }
)
EVENTS = pa.table(
    {
        "id": ["a", "b", "b", "c", "d", "a"],
        "position": [0, 0, 1, 0, 0, 99],
        "events": [["sinking"], ["sinking"], ["toll"], ["strike"], [], ["toll"]],
    }
)
GRID = pa.table({"smoothing": ["dirichlet"] * 3, "threshold": [0.2, 0.1, 0.2], "detection_cost": [0.3, 0.4, 0.5]})


def test_stories_with_no_label_are_left_out():
    result = evaluate_topics(STORIES, TOPICS)
    assert result.value("detection_cost") == pytest.approx(4 / 9)
    assert result.value("b3_f1") == pytest.approx(7 / 9)
    assert result.value("pairwise_f1") == pytest.approx(1 / 2)
    assert result.value("first_story_cost") == pytest.approx(1 / 3 + 4.9 / 4)
    assert result.value("first_story_least_cost") == 0
    assert result.per_topic["system_topic"].to_pylist() == [1, None, 3]
    assert (result.labels, result.unmatched) == (7, 1)


def test_a_relevance_file_counts_unlisted_stories_as_off_topic(tmp_path):
    path = tmp_path / "topic_relevance"
    path.write_text("\n".join(f"<ONTOPIC topicid={r['topic']} level=YES docno={r['id']}>" for r in TOPICS.to_pylist()))
    assert evaluate_topics(STORIES, path).value("detection_cost") == pytest.approx((1 / 3 + 0.49 + 4.9 / 11) / 3)
    assert evaluate_topics(STORIES, path) == evaluate_topics(STORIES, TOPICS, off_topic=True)
    assert evaluate_topics(STORIES, path, off_topic=False) == evaluate_topics(STORIES, TOPICS)


def test_the_units_of_a_broadcast_that_are_no_news_are_no_false_alarms(db):
    kinds = {"a": "NEWS STORY", "b": "NEWS STORY", "teaser": "MISCELLANEOUS TEXT", "other": "NEWS STORY"}
    unit = {"date": "1998-01-20", "text": "The ferry sank."}
    db.ingest(
        [unit | {"id": id, "doctype": kind, "on": id == "other"} for id, kind in kinds.items()], topic_column="on"
    )
    labels = pa.table({"id": ["a", "b"], "topic": ["ferry"] * 2})
    assert db.evaluate(topics=labels, off_topic=True).value("detection_cost") == 0


def test_events_are_averaged_over_the_topics_that_have_any():
    result = evaluate_events(SENTENCES, EVENTS, budget=6)
    assert result.value("nu_ap") == pytest.approx((3 / 4 + 1) / 2)
    assert result.value("nu_exact_ap") == pytest.approx((3 / 4 + 1) / 2)
    assert result.value("n_ap") == pytest.approx((5 / 6 + 1) / 2)
    assert result.value("u_ap", "tdtdb useful") == 1
    assert result.value("nu_ap", "worst case") == pytest.approx((1 / 2 + 1) / 2)
    assert result.value("coverage") == pytest.approx((1 / 2 + 1) / 2)
    assert result.value("digest_f1") == pytest.approx((0.4 + 1) / 2)
    assert result.value("digest_f1", "first sentences") == pytest.approx((2 / 3 + 1) / 2)
    assert set(result.per_topic["topic"].to_pylist()) == {1, 2}
    assert (result.labels, result.unmatched) == (6, 1)
    curve = [row["precision"] for row in result.curves.to_pylist() if (row["system"], row["kind"]) == ("tdtdb", "nu")]
    assert curve == [1] * 6 + [3 / 4] * 5


def test_the_order_of_the_rows_does_not_matter():
    assert evaluate_topics(STORIES[::-1], TOPICS) == evaluate_topics(STORIES, TOPICS)
    assert evaluate_events(SENTENCES[::-1], EVENTS) == evaluate_events(SENTENCES, EVENTS)


@pytest.mark.parametrize("rows", [0, 1])
def test_labels_that_match_nothing_are_an_error(rows):
    with pytest.raises(InputError, match="'absent'"):
        evaluate_topics(STORIES[:rows], TOPICS[-1:])
    with pytest.raises(InputError, match="position 99"):
        evaluate_events(SENTENCES[:rows], EVENTS[-1:])


def test_the_cost_plot_names_each_method_and_its_best_threshold(tmp_path):
    plots.plot_costs(GRID, tmp_path / "cost.svg")
    assert "dirichlet (best: 0.300 at 0.2)" in (tmp_path / "cost.svg").read_text()
    plots.plot_costs(GRID, tmp_path / "cost.PNG")
    assert (tmp_path / "cost.PNG").read_bytes().startswith(b"\x89PNG")


def test_the_curves_carry_average_precision_in_their_legends(tmp_path):
    plots.plot_curves(evaluate_events(SENTENCES, EVENTS).curves, tmp_path / "curves.svg")
    assert "tdtdb (0.875)" in (tmp_path / "curves.svg").read_text()


def test_a_plot_that_cannot_be_made_says_why(tmp_path, monkeypatch):
    with pytest.raises(UsageError, match="PNG or SVG"):
        plots.plot_costs(GRID, tmp_path / "cost.gif")
    with pytest.raises(TdtdbError, match="cannot write"):
        plots.plot_costs(GRID, tmp_path / "absent" / "cost.png")
    monkeypatch.setitem(sys.modules, "matplotlib.figure", None)
    with pytest.raises(TdtdbError, match="pip install matplotlib"):
        plots.plot_costs(GRID, tmp_path / "cost.png")
