"""Small files in the shapes that users bring, each with its right result. They are fictional and model-written."""

import json
import shutil
from datetime import UTC, datetime
from pathlib import Path

import pytest

import tdtdb

CASES = sorted(path.parent for path in Path(__file__).parent.glob("cases/*/expected.json"))


def in_utc(moment):
    return moment.replace(tzinfo=moment.tzinfo or UTC)


def is_meant(story, wanted):
    if "title" in wanted:
        return story["title"] == wanted["title"]
    return all(part in (story["text"] or "") for part in wanted["text_has"])


def test_no_case_is_missing():
    assert len(CASES) == 91


@pytest.fixture(scope="module")
def empty(tmp_path_factory):
    """Copying a database is quicker than making one."""
    path = tmp_path_factory.mktemp("cases") / "empty.duckdb"
    tdtdb.open(path).ingest([], settings={"summaries": "off"})
    return path


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_case_gives_its_expected_result(case, empty, tmp_path):
    expected = json.loads((case / "expected.json").read_bytes())
    with tdtdb.open(shutil.copy(empty, tmp_path)) as db:
        refused = [message for run in expected["runs"] for message in db.ingest([case / p for p in run]).refused]
        [views] = db.sql("select (select list(s) from stories s) s, (select list(r) from rejects r) r").to_pylist()
    stories, rejects = (rows or [] for rows in views.values())

    outcome = "refused" if refused else "read-with-rejects" if rejects else "read"
    assert outcome == expected["outcome"]
    assert len(stories) == expected["count"]
    message = " ".join([*refused, *(f"{row['file']} {row['line']} {row['reason']}" for row in rejects)]).lower()
    assert [word for word in expected.get("message_has", []) if word.lower() not in message] == []
    for wanted in expected.get("stories", []):
        [story] = [story for story in stories if is_meant(story, wanted)]
        text = story["text"] or ""
        assert [part for part in wanted.get("text_has", []) if part not in text] == []
        assert [part for part in wanted.get("text_lacks", []) if part in text] == []
        for field in wanted.keys() & {"id", "source", "url"}:
            assert story[field] == wanted[field]
        if "published" in wanted:
            assert in_utc(story["published"]) == datetime.fromisoformat(wanted["published"])
