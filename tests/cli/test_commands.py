import csv
import io
import json
import shlex

import pyarrow as pa
import pytest

import tdtdb
from tdtdb.cli.arguments import parsers
from tdtdb.output import records
from tests.conftest import DEMO_DAYS
from tests.support import LABELS, write_jsonl

COMMANDS = parsers()[1]


@pytest.mark.parametrize("name", COMMANDS)
def test_the_example_in_each_command_s_help_runs(demo, cli, tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    demo.path.rename("news.duckdb")
    (tmp_path / "labels.csv").write_bytes(LABELS.read_bytes())
    (tmp_path / "monday.jsonl").write_bytes(DEMO_DAYS[0].read_bytes())
    ran = cli(*shlex.split(cli(name, "--help").out.splitlines()[-1])[1:])
    assert ran.status == 0
    assert ran.out or ran.err


@pytest.mark.parametrize(
    "words",
    [["digest"], ["topics"], ["topic", 1], ["status"], ["check"], ["explain", "nw-101"], ["link", "nw-101", "nw-102"],
     ["track", "nw-101"], ["sql", "from stories"], ["evaluate", "--topics", LABELS, "--per-topic"],
     ["forget", "--id", "nw-101"]],
)  # fmt: skip
def test_the_formats_hold_the_same_rows(demo, cli, words):
    array, lines, table = (
        cli(words[0], demo.path, *words[1:], "--format", form).out for form in ("json", "jsonl", "csv")
    )
    rows = json.loads(array)
    assert rows == [json.loads(line) for line in lines.splitlines()]
    assert [list(row) for row in csv.DictReader(io.StringIO(table))] == [list(row) for row in rows] != []


@pytest.mark.parametrize(
    ("words", "status", "said"),
    [
        (["ingest", "new.duckdb", "missing.jsonl"], 1, "missing.jsonl"),
        (["ingest", "new.duckdb", DEMO_DAYS[0], "--set", "treshold=1"], 2, "did you mean threshold"),
        (["ingest", "new.duckdb", DEMO_DAYS[0], "--set", "threshold"], 2, "KEY=VALUE"),
        (["ingest", "nowhere/new.duckdb", DEMO_DAYS[0]], 1, "no folder"),
        (["ingest", "new.duckdb"], 1, "no such database"),
        (["ingest", ".", DEMO_DAYS[0]], 1, "not a tdtdb database"),
        (["digest", "new.duckdb"], 1, "no such database"),
        (["digest", "demo.duckdb", "--words", "-1"], 2, "--words"),
        (["digest", "demo.duckdb", "--since", "soon"], 2, "no clear date"),
        (["topic", "demo.duckdb", "999"], 1, "no topic"),
        (["explain", "demo.duckdb", "nope"], 1, "no story"),
        (["sql", "demo.duckdb", "selec 1"], 1, "syntax error"),
        (["sql", "demo.duckdb", "select 'a'::int"], 1, "Conversion"),
        (["track", "demo.duckdb"], 2, "example"),
        (["forget", "demo.duckdb", "--yes"], 2, "what to forget"),
        (["evaluate", "demo.duckdb"], 2, "--topics"),
        (["demo", "demo.duckdb"], 1, "exists already"),
        (["sql", "demo.duckdb", "select 'caf\udce9'"], 2, "not valid UTF-8"),
        (["explain", "demo.duckdb", "caf\udce9"], 2, "not valid UTF-8"),
        (["topics", "demo.duckdb", "--where", "label = 'caf\udce9'"], 2, "not valid UTF-8"),
        (["forget", "demo.duckdb", "--source", "caf\udce9"], 2, "not valid UTF-8"),
        (["nonsense"], 2, "invalid choice"),
    ],
)
def test_a_mistake_gets_one_line_and_changes_nothing(demo, cli, tmp_path, monkeypatch, words, status, said):
    monkeypatch.chdir(tmp_path)
    ran = cli(*words)
    assert (ran.status, ran.out, len(ran.err.splitlines())) == (status, "", 1)
    assert said in ran.err
    assert [file.name for file in tmp_path.glob("*.duckdb")] == ["demo.duckdb"]


def test_an_ingest_ends_with_one_line_and_a_refused_file_stops_no_other(db, cli, tmp_path, demo_stories):
    news = write_jsonl(tmp_path / "news.jsonl", [*demo_stories[:3], demo_stories[0], {"text": "No date."}])
    ran = cli("ingest", db.path, tmp_path / "missing.csv", "--preset", "default", news)
    assert ran.status == 1
    [line] = ran.out.splitlines()
    assert line.startswith("4 stories read, 1 repeated, 1 rejected; 2 topics new, 0 continued.")
    assert "news.jsonl line 5" in line


def test_a_dry_run_shows_the_columns_and_stores_nothing(db, cli):
    out = cli("ingest", db.path, DEMO_DAYS[0], "--dry-run").out
    assert "published  date" in out
    assert "Four dead as ferry capsizes" in out
    assert not db.path.exists()


def test_with_nothing_new_the_digest_says_so(demo, cli):
    cli("digest", demo.path, "--unread")
    assert cli("digest", demo.path, "--unread").out == "Nothing new.\n"
    assert cli("digest", demo.path, "--unread", "--format", "json").out == "[]\n"


def test_the_version(cli):
    assert cli("--version").out == f"tdtdb {tdtdb.__version__}\n"


@pytest.mark.parametrize("form", ["table", "json", "csv"])
def test_values_that_python_lacks_are_shown_as_text(demo, cli, form):
    query = "select 'infinity'::timestamp as a, ['2025-01-01 00:00:00.123456789'::timestamp_ns] as b"
    out = cli("sql", demo.path, query, "--format", form).out
    assert "infinity" in out
    assert "00:00:00.123456789" in out


def test_csv_rows_end_once_where_lines_are_translated():
    out = io.TextIOWrapper(io.BytesIO(), "utf-8", newline="\r\n", write_through=True)  # as on Windows
    records.write(pa.table({"title": ["Two\nlines"]}), "csv", out)
    assert out.buffer.getvalue() == b'title\r\n"Two\nlines"\r\n'
