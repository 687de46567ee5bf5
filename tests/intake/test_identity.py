"""Which story is this? Rows that share an id or a link, and are one story or several."""

import itertools
import random

import pytest

import tdtdb
from tests.support import column, is_sound, write_jsonl

TOPICS_ONLY = {"summaries": "off"}
LINK = "https://orrel.example/alerts"
NOTICE = "Orrel County Council has closed {} until further notice. Follow the signed diversion and allow extra time."
FERRY = (
    "At least four people died when the ferry Marigold capsized in Kelmouth Sound on Monday, the coastguard said. "
    "Lifeboats pulled 93 survivors from the water. The skipper, Tom Reed, was taken to hospital."
)
FOOTER = "For more information, contact the Kelmouth Borough Council press office during normal working hours."
LANDSLIDE = "{}县发生山体滑坡，救援队已经赶到现场，道路暂时封闭。"

TWO_STORIES = {
    "other places in one formula": [("Road closed at Harl bridge", None), ("Road closed at Pell summit", None)],
    "the place only in the text": [("Road closure", NOTICE.format(place)) for place in ("Harl Bridge", "Pell Summit")],
    "the place first": [(f"{place} bridge closed, says Orrel council", None) for place in ("Harl", "Pell")],
    "numbered lines": [(f"Delays on Line {n}", f"Trains on Line {n} are running late.") for n in (4, 7)],
    "no names": [(f"Warning of {it}", "Take care, and check before you travel.") for it in ("snow", "high winds")],
    "one issuer": [(f"Recall of {it}", f"The Food Agency has recalled {it}. Return it.") for it in ("jam", "spinach")],
    "one footer": [
        ("Library to close", f"The library will close for repairs. {FOOTER}"),
        ("Swimming costs more", f"A swim will cost five pounds. {FOOTER}"),
    ],
    "capitals": [(f"{name} CORP SETS PAYOUT", "Qtly div 12 cts vs 12 cts prior") for name in ("ARVIN", "CORVANE")],
    "lower case": [(None, f"man shot dead in {place} police say no arrests") for place in ("tarnwick", "ashcombe")],
    "chinese": [(f"{place}县发生山体滑坡", LANDSLIDE.format(place)) for place in ("青岚", "白河")],
}
ONE_STORY = {
    "a new headline": [("Four dead as ferry capsizes", FERRY), ("Marigold disaster: skipper in hospital", FERRY)],
    "a new headline in Title Case": [("Ferry Sinks Off Kelmouth", FERRY), ("Four Killed In Marigold Tragedy", FERRY)],
    "a new toll": [("Four dead as ferry capsizes", FERRY), ("11 dead as ferry capsizes", FERRY.replace("four", "11"))],
    "a live blog": [("Ferry: live", FERRY), ("Ferry: live", f"Mayor Ann Holt of Orsay has spoken. {FERRY}")],
    "a flash that becomes a story": [("Ferry Marigold capsizes", None), ("Four dead as ferry capsizes", FERRY)],
    "a mended name": [("Ferry capsizes", FERRY), ("Ferry capsizes", FERRY.replace("Tom Reed", "Tim Reid"))],
    "chinese": [(title, LANDSLIDE.format("青岚")) for title in ("青岚县发生山体滑坡", "救援队赶赴青岚县灾区")],
}


def rows(texts, key, hours=(8, 8)):
    return [
        {"title": title, "text": text, "date": f"2025-03-03T{hour:02}:00"} | key
        for (title, text), hour in zip(texts, hours, strict=True)
    ]


def quarry(toll, date="2025-03-03T08:00", **more):
    text = f"An explosion at the Dunmore quarry killed {toll} workers on Monday, police said."
    return {"id": "a1", "date": date, "title": "Quarry blast", "text": text} | more


def toll(db):
    [text] = column(db, "select text from stories")
    return int(text.split()[7])


