from functools import partial

import pyarrow.parquet as pq
import pytest

import tdtdb
from benchmarks.made_up import stream
from tests.support import column, is_sound, topic_of, write_jsonl

FLOOD = {
    "id": "1",
    "date": "2024-05-01T08:00Z",
    "url": "https://news.example/flood",
    "title": "River Wend floods Tarnwick",
    "text": "The River Wend burst its banks in Tarnwick on Wednesday, flooding 40 homes. "
    "Schools in the town were closed.",
}
UPDATE = FLOOD | {
    "date": "2024-05-01T15:00Z",
    "text": "The River Wend burst its banks in Tarnwick on Wednesday, flooding 40 homes. "
    "Two people died when their car was swept from the Mill Lane bridge in Tarnwick.",
}
CHESS = {"title": "Girl wins chess title", "text": "A twelve-year-old became the national chess champion on Friday."}


def test_the_same_stories_again_add_nothing(db):
    db.ingest([FLOOD, FLOOD])
    digest = db.digest()
    again = db.ingest([FLOOD])
    assert (again.read, again.repeated, again.added) == (1, 1, 0)
    assert db.digest() == digest


@pytest.mark.parametrize("calls", [[[FLOOD], [UPDATE]], [[UPDATE, FLOOD]], [[FLOOD], [UPDATE], [FLOOD]]])
def test_a_revision_keeps_its_id_its_first_date_and_its_old_text(db, calls):
    for stories in calls:
        db.ingest(stories)
    assert db.sql("select id, hour(published) as hour, text from stories").to_pylist() == [
        {"id": "1", "hour": 8, "text": UPDATE["text"]}
    ]
    assert column(db, "select text from versions where not is_current") == [FLOOD["text"]]
    assert column(db, "select position from sentences where superseded") == [2]
    assert column(db, "select term from background where term in ('school', 'bridg')") == ["bridg"]
    assert is_sound(db)


def test_only_a_revision_s_new_sentences_can_be_told(db):
    db.ingest([FLOOD])
    assert db.ingest([UPDATE]).revised == 1
    assert db.digest()["position"].to_pylist() == [3]


def test_an_older_text_that_comes_late_changes_nothing(db):
    db.ingest([UPDATE])
    db.ingest([FLOOD])
    assert column(db, "select text from stories") == [UPDATE["text"]]
    assert is_sound(db)


@pytest.mark.parametrize("shared", [{"id": "1"}, {"url": FLOOD["url"]}])
def test_an_id_or_url_used_again_makes_a_second_story(db, shared):
    first = {key: value for key, value in FLOOD.items() if key not in ("id", "url")} | shared
    for _ in range(2):
        db.ingest([first])
        db.ingest([CHESS | shared | {"date": "2024-05-03"}])
    assert sorted(column(db, "select title from stories")) == [CHESS["title"], FLOOD["title"]]
    assert is_sound(db)


def test_a_file_read_again_in_another_way_revises_its_stories(db, tmp_path):
    path = write_jsonl(
        tmp_path / "news.jsonl", [{"date": FLOOD["date"], "title": FLOOD["title"], "gist": FLOOD["text"]}]
    )
    db.ingest(path, settings={"summaries": "off"})
    again = partial(db.ingest, path, columns={"text": "gist"})
    assert (again().revised, again().repeated) == (1, 1)
    assert db.sql("select title, text from stories").to_pylist() == [{"title": FLOOD["title"], "text": FLOOD["text"]}]
    db.forget(id=column(db, "select id from stories"), yes=True)
    assert (again().added, db.ingest(path).added) == (0, 0)


def test_another_story_in_the_same_place_of_a_file_is_kept(db, tmp_path):
    for story in (FLOOD, CHESS):
        row = {"date": "2024-05-01", "title": "In brief", "text": story["text"]}
        db.ingest(write_jsonl(tmp_path / "latest.jsonl", [row]), settings={"summaries": "off"})
    assert db.ingest(tmp_path / "latest.jsonl").repeated == 1
    assert sorted(column(db, "select text from stories")) == [CHESS["text"], FLOOD["text"]]


