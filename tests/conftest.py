"""Shared fixtures. All news in the tests is fictional and model-written, or made of generated words."""

import json
import shutil
from dataclasses import dataclass
from pathlib import Path

import pytest

import tdtdb
from tdtdb.cli import main

DEMO_DAYS = sorted((Path(tdtdb.__file__).parent / "demo").glob("*.jsonl"))


@pytest.fixture(autouse=True, scope="session")
def no_fault_is_hidden():
    """The engine works around a window that fails. In a test, that would hide the fault."""

    def fail(store, window, error, notify):
        raise error

    with pytest.MonkeyPatch.context() as patched:
        patched.setattr("tdtdb.intake.aside.narrow", fail)
        yield


@pytest.fixture
def db(tmp_path):
    return tdtdb.open(tmp_path / "news.duckdb")


@pytest.fixture(scope="session")
def demo_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("demo") / "demo.duckdb"
    for day in DEMO_DAYS:
        tdtdb.open(path).ingest(day)
    return path


@pytest.fixture
def demo(demo_file, tmp_path):
    """A copy of the demo's database, ingested day by day."""
    return tdtdb.open(shutil.copy(demo_file, tmp_path / "demo.duckdb"))


@pytest.fixture
def demo_stories():
    return [json.loads(line) for day in DEMO_DAYS for line in day.read_text(encoding="utf-8").splitlines()]


@dataclass
class Ran:
    status: int
    out: str
    err: str


@pytest.fixture
def cli(capfd, monkeypatch):
    """Runs a command in this process."""
    monkeypatch.delenv("COLUMNS", raising=False)

    def run(*words):
        try:
            status = main([str(word) for word in words])
        except SystemExit as ended:
            status = ended.code
        return Ran(status, *capfd.readouterr())

    return run
