import pytest

from benchmarks.made_up import stream
from tdtdb.evaluation.clustering import b_cubed
from tests.support import LABELS, column, is_sound, topic_of

FOOTER = (
    "We use cookies to improve your experience on this website and to show you personalised advertising. "
    "Subscribe today to read unlimited premium articles, exclusive analysis and award-winning journalism. "
    "Copyright Northline Media Group, all rights reserved worldwide."
)


def f1(db, stories):
    topics = topic_of(db)
    return b_cubed([story["event"] for story in stories], [topics[story["id"]] for story in stories]).f1


def test_the_demo_is_grouped_as_its_labels_are(demo):
    result = demo.evaluate(topics=LABELS)
    assert result.value("b3_precision") == 1
    assert result.value("b3_f1") > 0.95


def test_look_alike_events_stay_apart(demo):
    fires = [
        set(column(demo, f"select topic from stories where text like '%{town}%'")) for town in ("Tarnwick", "Belcastro")
    ]
    assert [len(topics) for topics in fires] == [1, 1]
    assert fires[0] != fires[1]


def test_ten_stories_in_a_new_database_are_grouped(db, demo, demo_stories):
    db.ingest(demo_stories[:10])
    assert db.evaluate(topics=LABELS).value("b3_f1") == 1


def test_a_story_at_a_time_is_grouped_like_a_day_at_a_time(db, demo_stories):
    for story in demo_stories[:15]:
        db.ingest([story], settings={"summaries": "off"})
    assert db.evaluate(topics=LABELS).value("b3_f1") > 0.95


def test_a_lightly_edited_copy_names_its_original(demo):
    assert demo.sql("select copy_of, topic from stories where id = 'kc-101'").to_pylist() == [
        {"copy_of": "nw-101", "topic": topic_of(demo)["nw-101"]}
    ]


@pytest.mark.parametrize("many", [30, 300])
def test_many_copies_draw_no_other_story_in(db, demo_stories, many):
    copies = [demo_stories[0] | {"id": f"z{n}", "url": None} for n in range(many)]
    db.ingest(demo_stories[:15] + copies, settings={"summaries": "off"})
    assert column(db, "select count(*) from stories where id like 'z%' and copy_of = 'nw-101'") == [many]
    result = db.evaluate(topics=LABELS)
    assert result.value("b3_precision") == 1
    assert result.value("b3_recall") == 1


def test_a_repeated_footer_joins_no_stories(db, demo_stories):
    db.ingest(
        [story | {"text": f"{story['text']}\n{FOOTER}"} for story in demo_stories[:30]], settings={"summaries": "off"}
    )
    result = db.evaluate(topics=LABELS)
    assert result.value("b3_precision") == 1
    assert result.value("b3_recall") > 0.9


def test_notices_in_the_same_words_stay_apart(db):
    names = [story["title"].split()[0].upper() for story in stream(1, 400)]
    notices = [
        {
            "date": "2024-01-01",
            "title": f"{name} CORP SETS QUARTERLY DIVIDEND",
            "text": f"{name.title()} Corp set a dividend of {n + 3} cents a share, "
            f"payable April {n % 28 + 1} to holders of record.",
        }
        for n, name in enumerate(dict.fromkeys(names))
    ]
    db.ingest(notices + stream(1, 300, seed=1), settings={"summaries": "off"})
    assert max(column(db, "select count(*) from stories where title like '%DIVIDEND' group by topic")) <= 3


def test_headlines_that_share_only_stock_words_stay_apart(db):
    titles = [
        "Police warn drivers as fog closes mountain road",
        "Doctors warn of long waits this winter",
        "Bakery closes after ninety years",
        "Council plans new road to airport",
        "Singer plans farewell tour",
    ]
    db.ingest([{"date": "2025-03-03", "title": title} for title in titles], settings={"summaries": "off"})
    assert len(set(topic_of(db).values())) == len(titles)


def test_key_terms_are_words_of_the_text(demo):
    words = "select unnest(regexp_extract_all(lower(title || ' ' || text), '[a-z]+')) from stories"
    terms = {term for terms in demo.topics()["terms"].to_pylist() for term in terms.split(", ") if term.isalpha()}
    assert "ferry" in terms
    assert terms <= set(column(demo, words))


def test_chinese_is_grouped(db):
    texts = {
        "a1": "青岚县发生山体滑坡，三座民房被掩埋，救援队正在搜寻失联村民。",
        "a2": "青岚县山体滑坡已造成五人死亡，救援队继续搜寻两名失联村民。",
        "b1": "海川市地铁四号线今日开通，全长二十八公里，共设十九座车站。",
        "b2": "海川市地铁四号线开通首日客流超过十万人次，多座车站排起长队。",
        "c1": "著名画家林秋白的水墨作品在拍卖会上以高价成交。",
    }
    db.ingest([{"id": id, "date": "2024-01-01", "text": text} for id, text in texts.items()])
    topics = topic_of(db)
    assert topics["a1"] == topics["a2"] != topics["b1"] == topics["b2"] != topics["c1"]


def test_the_threshold_moves_toward_finer_or_broader_topics(demo, tmp_path):
    counts = [demo.rebuild(tmp_path / f"{t}.duckdb", settings={"threshold": t}).new_topics for t in (0.02, 0.5, 0.98)]
    assert counts[0] <= counts[1] < counts[2]


@pytest.mark.parametrize("preset", ["default", "paper"])
def test_a_frozen_topic_takes_no_story_but_a_late_one(db, demo_stories, preset):
    first, follow_up = demo_stories[0], next(story for story in demo_stories if story["id"] == "rt-101")
    others = [story for story in demo_stories[2:15] if story is not follow_up]
    changes = {"smoothing": "jelinek-mercer", "threshold": 0.1} if preset == "paper" else {}
    db.ingest(
        [first, *others, first | {"id": "april", "url": None, "date": "2025-04-20"}], preset=preset, settings=changes
    )
    db.ingest([follow_up])
    topics = topic_of(db)
    assert topics["rt-101"] == topics["nw-101"] != topics["april"]
    assert column(db, "select id from topics where not frozen") == [topics["april"]]


@pytest.mark.parametrize("pruning", ["on", "off"])
def test_a_generated_stream_is_grouped_and_sound(db, pruning):
    stories = stream(5, 60)
    db.ingest(stories, settings={"summaries": "off", "pruning": pruning})
    assert f1(db, stories) > 0.95
    assert is_sound(db)
    assert column(db, "select count(*) from similarities")[0] > 60


def test_given_topics_keep_their_names_and_never_freeze(db):
    rows = [
        {"date": day, "text": f"Something happened on {day}.", "beat": "Port"} for day in ("2024-01-01", "2024-06-01")
    ]
    db.ingest([*rows, {"date": "2024-09-01", "text": "Another thing.", "beat": "Rail"}], topic_column="beat")
    assert db.sql("select id, size, frozen from topics order by id").to_pylist() == [
        {"id": "Port", "size": 2, "frozen": False},
        {"id": "Rail", "size": 1, "frozen": False},
    ]
