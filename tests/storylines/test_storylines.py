"""Storylines, timelines, names and trends, through the API."""

import shutil
from datetime import date

import pyarrow.parquet as pq
import pytest

import tdtdb
from tdtdb import TdtdbError, UsageError
from tests.support import column, is_sound, topic_of

SPILL = "Crude oil from the Norvane tanker spill fouled beaches along Tessel Bay, and Norvane paid for the cleanup."
NEWS = {
    "aground": (
        "2024-03-01",
        "Tanker runs aground in Tessel Bay",
        "A Norvane tanker ran aground in Tessel Bay on Thursday and spilled crude oil, said Captain Ilsa Varnhold.",
    ),
    "beaches": ("2024-03-02", "Oil spill reaches beaches", "The tanker ran aground on Thursday, said Varnhold."),
    "fund": (
        "2024-03-20",
        "Fishermen win compensation fund",
        "Norvane agreed on Monday to a $9 million compensation fund for fishermen, its lawyers announced.",
    ),
    "trial": (
        "2024-04-12",
        "Court convicts tanker's master",
        "A court convicted Varnhold on Friday of negligence. The tanker ran aground on 29 February.",
    ),
}
STORIES = [
    {"id": id, "date": day, "title": title, "text": f"{text} {SPILL}"} for id, (day, title, text) in NEWS.items()
]
SHOOTINGS = [
    {
        "id": victim,
        "date": day,
        "title": f"Man shot dead in {area}",
        "text": f"A man was shot dead in {area} overnight, police in Orwick said. {victim} was found on {street} "
        "with gunshot wounds, and died in hospital. No arrests have been made.",
    }
    for day, victim, area, street in (
        ("2024-03-03", "Dario Quill", "Eastgate", "Tanner Street"),
        ("2024-03-21", "Milo Brandt", "Fernhill", "Mercer Avenue"),
    )
]


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    db = tdtdb.open(tmp_path_factory.mktemp("storylines") / "news.duckdb")
    db.ingest([*STORIES[:3], *SHOOTINGS])
    db.ingest(STORIES[3:])
    return db.path


@pytest.fixture
def news(file, tmp_path):
    return tdtdb.open(shutil.copy(file, tmp_path))


def storyline_of(db):
    return dict(
        zip(
            *db.sql("select s.id, storyline from stories s join topics t on topic = t.id").to_pydict().values(),
            strict=True,
        )
    )


def test_a_storyline_runs_across_frozen_topics_and_unrelated_shootings_stay_apart(news, cli):
    lines, topics = storyline_of(news), topic_of(news)
    assert len({topics[id] for id in ("aground", "fund", "trial")}) == 3
    assert {lines[id] for id in NEWS} == {topics["aground"]}
    assert len(set(lines.values())) == 3
    assert news.storylines(limit=1).select(["id", "size"]).to_pylist() == [{"id": lines["trial"], "size": 4}]
    assert news.storylines(search="Fernhill")["id"].to_pylist() == [lines["Milo Brandt"]]
    assert f"continues storyline {lines['trial']}, from 2024-03-01" in " ".join(cli("digest", news.path).out.split())
    assert news.digest(topic=topics["aground"], since="2024-01-01")["continues"].null_count > 0


def test_an_id_leads_on_after_a_join_or_a_merge(news):
    topics, whole = topic_of(news), news.timeline(storyline=storyline_of(news)["trial"])
    assert news.timeline(storyline=topics["trial"]) == whole
    news.merge(topics["Dario Quill"], topics["Milo Brandt"])
    assert len(news.timeline(storyline=topics["Dario Quill"])["story"].unique()) == 2
    assert news.move("fund", to="new").to_topic == storyline_of(news)["fund"]
    with pytest.raises(TdtdbError, match="no storyline '99'"):
        news.timeline(storyline=99)
    assert is_sound(news)


def test_a_timeline_is_dated_by_when_things_happened(news):
    told = {row["day"]: row["text"] for row in reversed(news.timeline(search="Norvane", days=3).to_pylist())}
    assert sorted(told) == [date(2024, 2, 29), date(2024, 3, 18), date(2024, 4, 12)]
    assert "$9 million" in told[date(2024, 3, 18)]
    assert news.timeline(search="Norvane", days=1)["day"][0].as_py() == date(2024, 2, 29)
    bounded = news.timeline(storyline=1, since="2024-03-10", until="2024-03-19")
    assert bounded.select(["day", "story"]).to_pylist() == [{"day": date(2024, 3, 18), "story": "fund"}]
    assert len(news.timeline(search="zeppelin")) == 0
    with pytest.raises(UsageError):
        news.timeline(since="2024-03-01")


def test_without_summaries_a_timeline_has_headlines(db):
    db.ingest(STORIES, settings={"summaries": "off"})
    assert db.timeline(storyline=1)["text"].to_pylist() == [story["title"] for story in STORIES]


def test_a_surname_takes_its_full_form_from_the_storyline_and_where_finds_it(news):
    assert column(news, "select distinct name from names where written = 'Varnhold'") == ["Ilsa Varnhold"]
    assert len(news.topics(where="'Ilsa Varnhold' in names")) == 2
    assert {"name": "Ilsa Varnhold", "kind": "person", "stories": 3} in news.names().select(range(3)).to_pylist()
    assert news.topic(1).names["name"].to_pylist() == ["Ilsa Varnhold", "Norvane", "Tessel Bay"]


def test_a_filtered_export_and_forget_leave_no_name_of_another_story(news, tmp_path):
    news.export(tmp_path / "out", since="2024-03-02")
    page = news.report(tmp_path / "news.html", since="2024-03-02").read_text(encoding="utf-8")
    exported = "".join(str(pq.read_table(file).to_pylist()) for file in (tmp_path / "out").iterdir())
    assert "Varnhold" in exported and "Ilsa" not in exported + page
    news.forget(id="aground", yes=True)
    assert b"Ilsa" not in news.path.read_bytes()
    assert is_sound(news)


def test_what_rises_against_its_own_past_is_trending(demo):
    reports = ["struck Wexcombe", "flattened barns around Wexcombe", "cut power to Wexcombe", "shut Wexcombe school"]
    texts = [
        f"A tornado {what} on Friday, and {n} homes lost roofs to the tornado." for n, what in enumerate(reports, 5)
    ]
    steady = [f"Divers {what} the ferry Marigold in Kelmouth Sound." for what in ("surveyed", "began to raise")]
    demo.ingest([{"date": "2025-03-07T20:00", "title": text, "text": text} for text in texts + steady])
    [topic] = demo.topics(trending=True).to_pylist()
    assert ("tornado" in topic["label"], topic["recent"], topic["usual"]) == (True, 4, 0)
    assert demo.names(trending=True)["name"].to_pylist() == ["Wexcombe"]
