from datetime import date

import numpy as np
import pyarrow as pa
import pytest

from tdtdb.text.days import days_spoken_of

WEDNESDAY = date(2025, 3, 5)


def days(*sentences, language="en", published=WEDNESDAY):
    since_1970 = np.full(len(sentences), (published - date(1970, 1, 1)).days)
    found = days_spoken_of(pa.array(sentences, pa.string()), since_1970, pa.repeat(language, len(sentences)))
    return [day and day.isoformat() for day in found.to_pylist()]


ENGLISH = {
    "The ferry sank on Monday.": "2025-03-03",
    "The ferry sank on Wednesday.": "2025-03-05",
    "The ferry sank last Wednesday.": "2025-02-26",
    "The ferry sank on Monday last week.": "2025-02-24",
    "The ferry sank last night.": "2025-03-04",
    "Divers reached it today.": "2025-03-05",
    "The inquiry opens tomorrow.": "2025-03-06",
    "The inquiry will open on Monday.": "2025-03-10",
    "On Friday, the council will vote.": "2025-03-07",
    "On Friday, the council said it will vote.": "2025-02-28",
    "The report is due on Friday.": "2025-03-07",
    "The inquiry opens next Wednesday.": "2025-03-12",
    "The port will close, the mayor said on Monday.": "2025-03-03",
    "It was built on 20 April 1998.": "1998-04-20",
    "It was sold on April 20 , 2010 .": "2010-04-20",
    "It was inspected on Jan. 25.": "2025-01-25",
    "It was inspected on the 3rd of December.": "2024-12-03",
    "It will be raised on 3 December.": "2025-12-03",
    "It was inspected on April 2 last year.": "2024-04-02",
    "It was inspected on Monday, 6 January.": "2025-01-06",
    "It sailed on 2 May with a new crew.": "2025-05-02",
    "The log ends at 2024-11-30.": "2024-11-30",
    # Of several days, that of the news.
    "Police said on Tuesday that the ferry sank on Monday.": "2025-03-03",
    "The owner said on Tuesday that the hull was repaired on Jan. 25.": "2025-03-04",
    "The mayor said on Tuesday that the port will open on Friday.": "2025-03-04",
    "Closed since Sunday, the port opened on Tuesday.": "2025-03-04",
}
NO_DAYS = [
    "Dockers may march to the town hall.",
    "Up to 20 may lose their jobs.",
    "They had to march 12 miles.",
    "In May 20 boats were sold.",
    "Output fell in March 2024.",
    "It cost 4.20 March futures showed.",
    "She told the Sunday Times and USA Today.",
    "Sales rose on Black Friday.",
    "It sails on Mondays, and every Friday.",
    "It was dated 30 February.",
    "",
]


@pytest.mark.parametrize("case", [str, str.upper, str.lower])
def test_english_in_any_case(case):
    assert dict(zip(ENGLISH, days(*map(case, ENGLISH)), strict=True)) == ENGLISH
    assert [text for text, day in zip(NO_DAYS, days(*map(case, NO_DAYS)), strict=True) if day] == []


def test_chinese():
    expected = {
        "渡轮昨日沉没。": "2025-03-04",
        "渡輪週一沉沒。": "2025-03-03",
        "调查将于星期一开始。": "2025-03-10",
        "渡轮上周二检修。": "2025-02-25",
        "渡轮2月20日检修。": "2025-02-20",
        "渡轮于二月二十一日检修。": "2025-02-21",
        "渡轮去年4月2日下水。": "2024-04-02",
        "渡轮1998年4月20日下水。": "1998-04-20",
        "港务局28日发布通告。": "2025-02-28",
        "港口将于28日重开。": "2025-03-28",
        "自1日起停航的渡轮4日复航。": "2025-03-04",
        "目前天气良好。": None,
        "船东须在10日内答复。": None,
        "渡轮每周一检修。": None,
    }
    assert dict(zip(expected, days(*expected, language="zh"), strict=True)) == expected


def test_other_languages_by_the_names_of_their_months_and_weekdays():
    assert days(
        "Die Fähre sank am Montag.", "Am 20. Februar 2019 lief sie aus.", "Die Montage läuft.", language="de"
    ) == [
        "2025-03-03",
        "2019-02-20",
        None,
    ]
    assert days("Паром затонул 2 марта.", language="ru") == ["2025-03-02"]
    assert days("Log 2024-11-30", "Monday", language="qq") == ["2024-11-30", None]


def test_a_date_near_new_year_takes_the_nearer_year():
    assert days("It sank on Dec. 30.", published=date(2025, 1, 2)) == ["2024-12-30"]
    assert days("It sails on Jan. 2.", published=date(2024, 12, 30)) == ["2025-01-02"]


def test_each_sentence_has_its_own_language_and_date():
    sentences = pa.array(["昨日", None, "Yesterday", "Nothing", "Yesterday"])
    found = days_spoken_of(sentences, np.array([10, 20, 30, 40, 50]), pa.array(["zh", "en", "en", "en", "fr"]))
    assert found.cast(pa.int32()).to_pylist() == [9, None, 29, None, None]
    assert days() == []
