"""Forgetting removes all of what was named, and nothing else."""

import json
import subprocess
import sys

import pytest

from tests.support import column, is_sound, topic_of

FERRY = "At least four people died when the ferry Marigold capsized in Kelmouth Sound on Monday, the coastguard said."
BRIEFING = {"id": "1", "date": "2025-03-03", "source": "Radio A", "title": "Morning briefing", "text": FERRY}
LIBRARY = "The town council approved two million for a new library beside the station."
KILLED_REBUILD = "import os, sys, tdtdb; tdtdb.open(sys.argv[1], progress=lambda *_: os._exit(9)).rebuild(sys.argv[2])"


def test_it_keeps_out_the_story_and_no_other(db):
    page = BRIEFING | {"id": None, "url": "https://a.example/briefing", "text": FERRY * 2}
    wire = BRIEFING | {"id": "nw-101", "date": "2025-03-03T08:00"}
    db.ingest([BRIEFING, page, wire])
    db.forget(source="radio a", yes=True)
    the_same = [
        BRIEFING | {"date": "2025-09-01"},
        wire | {"title": "Five dead", "text": FERRY.replace("four", "five")},
        page | {"title": "Ferry capsizes"},
        page | {"date": "2025-03-04", "text": f"{FERRY * 2} More soon."},
    ]
    others = [
        BRIEFING | {"source": "Paper B"},
        BRIEFING | {"text": LIBRARY},
        BRIEFING | {"date": "2025-03-04", "text": "Train drivers will strike on Wednesday."},
        page | {"date": "2025-03-04", "text": LIBRARY},
    ]
    assert (db.ingest(the_same).repeated, db.ingest(others).added) == (len(the_same), len(others))


def test_a_notice_that_went_for_its_age_may_be_news_again(db):
    db.ingest([BRIEFING])
    db.forget(before="2025-03-10", yes=True)
    assert [db.ingest([BRIEFING | {"date": date}]).added for date in ("2025-03-03", "2025-11-20")] == [0, 1]


def test_a_source_is_found_in_any_script(db):
    db.ingest([BRIEFING | {"source": source} for source in ("İzmir Haber", "ΚΟΣΜΟΣ")])
    assert len(db.forget(source=["İzmir Haber", "ΚΟΣΜΟΣ"]).stories) == 2


def test_a_copy_that_stays_is_told_in_its_place_but_not_read_twice(db):
    db.ingest([BRIEFING])
    db.digest(unread=True)
    db.ingest([BRIEFING | {"id": "copy", "source": "Paper B"}])
    db.forget(source="Radio A", yes=True)
    assert db.digest().select(["story", "text", "is_new"]).to_pylist() == [
        {"story": "copy", "text": FERRY, "is_new": True}
    ]
    assert len(db.digest(unread=True)) == 0
    db.ingest([BRIEFING | {"id": "later", "date": "2025-03-04", "source": "Paper C"}])
    assert topic_of(db)["later"] == topic_of(db)["copy"]
    assert len(db.digest()) == 0
    assert is_sound(db)


def test_no_topic_is_left_with_nothing_told(demo):
    demo.forget(source=["Northline Wire", "Kelmouth Courier"], yes=True)
    assert set(demo.digest(since="2025-01-01", words=0)["topic"].to_pylist()) == set(topic_of(demo).values())


@pytest.mark.parametrize("named", [{"source": "Rádio A"}, {"id": "story-1"}, {"before": "2025-03-04"}])
def test_rejected_rows_go_too_and_do_not_come_back(db, tmp_path, named):
    secret = {"id": "story-1", "date": "2025-03-03", "source": "Rádio A", "text": "Qzvxkwj was arrested on Monday."}
    other = {"id": "2", "date": "2025-03-05", "source": "Paper B"}
    lines = [
        *map(json.dumps, [secret, secret | {"date": "soon"}, other | {"text": LIBRARY}, other]),
        json.dumps(secret)[:-9],
    ]
    (news := tmp_path / "news.jsonl").write_text("\n".join(lines))
    db.ingest(news)
    assert db.forget(**named, yes=True).rejects == 2
    assert db.ingest(news).new_rejects == 0
    assert column(db, "select line from rejects") == [4]
    assert b"zvxkwj" not in db.path.read_bytes()


def test_a_source_with_only_rejected_rows_can_be_forgotten(db):
    db.ingest([BRIEFING, {"source": "Paper B", "text": "Qzvxkwj was arrested."}])
    db.forget(source="Paper B", yes=True)
    assert b"zvxkwj" not in db.path.read_bytes()


@pytest.mark.parametrize("place", [".", "elsewhere"])
def test_the_draft_of_a_killed_rebuild_goes(db, tmp_path, place):
    def holders():
        return [file for file in tmp_path.rglob("*") if file.is_file() and b"Marigold" in file.read_bytes()]

    db.ingest([BRIEFING])
    (tmp_path / "elsewhere").mkdir()
    subprocess.run([sys.executable, "-c", KILLED_REBUILD, db.path, tmp_path / place / "new.duckdb"])
    assert len(holders()) > 1
    db.forget(id="1", yes=True)
    assert holders() == []


def test_the_draft_of_a_running_rebuild_stays(db, tmp_path):
    db.ingest([BRIEFING])
    type(db)(db.path, progress=lambda *_: db.ingest([])).rebuild(tmp_path / "new.duckdb")
    assert type(db)(tmp_path / "new.duckdb").status().stories == 1
