"""A development is told, however like the old news it looks. The news here is fictional and model-written."""

import pytest

import tdtdb

BEACH = "Sarn beach is open to swimmers, the harbour office said on Monday after tests of the water."
TRIAL = "A jury in Culver found former treasurer Lena Brock guilty of theft on Monday."
BARN = "A fire broke out at the grain store in Ulverby on Sunday night. Thirty firefighters fought it for hours."
VOTE = "Pellam town council will vote on Thursday on a plan to close the Northgate library."
TOLL = "The death toll from the avalanche on Mount Sorrel stands at {}, the mountain rescue service said."

# Each case is a first story and a later one, every sentence of which must be told.
DEVELOPMENTS = {
    "negated": (BEACH, BEACH.replace("is open", "is not open")),
    "no longer": (BEACH, BEACH.replace("is open", "is no longer open")),
    "negation dropped": (BEACH.replace("is open", "isn't open"), BEACH),
    "opposite": (BEACH, BEACH.replace("open", "closed")),
    "verdict": (TRIAL, TRIAL.replace("guilty", "not guilty")),
    "name": (TRIAL, TRIAL.replace("Lena Brock", "Nora Vickers")),
    "name, reworded": (
        "Police named the driver who rammed the Culver toll booth as Anton Reel, 34.",
        "The driver who rammed the Culver toll booth is Milos Darke, police said in a correction.",
    ),
    "cause": (BARN, "The fire at the grain store in Ulverby on Sunday night was arson. A farmhand has been arrested."),
    "cause, in no listed word": (BARN, "Lightning started the fire at the grain store in Ulverby on Sunday night."),
    "rejected": (VOTE, "Pellam town council on Thursday rejected the plan to close the Northgate library."),
    "voted against": (VOTE, "Pellam town council voted against the plan to close the Northgate library on Thursday."),
    "thrown out": (VOTE, "Pellam town council has thrown out a plan to close the Northgate library."),
    "called off": (
        "Nurses at Orle hospital will strike on Friday over staffing, their union said.",
        "Nurses at Orle hospital have called off Friday's strike over staffing, their union said.",
    ),
    "done": (
        "Pellam mayor Dana Roe will resign over the parking contracts, her office said.",
        "Pellam mayor Dana Roe resigned over the parking contracts, her office said.",
    ),
    "done, as expected": (
        "The Sarn swing bridge is expected to reopen to traffic after repairs.",
        "The Sarn swing bridge has reopened to traffic after repairs.",
    ),
    "spanish, done": (
        "El alcalde de Valdeón, Mateo Sierra, dimitirá por el escándalo de los contratos.",
        "El alcalde de Valdeón, Mateo Sierra, dimitió por el escándalo de los contratos.",
    ),
    "german, negated": (
        "Der Badesee in Kirchau ist wieder freigegeben, teilte das Gesundheitsamt am Montag mit.",
        "Der Badesee in Kirchau ist nicht wieder freigegeben, teilte das Gesundheitsamt am Montag mit.",
    ),
    "german, cause": (
        "In der Nacht zum Montag hat in Kirchau ein Sägewerk gebrannt. Verletzt wurde niemand.",
        "Der Brand im Sägewerk in Kirchau war Brandstiftung. Ein früherer Mitarbeiter wurde festgenommen.",
    ),
    "french, negated": (
        "La ministre Odile Garnier va quitter le gouvernement, a annoncé son cabinet lundi.",
        "La ministre Odile Garnier ne va pas quitter le gouvernement, a annoncé son cabinet lundi.",
    ),
    "french, rejected": (
        "Le conseil municipal de Lorvaux votera jeudi sur la fermeture de la piscine.",
        "Le conseil municipal de Lorvaux a rejeté jeudi la fermeture de la piscine.",
    ),
    "spanish, verdict": (
        "Un tribunal de Valdeón declaró culpable de fraude al empresario Mateo Sierra.",
        "Un tribunal de Valdeón declaró inocente de fraude al empresario Mateo Sierra.",
    ),
    "russian, negated": (
        "Аэропорт Северска откроется в пятницу, сообщила администрация города.",
        "Аэропорт Северска не откроется в пятницу, сообщила администрация города.",
    ),
    "turkish, negated by a suffix": (
        "Belediye başkanı Kemal Arslan köprü ihalesi nedeniyle istifa edecek.",
        "Belediye başkanı Kemal Arslan köprü ihalesi nedeniyle istifa etmeyecek.",
    ),
    "chinese, negated": ("卫生部门周一表示，清溪镇的自来水可以饮用。", "卫生部门周一表示，清溪镇的自来水不可以饮用。"),
    "chinese, name": ("警方通报，清溪镇持刀伤人案的嫌疑人为赵德明。", "警方通报，清溪镇持刀伤人案的嫌疑人为孙立华。"),
    "chinese, cause": ("清溪镇一家造纸厂周一夜间发生火灾。", "警方表示，清溪镇造纸厂周一夜间的火灾是人为纵火。"),
    "japanese, negated": ("北浜市の市長は来月辞任すると発表した。", "北浜市の市長は来月辞任しないと発表した。"),
}
FORMS = ("next day", "under a headline", "revision", "same day")
TOLLS = {
    "same words": [TOLL.format(4), TOLL.format(11), TOLL.format(4)],
    "other words": [
        "Four people were killed by an avalanche on Mount Sorrel on Monday.",
        "The death toll from the Mount Sorrel avalanche rose to 11.",
        "Rescuers now say that four people died in the Mount Sorrel avalanche.",
    ],
    "german": [f"Bei dem Lawinenunglück am Sorrel sind {n} Menschen gestorben, sagte die Polizei." for n in (4, 11, 4)],
    "chinese": [f"索雷尔山雪崩已造成{n}人死亡，救援仍在进行。" for n in (4, 11, 4)],
}

