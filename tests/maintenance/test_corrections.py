import duckdb
import pytest

from benchmarks.made_up import stream
from tdtdb import TdtdbError
from tdtdb.storage.access import SharedStore
from tests.support import column, is_sound, topic_of

SECRET = {
    "id": "x",
    "date": "2025-03-06T20:00Z",
    "title": "Qzvxkwj arrested",
    "text": "Police arrested Qzvxkwj on Thursday.",
}


def test_a_merged_id_leads_on_and_later_stories_join(db):
    stories = stream(2, 20)
    db.ingest(stories[:20])
    later = next(s for s in stories[20:] if s["event"] in {earlier["event"] for earlier in stories[:20]})
    old = topic_of(db)[next(s["id"] for s in stories if s["event"] == later["event"])]
    new, newest = column(db, f"select id from topics where id <> '{old}' order by id limit 2")
    moved = db.merge(old, new).moved
    db.merge(new, newest)
    db.ingest([later])
    assert db.topic(old).id == topic_of(db)[later["id"]] == newest
    assert column(db, f"select count(*) from moves where from_topic = '{old}' and reason = 'merged by user'") == [moved]
    assert db.merge(old, newest).moved == 0
    assert is_sound(db)


def test_without_yes_nothing_goes(demo):
    before = demo.path.read_bytes()
    shown = demo.forget(id="nw-101")
    assert (shown.removed, shown.stories["id"].to_pylist(), shown.copies["id"].to_pylist()) == (
        False,
        ["nw-101"],
        ["kc-101"],
    )
    assert demo.path.read_bytes() == before


def test_no_byte_of_a_forgotten_story_is_left(demo, tmp_path):
    demo.ingest([SECRET])
    demo.ingest([SECRET | {"text": "Police arrested Qzvxkwj on Thursday, and charged him."}])
    assert b"zvxkwj" in demo.path.read_bytes()
    demo.forget(id="x", yes=True)
    assert not any(b"zvxkwj" in file.read_bytes() for file in tmp_path.iterdir())
    assert is_sound(demo)


def test_other_stories_and_the_user_s_tables_stand(demo):
    with duckdb.connect(demo.path) as connection:
        connection.execute("create table notes as select 'mine' as note")
    demo.path.chmod(0o600)
    queries = [
        "select id, topic, score from stories where source <> 'Northline Wire' order by all",
        "select * exclude (selected, reason) from sentences where story not like 'nw-%' order by all",
        "from notes",
        "select view_name, comment from duckdb_views() where not internal order by all",
    ]
    before = [demo.sql(query) for query in queries]
    told = "select (story, position)::text from sentences where selected and story not like 'nw-%'"
    told_before = set(column(demo, told))
    assert len(demo.forget(source="northline wire", yes=True).stories) > 10
    assert [demo.sql(query) for query in queries] == before
    assert told_before < set(column(demo, told))
    assert demo.path.stat().st_mode & 0o777 == 0o600
    assert is_sound(demo)


def test_a_forgotten_story_does_not_come_back_but_its_id_may(demo, demo_stories, tmp_path):
    demo.forget(before="2025-03-05", yes=True)
    edited = demo_stories[0] | {"text": demo_stories[0]["text"] + " More.", "date": "2025-03-07"}
    assert demo.ingest([*demo_stories, edited]).added == 0
    assert demo.ingest([SECRET | {"id": demo_stories[0]["id"]}]).added == 1
    demo.rebuild(tmp_path / "new.duckdb")
    assert type(demo)(tmp_path / "new.duckdb").ingest(demo_stories).added == 0


def test_the_space_is_given_back(db):
    db.ingest(stream(2, 500, sentences=30), settings={"summaries": "off"})
    before = db.status().bytes
    db.forget(before="2030-01-01", yes=True)
    assert db.status().bytes < before * 0.7
    assert db.ingest([SECRET]).added == 1


def test_a_stopped_forget_is_finished_by_the_same_command(demo, monkeypatch):
    demo.ingest([SECRET])
    with monkeypatch.context() as patched:
        patched.setattr(SharedStore, "rewrite", lambda *given: None)
        demo.forget(id="x", yes=True)
    assert demo.status().forget_pending
    demo.forget(id="x", yes=True)
    assert not demo.status().forget_pending
    assert b"zvxkwj" not in demo.path.read_bytes()


def test_an_unknown_id_removes_nothing(demo):
    with pytest.raises(TdtdbError, match="no story 'nope'"):
        demo.forget(id=["nw-101", "nope"], yes=True)
    assert demo.status().stories == 61


def test_a_rebuild_overwrites_nothing_and_leaves_no_half(demo, tmp_path):
    def stop(stage, done, total):
        raise KeyboardInterrupt

    with pytest.raises(TdtdbError, match="exists already"):
        demo.rebuild(demo.path)
    with pytest.raises(KeyboardInterrupt):
        type(demo)(demo.path, progress=stop).rebuild(tmp_path / "new.duckdb")
    assert list(tmp_path.iterdir()) == [demo.path]
