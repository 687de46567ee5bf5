from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tdtdb
from tdtdb import TdtdbError, UsageError
from tests.queries.searches import FILLER, FOUND, MALFORMED, STORIES
from tests.support import column, topic_of

FERRY = "The ferry Marigold capsized in Kelmouth Sound on Monday, and four people died, the coastguard said."


@pytest.fixture(scope="module")
def news(tmp_path_factory):
    db = tdtdb.open(tmp_path_factory.mktemp("search") / "news.duckdb")
    db.ingest(STORIES, topic_column="id")
    return db


def told(db, **filters):
    return db.digest(**{"since": "2000-01-01", "words": 0} | filters)["story"].to_pylist()


@pytest.mark.parametrize(("search", "expected"), FOUND.items())
def test_a_query_finds_its_topics_and_those_about_it_first(news, search, expected):
    assert news.topics(search=search)["id"].to_pylist() == expected


def test_several_searches_are_joined_by_or_and_one_may_be_a_negation(news, cli):
    ran = cli("topics", news.path, "--search", "Ford trucks", "--search", "Chrysler", "--format", "csv")
    assert [line.split(",")[0] for line in ran.out.splitlines()[1:]] == ["chrysler", "ford"]
    assert (
        len(cli("topics", news.path, "--search", "-Brazil", "--format", "jsonl").out.splitlines()) == len(STORIES) - 2
    )


@pytest.mark.parametrize("search", [*MALFORMED, " ", "a" * 6000, ["(ford", "chrysler)"], 7])
def test_a_malformed_query_is_a_usage_error(news, search):
    with pytest.raises(UsageError, match="search"):
        news.digest(search=search)


pieces = st.sampled_from(
    [*'()"-\\%$|[*\0', " OR ", " NOT ", " ", "Ford", "'; drop table x; --", "\\pL", "$first", "岚"]
)


@settings(max_examples=40, deadline=None, derandomize=True, database=None)
@given(st.lists(pieces | st.text(max_size=4), max_size=6).map("".join))
def test_any_query_is_refused_or_divides_the_stories_with_its_negation(news, search):
    with suppress(UsageError):
        assert len(news.topics(search=search)) + len(news.topics(search=f"-({search})")) == len(STORIES)


def test_a_passing_mention_gives_only_the_sentence_that_names_it_and_comes_last(news):
    rows = news.digest(search="India").to_pylist()
    assert [row["story"] for row in rows] == ["india", "market"]
    assert rows[1]["text"] == "A broker added that India may lift its tax on gold."


def test_a_mention_does_not_bring_in_the_rest_of_its_topic(demo):
    assert set(told(demo, search="sprinklers")) == {"rt-109"}
    assert len(set(told(demo, search="Zanetti"))) > 2


def test_a_name_in_a_repeat_is_told_once(db):
    for day, title in enumerate(["Ferry capsizes", "Ecuador mourns as ferry capsizes", "Ferry: Ecuador mourns"], 1):
        db.ingest([{"id": day, "date": f"2024-01-0{day}", "title": title, "text": f"{FERRY} {FILLER}"}])
    assert len(set(topic_of(db).values())) == 1
    assert column(db, "select count(*) from sentences where selected and story <> '1'") == [0]
    assert told(db, search="Ecuador") == ["2"]
    assert len(db.digest(search="Ecuador")) == 0


def test_a_watchlist_keeps_its_place_when_it_is_edited(demo):
    demo.watch("Morning", search="comet")
    assert demo.digest(watch="morning", unread=True)["story"].to_pylist() == ["mb-103"]
    demo.watch("MORNING", search=["comet", "otters"])
    assert demo.digest(watch="Morning", unread=True)["story"].to_pylist() == ["kc-105"]
    assert len(demo.digest(search="comet OR otters", unread=True)) == 2
    assert demo.watch("morning", where="topic = '8'").to_pylist() == [
        {"name": "Morning", "search": "comet OR otters", "where": "topic = '8'"}
    ]
    assert told(demo, watch="Morning") == ["mb-103"]
    assert told(demo, watch="Morning", search="otters") == []
    assert len(demo.watch("Morning", remove=True)) == 0
    demo.watch("Morning", search="comet")
    assert len(demo.digest(watch="Morning", unread=True)) == 1


def test_a_faulty_watchlist_is_refused_when_it_is_saved(demo):
    for faulty in ({"search": "(ferry"}, {"where": "sise > 1"}, {"where": ""}, {"search": "a", "remove": True}, {}):
        with pytest.raises(TdtdbError):
            demo.watch("x", **faulty)
    with pytest.raises(TdtdbError, match="no watchlist 'x'"):
        demo.digest(watch="x")


def test_a_mention_that_a_revision_adds_comes_once_also_after_a_rebuild(demo, demo_stories, tmp_path):
    [story] = (story for story in demo_stories if story["id"] == "mb-108")
    demo.ingest([story | {"text": f"{story['text']} Officials in Quorn questioned 53 people on Tuesday."}])
    assert demo.digest(search="Quorn OR Sallow", unread=True)["story"].to_pylist().count("mb-108") == 1
    demo.rebuild(tmp_path / "again.duckdb")
    assert len(tdtdb.open(tmp_path / "again.duckdb").digest(search="Quorn OR Sallow", unread=True)) == 0


def test_a_timeline_makes_do_with_passing_mentions(news):
    assert news.timeline(search="gold")["text"].to_pylist() == ["A broker added that India may lift its tax on gold."]
