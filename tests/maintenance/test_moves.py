"""move, rename and mute, and that they hold."""

import shutil

import pytest

import tdtdb
from benchmarks.made_up import stream
from tdtdb import TdtdbError
from tests.conftest import DEMO_DAYS
from tests.support import column, is_sound, topic_of


def groups(db):
    return sorted(column(db, "select list(id order by id) from stories group by topic"))


def told_topics(db, **options):
    return set(db.digest(since="2000-01-01", words=0, **options)["topic"].to_pylist())


def test_a_story_moves_with_its_copies_and_both_topics_have_an_opening(demo):
    moved = demo.move("kc-101", to="new")
    assert (moved.to_topic, moved.moved) == ("20", 2)
    assert column(demo, "select id from stories where is_first and topic in ('1', '20')") == ["nw-101", "rt-101"]
    assert demo.explain("nw-101").reason == "It was moved from topic 1 to topic 20 by hand."
    assert demo.sql("from corrections").to_pylist() == [
        {"kind": "move", "story": "kc-101", "from_topic": "1", "topic": "20", "label": None}
    ]
    silent = column(demo, "select story from sentences where topic = '1' group by all having not bool_or(selected)")
    assert len(demo.topic(demo.move(silent[0], to="new").to_topic).timeline) == 1
    assert demo.move(["nw-101", "kc-101"], to=1).moved == 2
    assert demo.topic(20).id == "1"
    assert is_sound(demo)


def test_a_failed_move_changes_nothing(demo):
    before = topic_of(demo)
    for stories, to in ((["nw-101", "nope"], "new"), (["nw-101"], 99), ([], 2)):
        with pytest.raises(TdtdbError):
            demo.move(stories, to=to)
    assert topic_of(demo) == before


def test_a_split_holds_where_the_engine_would_merge_and_through_a_rebuild(db, tmp_path):
    stories = stream(4, 80, sentences=2, alike=8)
    db.ingest(stories[:160], settings={"summaries": "off"})
    before, untouched = topic_of(db), tdtdb.open(shutil.copy(db.path, tmp_path / "untouched.duckdb"))
    untouched.ingest(stories[160:])
    merges = [(before[id], topic) for id, topic in topic_of(untouched).items() if before.get(id, topic) != topic]
    small, large = next(pair for pair in merges if list(before.values()).count(pair[1]) > 1)
    moved, staying = [id for id, topic in before.items() if topic == large][:2]
    db.move(moved, to=small)
    db.ingest(stories[160:])
    assert (topic_of(db)[moved], topic_of(db)[staying]) == (small, large)
    db.rebuild(tmp_path / "again.duckdb")
    again = tdtdb.open(tmp_path / "again.duckdb")
    assert next(group for group in groups(db) if moved in group) in groups(again)
    assert is_sound(again)


def test_later_stories_join_a_topic_that_was_split_off(db):
    db.ingest(DEMO_DAYS[:2])
    db.merge(topic_of(db)["nw-105"], topic_of(db)["nw-102"])  # a wrong join of two fires
    new = db.move("nw-105", "dl-104", to="new").to_topic
    db.ingest(DEMO_DAYS[2:])
    topics = topic_of(db)
    assert topics["rt-109"] == topics["nw-114"] == new != topics["nw-110"] == topics["nw-102"]


def test_a_label_is_shown_everywhere_follows_a_merge_and_can_be_taken_back(demo, cli):
    assert demo.rename(1, " The Marigold\naffair ").label == "The Marigold affair"
    assert demo.topics(limit=1)["label"][0].as_py() == "The Marigold affair"
    assert "topic 1: The Marigold affair" in cli("digest", demo.path).out
    demo.merge(1, 2)
    assert demo.topic(2).label == "The Marigold affair"
    demo.rename(3, "Trains")
    demo.merge(2, 3)
    assert column(demo, "select label from corrections where kind = 'rename'") == ["Trains"]
    assert demo.rename(3, "").label in column(demo, "select title from stories")


def test_a_muted_topic_stays_out_and_unread_until_it_is_let_back(demo):
    demo.mute(1)
    assert "1" not in told_topics(demo) | told_topics(demo, search="ferry")
    assert told_topics(demo, topic=1) == {"1"}
    assert "1" not in demo.digest(unread=True)["topic"].to_pylist()
    demo.digest(mark_read=True)
    assert not demo.mute(1, undo=True).muted
    assert set(demo.digest(unread=True)["topic"].to_pylist()) == {"1"}


def test_a_rebuild_carries_corrections_watchlists_and_places(demo, tmp_path):
    demo.move("mb-108", to=3)
    demo.merge(9, 2)
    demo.rename(2, "Fires")
    demo.watch("sky", search="comet OR otters")
    demo.digest(watch="sky", unread=True, search="comet")
    demo.digest(mark_read=True)
    demo.mute(13)
    demo.rebuild(tmp_path / "again.duckdb", settings={"threshold": 0.97})
    again = tdtdb.open(tmp_path / "again.duckdb")
    topics = topic_of(again)
    assert len(groups(again)) > len(groups(demo))
    assert topics["mb-108"] == topics["dl-101"] == topics["mb-109"]
    assert again.topic(topics["nw-114"]).label == again.topic(topics["kc-109"]).label == "Fires"
    assert column(again, "select size from topics where muted") == [4]
    assert column(again, "select kind from corrections") == ["move", "merge", "rename", "mute"]
    assert again.digest(watch="sky", unread=True)["story"].to_pylist() == ["kc-105"]
    assert len(again.digest(unread=True)) == 0
    assert is_sound(again)


def test_given_topics_can_be_corrected_too(db, tmp_path):
    db.ingest(stories := stream(1, 12), topic_column="source")
    assert db.move(stories[0]["id"], to="new").to_topic == "new-1"
    db.merge("Beacon", "Ledger")
    db.rebuild(tmp_path / "again.duckdb")
    assert topic_of(tdtdb.open(tmp_path / "again.duckdb")) == topic_of(db)


def test_the_corrections_of_a_forgotten_topic_go_with_it(demo):
    demo.rename(demo.move("mb-104", to="new").to_topic, "Qzvxkwj")
    demo.forget(id="mb-104", yes=True)
    assert b"Qzvxkwj" not in demo.path.read_bytes()
    assert is_sound(demo)


def test_a_move_changes_no_sentence_of_another_topic(demo):
    others = column(demo, "select id from stories where topic = '2'")
    before = [demo.explain(story).sentences for story in others]
    demo.move("hw-101", to="new")
    assert column(demo, "select count(*) from sentences where story = 'hw-101' and selected") == [1]
    assert [demo.explain(story).sentences for story in others] == before
