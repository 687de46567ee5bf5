import io
import pickle
import subprocess
import sys
from compression import bz2, gzip, lzma, zstd
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pyarrow as pa
import pytest

from tdtdb.errors import InputError, UsageError
from tdtdb.inputs import REJECTS, SCHEMA, ReadOptions, limits, preview, read, sources
from tests.inputs.writers import delimited, json_lines, parquet, rows, save, stories

STORY = {"date": "2024-04-02", "headline": "Ferry"}


def test_folders_are_walked_in_order_without_hidden_files(tmp_path):
    for name in ["b.csv", "a/z.csv", "a/_SUCCESS", ".git/c.csv", "~$b.xlsx", "c [1].csv"]:
        save(tmp_path, name, "")
    found = sources(tmp_path)
    assert [source.path.relative_to(tmp_path).as_posix() for source in found] == ["a/z.csv", "b.csv", "c [1].csv"]
    assert pickle.loads(pickle.dumps(found)) == found


def test_a_missing_path_fails_only_when_read(tmp_path):
    [source] = sources([tmp_path / "gone.csv"])
    with pytest.raises(InputError, match=r"gone\.csv: no such file"):
        list(read(source, ReadOptions()))


@pytest.mark.parametrize(
    "data", [json_lines([STORY]).encode(), gzip.compress(delimited([STORY]).encode()), parquet([STORY])], ids=len
)
def test_standard_input_is_told_by_its_content(monkeypatch, data):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
    assert [story["title"] for story in stories("-")] == ["Ferry"]


def test_tables_streams_and_generators_are_read():
    table = pa.Table.from_pylist([STORY])
    for given in (table, table.to_reader(), (row for row in [STORY]), STORY):
        [source] = sources(given)
        [batch] = read(source, ReadOptions())
        assert (batch.stories.schema, batch.rejects.schema) == (SCHEMA, REJECTS)
        assert batch.stories["title"].to_pylist() == ["Ferry"]


def test_an_item_that_is_no_dict_is_rejected():
    found, [reject] = rows([STORY, 7])
    assert (len(found), reject["line"], reject["raw"]) == (1, 2, "7")


def test_what_cannot_hold_stories_is_wrong_usage():
    with pytest.raises(UsageError):
        sources(7)


def test_a_preview_shows_format_columns_and_first_rows(tmp_path):
    [source] = sources(save(tmp_path, "news.csv", delimited([STORY] * 9 + [STORY | {"headline": ""}])))
    shown = preview(source, ReadOptions())
    assert (shown.format, shown.columns) == ("CSV", {"published": "date", "title": "headline"})
    assert shown.stories["line"].to_pylist() == [2, 3, 4, 5, 6]
    assert shown.rejects["line"].to_pylist() == [11]


def test_reading_never_asks_for_pandas():
    script = """
import contextlib, sys
from tdtdb.errors import InputError
from tdtdb.inputs import ReadOptions, preview, sources

class Watch:
    def find_spec(self, name, *rest):
        if name == "pandas":
            sys.exit("pandas was asked for")

sys.meta_path.insert(0, Watch())
for source in sources(sys.argv[1:]):
    with contextlib.suppress(InputError):
        preview(source, ReadOptions())
"""
    subprocess.run([sys.executable, "-c", script, *Path(__file__).parent.glob("cases/*/in")], check=True)


@pytest.mark.parametrize("module", [gzip, bz2, lzma, zstd])
def test_any_file_may_be_compressed(tmp_path, monkeypatch, module):
    content = json_lines([{"date": "2024-04-02", "title": "Ferry"}]).encode()
    assert [story["title"] for story in stories(save(tmp_path, "news", module.compress(content)))] == ["Ferry"]
    with pytest.raises(InputError, match="cut off or damaged"):
        rows(save(tmp_path, "cut", module.compress(content)[:-9]))
    monkeypatch.setattr(limits, "WHOLE_FILE_BYTES", 2 << 20)
    with pytest.raises(InputError, match="unpacks past the limit"):
        rows(save(tmp_path, "blank.jsonl", module.compress(content + b" " * (3 << 20))))


def test_a_zip_archive_is_read_as_a_folder(tmp_path, monkeypatch):
    with ZipFile(path := tmp_path / "week 2024-04-09.zip", "w", ZIP_DEFLATED) as archive:
        archive.writestr("b/2024-04-02.txt", "Tram" + " " * 100_000)
        archive.writestr("a.parquet", parquet([{"title": "Ferry"}]))
        archive.writestr("__MACOSX/b/._2024-04-02.txt", b"\0\5\26\7")
    assert [source.name for source in sources(path)] == [f"{path}/a.parquet", f"{path}/b/2024-04-02.txt"]
    assert [(story["title"], story["published"].day) for story in stories(path)] == [("Ferry", 9), ("Tram", 2)]
    monkeypatch.setattr(limits, "unpacked_bytes", lambda size: 1000)
    monkeypatch.setattr(limits, "WHOLE_FILE_BYTES", 1000)
    with pytest.raises(InputError, match="limit"):
        rows(path)
