import pytest

import tdtdb
from tdtdb.engine import legs
from tdtdb.translation import dictionary
from tests.support import column, is_sound
from tests.translation.news import stories


def groups(db):
    return sorted(column(db, "select list(id order by id) from stories group by topic"))


def test_stories_on_one_event_share_a_topic_and_others_do_not(db):
    db.ingest(
        stories("flood zh", "strike en", "museum en", "panda zh", "flood en", "strike zh", "flood fr", "strike ru")
    )
    assert groups(db) == [
        ["flood en", "flood fr", "flood zh"],
        ["museum en"],
        ["panda zh"],
        ["strike en", "strike ru", "strike zh"],
    ]
    assert column(db, "select id from stories where is_first order by id") == [
        "flood zh",
        "museum en",
        "panda zh",
        "strike en",
    ]


def test_the_same_words_about_another_country_or_province_are_another_event(db):
    db.ingest(stories("flood en", "other flood zh", "quake en", "other quake zh", "rate en", "other rate zh"))
    assert len(groups(db)) == 6


@pytest.mark.parametrize(("first", "second"), [("flood en", "flood zh"), ("flood zh", "flood en")])
def test_a_later_language_joins_the_stored_topic(db, first, second):
    db.ingest(stories("museum en" if first == "flood en" else "panda zh", first))
    [topic] = column(db, f"select topic from stories where id = '{first}'")
    assert db.ingest(stories(second, day=4)).new_topics == 0
    assert column(db, "select topic from stories where id like 'flood%'") == [topic, topic]
    assert is_sound(db)


def test_languages_do_not_meet_over_weeks(db):
    db.ingest(stories("flood en") + stories("flood zh", day=14))
    assert len(groups(db)) == 2


def test_a_story_that_a_user_split_off_is_not_linked_again(db):
    db.ingest(stories("flood en", "flood zh"))
    db.move(["flood zh"], to="new")
    db.ingest(stories("toll zh", day=4))
    assert groups(db) == [["flood en"], ["flood zh", "toll zh"]]


def test_loading_the_state_equals_carrying_it(tmp_path, monkeypatch):
    news = stories("flood zh", "strike ru") + stories("flood en", "strike zh", day=4)
    news += stories("toll zh", "strike en", "flood fr", day=5)

    def rows(name):
        db = tdtdb.open(tmp_path / f"{name}.duckdb")
        db.ingest(news)
        assert len(groups(db)) == 2
        return [db.sql(f"from {view} order by all") for view in ("stories", "sentences", "moves")]

    carried = rows("carried")
    monkeypatch.setattr(legs, "LEG_STORIES", 1)
    assert rows("loaded") == carried


def test_the_dictionary_is_loaded_only_for_english_with_chinese(db, monkeypatch):
    monkeypatch.setattr(dictionary, "_words_by_first_pair", lambda: 1 / 0)
    db.ingest(stories("flood zh", "strike zh", "flood fr"))
    with pytest.raises(ZeroDivisionError):
        db.ingest(stories("flood en", day=4))


def test_explain_and_link_show_the_translated_terms(db, cli):
    db.ingest(stories("flood en", "curator en", "flood zh", "curator zh", "flood fr"))

    def pairs(found):
        return {(row["term"], row["translation"]) for row in found.translations.to_pylist()}

    assert {("葡萄牙", "portugal"), ("洪水", "flood")} <= pairs(db.explain("flood zh"))
    assert ("ruolan", "若岚") in pairs(db.link("curator en", "curator zh"))
    assert ("hélicoptères", "helicopters") in pairs(db.link("flood fr", "flood en"))
    assert db.link("flood en", "flood zh").same_event
    assert not pairs(db.link("flood en", "curator en"))
    for words in (("explain", db.path, "flood zh"), ("link", db.path, "flood zh", "flood en")):
        assert "葡萄牙" in cli(*words).out.split("ranslat")[-1]
