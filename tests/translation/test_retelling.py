import pytest

from tdtdb.errors import UsageError
from tests.translation.news import stories


def told(db, **options):
    return sorted(set(db.digest(**options)["story"].to_pylist()))


def test_an_opening_is_told_once_in_the_commonest_language_or_the_reader_s(db):
    db.ingest(stories("flood zh", "flood en", "museum en", "panda zh", "strike en"))
    assert told(db) == ["flood en", "museum en", "panda zh", "strike en"]
    assert told(db, language="zh") == told(db, language="Chinese") == ["flood zh", "museum en", "panda zh", "strike en"]
    assert "葡萄牙北部洪水造成14人死亡" in db.digest(language="zh")["heading"].to_pylist()
    assert told(db, language="de") == told(db)
    with pytest.raises(UsageError, match="klingonese"):
        db.digest(language="klingonese")


def test_the_next_day_another_language_tells_only_what_is_new(db):
    db.ingest(stories("flood en", "strike en"))
    db.ingest(stories("strike zh", "toll zh", day=4))
    assert len(db.topics()) == 2
    assert told(db) == ["toll zh"]
    assert told(db, language="zh") == ["strike zh", "toll zh"]


def test_the_other_language_does_not_wait_among_the_unread(db, cli):
    db.ingest(stories("flood en", "flood zh"))
    assert "葡萄牙" in cli("digest", db.path, "--unread", "--language", "zh", "--where", "true").out
    assert told(db, unread=True, language="zh", where="true") == []
    assert told(db, unread=True) == ["flood en"]
    assert told(db, unread=True) == []


def test_a_filter_that_takes_one_language_gets_its_sentences(db):
    db.ingest(stories("flood en", "flood zh"))
    assert told(db, where="language = 'zh'") == told(db, search="洪水") == ["flood zh"]
    assert told(db, search="洪水 OR flood") == ["flood en"]


def test_forgetting_the_told_story_passes_its_news_to_the_other_language(db):
    db.ingest(stories("flood en", "flood zh"))
    db.forget(id="flood en", yes=True)
    assert told(db, since="2025-03-01") == ["flood zh"]


def test_a_development_is_told_though_its_language_is_new_to_the_topic(db):
    db.ingest(stories("flood zh"))
    db.ingest(stories("aid en", day=4))
    assert len(db.topics()) == 1
    assert told(db) == ["aid en"]