@pytest.mark.parametrize("date", ["2024-05-01", "2024-05-01T06:00"])
def test_a_notice_in_the_place_of_a_like_one_does_not_overwrite_it(db, tmp_path, date):
    texts = [f"Orrel County police closed the road at {place} after a lorry crash." for place in ("Harl", "Pell")]
    for text in texts:
        row = {"date": date, "title": "Orrel County road closure", "text": text}
        db.ingest(write_jsonl(tmp_path / "latest.jsonl", [row]), settings={"summaries": "off"})
    assert sorted(column(db, "select text from stories")) == texts


def test_tracking_parameters_do_not_make_another_story(db):
    story = FLOOD | {"id": None}
    assert db.ingest([story, story | {"url": f"{FLOOD['url']}?utm_source=feed"}]).repeated == 1


def test_a_backfill_finds_the_topics_of_its_own_time(db):
    old, new = stream(2, 20), [story | {"date": story["date"].replace("-01-", "-03-", 1)} for story in stream(2, 20, 1)]
    db.ingest(new)
    db.ingest(old[::2])
    db.ingest(old[1::2])
    topics = topic_of(db)
    assert len({(story["event"], topics[story["id"]]) for story in old}) == len({story["event"] for story in old})


def test_one_wrong_date_harms_no_other_story(db):
    stories = stream(2, 20)
    db.ingest([*stories[:20], CHESS | {"date": "2026-01-01"}, CHESS | {"date": "1971-01-01"}])
    db.ingest(stories[20:])
    topics = topic_of(db)
    assert len({topics[story["id"]] for story in stories}) == len({story["event"] for story in stories})


@pytest.mark.parametrize("preset", ["default", "paper"])
def test_odd_texts_are_stored_whole(db, preset):
    texts = ["x" * 50_000, "word " * 5_000, "." * 5_000, "a\x00b", "the of and", "😀😀", "1 2 3"]
    db.ingest([{"id": n, "date": "2024-01-01", "text": text} for n, text in enumerate(texts)], preset=preset)
    db.ingest([{"date": "2024-01-02", "text": "the"}])
    assert column(db, "select length(text) from stories where id < '3' and length(id) = 1 order by id") == [
        50_000,
        24_999,
        5_000,
    ]
    assert db.status().stories == 8
    assert is_sound(db)


def test_a_folder_may_hold_the_database(db, tmp_path):
    (tmp_path / "2024-05-01.txt").write_text(FLOOD["text"])
    db.ingest(tmp_path)
    assert db.ingest(tmp_path).refused == ()


def test_a_window_of_files_runs_past_midnight(db, tmp_path):
    days = stream(3, 2)
    files = [write_jsonl(tmp_path / f"{at}.jsonl", days[at : at + 2]) for at in (0, 2, 4)]
    db.ingest(files, settings={"window_files": 2, "summaries": "off"})
    assert column(db, "select count(*) from _store.stories group by batch order by batch") == [4, 2]


def test_the_image_follows_the_current_text_through_rebuild_export_and_forget(db, tmp_path):
    db.ingest(
        [story | {"image": f"https://news.example/{name}.jpg"} for story, name in ((FLOOD, "Qa"), (UPDATE, "Qb"))]
    )
    db.rebuild(tmp_path / "new.duckdb")
    db.export(tmp_path / "out", where="image is not null")
    exported = pq.read_table(tmp_path / "out/stories.parquet")["image"].to_pylist()
    assert exported == column(tdtdb.open(tmp_path / "new.duckdb"), "select image from stories")
    assert exported == ["https://news.example/Qb.jpg"]
    db.forget(id="1", yes=True)
    assert b"Qb.jpg" not in db.path.read_bytes()


def test_a_window_closes_when_it_is_full_or_the_day_ends(db):
    db.ingest(stream(2, 10), settings={"window_stories": 4})
    assert column(db, "select count(*) from _store.stories group by batch order by batch") == [4, 4, 2, 4, 4, 2]
