"""What the default preset tells, and what it holds back. The news here is fictional and model-written."""

from calendar import month_name
from datetime import date, timedelta

import pytest

import tdtdb

FERRY = "At least 12 people died when the ferry Halcyon sank off Port Averly on Monday, the coastguard said."
MINE = "Rescuers are searching for 40 miners trapped by an explosion at the Grellan coal mine in Upper Tolland."
BANK = "Norrby Bank agreed on Monday to buy its rival Castellan Savings for $3 billion."
MAYOR = "The mayor of Eastwick, Dana Pell, resigned on Monday over a scandal about parking contracts."
QUAKE = "云岭县周一发生强烈地震，已造成12人死亡，大量房屋倒塌。"

# Each case is one topic, with one story a day.
RETOLD = {
    "word for word": [FERRY, f"{FERRY} Thanks for reading.", f"By Ana Reyes\n{FERRY}"],
    "reordered": [
        FERRY,
        "The ferry Halcyon sank off Port Averly on Monday and at least 12 people died, according to the coastguard.",
        "The coastguard said that Monday's sinking of the Halcyon ferry near Port Averly killed twelve people.",
    ],
    "synonyms": [
        "A fire destroyed the Lumley shoe factory in Brackwater on Monday, injuring five workers.",
        "Five employees were hurt when a blaze gutted the Lumley shoe plant in Brackwater on Monday.",
        "Flames wrecked Brackwater's Lumley footwear factory earlier this week and left five staff wounded.",
    ],
    "business": [
        BANK,
        "Castellan Savings is to be acquired by Norrby Bank in a deal worth $3 billion, the two lenders said.",
        "Norrby Bank will pay $3 billion to take over Castellan Savings, a smaller competitor.",
    ],
    "future, put otherwise": [
        "The Eastwick tram line will open in May and run to the airport.",
        "The Eastwick tram line opens in May and runs to the airport.",
        "The Eastwick tram line is to open in May and run to the airport.",
    ],
    "dated anew": [
        MAYOR,
        "Eastwick mayor Dana Pell has quit over the parking contracts scandal, officials said on Tuesday.",
        "Dana Pell stepped down as mayor of Eastwick this week amid a scandal over parking contracts.",
    ],
    "chinese": [
        QUAKE,
        "周一云岭县发生强烈地震，大量房屋倒塌，12人遇难。",
        "云岭县发生的强烈地震造成12人死亡，房屋大量倒塌。",
    ],
}
CHANGED = {
    "same words": [FERRY, FERRY.replace("12", "31")],
    "toll": [FERRY, "The death toll from the Halcyon ferry sinking rose to 31 on Tuesday."],
    "short": [FERRY, "Ferry toll rises to 31."],
    "in words": [FERRY, "Nineteen people are now known to have died when the ferry Halcyon sank off Port Averly."],
    "twice": [FERRY, FERRY.replace("12", "31"), FERRY.replace("12", "44")],
    "lowered": [MINE, MINE.replace("40", "28")],
    "price": [BANK, BANK.replace("$3", "$3.4")],
    "chinese": [QUAKE, "云岭县地震死亡人数已升至31人。"],
}
FOLLOWED_UP = {
    "arrest": [FERRY, "Police arrested the captain of the ferry Halcyon on Tuesday on suspicion of negligence."],
    "rescue": [MINE, "All the miners trapped at the Grellan coal mine were rescued alive on Wednesday."],
    "veto": [BANK, "Regulators blocked Norrby Bank's takeover of Castellan Savings on Friday, citing competition."],
    "successor": [MAYOR, "Eastwick council elected Omar Lind on Tuesday to succeed Dana Pell as mayor."],
    "chinese, with a conjunction": [QUAKE, "云岭县决定关闭震区所有学校，并向灾民发放帐篷。"],
    "chinese": [QUAKE, "云岭县通往震区的公路周二恢复通车，首批救灾帐篷运抵安置点。"],
}
WEAK = {
    "headline only": {"title": "Ferry sinks off Port Averly"},
    "two words": {"title": "Ferry sinks"},
    "capitals": {"title": "NORRBY BANK RAISES PRIME RATE"},
    "question": {"title": "Is the Eastwick tram doomed?"},
    "headline over furniture": {"title": "Mine blast traps dozens", "text": "Sign up for our newsletter."},
    "chatter": {"text": "Some things may perhaps seem rather nice. People could think otherwise."},
    "all leaning": {"text": "It was the worst storm to reach Port Averly in forty years. They left."},
    "no full stop": {"text": "ferry halcyon sinks port averly coastguard"},
    "one long sentence": {"text": "The council discussed " + "roads and schools and parks and " * 20 + "drains."},
    "table": {"text": "Shr 12 cts vs 9 cts Net 1,200,000 vs 900,000 Revs 14 mln vs 11 mln"},
    "bar in the headline": {"title": "Ferry sinks off Port Averly | Local news | The Courier"},
    "link": {"text": "The ferry Halcyon has sunk off Port Averly https://courier.example/ferry"},
    "chinese headline": {"title": "云岭县发生地震"},
}
NEVER = [
    "By Ana Reyes and Tom Okafor, Port Averly Courier",
    "By Ana Reyes, shipping correspondent.",
    "Written by Ana Reyes in Port Averly.",
    "Reporting by Ana Reyes in Port Averly; editing by Tom Okafor.",
    "Photo: Rescuers search the wreck of the ferry Halcyon, where 14 people died.",
    "Divers approach the sunken ferry Halcyon off Port Averly on Monday. (AP Photo/Lee Marsh)",
    "Captain Ivo Brandt, left, speaks to survivors of the Halcyon in Port Averly on Monday.",
    "We use cookies to improve your experience.",
    "This website uses cookies to personalise content and adverts.",
    "Sign up for our newsletter to get the latest on the Halcyon ferry disaster.",
    "Subscribe now for unlimited coverage of Port Averly.",
    "Get the morning briefing delivered to your inbox.",
    "Copyright 2025 Port Averly Courier. All rights reserved.",
    "Page last updated at 15:47 GMT on Monday as divers searched the ferry Halcyon.",
    "He denied it.",
    "She said that they had been warned twice.",
    "That was not the end of the matter.",
    "Brandt denied it.",
    "Brandt did so in a letter to the harbour office.",
    "More importantly, the crew had been warned twice.",
    "Last week I took the same ferry.",
    "A harbour spokesman also declined comment.",
    '"It was terrible," he said.',
    "责任编辑：王小明",
    "图为救援人员在现场搜救。",
    "他对此予以否认。",
]


