import json
import textwrap

import pyarrow.parquet as pq

from tdtdb.inputs import ReadOptions, limits, read, sources
from tdtdb.intake.transcripts import segmented
from tests.inputs.writers import save
from tests.segmentation.news import CHINESE, ENGLISH, sentences, srt
from tests.support import column, is_sound, write_jsonl

NEWS = sentences(ENGLISH)
SHOW = {
    "id": "six",
    "date": "2025-03-03T18:00",
    "title": "News at Six",
    "source": "Tessel TV",
    "url": "https://t.example/6",
}
PARTS = "select part_of, part_start, text from stories order by part_of, part_start"


def parts(db):
    return [tuple(row.values()) for row in db.sql(PARTS).to_pylist()]


def expected(name, stories):
    return [(name, len(sentences(stories[:at])), "\n".join(story)) for at, story in enumerate(stories)]


def cut(given):
    [source] = sources(given)
    return [part for rows in read(source, ReadOptions(segment=True)) for part in segmented(rows.stories).to_pylist()]


def test_parts_are_stories_of_their_own_through_rebuild_export_and_forget(db, tmp_path, cli):
    file = write_jsonl(tmp_path / "shows.jsonl", [SHOW | {"text": " ".join(NEWS)}])
    assert "six#12" in cli("ingest", db.path, file, "--segment", "--dry-run").out
    assert cli("ingest", db.path, file, "--segment").status == 0
    assert parts(db) == expected("six", ENGLISH)
    about = "select distinct title, source, url, extra->>'programme' from stories"
    assert list(db.sql(about).to_pylist()[0].values()) == [None, "Tessel TV", SHOW["url"], "News at Six"]
    assert sorted(db.topics()["label"].to_pylist()) == sorted(story[0] for story in ENGLISH)
    assert db.ingest(file, segment=True).repeated == 4

    db.ingest([{"id": "other", "date": "2025-03-04", "text": "A bell was stolen."}])
    db.rebuild(tmp_path / "new.duckdb")
    assert parts(type(db)(tmp_path / "new.duckdb")) == [*expected("six", ENGLISH), (None, None, "A bell was stolen.")]
    db.export(tmp_path / "out")
    assert set(pq.read_table(tmp_path / "out/stories.parquet")["part_start"].to_pylist()) == {0, 4, 8, 12, None}

    assert len(db.forget(id="six", yes=True).stories) == 4
    assert db.ingest(file, segment=True).added == 0
    assert column(db, "select id from stories") == ["other"]


def test_subtitles_are_always_cut_and_dated_by_their_cues(db, tmp_path):
    cues = [line for story in ENGLISH for line in textwrap.wrap(" ".join(story).upper(), 60)]
    save(tmp_path, "in/2025-03-03.srt", srt(cues))
    save(tmp_path, "in/2025-03-04.srt", srt(sentences(CHINESE)))
    write_jsonl(tmp_path / "in/2025-03-05.jsonl", [{"sentences": NEWS}])
    db.ingest(tmp_path / "in")
    found = db.sql("select epoch(published::time), part_start, language from stories order by published").to_pydict()
    seconds = [5 * next(at for at, cue in enumerate(cues) if story[0].upper().startswith(cue)) for story in ENGLISH]
    assert list(found.values()) == [
        [*seconds, 0, 15, 30, 0],
        [0, 4, 8, 12, 0, 3, 6, None],
        [*["en"] * 4, *["zh"] * 3, "en"],
    ]


def test_a_longer_or_corrected_transcript_revises_its_parts(db):
    db.ingest([SHOW | {"sentences": NEWS[4:11]}], segment=True)
    longer = db.ingest([SHOW | {"sentences": NEWS[4:]}], segment=True)
    assert (longer.repeated, longer.revised, longer.added) == (1, 1, 1)

    corrected = [[sentence.replace("three days", "four days") for sentence in story] for story in ENGLISH]
    done = db.ingest([SHOW | {"sentences": sentences(corrected)}], segment=True)  # and a story comes before them all
    assert (done.revised, done.added) == (1, 1)
    assert parts(db) == expected("six", corrected) and is_sound(db)


def test_a_story_that_is_told_twice_is_two_parts(db):
    twice = [ENGLISH[0], ENGLISH[1], ENGLISH[0]]
    marked = [f">>> {' '.join(story)}" for story in twice]
    db.ingest([SHOW | {"text": "\n".join(marked[1:])}], segment=True, settings={"summaries": "off"})
    db.ingest([SHOW | {"text": "\n".join([*marked, marked[0]])}], segment=True)
    assert parts(db) == expected("six", [*twice, ENGLISH[0]])


def test_a_transcript_is_cut_alike_among_any_others():
    shows = [{"date": "2025-03-03", "text": " ".join(some)} for some in (NEWS, sentences(CHINESE), NEWS[4:])]
    alone = sorted((part["id"], part["text"]) for show in shows for part in cut([show]))
    assert sorted((part["id"], part["text"]) for part in cut(shows[::-1])) == alone and len(dict(alone)) == 10


def test_the_first_line_of_a_text_file_is_no_title(tmp_path):
    found = cut(save(tmp_path, "2025-03-03.txt", "\n".join(NEWS)))
    assert [part["sentences"] for part in found] == ENGLISH


def test_only_the_first_part_keeps_a_long_extra():
    found = cut([SHOW | {"sentences": NEWS, "times": list(range(500)), "anchor": "Ilse"}])
    assert [sorted(json.loads(part["extra"])) for part in found[:2]] == [
        ["anchor", "programme", "times"],
        ["anchor", "programme"],
    ]


def test_a_transcript_may_be_larger_than_a_story(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "STORY_BYTES", 900)
    monkeypatch.setattr(limits, "PART_BYTES", 600)
    file = save(tmp_path, "2025-03-03.txt", "\n".join(NEWS))
    assert file.stat().st_size > 900 and len(cut(file)) == 4
    monkeypatch.setattr(limits, "TRANSCRIPT_BYTES", 1000)
    [rows] = read(sources([SHOW | {"sentences": NEWS}])[0], ReadOptions(segment=True))
    assert rows.rejects["reason"].to_pylist() == [limits.TRANSCRIPT_TOO_LARGE] and not len(rows.stories)
