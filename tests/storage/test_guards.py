import shutil
import sqlite3
from contextlib import closing

import duckdb
import pytest

import tdtdb
from tdtdb import TdtdbError
from tests.support import column

STORY = {"date": "2024-01-01", "text": "The harbour reopened on Monday after the storm."}


@pytest.mark.parametrize(
    "query",
    [
        "delete from _store.stories",
        "create table t as select 1",
        "create temp table t as select 1",
        "copy (select 1) to '{folder}/out.csv'",
        "copy (select 1) to '{db}' (use_tmp_file false)",
        "copy (select 1) to '{db}.wal'",
        "select 1; copy (select 1) to '{folder}/out.csv'; select 2",
        "explain analyze copy (select 1) to '{folder}/out.csv'",
        "export database '{folder}/dump'",
        "attach '{folder}/other.duckdb'",
        "from read_text('{folder}/private.txt')",
        "from glob('{folder}/*')",
        "load '{folder}/some.duckdb_extension'",
        "set enable_external_access = true",
    ],
)
def test_a_query_only_reads(demo, tmp_path, query):
    (tmp_path / "private.txt").write_text("private")
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    with pytest.raises(TdtdbError, match="only read"):
        demo.sql(query.format(folder=tmp_path, db=demo.path))
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before


def test_a_filter_only_reads(demo, tmp_path):
    with pytest.raises(TdtdbError, match="only read"):
        demo.topics(where=f"exists (from read_text('{tmp_path}/*'))")
    with pytest.raises(TdtdbError, match="--where"):
        demo.digest(where="true; delete from _store.stories")


@pytest.mark.parametrize(
    ("query", "hint"),
    [
        ("from storys", "did you mean stories"),
        ("select lable from topics", "did you mean label"),
        ("select s.titel from stories s join topics t on t.id = s.topic", "did you mean title"),
        ("select date from stories", "did you mean published"),
    ],
)
def test_a_misspelt_name_gets_a_hint(demo, query, hint):
    with pytest.raises(TdtdbError, match=hint):
        demo.sql(query)


def test_a_misspelt_filter_gets_a_hint(demo):
    with pytest.raises(TdtdbError, match="did you mean source"):
        demo.digest(where="sorce = 'x'")


def make_duckdb(path):
    with duckdb.connect(path) as connection:
        connection.execute("create table stories (id int)")


def make_sqlite(path):
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("create table stories (id int)")


def make_json(path):
    path.write_text('{"date": "2024-01-01", "text": "Some news."}\n')


@pytest.mark.parametrize(
    ("name", "make"), [("a.duckdb", make_duckdb), ("a.db", make_sqlite), ("a.jsonl", make_json), ("a", make_json)]
)
def test_a_foreign_file_is_refused_untouched(tmp_path, name, make):
    make(tmp_path / name)
    before, db = (tmp_path / name).read_bytes(), tdtdb.open(tmp_path / name)
    for verb in (lambda: db.ingest([STORY]), db.digest, lambda: db.merge(1, 2), lambda: db.forget(id="1", yes=True)):
        with pytest.raises(TdtdbError, match="not a tdtdb database"):
            verb()
    assert [(file.name, file.read_bytes()) for file in tmp_path.iterdir()] == [(name, before)]


def test_the_views_answer_in_a_plain_connection_under_any_name(demo, tmp_path):
    views = column(demo, "select view_name from duckdb_views() where comment is not null and not internal")
    assert len(views) == 17
    for name in ("store", "main", "stories", "tdtdb"):
        with duckdb.connect(shutil.copy(demo.path, tmp_path / f"{name}.duckdb")) as connection:
            sizes = {view: len(connection.sql(f"from {view}").fetchall()) for view in views}
        assert sizes["stories"] == tdtdb.open(tmp_path / f"{name}.duckdb").status().stories == 61


def test_an_empty_file_becomes_a_database(db):
    db.path.touch()
    assert db.ingest([STORY]).added == 1


def test_other_settings_are_refused_and_the_same_are_not(db):
    db.ingest([STORY], preset="paper", settings={"threshold": 0.3})
    db.ingest([STORY], preset="paper", settings={"threshold": "0.30"})
    db.ingest([STORY])
    with pytest.raises(tdtdb.UsageError, match=r"threshold=0.3, not 0.4.*rebuild"):
        db.ingest([STORY], settings={"threshold": 0.4})


def test_a_name_may_hold_a_question_mark(tmp_path):
    db = tdtdb.open(tmp_path / "what?now.duckdb")
    db.ingest([STORY, STORY | {"id": "goes"}])
    db.forget(id="goes", yes=True)
    db.rebuild(tmp_path / "and?then.duckdb")
    assert len(tdtdb.open(tmp_path / "and?then.duckdb").digest(unread=True)) == 1
    (tmp_path / "why?").mkdir()
    with pytest.raises(TdtdbError, match="rename the folder"):
        db.rebuild(tmp_path / "why?/news.duckdb")


def test_the_log_of_another_copy_is_named(demo, tmp_path):
    backup, log = demo.path.read_bytes(), tmp_path / "demo.duckdb.wal"
    demo.merge(2, 3)
    with duckdb.connect(demo.path) as connection:
        connection.execute("create table notes as select 1")
        left_by_a_kill = log.read_bytes()
    demo.path.write_bytes(backup)
    log.write_bytes(left_by_a_kill)
    with pytest.raises(TdtdbError, match=r"demo.duckdb.wal belongs to another copy.*remove"):
        demo.status()


@pytest.mark.parametrize(
    ("error", "advice"),
    [
        (PermissionError(13, "Permission denied"), "get the right to write"),
        (duckdb.OutOfMemoryException("Out of Memory Error: could not allocate"), "free some memory"),
        (OSError(28, "No space left on device"), "make room on the disk"),
    ],
)
def test_a_failure_gets_the_advice_that_fits(demo, monkeypatch, error, advice):
    def fail(*given, **named):
        raise error

    monkeypatch.setattr(duckdb, "connect", fail)
    with pytest.raises(TdtdbError, match=advice):
        demo.ingest([STORY])
