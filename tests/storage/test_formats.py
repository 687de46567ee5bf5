import gzip
import json
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest

import tdtdb
from tdtdb import TdtdbError, components
from tdtdb.storage import formats
from tdtdb.text import tokens
from tests.support import column, is_sound, topic_of

STORY = {"date": "2025-03-07", "text": "The harbour reopened on Friday after the storm."}


def with_migration(monkeypatch, tmp_path, text):
    (tmp_path / "0099_next.sql").write_text(text)
    known = formats.migrations()
    monkeypatch.setattr(formats, "migrations", lambda: [*known, tmp_path / "0099_next.sql"])


def stored(db, name):
    db.path.write_bytes(gzip.decompress((Path(__file__).parent / f"{name}.duckdb.gz").read_bytes()))
    return db


@pytest.fixture
def used(db):
    """Format 1, after format-1-used.jsonl, the demo's first day, two readers, its second day, and `forget --id 2`."""
    return stored(db, "format-1-used")


def test_an_upgrade_keeps_readers_places(used):
    for filters in ({}, {"search": "ferry", "where": "size > 1"}):
        assert {day.day for day in used.digest(unread=True, **filters)["published"].to_pylist()} == {4}
    assert is_sound(used)


def test_after_an_upgrade_the_same_rows_change_nothing_and_the_forgotten_stay_out(used):
    stories = "select * exclude (language) from stories order by id"
    before = used.sql(stories)
    for line in (Path(__file__).parent / "format-1-used.jsonl").read_text().splitlines():
        done = used.ingest([json.loads(line)])
        assert done.read == done.repeated
    assert used.sql(stories) == before
    assert used.ingest([STORY | {"id": "2", "date": "2025-03-03"}]).added == 1


def test_an_upgrade_removes_credentials(used):
    assert b"Qzvxkwj" in used.path.read_bytes()
    assert column(used, "select extra from stories where source = 'Orwick Post'") == ['{"feed": {}}']
    assert b"Qzvxkwj" not in used.path.read_bytes()
    assert not used.status().forget_pending


def test_an_upgrade_finds_images_and_unwraps_sentences(used):
    with duckdb.connect(used.path) as old:
        old.execute(
            """UPDATE _store.versions SET extra = '{"urlToImage": "https://e.example/1?token=x"}' WHERE id = '1'"""
        )
        old.execute("UPDATE _store.sentences SET text = 'It sank ' || chr(10) || '  fast.'")
    assert column(used, "select distinct image from stories where image is not null") == ["https://e.example/1"]
    assert column(used, "select distinct text from sentences") == ["It sank fast."]


def test_a_rebuild_brings_back_what_format_1_overwrote(used, tmp_path):
    shootings = "select title from stories where title like '%shooting'"
    used.rebuild(tmp_path / "new.duckdb")
    assert [len(column(db, shootings)) for db in (used, tdtdb.open(tmp_path / "new.duckdb"))] == [1, 2]


def test_a_stored_database_of_the_first_format_opens_and_goes_on(db, demo_stories):
    """The fixture holds the first two days of the demo. It is never made again."""
    before = topic_of(stored(db, "format-1"))
    assert len(before) == 30
    done = db.ingest(demo_stories)
    assert (done.repeated, done.added) == (30, 31)
    assert done.continued_topics > 3
    assert before.items() <= topic_of(db).items()
    assert is_sound(db)


def test_a_migration_runs_once_on_opening(demo, tmp_path, monkeypatch):
    with_migration(monkeypatch, tmp_path, "CREATE TABLE _store.added AS SELECT count(*) AS n FROM stories")
    assert column(demo, "from _store.added") == [61]
    assert demo.ingest([STORY]).added == 1
    assert demo.status().format == 99


def test_a_failed_migration_leaves_nothing(demo, tmp_path, monkeypatch):
    with monkeypatch.context() as patched:
        with_migration(patched, tmp_path, "DELETE FROM _store.stories; SELECT error('stopped')")
        with pytest.raises(duckdb.Error):
            demo.status()
    assert (demo.status().stories, demo.status().format) == (61, 2)


