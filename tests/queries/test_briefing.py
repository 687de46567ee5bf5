"""The digest's order, headings and counts. The news here is fictional and model-written."""

import json

import pytest

import tdtdb

FIRMS = ["Norrby", "Castellan", "Orrin", "Halden", "Ettrick", "Corvane", "Palmar", "Brume"]
NOTICES = {
    "english": "Qtly div {n} cts vs {n} cts prior. Pay April {n}. Record March {n}.",
    "german": "Die Dividende je Aktie beträgt {n},50 Euro nach {n},25 Euro. Die Zahlung erfolgt am {n}. April.",
}
DISASTERS = {
    "english": (
        "Dam bursts above Ulverby",
        "A dam burst above the town of Ulverby on Monday and swept away a school, the government said. "
        "Troops were searching the valley for missing children as the prime minister declared an emergency.",
    ),
    "german": (
        "Staudamm über Ulverby gebrochen",
        "Oberhalb von Ulverby ist am Montag ein Staudamm gebrochen, teilte die Regierung mit. "
        "Soldaten suchen im Tal nach vermissten Kindern, und der Ministerpräsident rief den Notstand aus.",
    ),
}
CRASH = "Tram derails in Eastwick", "A tram derailed on Market Street in Eastwick on Monday, injuring nine passengers."
ARREST = "Eastwick tram driver arrested", "Police arrested the driver of the Eastwick tram on suspicion of speeding."
REOPENING = "Market Street reopens", "Market Street in Eastwick reopened to traffic after cranes removed the wreckage."
PHOTO = "https://courier.example/tram.jpg"
COLUMN = "Opinion: Scrap the Eastwick trams", "Eastwick council should scrap the trams and buy a fleet of buses."


def story(topic, day, title, text, **more):
    return {"id": f"{topic} {title}", "date": f"2025-03-0{day}", "topic": topic, "title": title, "text": text} | more


@pytest.fixture(scope="module")
def news(tmp_path_factory):
    """The tram on the 3rd and 4th; a wire in each language on the 5th and 6th; sources on the 7th."""
    rows = [story("tram", 3, *CRASH, image=PHOTO), *(story("tram", 4, *later) for later in (ARREST, REOPENING, COLUMN))]
    for day, language in enumerate(NOTICES, 5):
        rows.append(story(f"dam {language}", day, *DISASTERS[language]))
        rows += [
            story(f"notices {language} {n // 2}", day, f"{firm} DIV", NOTICES[language].format(n=n + 2))
            for n, firm in enumerate(FIRMS)
        ]
    for topic, sources in {"a few": ["Courier"] * 3, "many": ["Courier", "Beacon", "Ledger"]}.items():
        stories = zip((CRASH, ARREST, REOPENING), sources, strict=True)
        rows += [story(topic, 7, *texts, source=source) for texts, source in stories]
    db = tdtdb.open(tmp_path_factory.mktemp("news") / "news.duckdb")
    db.ingest(rows, topic_column="topic")
    return db


def on(news, day, **options):
    return news.digest(since=f"2025-03-0{day}", until=f"2025-03-0{day}", **options)


@pytest.mark.parametrize(("day", "language"), list(enumerate(NOTICES, 5)))
def test_one_story_of_news_leads_larger_topics_of_notices_which_fill_spare_room(news, day, language):
    topics = on(news, day)["topic"].unique().to_pylist()
    assert (topics[0], len(topics)) == (f"dam {language}", 5)
    assert on(news, day, words=45)["topic"].unique().to_pylist() == [f"dam {language}"]


def test_of_like_topics_the_one_with_more_sources_leads(news):
    assert on(news, 7)["topic"].unique().to_pylist() == ["many", "a few"]


def test_each_development_stands_under_its_own_headline(news):
    rows = on(news, 4).to_pylist()
    assert {(row["heading"], row["text"]) for row in rows} >= {ARREST, REOPENING}
    assert {(row["title"], row["text"]) for row in rows} >= {ARREST, REOPENING}


def test_no_heading_is_from_another_day_or_an_opinion_piece(news):
    assert set(on(news, 4)["heading"].to_pylist()) == {ARREST[0], REOPENING[0]}
    assert on(news, 3)["heading"].to_pylist() == [CRASH[0]]


def test_an_opinion_piece_heads_its_item_where_there_is_no_report(news):
    assert on(news, 4, where="title like 'Opinion%'")["heading"].to_pylist() == [COLUMN[0]]


def test_an_opinion_piece_is_cited_as_one(news):
    assert {row["text"] for row in on(news, 4).to_pylist() if row["is_opinion"]} == {COLUMN[1]}
    assert on(news, 4, format="markdown").count("2025-03-04, opinion") == 1


def test_the_counts_are_those_of_the_span(news):
    assert "topic tram, 3 new stories, 4 in all" in on(news, 4, format="markdown")
    assert "*topic tram, 1 new story*" in on(news, 3, format="markdown")  # no later story is counted


def test_a_span_of_days_starts_with_the_latest(news):
    headings = news.digest(since="2025-03-03", topic="tram")["heading"].to_pylist()
    assert headings[-1] == CRASH[0] != headings[0]


@pytest.mark.parametrize("format", ["markdown", "atom"])
def test_a_program_gets_the_document_that_the_command_prints(news, cli, format):
    assert news.digest(format=format) == cli("digest", news.path, "--format", format).out


def test_the_json_gives_the_image_of_the_quoted_story(news, cli):
    rows = json.loads(cli("digest", news.path, "--topic", "tram", "--since", "2025-03-03", "--format", "json").out)
    assert {(row["title"], row["image"]) for row in rows if row["image"]} == {(CRASH[0], PHOTO)}


def test_an_unknown_format_is_refused(news):
    with pytest.raises(tdtdb.UsageError, match="markdown"):
        news.digest(format="pdf")