def test_texts_on_other_events_are_kept_apart(db):
    pairs = [rows(texts, {"url": f"{LINK}/{n}"}, (8, 12)) for n, texts in enumerate(TWO_STORIES.values())]
    for call in zip(*pairs, strict=True):
        db.ingest(call)
    sizes = column(db, "select count(*) from stories group by url order by url")
    assert dict(zip(TWO_STORIES, sizes, strict=True)) == dict.fromkeys(TWO_STORIES, 2)


def test_real_edits_are_revisions(db):
    pairs = [
        rows(texts, {"url": f"{LINK}/{n}"}, (8, 8 if kind == "a mended name" else 12))
        for n, (kind, texts) in enumerate(ONE_STORY.items())
    ]
    for call in zip(*pairs, strict=True):
        db.ingest(call)
    stories = db.sql("select title, text from stories order by url").to_pylist()
    assert [tuple(story.values()) for story in stories] == [texts[1] for texts in ONE_STORY.values()]


@pytest.mark.parametrize(
    "apart",
    [
        [{"id": "1", "source": "Beacon"}, {"id": "1", "source": "Ledger"}],
        [{"url": "https://a.example/x", "source": "Beacon"}, {"url": "https://b.example/y", "source": "Ledger"}],
        [{}, {"date": "2025-06-03"}],
        [{"id": None, "url": f"https://one.example/#/news/{n}"} for n in (7, 8)],
    ],
)
def test_another_origin_or_a_distant_date_makes_two_stories(db, apart):
    for dead, more in zip((21, 12), apart, strict=True):
        db.ingest([quarry(dead) | more])
    assert db.status().stories == 2


@pytest.mark.parametrize("calls", [1, 2])
def test_standing_items_are_kept_apart_in_one_call_or_two(db, calls):
    notice = "{}, of {}, died peacefully at home. The funeral is private."
    quake = "A magnitude {} earthquake struck north of Norvay. No damage was reported."
    first, second = (
        [
            {"url": f"{LINK}/deaths", "date": "2025-03-03", "title": "Death notice", "text": notice.format(*who)},
            {"url": f"{LINK}/quakes", "date": date, "title": "Earthquake near Norvay", "text": quake.format(size)},
        ]
        for who, date, size in ((("Anna Voss", "Harl"), "2025-03-03", 4.1), (("Peter Lund", "Pell"), "2025-03-07", 6.3))
    )
    for call in [first + second] if calls == 1 else [first, second]:
        db.ingest(call)
    assert db.status().stories == 4


def test_an_update_of_the_same_moment_may_mend_a_name_in_the_headline(db):
    for name, updated in (("Voss", "2025-03-03T08:00"), ("Foss", "2025-03-03T09:00")):
        db.ingest([quarry(3, updated=updated, title=f"Quarry owner Anna {name} mourns workers")])
    assert column(db, "select title from stories") == ["Quarry owner Anna Foss mourns workers"]


def test_three_outlets_may_print_one_text_as_their_row_1(db):
    copies = [quarry(3, id="1", source=source) for source in "ABC"]
    assert (db.ingest(copies).added, db.ingest(copies).repeated) == (3, 3)
    assert is_sound(db)


@pytest.mark.parametrize("stamp", ["date", "updated"])
def test_the_last_text_is_current_in_any_order_and_calls(db, stamp):
    """Each order is a story of its own: one whose versions come in three calls, and one whose come in the first."""
    versions = [quarry(dead) | {stamp: f"2025-03-03T{hour}:00"} for hour, dead in ((10, 3), (11, 30), (12, 3))]
    orders = list(itertools.permutations(versions)) * 2
    stories = [[version | {"id": f"a{number}"} for version in order] for number, order in enumerate(orders)]
    first, *later = zip(*stories[:6], strict=True)
    for call in ([*first, *itertools.chain(*stories[6:])], *later):
        db.ingest(call, settings=TOPICS_ONLY)
    assert column(db, "select text from stories") == [versions[2]["text"]] * 12
    assert (
        db.ingest([version | {"id": f"a{number}"} for version in versions[:2] for number in range(12)]).repeated == 24
    )
    assert column(db, "select text from stories") == [versions[2]["text"]] * 12
    assert is_sound(db)