def test_a_newer_database_is_refused_untouched(demo, tmp_path, monkeypatch):
    with monkeypatch.context() as patched:
        with_migration(patched, tmp_path, "SELECT 1")
        demo.status()
    before = demo.path.read_bytes()
    for verb in (demo.digest, lambda: demo.ingest([STORY])):
        with pytest.raises(TdtdbError, match="newer tdtdb"):
            verb()
    assert demo.path.read_bytes() == before


def test_counting_again_gives_the_same_counts_and_changes_no_decision(demo, demo_stories, monkeypatch):
    demo.ingest([demo_stories[0] | {"text": demo_stories[0]["text"] + " Divers came.", "updated": "2025-03-07"}])
    views = ("stories", "topics", "sentences", "versions", "term_counts", "background", "topic_terms")
    before = [demo.sql(f"from {view} order by all") for view in views]
    monkeypatch.setattr(tokens, "VERSION", 99)
    said = []
    for _ in range(2):
        tdtdb.open(demo.path, notify=said.append).ingest()
    assert ["counted again" in message for message in said] == [True]
    assert [demo.sql(f"from {view} order by all") for view in views] == before
    assert is_sound(demo)


def test_counting_again_survives_a_kill(used, demo_stories):
    """The process ends at once, after the old counts are gone and before the new ones are all there."""
    before = topic_of(used), used.sql("from background order by all")
    dying = "import os, sys, tdtdb; from tdtdb.engine import recounting as r; r._count_gists = lambda *_: os._exit(9)"
    assert (
        subprocess.run([sys.executable, "-c", f"{dying}; tdtdb.open(sys.argv[1]).ingest()", used.path]).returncode == 9
    )
    assert (topic_of(used), used.sql("from background order by all")) == before
    assert used.ingest(demo_stories[30:]).continued_topics > 3
    assert before[0].items() <= topic_of(used).items()
    assert {day.day for day in used.digest(unread=True, words=0)["published"].to_pylist()} == {4, 5, 6}
    assert is_sound(used)


def test_new_weights_are_announced_and_recorded(demo, monkeypatch):
    now = components.current
    monkeypatch.setattr(components, "current", lambda settings: now(settings) | {"topic model": "next"})
    said = []
    tdtdb.open(demo.path, notify=said.append).ingest([STORY])
    assert ["topic model has changed" in message for message in said] == [True]
    assert column(demo, "select since_batch from _store.components where name = 'topic model'") == [1, 5]


def test_an_upgrade_fills_names_days_and_storylines_as_an_ingest_would(db, demo_stories, tmp_path):
    fresh = tdtdb.open(tmp_path / "fresh.duckdb")
    fresh.ingest(demo_stories[:30])
    stored(db, "format-1")
    for query in (
        "from names",
        "select story, text, day from sentences where day is not null",
        "select feature, w from _store.themes",
    ):
        assert len(db.sql(query)) > 20
        assert db.sql(f"{query} order by all") == fresh.sql(f"{query} order by all")
    later = demo_stories[0] | {"id": "later", "date": "2025-03-25", "url": None, "title": "Marigold inquiry opens"}
    db.ingest([later])
    assert db.topic(topic_of(db)["later"]).storyline == topic_of(db)["nw-101"] != topic_of(db)["later"]


def test_an_upgrade_keeps_the_user_s_merges_and_tables(db):
    with duckdb.connect(stored(db, "format-1").path) as old:
        old.execute("create table names as select 'mine' as x; create view watchlists as select 'too' as y")
        old.execute(
            "insert into _store.moves select story, '99', topic, 'merged by user' from _store.stories where topic = '1'"
        )
    assert column(db, "from my_names") + column(db, "from my_watchlists") == ["mine", "too"]
    assert column(db, "select (kind, from_topic, topic)::text from corrections") == ["(merge, 99, 1)"]