WRECK = [
    "The coaster Tern was sinking off Sarn on Monday night with 60 people aboard, the harbour office said.",
    "Six people were killed when the coaster Tern went down off Sarn on Monday night.",
    "Forty people were feared dead after the coaster Tern sank off Sarn.",
]


def story(topic, turn, text, day, **more):
    return {"id": f"{topic} {turn}", "date": f"2025-03-0{day}T0{turn}:00", "topic": topic, "text": text} | more


@pytest.fixture(scope="module")
def told(tmp_path_factory):
    """The sentences that each topic told, in order."""
    rows, revisions = [], []
    for case, (first, later) in DEVELOPMENTS.items():
        rows += [story(f"next day: {case}", turn, text, 3 + turn) for turn, text in enumerate((first, later))]
        rows += [story(f"same day: {case}", turn, text, 3) for turn, text in enumerate((first, later))]
        rows += [
            story(f"under a headline: {case}", turn, text, 3 + turn, title=text[: len(first) // 2])
            for turn, text in enumerate((first, later))
        ]
        rows.append(story(f"revision: {case}", 0, first, 3))
        revisions.append(story(f"revision: {case}", 0, later, 4))
    for case, texts in TOLLS.items():
        rows += [story(f"toll: {case}", turn, text, 3 + turn) for turn, text in enumerate(texts)]
        rows += [story(f"one day's toll: {case}", turn, text, 3) for turn, text in enumerate(texts[:2])]
    rows += [story("wreck", turn, text, 3) for turn, text in enumerate(WRECK)]
    rows += [story("crowd", turn, BARN, 3 + turn // 5, title="Fire at Ulverby") for turn in range(1, 10)]
    rows += [story("crowd", 0, BARN, 4, id=f"copy {n}", title="Fire at Ulverby") for n in range(5)]
    rows.append(story("crowd", 9, DEVELOPMENTS["cause"][1], 4, id="arson", title="Ulverby fire was arson"))
    rows.append(story("toll revised", 0, TOLL.format(4), 3))
    with tdtdb.open(tmp_path_factory.mktemp("news") / "news.duckdb") as db:
        db.ingest(rows, topic_column="topic")
        db.ingest([*revisions, story("toll revised", 0, TOLL.format(11), 4)])
        db.ingest([story("toll revised", 0, TOLL.format(4), 5)])
        found = db.sql("SELECT topic, list(text ORDER BY story, position) FROM sentences WHERE selected GROUP BY 1")
    return dict(zip(*found.to_pydict().values(), strict=True))


@pytest.mark.parametrize("form", FORMS)
def test_what_turns_the_news_around_is_told(told, form):
    missed = [case for case, (_, later) in DEVELOPMENTS.items() if later not in " ".join(told[f"{form}: {case}"])]
    assert missed == []


def test_a_development_is_told_among_a_crowd_of_retellings(told):
    assert "was arson" in " ".join(told["crowd"])


def test_the_story_that_overtakes_a_toll_is_told_in_its_place(told):
    assert WRECK[2] in told["wreck"]
    assert WRECK[1] not in told["wreck"]


def test_a_statement_withdrawn_within_the_day_is_not_told(told):
    assert told["same day: negated"] == [DEVELOPMENTS["negated"][1]]


@pytest.mark.parametrize("case", TOLLS)
def test_a_toll_that_is_corrected_back_is_told_each_time(told, case):
    assert told[f"toll: {case}"] == TOLLS[case]


def test_a_toll_that_is_revised_back_is_told_each_time(told):
    assert told["toll revised"] == TOLLS["same words"]


@pytest.mark.parametrize("case", TOLLS)
def test_of_one_days_figures_the_latest_is_told(told, case):
    assert told[f"one day's toll: {case}"] == [TOLLS[case][1]]
