import json
from importlib.resources import files

import pyarrow as pa
import pytest

from tdtdb.names import names_in
from tdtdb.text.asides import asides_in
from tdtdb.text.tokens import tokenise


def rows_of(*stories):
    """Each story is a title, a text and a language."""
    titles, texts, languages = (pa.array([story[part] for story in stories], pa.string()) for part in range(3))
    tokens = tokenise(titles, texts, languages=languages)
    return names_in(tokens, titles, asides_in(tokens, titles, texts, pa.nulls(len(titles)))).to_pylist()


def found(text, title=None, language="en", column="name"):
    return {row["written"]: row[column] for row in rows_of((title, text, language))}


def test_a_row_for_each_written_form_in_order_of_first_mention():
    text = (
        "President Ilsa Varnhold flew to Kelmouth Island on Monday. There Mrs. Varnhold's aides met the\n"
        "Orrel Port Authority. Varnhold said nothing, and the\nauthority little."
    )
    assert [tuple(row.values()) for row in rows_of(("", "no names", "en"), ("A visit", text, "en"))] == [
        (1, "Ilsa Varnhold", "Ilsa Varnhold", "person", 1, True),
        (1, "Kelmouth Island", "Kelmouth Island", "place", 1, True),
        (1, "Varnhold", "Ilsa Varnhold", "person", 2, False),
        (1, "Orrel Port Authority", "Orrel Port Authority", "organisation", 1, False),
    ]


def test_short_forms_get_the_full_name():
    names = found(
        "The Harbour Safety Board (HSB) fined Brightwell Motors Corp. in the U.S. last week. "
        "The HSB says that Brightwell broke US law, as the United States defines it."
    )
    assert names == {
        "Harbour Safety Board": "Harbour Safety Board",
        "HSB": "Harbour Safety Board",
        "Brightwell Motors Corp": "Brightwell Motors Corp",
        "Brightwell": "Brightwell Motors Corp",
    } | dict.fromkeys(["U.S.", "US", "United States"], "United States")


def test_a_shared_surname_is_the_person_named_most():
    text = "Police met Anna Quillon and then Peter Quillon. They held Peter Quillon overnight. Later Quillon left."
    assert found(text)["Quillon"] == "Peter Quillon"


def test_a_place_is_not_short_for_a_company_named_after_it():
    assert found("Shares of Norway Timber Inc fell sharply in Norway.")["Norway"] == "Norway"


@pytest.mark.parametrize("case", [str.upper, str.title])
def test_a_headline_in_capitals_has_only_the_names_of_its_body_and_known_ones(case):
    title = case("Bank of Orrel unveils bold plan for Norway")
    names = found("The Bank of Orrel said it will lend more.", title)
    assert names == {case("Bank of Orrel"): "Bank of Orrel", case("Norway"): "Norway", "Bank of Orrel": "Bank of Orrel"}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Lifeboats were launched. Yesterday the crew rested. Police agreed.", []),
        ("On Monday, in March, the French minister met German officials.", []),
        ("The Norwegian Finance Minister and the Attorney General agreed.", []),
        (
            "Carmaker Brightwell Motors hired former Vice President Odile Ferrant.",
            ["Brightwell Motors", "Odile Ferrant"],
        ),
        ("He met General Okoro at General Widget Corp.", ["Okoro", "General Widget Corp"]),
        ("In May, Anna May met Sen. John Q. Orrel, R-Ohio.", ["Anna May", "John Q. Orrel"]),
        ("It was the Orsay-based firm of Tarek al-Qadim and Pak Min-su.", ["Orsay", "Tarek al-Qadim", "Pak Min-su"]),
        ("They told Norway's Fish and Game Commission.", ["Norway", "Fish and Game Commission"]),
        ("OSLO (Reuters) - A ferry sank.\n\nSign Up For Our Daily Briefing\n\nFollow @Orrel for more.", ["OSLO"]),
        ("Don't repeal the Clean Harbours Act, they said.", []),
    ],
)
def test_what_has_a_capital_but_is_no_name(text, expected):
    assert list(found(text)) == expected


def test_the_outlet_after_a_headline_is_no_name():
    assert list(found("It sank at dawn.", "Ferry sinks near Orsay | The Kelmouth Courier")) == ["Orsay"]


def test_german_nouns_are_no_names():
    text = "Die Fähre sank am Montag vor Norwegen. Der Kapitän Peter Quillon rief Hilfe. Später schwieg Quillon."
    assert found(text, language="de") == {"Norwegen": "Norwegen"} | dict.fromkeys(
        ["Peter Quillon", "Quillon"], "Peter Quillon"
    )


def test_chinese_in_either_script():
    simplified = "挪威总统伊尔莎·瓦尔霍德访问了杭州市。明星们送上祝福。瓦尔霍德感谢了浙江大学的王建国。"
    traditional = "挪威總統伊爾莎·瓦爾霍德訪問了杭州市。明星們送上祝福。瓦爾霍德感謝了浙江大學的王建國。"
    for text in simplified, traditional:
        rows = rows_of((None, text, "zh"))
        assert all(row["written"] in text for row in rows)
        assert [(row["name"], row["kind"], row["is_prominent"]) for row in rows] == [
            ("挪威", "place", True),
            ("伊尔莎·瓦尔霍德", "person", True),
            ("杭州市", "place", True),
            ("伊尔莎·瓦尔霍德", "person", False),
            ("浙江大学", "organisation", False),
            ("王建国", "person", False),
        ]


def test_a_story_gives_the_same_rows_in_any_batch():
    lines = files("tdtdb.demo").joinpath("2025-03-03.jsonl").read_text("utf-8").splitlines()
    stories = [(story["title"], story["text"], "en") for story in map(json.loads, lines[:6])]
    stories[1:1] = [(None, None, "en"), (None, "He met the Bank", "en"), (None, "of Orrel in Norwegen", "en")]
    stories[5:5] = [("挪威", None, "zh"), (None, "Er war in Norwegen.", "de"), (" ", "\0 \x1f A\x1fB", "fr")]
    alone = [row | {"story": place} for place, story in enumerate(stories) for row in rows_of(story)]
    assert rows_of(*stories) == alone
    assert len(alone) > 15
    assert rows_of() == []
