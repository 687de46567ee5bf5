"""Small helpers for the tests."""

import json
import subprocess
import sys
from pathlib import Path

LABELS = Path(__file__).parent / "demo_labels.csv"
DECISIONS = "topics storylines names sentences term_counts background similarities moves redirects"


def column(db, query):
    return db.sql(query).columns[0].to_pylist()


def topic_of(db):
    return dict(zip(*db.sql("select id, topic from stories").to_pydict().values(), strict=True))


def is_sound(db):
    return [row for row in db.check().to_pylist() if not row["ok"]] == []


def write_jsonl(path, stories):
    path.write_text("".join(json.dumps(story) + "\n" for story in stories), encoding="utf-8")
    return path


def start(*words, **options):
    """A command as a process of its own."""
    command = [sys.executable, "-m", "tdtdb", *map(str, words)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **options)
