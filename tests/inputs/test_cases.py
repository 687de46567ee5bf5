"""Small files in the shapes that users bring, each with its right result. They are fictional and model-written."""

import json
from datetime import UTC, datetime
from pathlib import Path

import pytest

from tests.inputs.writers import rows
from tests.support import is_sound

TOPICS_ONLY = {"summaries": "off"}
CASES = sorted(path.parent for path in Path(__file__).parent.glob("cases/*/expected.json"))


def in_utc(moment):
    return moment.replace(tzinfo=moment.tzinfo or UTC)


def is_meant(story, wanted):
    if "title" in wanted:
        return story["title"] == wanted["title"]
    return all(part in (story["text"] or "") for part in wanted["text_has"])


def test_no_case_is_missing():
    assert len(CASES) == 91


def expectation(case):
    return json.loads((case / "expected.json").read_bytes())


def ingested(runs, db):
    refused = [message for run in runs for message in db.ingest(run, settings=TOPICS_ONLY).refused]
    stories, rejects = (db.sql(f"from {v}").to_pylist() if db.path.exists() else [] for v in ("stories", "rejects"))
    return stories, rejects, refused


def needs_database(case):
    """Repeats, revisions, rejects and refusals do. In the other cases each row that is read is a story."""
    expected = expectation(case)
    is_of_identity = case.name.startswith(("repeat", "revision", "reused", "shared", "jsonl-late-key-long"))
    return is_of_identity or len(expected["runs"]) > 1 or expected["outcome"] != "read"


def test_what_the_other_cases_read_is_stored_as_it_is(db):
    paths = [case / path for case in CASES if not needs_database(case) for path in expectation(case)["runs"][0]]
    assert ingested([paths], db)[1:] == ([], [])
    stored = db.sql("select title, text from versions").to_pylist()
    assert {tuple(row.values()) for row in stored} == {(row["title"], row["text"]) for row in rows(paths)[0]}
    assert is_sound(db)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_case_gives_its_expected_result(case, db):
    expected = expectation(case)
    runs = [[case / path for path in run] for run in expected["runs"]]
    stories, rejects, refused = ingested(runs, db) if needs_database(case) else (*rows(runs[0]), [])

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