def test_a_tie_goes_to_the_later_call_and_never_to_the_order_of_rows(db, tmp_path):
    for dead in (9, 3, 9):
        db.ingest([quarry(dead)])
    db.rebuild(tmp_path / "rebuilt.duckdb")
    assert toll(db) == toll(tdtdb.open(tmp_path / "rebuilt.duckdb")) == 3
    one, other = (tdtdb.open(tmp_path / f"{name}.duckdb") for name in "ab")
    one.ingest([quarry(3), quarry(9)])
    other.ingest([quarry(9), quarry(3)])
    assert toll(one) == toll(other)


def test_the_same_text_under_a_later_date_is_a_repeat(db):
    db.ingest([quarry(3)])
    assert db.ingest([quarry(3, "2025-03-04"), quarry(3, "2025-03-05")]).repeated == 2
    assert column(db, "select day(published) from versions") == [3]


@pytest.mark.parametrize("dead", [3, 9])
def test_an_update_may_correct_the_date(db, dead):
    db.ingest([quarry(3, "2025-04-03", updated="2025-03-04T09:00")])
    assert db.ingest([quarry(dead, "2025-03-04", updated="2025-03-04T10:00")]).revised == 1
    assert (toll(db), column(db, "select published::date::text from stories")) == (dead, ["2025-03-04"])
    db.ingest([quarry(10, "2025-03-05", id="later")])
    assert db.status().topics == 1
    assert is_sound(db)


def test_an_older_text_is_not_called_a_revision(db, cli, tmp_path):
    db.ingest([quarry(9, "2025-03-03T12:00")])
    out = cli("ingest", db.path, write_jsonl(tmp_path / "late.jsonl", [quarry(3)])).out
    assert out.startswith("1 story read, 0 repeated, 0 rejected, 1 outdated;")


PLACES = ["Harl", "Pell", "Kest", "Tarnwick", "Ashcombe", "Orsay", "Dunmore", "Wexcombe", "Sarnby", "Kelmouth"]
FORMULAS = [
    ("Road closed at {}", "A warning is in force for drivers at {} until Friday. Follow the signed diversion."),
    ("Man killed in {} shooting", "A man was shot and killed in {} on Monday night, police said."),
    ("Police Arrest Man After {} Raid", ""),
    ("{} BANK SETS PAYOUT", "Qtly div 12 cts vs 12 cts prior"),
]


def colliding(number, chance):
    """Stories on different places. Their ids, links and year are shared among them, and with no other such group."""
    year, link = 2025 - number, f"{LINK}/{number}"
    for place in PLACES[: chance.randint(6, len(PLACES))]:
        title, text = (part.format(place) for part in chance.choice(FORMULAS))
        yield {
            "id": chance.choice([None, f"{number}1", f"{number}2", f"guid{number}"]),
            "url": chance.choice([None, link, f"{link}#top"]),
            "date": f"{year}-{chance.choice(['03-03', '03-03T08:00', '03-04', '09-20'])}",
            "source": chance.choice([None, "Beacon"]),
            "title": title,
            "text": text,
            "call": chance.randrange(3),
        }


def test_no_distinct_story_is_lost_whatever_collides(db):
    chance = random.Random(1)
    stories = [story for number in range(20) for story in colliding(number, chance)]
    for call in range(3):
        db.ingest([story for story in stories if story["call"] == call], settings=TOPICS_ONLY)
    assert db.ingest(stories).repeated == len(stories)
    stored = db.sql("select id, title from stories order by title").to_pydict()
    assert stored["title"] == sorted(story["title"] for story in stories)
    assert len(set(stored["id"])) == len(stories)