SEEN = "The ferry Halcyon leaves Port Averly on Monday, hours before she sank and 12 people died."
CHATTER = " ".join(f"Mornings in {month} can seem rather quiet." for month in month_name[1:])
JUNK = {
    "caption with a credit": f"{SEEN} (Lee Marsh/Northline)\n\n{FERRY}",
    "caption of a video": f"{SEEN} COURIER TV\n\n{FERRY}",
    "aside far down": f"{FERRY} {CHATTER} Elsewhere, 30 people were killed and 80 injured when a train derailed.",
}
CAPTAIN = "Its captain, Ivo Brandt, swam ashore near the lighthouse and signed a statement."
DETAIL = "{} was arrested in Port Averly and charged after 40 ferry passengers were injured in the sinking."
SUBJECTS = {"Brandt": False, "The signatory": False, "Captain Ivo Brandt": True, "The ferry captain": True}
ASIDES = CHATTER.partition(" Mornings in May")[0]
BACKGROUND = "A car ferry caught fire off Port Averly in 1998, and rescuers evacuated 200 passengers."
SIDEBAR = "Seven people were killed and 20 injured when a storm hit Lorvaux, police said."
UNRELATED = [
    "Astronomers at the Pellam observatory photographed a new comet on Sunday.",
    "Teachers in Upper Marl voted to accept a shorter summer holiday.",
    "The Kelder museum unveiled a restored tapestry from Orsk.",
]


