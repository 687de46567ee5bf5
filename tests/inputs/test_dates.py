from datetime import date, datetime

import pytest

from tdtdb.errors import InputError
from tdtdb.inputs import limits
from tests.inputs.writers import json_lines, rows, save, stories


def dated(*dates):
    return [{"title": "Ferry resumes", "date": one} for one in dates]


def published(given, **options):
    return [str(story["published"]) for story in stories(given, **options)]


@pytest.mark.parametrize(
    "written",
    [
        "2024-04-15T14:05:00Z",
        "2024-04-15 16:05:00.000+02:00",
        "2024-04-15T16:05:00+0200",
        "2024-04-15t14:05:00z",
        "2024-04-15 14:05:00 UTC",
        "2024-04-15 16:05:00 +0200 CEST",
        "2024-04-15T16:05:00+02:00[Europe/Paris]",
        "2024/4/15 14:05",
        "2024.04.15 14:05",
        "2024-04-15 2:05 PM",
        "Mon, 15 Apr 2024 10:05:00 EDT",
        "Mon, 15 Apr 24 14:05 GMT",
        "Mon Apr 15 14:05:00 +0000 2024",
        "Mon Apr 15 14:05:00 2024",
        "Mon Apr 15 2024 16:05:00 GMT+0200 (Central European Summer Time)",
        "April 15th, 2024 at 10:05 a.m. ET",
        "Apr 15, 2024, 2:05\u202fPM",
        "2:05 pm, April 15, 2024",
        "14:05 15 April 2024",
        "15-APR-2024 14:05:00.00",
        "15. April 2024, 14:05 Uhr",
        "mar. 15 avr. 2024 14h05",
        "15 de abril de 2024 14:05",
        "15.04.2024 14.05",
        "15.4.24 14:05",
        "15/04/2024 14:05",
        "4/15/24 2:05 PM",
        "15-04-2024 14:05",
        "2024年4月15日 下午2:05",
        "2024년 4월 15일 오후 2시 5분",
        "15 апреля 2024 г., 17:05 МСК",
        "Пн, 15 апр. 2024 14:05:00",
        "14:05, 15 квітня 2024",
        "15 kwietnia 2024, 14:05",
        "15 Nisan 2024 Pazartesi 17:05 TRT",
        "Senin, 15 April 2024 21:05 WIB",
        "15 Apr 2024 19:05 PKT",
        "3:05 pm, 15 April 2024 WAT",
        "20240415T140500Z",
        "20240415140500",
        20240415140500,
        1713189900,
        "1713189900.0",
        1713189900000,
        1713189900000.0,
        1713189900000000000,
        45397.586805555555,
        datetime(2024, 4, 15, 14, 5),
    ],
)
def test_forms_of_one_moment(written):
    assert published(dated(written)) == ["2024-04-15 14:05:00"]


@pytest.mark.parametrize("written", ["2024-04-15", 20240415, "15 April 2024", "Apr 15, 2024 12 AM", date(2024, 4, 15)])
def test_a_day_alone_is_midnight(written):
    assert published(dated(written)) == ["2024-04-15 00:00:00"]


@pytest.mark.parametrize(
    "written",
    [
        "April 15",
        "April 2024",
        "14:05",
        "2024",
        "yesterday",
        "3 hours ago",
        "2024-02-30",
        "1.71319E+12",
        0,
        "0001-01-01",
    ],
)
def test_an_incomplete_or_impossible_date_is_rejected(written):
    found, [reject] = rows(dated(written))
    assert found == []
    assert str(written) in reject["reason"]


def test_an_unknown_zone_is_not_taken_for_utc():
    _, [reject] = rows(dated("15 Apr 2024 14:05 IST"))
    assert "time zone 'IST'" in reject["reason"]


def test_timezone_applies_only_to_dates_without_one():
    assert published(dated("2024-01-15 12:00", "2024-07-15 12:00"), timezone="Europe/Paris") == [
        "2024-01-15 11:00:00",
        "2024-07-15 10:00:00",
    ]
    assert published(dated("2024-04-15T14:05Z", 1713189900), timezone="-05:00") == ["2024-04-15 14:05:00"] * 2


