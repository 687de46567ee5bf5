"""Input that once hung an ingest, wedged a database or hid its rejected rows."""

import json
import os

import pytest

from benchmarks.made_up import stream
from tdtdb.engine.step import step
from tdtdb.intake import aside
from tdtdb.intake.aside import narrow
from tests.support import column, is_sound, write_jsonl

STORIES = stream(2, 6)


def failing(monkeypatch, fails):
    def fail(state, window):
        if fails(window.headlines.to_pylist()):
            raise OverflowError("too many terms")
        return step(state, window)

    monkeypatch.setattr("tdtdb.engine.running.step", fail)
    monkeypatch.setattr(aside, "narrow", narrow)


def test_a_story_that_cannot_be_decided_is_set_aside_whole(db, monkeypatch):
    poison = STORIES[2] | {"id": "poison", "title": "Poison"}
    with monkeypatch.context() as patched:
        failing(patched, lambda headlines: "Poison" in headlines)
        done = db.ingest([*STORIES, poison])
    assert (done.added, done.set_aside, db.status().pending) == (12, 1, 0)
    assert "too many terms" in done.first_rejects[0]
    assert is_sound(db)
    assert db.ingest(map(json.loads, column(db, "select raw from rejects"))).added == 1
    assert column(db, "select text from stories where id = 'poison'") == [poison["text"]]


def test_a_fault_that_is_no_story_s_sets_none_aside(db, monkeypatch):
    with monkeypatch.context() as patched:
        failing(patched, lambda headlines: True)
        with pytest.raises(OverflowError):
            db.ingest(STORIES)
    assert db.ingest().added == 12


def test_stories_with_more_terms_than_a_rank_can_count(db):
    text = " ".join(f"w{number}x" for number in range(66_000))
    stories = [{"id": id, "date": "2024-01-01", "text": f"{id} {text}"} for id in ("one", "two")]
    done = db.ingest(stories, settings={"pruning": "off", "summaries": "off"})
    assert (done.added, done.new_topics) == (2, 1)


def test_a_pipe_in_a_folder_is_passed_over(db, tmp_path):
    (tmp_path / "inbox").mkdir()
    write_jsonl(tmp_path / "inbox/news.jsonl", STORIES)
    os.mkfifo(tmp_path / "inbox/pipe")
    assert db.ingest(tmp_path / "inbox").added == 12


def test_only_new_rejects_are_named(db, cli, tmp_path, monkeypatch):
    old = [{"text": f"Undated story {number}."} for number in range(4)]
    news = write_jsonl(tmp_path / "news.jsonl", [STORIES[0], *old])
    assert db.ingest(news).new_rejects == 4
    monkeypatch.chdir(tmp_path)
    assert db.ingest("news.jsonl").first_rejects == ()
    write_jsonl(news, [*STORIES[:2], *old, {"date": "2024-01-01"}])
    out = cli("ingest", db.path, news).out
    assert "5 rejected (1 new)" in out
    assert out.endswith("news.jsonl line 7: neither a title nor a text\n")
    assert db.status().rejects == 5
