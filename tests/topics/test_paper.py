from datetime import date, timedelta
from itertools import combinations, groupby

import pytest
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

import tdtdb
from tests.topics.reference import Reference, Story

THEMES = [[f"t{theme}w{word}" for word in range(5)] + ["c1", "c2", "c3"] for theme in range(4)]
TOKENS = st.sampled_from(THEMES).flatmap(lambda words: st.lists(st.sampled_from(words), min_size=2, max_size=14))
STREAMS = st.lists(st.tuples(st.sampled_from([0, 0, 0, 0, 1, 2, 4]), TOKENS), min_size=6, max_size=14)


@pytest.mark.parametrize("topic_model", ["mean", "pooled"])
@pytest.mark.parametrize("smoothing", ["dirichlet", "jelinek-mercer", "two-stage"])
@settings(max_examples=6, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(stream=STREAMS, threshold=st.sampled_from([0.01, 0.05, 0.15]))
def test_the_engine_decides_as_the_equations_do(tmp_path_factory, smoothing, topic_model, stream, threshold):
    chosen = {"smoothing": smoothing, "threshold": threshold, "freeze_days": 3, "topic_model": topic_model, "mu": 20}
    stories = [Story(f"{n:02}", sum(gap for gap, _ in stream[: n + 1]), tokens) for n, (_, tokens) in enumerate(stream)]
    reference = Reference(**chosen)
    windows = [list(window) for _, window in groupby(stories, lambda story: story.day)]
    for window in windows:
        reference.window(window)
    assume(reference.closest_call > 1e-5)

    db = tdtdb.open(tmp_path_factory.mktemp("paper") / "news.duckdb")
    rows = [{"id": s.id, "date": date(2024, 1, 1) + timedelta(s.day), "text": " ".join(s.tokens)} for s in stories]
    db.ingest(rows, preset="paper", settings=chosen | {"summaries": "off"})

    found = db.sql("select topic::int as topic, score from stories order by id").to_pydict()
    assert found["topic"] == [story.topic for story in stories]
    assert found["score"] == pytest.approx([story.score for story in stories], abs=1e-4)
    pairs = {(row["a"], row["b"]): row["score"] for row in db.sql("from similarities").to_pylist()}
    expected = {(a.id, b.id): reference.similarity(a, b) for a, b in combinations(windows[-1], 2)}
    assert pairs == pytest.approx(expected, abs=1e-4)
    assert db.link("00", stories[-1].id).score == pytest.approx(reference.similarity(stories[0], stories[-1]), abs=1e-4)
