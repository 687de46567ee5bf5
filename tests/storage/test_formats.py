import gzip
from pathlib import Path

import duckdb
import pytest

import tdtdb
from tdtdb import TdtdbError, topics
from tdtdb.storage import formats
from tdtdb.text import tokens
from tests.support import column, is_sound, topic_of

STORY = {"date": "2025-03-07", "text": "The harbour reopened on Friday after the storm."}


def with_migration(monkeypatch, tmp_path, text):
    (tmp_path / "0099_next.sql").write_text(text)
    known = formats.migrations()
    monkeypatch.setattr(formats, "migrations", lambda: [*known, tmp_path / "0099_next.sql"])


def test_a_stored_database_of_the_first_format_opens_and_goes_on(db, demo_stories):
    """The fixture holds the first two days of the demo. It is never made again."""
    db.path.write_bytes(gzip.decompress((Path(__file__).parent / "format-1.duckdb.gz").read_bytes()))
    before = topic_of(db)
    assert len(before) == 30
    done = db.ingest(demo_stories)
    assert (done.repeated, done.added) == (30, 30)
    assert done.continued_topics > 3
    assert before.items() <= topic_of(db).items()
    assert is_sound(db)


def test_a_migration_runs_once_on_opening(demo, tmp_path, monkeypatch):
    with_migration(monkeypatch, tmp_path, "CREATE TABLE _store.added AS SELECT count(*) AS n FROM stories")
    assert column(demo, "from _store.added") == [60]
    assert demo.ingest([STORY]).added == 1
    assert demo.status().format == 99


def test_a_failed_migration_leaves_nothing(demo, tmp_path, monkeypatch):
    with monkeypatch.context() as patched:
        with_migration(patched, tmp_path, "DELETE FROM _store.stories; SELECT error('stopped')")
        with pytest.raises(duckdb.Error):
            demo.status()
    assert (demo.status().stories, demo.status().format) == (60, 2)


def test_a_newer_database_is_refused_untouched(demo, tmp_path, monkeypatch):
    with monkeypatch.context() as patched:
        with_migration(patched, tmp_path, "SELECT 1")
        demo.status()
    before = demo.path.read_bytes()
    for verb in (demo.digest, lambda: demo.ingest([STORY])):
        with pytest.raises(TdtdbError, match="newer tdtdb"):
            verb()
    assert demo.path.read_bytes() == before


def test_another_tokeniser_needs_a_rebuild(demo, tmp_path, monkeypatch):
    monkeypatch.setattr(tokens, "VERSION", 99)
    with pytest.raises(TdtdbError, match="rebuild"):
        demo.ingest([STORY])
    demo.rebuild(tmp_path / "new.duckdb")
    assert tdtdb.open(tmp_path / "new.duckdb").ingest([STORY]).added == 1


def test_new_weights_are_announced_and_recorded(demo, monkeypatch):
    monkeypatch.setattr(topics, "VERSION", "next")
    said = []
    tdtdb.open(demo.path, notify=said.append).ingest([STORY])
    assert ["topic model has changed" in message for message in said] == [True]
    assert column(demo, "select since_batch from _store.components where name = 'topic model'") == [1, 5]
