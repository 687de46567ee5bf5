from collections import Counter
from math import log

import pytest

from benchmarks.made_up import stream
from tdtdb.queries.placing import reason_for
from tdtdb.settings import Settings
from tests.support import column, topic_of


def on_topic(tracked):
    return set(tracked.filter(tracked["on_topic"])["id"].to_pylist())


def test_explain_gives_terms_rivals_and_the_sentence_repeated(demo):
    found = demo.explain("kc-101")
    assert (found.copy_of, found.topic) == ("nw-101", topic_of(demo)["nw-101"])
    assert "kelmouth" in found.terms["term"].to_pylist()
    lead = found.sentences.to_pylist()[1]
    assert (lead["selected"], lead["repeats_story"], lead["repeats"]) == (False, "nw-101", lead["text"])
    [belcastro] = demo.sql(
        "select id from stories where title = 'Fire destroys paint warehouse in Port Belcastro'"
    ).to_pylist()
    assert "Tarnwick" in demo.explain(belcastro["id"]).runners_up["label"][0].as_py()


def test_explain_says_why_in_words(demo):
    assert "same words as nw-101" in demo.explain("kc-101").reason
    assert "above the threshold of 0.5" in demo.explain("rt-101").reason
    [alone] = column(demo, "select min(s.id) from stories s join topics t on topic = t.id where size = 1")
    demo.merge(topic_of(demo)[alone], topic_of(demo)["nw-101"])
    assert "by hand" in demo.explain(alone).reason


def test_a_score_below_the_threshold_is_explained(db):
    db.ingest(stream(2, 150, sentences=1, alike=10), settings={"summaries": "off", "threshold": 0.7})
    [story] = column(db, "select min(id) from stories where score < 0.7")
    assert "came with a group" in db.explain(story).reason


def test_a_story_that_joined_without_a_score_is_not_said_to_stand_alone():
    story, rivals = {"score": None, "copy_of": None, "is_first": False}, [{"topic": "2", "score": 0.3}]
    assert "came with a group" in reason_for(story, rivals, [], Settings(), is_linked=False)
    assert "no topic to join" in reason_for(story | {"is_first": True}, rivals, [], Settings(), is_linked=False)


def test_link_is_symmetric_and_decides(demo):
    same, other = demo.link("nw-101", "rt-101"), demo.link("nw-101", "nw-102")
    assert (same.same_event, other.same_event) == (True, False)
    assert same.score == demo.link("rt-101", "nw-101").score > other.score
    assert "marigold" in same.terms["term"].to_pylist()


def test_tracking_finds_the_later_stories_of_the_examples(demo, demo_stories):
    measles = [story["id"] for story in demo_stories if "measles" in story["text"]]
    assert on_topic(demo.track(measles[:2])) == set(measles[2:])
    assert on_topic(demo.track(text="measles outbreak in Ashcombe")) == set(measles)
    assert on_topic(demo.track(text="volcano erupts near a school in Iceland")) == set()


def test_the_tracking_score_is_the_length_normalised_ratio(demo):
    counts = {id: Counter() for id in topic_of(demo)}
    for row in demo.sql("from term_counts").to_pylist():
        counts[row["story"]][row["language"], row["term"]] = row["count"]
    model, background = counts["nw-101"] + counts["nw-102"], sum(counts.values(), Counter())
    tokens = Counter(language for language, _ in background.elements())

    def ratio(term):
        prior = background[term] / tokens[term[0]]
        return log((0.15 * model[term] / model.total() + 0.85 * prior) / prior)

    tracked = demo.track("nw-101", "nw-102", threshold=0.05).to_pylist()
    assert len(tracked) == 58
    for row in tracked:
        assert row["score"] == pytest.approx(
            sum(map(ratio, counts[row["id"]].elements())) / counts[row["id"]].total(), abs=1e-4
        )
        assert row["on_topic"] == (row["score"] > 0.05)
