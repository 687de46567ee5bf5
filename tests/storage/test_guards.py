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
    assert len(views) == 13
    for name in ("store", "main", "stories", "tdtdb"):
        with duckdb.connect(shutil.copy(demo.path, tmp_path / f"{name}.duckdb")) as connection:
            sizes = {view: len(connection.sql(f"from {view}").fetchall()) for view in views}
        assert sizes["stories"] == tdtdb.open(tmp_path / f"{name}.duckdb").status().stories == 60


def test_an_empty_file_becomes_a_database(db):
    db.path.touch()
    assert db.ingest([STORY]).added == 1


def test_other_settings_are_refused_and_the_same_are_not(db):
    db.ingest([STORY], preset="paper", settings={"threshold": 0.3})
    db.ingest([STORY], preset="paper", settings={"threshold": "0.30"})
    db.ingest([STORY])
    with pytest.raises(tdtdb.UsageError, match=r"threshold=0.3, not 0.4.*rebuild"):
        db.ingest([STORY], settings={"threshold": 0.4})
