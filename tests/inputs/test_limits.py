import gzip
import json

import pytest

from tdtdb.errors import InputError
from tdtdb.inputs import ReadOptions, limits, read, sources
from tests.inputs import writers
from tests.inputs.writers import rows, save, stories

STORY = {"date": "2024-04-02", "text": "The ferry sails."}
STREAMED = {"news.jsonl": writers.json_lines, "news.csv": writers.delimited, "news.parquet": writers.parquet}


@pytest.mark.parametrize("name", STREAMED)
def test_an_oversized_story_is_rejected_alone(tmp_path, name):
    stream = [STORY, STORY | {"text": "x" * (limits.STORY_BYTES + 1)}, STORY]
    found, [reject] = rows(save(tmp_path, name, STREAMED[name](stream)))
    assert len(found) == 2
    assert "5 MB" in reject["reason"]
    assert len(reject["raw"]) == 1000


def test_an_endless_line_is_skipped_unparsed(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "ROW_CHARACTERS", 2000)
    [story], [reject] = rows(save(tmp_path, "news.jsonl", writers.json_lines([{"text": "x" * 9000}, STORY])))
    assert (reject["line"], reject["reason"], story["line"]) == (1, limits.TOO_LARGE, 2)


@pytest.mark.parametrize("name", STREAMED)
def test_streamed_formats_come_in_batches_at_any_size(tmp_path, monkeypatch, name):
    monkeypatch.setattr(limits, "WHOLE_FILE_BYTES", 100)
    [source] = sources(save(tmp_path, name, STREAMED[name]([STORY] * 5000)))
    assert [len(batch.stories) for batch in read(source, ReadOptions())] == [4096, 904]


def test_the_limit_on_whole_files_counts_unpacked_bytes(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "WHOLE_FILE_BYTES", 10_000)
    with pytest.raises(InputError, match="limit"):
        rows(save(tmp_path, "news.json.gz", gzip.compress(json.dumps([STORY] * 1000).encode())))


@pytest.mark.parametrize("depth", [150, 100_000])
def test_deep_nesting_costs_only_its_line(tmp_path, depth):
    deep = json.dumps(STORY)[:-1] + f', "x": {"[" * depth}{"]" * depth}}}\n'
    found, [reject] = rows(save(tmp_path, "news.jsonl", deep + json.dumps(STORY)))
    assert (len(found), reject["reason"]) == (1, limits.TOO_DEEP)


def test_deeply_nested_html_gives_its_text():
    assert stories([STORY | {"text": "<div>" * 100_000 + "Deep</div>"}])[0]["text"] == "Deep"


def test_a_stray_cell_far_away_refuses_the_workbook(tmp_path):
    with pytest.raises(InputError, match="stray cells"):
        rows(save(tmp_path, "news.xlsx", writers.workbook(News={"A1": "title", "XFD1048576": 1})))


@pytest.mark.parametrize("entity", ['SYSTEM "{uri}"', '"&b;&b;&b;&b;"'])
def test_xml_entities_are_not_expanded(tmp_path, entity):
    declared = entity.format(uri=save(tmp_path, "outside.txt", "outside").as_uri())
    feed = f'<!DOCTYPE rss [<!ENTITY b "b"><!ENTITY a {declared}>]><rss><item><title>&a;</title></item></rss>'
    with pytest.raises(InputError, match="entities"):
        rows(save(tmp_path, "news.xml", feed))


@pytest.mark.parametrize("unit", ["x", ".", "<a", "&a", '"', "\0x"])
def test_odd_text_below_the_limit_is_kept(tmp_path, unit):
    text = unit * 250_000
    path = save(tmp_path, "news.jsonl", writers.json_lines([STORY | {"text": text}]))
    assert stories(path)[0]["text"] == text
