import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from tdtdb import TdtdbError
from tdtdb.output import export


def test_each_view_is_a_file_with_the_settings(demo, tmp_path):
    demo.export(tmp_path / "out")
    for view in (
        "stories",
        "topics",
        "sentences",
        "term_counts",
        "background",
        "similarities",
        "moves",
        "files",
        "rejects",
    ):
        assert len(pq.read_table(tmp_path / f"out/{view}.parquet")) == len(demo.sql(f"from {view}"))
    assert (
        json.loads(pq.read_metadata(tmp_path / "out/stories.parquet").metadata[b"tdtdb.settings"])["freeze_days"]
        == "15"
    )


def test_filters_narrow_the_stories_and_what_hangs_on_them(demo, tmp_path):
    demo.export(tmp_path, since="2025-03-06", where="source = 'Northline Wire'")
    stories, sentences, topics = (
        pq.read_table(tmp_path / f"{view}.parquet").to_pydict() for view in ("stories", "sentences", "topics")
    )
    assert {(moment.day, source) for moment, source in zip(stories["published"], stories["source"], strict=True)} == {
        (6, "Northline Wire")
    }
    assert (set(sentences["story"]), set(topics["id"])) == (set(stories["id"]), set(stories["topic"]))


def test_an_input_is_never_overwritten(db, tmp_path, monkeypatch):
    pq.write_table(pa.table({"date": ["2024-01-01"], "text": ["The harbour reopened."]}), tmp_path / "stories.parquet")
    with monkeypatch.context() as patched:
        patched.chdir(tmp_path)
        db.ingest("stories.parquet")
    with pytest.raises(TdtdbError, match="is an input"):
        db.export(tmp_path)
    assert [file.name for file in tmp_path.glob("*.parquet")] == ["stories.parquet"]


def test_a_failed_export_leaves_the_last_one(demo, tmp_path, monkeypatch):
    demo.export(tmp_path / "out", since="2025-03-06")
    before, write = {file: file.read_bytes() for file in (tmp_path / "out").iterdir()}, export._write

    def fill_up(rows, file, metadata):
        if file.stem == "topics":
            raise OSError(28, "No space left on device")
        return write(rows, file, metadata)

    monkeypatch.setattr(export, "_write", fill_up)
    with pytest.raises(TdtdbError, match="No space left"):
        demo.export(tmp_path / "out")
    assert {file: file.read_bytes() for file in (tmp_path / "out").iterdir()} == before


def test_a_filtered_export_holds_no_word_of_other_sources(db, tmp_path):
    ferry = "The ferry Marigold capsized in Kelmouth Sound on Monday, and four people died, the coastguard said."
    licensed = {"date": "2025-03-03", "source": "Licensed", "title": "Qzvxkwj ferry Marigold capsizes", "text": ferry}
    db.ingest([licensed, licensed | {"date": "soon"}, licensed | {"id": "changes-hands"}])
    ours = licensed | {"date": "2025-03-03T12:00", "source": "Open", "title": "Ferry Marigold capsizes"}
    assert db.ingest([ours | {"id": "own"}, ours | {"id": "changes-hands"}]).revised == db.status().topics == 1
    db.export(tmp_path / "out", where="source = 'Open'")
    tables = {file.stem: pq.read_table(file) for file in (tmp_path / "out").iterdir()}
    assert [name for name, table in tables.items() if "zvxkwj" in str(table.to_pylist())] == []
    assert "zvxkwj" not in db.report(tmp_path / "news.html", where="source = 'Open'").read_text()
    assert (len(tables["stories"]), len(tables["topics"]), len(tables)) == (2, 1, 17)


@pytest.mark.parametrize("is_new", [True, False])
def test_a_stop_leaves_one_whole_export(demo, tmp_path, monkeypatch, is_new):
    def move_and_stop(file, target):
        monkeypatch.undo()
        file.replace(target)
        raise KeyboardInterrupt

    if not is_new:
        demo.export(tmp_path / "out", since="2025-03-06")
    for move in ("replace", "rename"):
        monkeypatch.setattr(type(tmp_path), move, move_and_stop)
    with pytest.raises(KeyboardInterrupt):
        demo.export(tmp_path / "out")
    filters = [json.loads(pq.read_metadata(file).metadata[b"tdtdb.filter"]) for file in (tmp_path / "out").iterdir()]
    assert [each["since"] for each in filters] == [None] * 17