def story(topic, day, text=None, **more):
    when = date(2025, 3, 3) + timedelta(day)
    return {"id": f"{topic} {day}", "date": when.isoformat(), "topic": topic, "text": text} | more


def series(kind, cases):
    return [story(f"{kind}: {name}", day, text) for name, texts in cases.items() for day, text in enumerate(texts)]


def told(db, topic):
    rows = db.sql("SELECT topic, text FROM sentences WHERE selected ORDER BY story, position").to_pylist()
    return [row["text"] for row in rows if row["topic"] == topic]


@pytest.fixture(scope="module")
def news(tmp_path_factory):
    rows = series("retold", RETOLD) + series("changed", CHANGED) + series("followed", FOLLOWED_UP)
    rows += [story(f"weak: {name}", 0, **fields) for name, fields in WEAK.items()]
    rows += [story(f"junk: {name}", 0, text, **WEAK["headline only"]) for name, text in JUNK.items()]
    rows += [story(f"sidebar {at}", 0, f"{SIDEBAR}\n{text}") for at, text in enumerate(UNRELATED)]
    for subject in SUBJECTS:
        rows.append(story(subject, 0, f"{FERRY} {CAPTAIN} {DETAIL.format(subject)}", **WEAK["headline only"]))
    for depth, asides in {"top": "", "deep": ASIDES}.items():
        rows.append(story(f"article: {depth}", 0, f"{FERRY} {asides} {BACKGROUND} {CHATTER}", **WEAK["headline only"]))
    rows.append(story("anecdote", 0, CHATTER, **WEAK["headline only"]))
    rows.append(story("wrapped", 0, FERRY.replace(" sank", "\nsank")))
    for line in NEVER:
        rows += [story(line, 0, sentences=[line, FERRY]), story(line, 1, sentences=[line])]
        rows.append(story(f"alone: {line}", 0, sentences=[line]))
    with tdtdb.open(tmp_path_factory.mktemp("news") / "news.duckdb") as db:
        db.ingest(rows, topic_column="topic")
        selected = db.sql("SELECT topic, list(text ORDER BY story, position) FROM sentences WHERE selected GROUP BY 1")
    return dict(zip(*selected.to_pydict().values(), strict=True))


@pytest.fixture
def db(tmp_path):
    with tdtdb.open(tmp_path / "news.duckdb") as opened:
        yield opened


@pytest.mark.parametrize("case", RETOLD)
def test_a_fact_retold_for_three_days_is_told_once(news, case):
    assert news[f"retold: {case}"] == RETOLD[case][:1]


@pytest.mark.parametrize("case", CHANGED)
def test_a_changed_number_is_told_again(news, case):
    assert news[f"changed: {case}"] == CHANGED[case]


@pytest.mark.parametrize("case", FOLLOWED_UP)
def test_what_happens_next_is_told_though_one_story_has_it(news, case):
    assert news[f"followed: {case}"] == FOLLOWED_UP[case]


@pytest.mark.parametrize("case", WEAK)
def test_a_new_topic_gets_an_opening_however_weak(news, case):
    opening = news[f"weak: {case}"][0]
    assert opening in WEAK[case].get("title", WEAK[case].get("text"))


@pytest.mark.parametrize("line", NEVER)
def test_furniture_and_sentences_that_lean_on_others_are_never_told(news, line):
    assert news[line] == [FERRY]
    assert f"alone: {line}" not in news


def test_copies_add_nothing(db):
    text = f"{FERRY} Divers reached the wreck at dusk. The Halcyon was carrying 140 passengers and 30 lorries."
    first = {"id": "a", "date": "2025-03-03", "title": "Ferry sinks", "text": text}
    db.ingest([first])
    db.ingest([first | {"id": f"copy {n}", "date": f"2025-03-0{3 + n}", "source": f"Paper {n}"} for n in range(3)])
    rows = db.sql("SELECT story, bool_or(selected) AS tells FROM sentences GROUP BY story ORDER BY story")
    assert rows["tells"].to_pylist() == [True, False, False, False]


