"""Small files in the shapes that users bring, each with its right result. They are fictional and model-written."""

import json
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


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_case_gives_its_expected_result(case, tmp_path):
    expected = json.loads((case / "expected.json").read_bytes())
    with tdtdb.open(tmp_path / "news.duckdb") as db:
        calls = [db.ingest([case / path for path in run], settings={"summaries": "off"}) for run in expected["runs"]]
        refused = [message for done in calls for message in done.refused]
        stories, rejects = (db.sql(f"from {v}").to_pylist() if db.path.exists() else [] for v in ("stories", "rejects"))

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
