"""The engine against the literal reference of the paper's formulas."""

from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import tdtdb
from tests.summaries import reference

WORDS = ["dam", "flood", "river", "mayor", "rain", "road", "farm", "boat"]  # each is its own stem

sentences = st.lists(st.sampled_from(WORDS), max_size=7)
stories = st.tuples(st.integers(1, 3), st.sampled_from("ab"), st.lists(sentences, min_size=1, max_size=9))
# One topic whose day is longer than the engine's blocks, with one-word and empty sentences.
LONG = [
    (day, "a", [[WORDS[(day * i + j * j * i // 3) % 8] for j in range(i % 6)] for i in range(1, 50)]) for day in (1, 2)
]


def engine_scores(stream, changes):
    rows = [
        {
            "id": f"{number:03}",
            "date": f"2025-03-0{day}",
            "topic": topic,
            "sentences": [" ".join(["The", *words]) + "." for words in story],
        }
        for number, (day, topic, story) in enumerate(stream)
    ]
    with TemporaryDirectory() as folder, tdtdb.open(Path(folder) / "news.duckdb") as db:
        db.ingest(rows, preset="paper", settings=changes, topic_column="topic")
        return np.array(db.sql("SELECT useful, novel, score FROM sentences ORDER BY topic, story, position").columns).T


@pytest.mark.parametrize("combine", ["product", "linear"])
@pytest.mark.parametrize("novel", ["sentences", "clusters"])
@pytest.mark.parametrize("useful", ["story", "topic", "multinomial"])
@settings(max_examples=3, deadline=None, derandomize=True, database=None)
@given(st.lists(stories, min_size=4, max_size=10), st.sampled_from([0.03, 0.11, 0.27]), st.sampled_from([0.2, 0.9]))
@example(LONG, 0.11, 0.3)
def test_scores_are_those_of_the_equations(useful, novel, combine, stream, threshold, weight):
    stream = sorted(stream, key=lambda story: story[0])
    changes = {"useful": useful, "novel": novel, "combine": combine}
    changes |= {"event_threshold": threshold, "linear_weight": weight}
    expected = [
        row
        for wanted in "ab"
        for row in reference.scores([story for _, topic, story in stream if topic == wanted], **changes)
    ]
    np.testing.assert_allclose(engine_scores(stream, changes), expected, atol=1e-4, rtol=0)


def test_the_reference_agrees_with_a_case_worked_by_hand():
    story = [["dam", "flood"], ["dam"]]
    _, (useful, novel, score) = reference.scores([story], "story", "sentences", "product", 0.1, 0.5)
    assert (useful, novel, score) == pytest.approx((2.01 / 3.03, 0.5, 2.01 / 6.06))
