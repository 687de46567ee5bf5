"""The state is a cache of the tables: no row depends on where legs, stretches or commits fall."""

import random
from datetime import datetime, timedelta

import duckdb
import pytest

import tdtdb
from benchmarks.made_up import stream
from tdtdb.engine import committing, legs, loading, running
from tdtdb.storylines import linking
from tests.support import column, is_sound

CUTS = {
    "loaded for each window": [(legs, "LEG_STORIES", 1)],
    "loaded now and then, a stretch and a commit a window": [
        (legs, "LEG_STORIES", 70),
        (legs, "STRETCH_WORK", 1),
        (committing, "COMMIT_SECONDS", 0),
        (running, "_FEW_STORIES", 0),
    ],
}
CARRIED = [(legs, "STRETCH_WORK", 1 << 40), (committing, "COMMIT_SECONDS", 1e9)]
SHORT_MEMORY = [(module, *limit) for module in (linking, loading) for limit in (("LIVE_DAYS", 3), ("LIVE_STORIES", 90))]
KINDS = {
    "learned": {"settings": {"freeze_days": 4}},
    "given topics": {"topic_column": "event"},
    "paper": {"preset": "paper", "settings": {"freeze_days": 4}},
}


def eventful():
    """Two calls with copies, footers, revisions, corrected dates and topics that meet. The second goes back in time."""
    chance, stories = random.Random(0), stream(9, 20, sentences=3)

    def later(story, days):
        return (datetime.fromisoformat(story["date"]) + timedelta(days)).isoformat()

    more = []
    for at, story in enumerate(stories):
        other = chance.choice(stories[max(0, at - 20) : at + 1])
        if at % 3 == 0:
            story["text"] += "\nRead every edition of the Northline weekly on your tablet, wherever you travel."
        if at % 11 == 0:
            more.append(story | {"id": f"copy {at}", "date": later(story, 1)})
        if at % 7 == 0:
            text = f"{story['text']} Officials counted {at} damaged boats."
            more.append(story | {"text": text, "date": later(story, at % 6), "updated": later(story, at % 6)})
        if at % 9 == 0:
            both = {"title": f"{story['title']} {other['title']}", "date": later(story, 1)}
            texts = (story["text"].split(". ")[n] + ". " + other["text"].split(". ")[n] for n in range(3))
            more += [story | both | {"id": f"both {at} {n}", "text": text} for n, text in enumerate(texts)]
    stories += more
    is_late = [story["date"] > "2024-01-07" or chance.random() < 0.15 for story in stories]
    return [[story for story, late in zip(stories, is_late, strict=True) if late == call] for call in (False, True)]


def tables(path, cuts, options):
    with pytest.MonkeyPatch.context() as patched:
        for cut in [*cuts, *SHORT_MEMORY]:
            patched.setattr(*cut)
        for call in eventful():
            tdtdb.open(path).ingest(call, **options)
    with duckdb.connect(path, read_only=True) as connection:
        names = connection.sql("select table_name from duckdb_tables() where schema_name = '_store'").fetchall()
        decided = {name for (name,) in names} - {"migrations", "files"}
        return {name: connection.sql(f"from _store.{name} order by all").fetchall() for name in decided}


@pytest.mark.parametrize("kind", KINDS)
def test_loading_the_state_equals_carrying_it(tmp_path, kind):
    carried = tables(tmp_path / "carried.duckdb", CARRIED, KINDS[kind])
    for name, cuts in CUTS.items():
        cut = tables(tmp_path / f"{name}.duckdb", cuts, KINDS[kind])
        assert [table for table in carried if cut[table] != carried[table]] == [], name
    db = tdtdb.open(tmp_path / "carried.duckdb")
    assert is_sound(db)
    assert len(carried["revisions"]) > 10
    assert carried["storylines"]
    if kind == "learned":
        assert "merge" in column(db, "select reason from moves")
        assert column(db, "select count(copy_of) from stories")[0] > 10


def test_row_groups_do_not_pile_up_with_daily_calls(demo):
    groups = "select count(distinct row_group_id) from pragma_storage_info('_store.sentences')"
    with duckdb.connect(demo.path, read_only=True) as connection:
        assert connection.sql(groups).fetchall()[0][0] <= 2