def test_a_time_in_its_own_column_joins_the_day():
    assert published([{"title": "Ferry", "Date": "15.04.2024", "Time": "2:05 PM"}]) == ["2024-04-15 14:05:00"]


def test_a_day_joins_its_month_and_year():
    assert published([{"title": "Ferry", "Year": 2024, "Month": 4, "Day": 15}]) == ["2024-04-15 00:00:00"]


def test_a_flag_called_published_does_not_hide_the_date():
    assert published([{"title": "Ferry", "published": True, "date": "4/15/2024"}]) == ["2024-04-15 00:00:00"]


def test_the_last_row_settles_the_order_of_the_first(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "CHUNK_ROWS", 2)
    stream = dated(*["03/04/2024"] * 5, "04/15/2024")
    expected = ["2024-03-04 00:00:00"] * 5 + ["2024-04-15 00:00:00"]
    assert published(save(tmp_path, "news.jsonl", json_lines(stream))) == expected
    assert published(iter(stream)) == expected


@pytest.mark.parametrize("dates", [["03/04/2024"], ["15/04/2024", "04/15/2024"]])
def test_an_order_that_the_file_leaves_open_is_refused(dates):
    with pytest.raises(InputError, match=r"line 1.*--date-order"):
        rows(dated(*dates))


def test_an_order_that_makes_no_difference_is_not_asked_for():
    assert published(dated("04/04/2024")) == ["2024-04-04 00:00:00"]


def test_date_order_settles_it_and_rejects_what_does_not_fit():
    [story], [reject] = rows(dated("03/04/2024", "15/04/2024"), date_order="mdy")
    assert story["published"] == datetime(2024, 3, 4)
    assert "--date-order" in reject["reason"]


@pytest.mark.parametrize("written", ["soon", "2024-04-10 10:00 IST", "10:00, April 10, 2024 GST", "April 10"])
@pytest.mark.parametrize("beside", [{}, {"updated": "2024-04-12"}, {"scraped_at": "2024-04-12"}])
def test_no_other_date_stands_in_for_one_that_cannot_be_read(tmp_path, written, beside):
    found, [reject] = rows(save(tmp_path, "news_20240415.jsonl", json_lines([dated(written)[0] | beside])))
    assert found == []
    assert written in reject["reason"]


@pytest.mark.parametrize(
    "written",
    [
        *(None, "N/A", "-", 0, -62135596800, "0000-00-00 00:00:00", "0001-01-01T00:00:00Z", "1900-01-01"),
        *("1970-01-01T00:00:00Z", "Wed, 31 Dec 1969 19:00:00 -0500", "Mon, 30 Nov -0001 00:00:00 +0000", "9999-12-31"),
    ],
)
def test_a_placeholder_is_no_date(tmp_path, written):
    stream = [dated(written)[0] | beside for beside in ({"updated": "2024-04-12"}, {"fetched_at": "2024-04-13"}, {})]
    found = published(save(tmp_path, "news_20240415.jsonl", json_lines(stream)))
    assert found == [f"2024-04-{day} 00:00:00" for day in (12, 13, 15)]


@pytest.mark.parametrize(
    ("written", "clock"),
    [
        ("2024年4月15日 午前12:30", "15 00:30"),
        ("2024/04/15 午後0:30", "15 12:30"),
        ("2024. 4. 15. 오전 12:30", "15 00:30"),
        ("2024年4月15日 凌晨12點30分", "15 00:30"),
        ("2024年4月15日 中午12:30", "15 12:30"),
        ("2024年4月15日 中午1:30", "15 13:30"),
        ("2024年4月15日 晚上8点", "15 20:00"),
        ("2024年4月15日 晚上12点", "16 00:00"),
    ],
)
def test_the_parts_of_a_day(written, clock):
    assert published(dated(written)) == [f"2024-04-{clock}:00"]


@pytest.mark.parametrize(
    "name", ["date=2024-04-15/20240601_part.jsonl", "dt=20240415/a/b.jsonl", "year=2024/month=4/day=15/0.jsonl"]
)
def test_a_partition_dates_its_rows(tmp_path, name):
    save(tmp_path, name, json_lines([{"title": "Ferry"}, {"title": "Tram", "time": "14:05"}]))
    assert published(tmp_path) == ["2024-04-15 00:00:00", "2024-04-15 14:05:00"]