def test_one_window_tells_a_fact_once_and_its_latest_figure(db):
    texts = [*RETOLD["reordered"], FERRY.replace("12", "31")]
    db.ingest([story("t", 0, text, id=str(n)) for n, text in enumerate(texts)], topic_column="topic")
    assert sorted("31" in text for text in told(db, "t")) in ([False, True], [True])


def test_a_given_topic_remembers_across_a_long_silence(db):
    db.ingest([story("t", 0, FERRY), story("other", 200, BANK)], topic_column="topic")
    db.ingest([story("t", 400, RETOLD["reordered"][1])])
    assert told(db, "t") == [FERRY]


def test_sentences_are_quoted_exactly(db):
    lead = "Dr. Zoë O’Neill  told Café Müller’s staff on Monday that 1,200 jobs — “all of them” — will go."
    db.ingest([story("t", 0, f"  {lead}\tTalks begin in May.\r\n", title="Café to close")], topic_column="topic")
    assert told(db, "t")[0] == lead
    texts = db.sql("SELECT text FROM sentences ORDER BY position")["text"].to_pylist()
    assert texts == ["Café to close", lead, "Talks begin in May."]


def test_line_wraps_become_spaces(news):
    assert news["wrapped"] == [FERRY]


@pytest.mark.parametrize("case", JUNK)
def test_only_the_story_itself_is_told(news, case):
    assert news[f"junk: {case}"] == [FERRY]


@pytest.mark.parametrize(("subject", "is_clear"), SUBJECTS.items())
def test_a_detail_is_told_only_if_the_reader_knows_its_subject(news, subject, is_clear):
    assert news[subject] == [FERRY, *[DETAIL.format(subject)] * is_clear]


def test_a_lone_article_tells_only_from_its_top(news):
    assert (news["article: top"], news["article: deep"]) == ([FERRY, BACKGROUND], [FERRY])


def test_a_line_that_stands_in_unrelated_stories_is_told_in_none(news):
    assert [news[f"sidebar {at}"] for at in range(3)] == [[text] for text in UNRELATED]


def test_a_title_opens_a_topic_whose_lead_is_beside_the_point(news):
    assert news["anecdote"][0] == WEAK["headline only"]["title"]


@pytest.mark.parametrize("preset", ["default", "paper"])
def test_a_revision_appends_its_new_sentences_and_leaves_old_scores_alone(db, preset):
    kept, raised = "Divers reached the wreck at dusk.", FERRY.replace("12", "31")
    query = "SELECT text, superseded, selected, score FROM sentences ORDER BY position"
    db.ingest([{"id": "a", "date": "2025-03-03", "text": f"{FERRY} {kept}"}], preset=preset)
    before = db.sql(query)
    db.ingest([{"id": "a", "date": "2025-03-04", "text": f"{raised} {kept}"}])
    after = db.sql(query)
    assert after["text"].to_pylist() == [FERRY, kept, raised]
    assert after["superseded"].to_pylist() == [True, False, False]
    assert after.select(["selected", "score"])[:2] == before.select(["selected", "score"])
    assert after["selected"][2].as_py() or preset == "paper"


def test_a_revision_that_only_rewords_tells_nothing(db):
    for day, text in enumerate(RETOLD["reordered"]):
        db.ingest([story("t", day, text, id="a")], topic_column="topic")
    assert told(db, "t") == [FERRY]


def test_a_sentence_with_no_terms_repeats_no_other(db):
    french = "Le bac Halcyon a coulé lundi au large de Port Averly, selon les garde-côtes. Il y a eu un feu à la mer."
    db.ingest([story("bank", 0, BANK), story("ferry", 0, french)], topic_column="topic")
    sentences = db.explain("ferry 0").sentences
    assert sentences["reason"].to_pylist() == ["opens the topic", "adds too little"]
    assert sentences["repeats"].to_pylist() == [None, None]


def test_a_story_with_no_terms_has_rows_and_tells_nothing(db):
    db.ingest([story("t", 0, "It is. ... !!!")], topic_column="topic")
    assert db.sql("SELECT DISTINCT selected, score FROM sentences").to_pylist() == [{"selected": False, "score": 0}]
