from datetime import date

import pytest

from benchmarks.made_up import stream
from tdtdb import UsageError
from tests.support import column, topic_of

LATE = {"id": "late", "date": "2025-02-01", "text": "A zeppelin landed in the market square of Wexcombe on Saturday."}


def days(digest):
    return sorted({moment.day for moment in digest["published"].to_pylist()})


def test_it_holds_what_the_latest_ingest_selected(demo):
    selected = "select s.text from sentences s join stories t on t.id = story where selected and day(published) = 6"
    assert sorted(demo.digest()["text"].to_pylist()) == sorted(column(demo, selected))


def test_the_busiest_topic_comes_first(demo):
    assert demo.digest(since="2025-03-03")["topic"][0].as_py() == topic_of(demo)["nw-101"]


@pytest.mark.parametrize(("since", "until"), [("2025-03-04", "2025-03-05"), ("4 March 2025", date(2025, 3, 5))])
def test_dates_reach_into_earlier_ingests_and_take_in_whole_days(demo, since, until):
    assert days(demo.digest(since=since, until=until)) == [4, 5]


def test_a_date_that_could_be_two_days_is_refused(demo):
    with pytest.raises(UsageError, match="no clear date"):
        demo.digest(since="03/04/2025")


def test_unread_keeps_a_place_across_ingests(demo):
    assert days(demo.digest(unread=True)) == [3, 4, 5, 6]
    assert len(demo.digest(unread=True)) == 0
    demo.ingest([LATE])
    demo.ingest(stream(1, 1))
    assert sorted(set(demo.digest(unread=True)["story"].to_pylist())) == ["late", "s0-0-0"]


def test_reading_a_watchlist_hides_nothing_from_another(demo):
    assert len(demo.digest(unread=True, search="ferry")) > 0
    assert len(demo.digest(unread=True, search="ferry")) == 0
    assert demo.digest(unread=True)["text"] == demo.digest(since="2025-01-01", words=0)["text"]


def test_where_and_topic_narrow_it(demo):
    assert set(demo.digest(where="source = 'Morning Beacon'")["source"].to_pylist()) == {"Morning Beacon"}
    assert set(demo.digest(since="2025-03-01", topic=1)["topic"].to_pylist()) == {"1"}
    assert set(demo.topics(where="size = 1")["size"].to_pylist()) == {1}
    assert demo.topics(where="id = '2'")["id"].to_pylist() == ["2"]


def test_a_busy_day_is_cut_to_five_minutes_and_says_so(db, cli):
    db.ingest(stream(1, 600))
    shown, every = (len(set(db.digest(words=words)["topic"].to_pylist())) for words in (None, 0))
    out = cli("digest", db.path).out
    assert 800 < len(out.split()) < 1150
    assert f"{every - shown} topics and" in out
    assert len(cli("digest", db.path, "--words", 200).out.split()) < 240


def test_a_timeline_is_shortened_to_its_best_days(demo):
    ferry = topic_of(demo)["nw-101"]
    whole, short = demo.topic(ferry), demo.topic(ferry, words=60)
    assert len(" ".join(short.timeline["text"].to_pylist()).split()) <= 60
    assert len(short.timeline) + short.sentences_left_out == len(whole.timeline) > len(short.timeline)
    assert short.timeline["text"][0] == whole.timeline["text"][0]
    assert "ferry" in whole.terms.split(", ")
