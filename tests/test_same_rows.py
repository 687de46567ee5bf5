"""The same stories give the same rows, however they come and wherever they are worked on."""

import os
import random

import pytest

import tdtdb
from benchmarks.kills import kill_and_resume, rows
from benchmarks.made_up import stream
from tdtdb.storage import access
from tests.support import DECISIONS, LABELS, start, write_jsonl

STORIES = stream(4, 30)


def decisions(db):
    return rows(db.path, DECISIONS), db.sql("select * exclude (file) from stories order by id").to_pylist()


@pytest.mark.parametrize("preset", ["default", "paper"])
def test_one_call_a_call_a_day_any_order_and_a_rebuild(tmp_path, preset):
    once, daily, shuffled = (tdtdb.open(tmp_path / f"{name}.duckdb") for name in ("once", "daily", "shuffled"))
    once.ingest(STORIES, preset=preset)
    for day in range(4):
        daily.ingest(STORIES[30 * day : 30 * day + 30], preset=preset)
    mixed = random.Random(0).sample(STORIES, len(STORIES))
    shuffled.ingest([write_jsonl(tmp_path / f"{n}.jsonl", mixed[n::3]) for n in range(3)], preset=preset)
    daily.rebuild(tmp_path / "rebuilt.duckdb")
    assert (
        decisions(once) == decisions(daily) == decisions(shuffled) == decisions(tdtdb.open(tmp_path / "rebuilt.duckdb"))
    )


def test_one_thread_or_four(tmp_path, monkeypatch):
    news = write_jsonl(tmp_path / "news.jsonl", stream(2, 700))
    monkeypatch.setitem(access._WRITER, "threads", 4)
    tdtdb.open(tmp_path / "four.duckdb").ingest(news)
    monkeypatch.setitem(access._WRITER, "threads", 1)
    tdtdb.open(tmp_path / "one.duckdb").ingest(news)
    start("ingest", tmp_path / "blas.duckdb", news, env=os.environ | {"OPENBLAS_NUM_THREADS": "1"}).communicate()
    assert rows(tmp_path / "one.duckdb") == rows(tmp_path / "four.duckdb") == rows(tmp_path / "blas.duckdb")


def test_killed_and_resumed(tmp_path):
    assert kill_and_resume(tmp_path, rounds=2, seed=1, days=30).total() == 2


def test_a_cluster_that_loses_a_worker(tmp_path, demo):
    from distributed import LocalCluster

    files = [write_jsonl(tmp_path / f"{day}.jsonl", stream(24, 10)[10 * day : 10 * day + 10]) for day in range(24)]
    tdtdb.open(tmp_path / "local.duckdb").ingest(files)
    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(**options, scheduler_port=0, local_directory=str(tmp_path)) as cluster:
        killed = []

        def kill_one(stage, done, total):
            if stage == "deciding" and done > 50 and not killed:
                killed.append(cluster.workers[0].pid)
                os.kill(killed[0], 9)

        tdtdb.open(tmp_path / "cluster.duckdb", progress=kill_one).ingest(files, scheduler=cluster.scheduler_address)
        tuned = demo.tune(LABELS, grid={"threshold": [0.3, 0.9]}, scheduler=cluster.scheduler_address)
    assert killed
    assert rows(tmp_path / "cluster.duckdb") == rows(tmp_path / "local.duckdb")
    assert tuned.grid == demo.tune(LABELS, grid={"threshold": [0.3, 0.9]}).grid
