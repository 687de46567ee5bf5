"""Real processes on one file."""

import json
import re
import resource
import signal
import subprocess
import sys
import time
from functools import partial

import duckdb
import pytest

import tdtdb
from benchmarks.kills import rows
from benchmarks.made_up import stream
from tests.support import DECISIONS, is_sound, start, write_jsonl

# An ingest that does not end until a file appears, however fast the machine is.
SLOW_INGEST = """
import pathlib, sys, time, tdtdb
def dawdle(stage, done, total):
    if stage == "deciding" and not pathlib.Path(sys.argv[3]).exists():
        print("deciding", flush=True)
        time.sleep(0.5)
tdtdb.open(sys.argv[1], progress=dawdle).ingest(sys.argv[2])
"""


def test_two_writers_and_two_readers(db, tmp_path):
    first, second = (write_jsonl(tmp_path / f"{seed}.jsonl", stream(days, 5, seed)) for seed, days in ((0, 80), (1, 2)))
    command = [sys.executable, "-c", SLOW_INGEST, db.path, first, tmp_path / "hurry"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as slow:
        slow.stdout.readline()
        waiting = start("ingest", db.path, second)
        readers = [start("status", db.path, "--format", "json"), start("digest", db.path, "--unread")]
        assert "waiting for it to finish" in waiting.stderr.readline()
        [status], digest = json.loads(readers[0].communicate()[0]), readers[1].communicate()[0]
        (tmp_path / "hurry").touch()
    waiting.communicate()
    assert status["pending"] > 0
    assert (status["stories"] % 5, status["stories"] + status["pending"]) == (0, 400)
    assert re.search(r"\(topic 1, \d+ new stories\)", digest)
    assert [process.returncode for process in (slow, waiting, *readers)] == [0, 0, 0, 0]
    assert db.status().stories == 410
    assert is_sound(db)


def test_a_kill_loses_only_the_last_windows(db, tmp_path):
    news = write_jsonl(tmp_path / "news.jsonl", stream(30, 5))
    command = [sys.executable, "-c", SLOW_INGEST, db.path, news, tmp_path / "never"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as slow:
        for _ in range(6):  # a commit has ended by the time that the next one starts
            slow.stdout.readline()
        slow.kill()
    assert 0 < db.status().stories < db.status().pending
    db.ingest(news)
    tdtdb.open(tmp_path / "unbroken.duckdb").ingest(news)
    assert rows(db.path, DECISIONS) == rows(tmp_path / "unbroken.duckdb", DECISIONS)


def test_another_program_is_named_and_waited_for(demo, tmp_path):
    news = write_jsonl(tmp_path / "news.jsonl", stream(1, 3))
    with duckdb.connect(demo.path):
        impatient, patient = start("ingest", demo.path, news, "--wait", "0.2"), start("ingest", demo.path, news)
        assert "held by another program" in impatient.communicate()[1]
        assert "waiting up to 60 s" in patient.stderr.readline()
    patient.communicate()
    assert (impatient.returncode, patient.returncode, demo.status().stories) == (1, 0, 64)


def test_a_stop_that_falls_in_a_finaliser_still_stops(cli, monkeypatch):
    class Finalised:
        def __del__(self):
            signal.raise_signal(signal.SIGTERM)

    def work(given):
        Finalised()
        for _ in range(500):
            time.sleep(0.01)

    monkeypatch.setattr("tdtdb.cli.commands.status", work)
    assert cli("status", "news.duckdb").status == 128 + signal.SIGTERM


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_stop_says_how_to_resume(db, tmp_path, stop):
    run = start("ingest", db.path, write_jsonl(tmp_path / "news.jsonl", stream(300, 1)), "--set", "summaries=off")
    while not db.path.exists() and run.poll() is None:
        time.sleep(0.01)
    run.send_signal(stop)
    assert run.communicate()[1] == "tdtdb: stopped. Whole windows are kept. To resume, run the same command again.\n"
    assert run.returncode == 128 + stop
    assert is_sound(db)


def test_a_write_that_finds_no_space_loses_nothing(tmp_path):
    news = write_jsonl(tmp_path / "news.jsonl", stream(6, 80))
    tdtdb.open(tmp_path / "unbroken.duckdb").ingest(news)
    unbroken = rows(tmp_path / "unbroken.duckdb", DECISIONS)
    for room in (100_000, 700_000, 1_500_000):
        path = tmp_path / f"{room}.duckdb"
        run = start("ingest", path, news, preexec_fn=partial(resource.setrlimit, resource.RLIMIT_FSIZE, (room, room)))
        error = run.communicate()[1]
        assert (run.returncode, len(error.splitlines())) == (1, 1), room
        assert "too large" in error
        tdtdb.open(path).ingest(news)
        assert rows(path, DECISIONS) == unbroken, room


def test_a_stopped_run_is_pending_and_counts_as_one_with_its_end(db, tmp_path):
    def stop(stage, done, total):
        if stage == "deciding" and done == 20:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        tdtdb.open(db.path, progress=stop).ingest(stream(4, 10))
    assert (db.status().stories, db.status().pending) == (20, 20)
    assert db.ingest().added == 20
    tdtdb.open(tmp_path / "unbroken.duckdb").ingest(stream(4, 10))
    assert db.digest() == tdtdb.open(tmp_path / "unbroken.duckdb").digest()


def test_output_is_quiet_when_the_pipe_closes(demo):
    run = start("sql", demo.path, "from range(200000)", "--format", "csv")
    run.stdout.readline()
    run.stdout.close()
    assert (run.stderr.read(), run.wait()) == ("", 0)


def test_a_reader_waits_as_long_as_it_is_told(demo):
    with duckdb.connect(demo.path):
        brief, patient = start("status", demo.path), start("status", demo.path, "--wait", "100")
        assert "give --wait" in brief.communicate()[1]
        assert "waiting up to 100 s" in patient.stderr.readline()
    patient.communicate()
    assert (brief.returncode, patient.returncode) == (1, 0)
