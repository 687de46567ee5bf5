"""Each language has its own terms. languages.tsv is fictional and model-written: one event twice, and two others."""

import csv
from pathlib import Path

import pyarrow as pa
import pytest

import tdtdb
from tdtdb.text.detection import languages_of
from tests.support import column, topic_of

with Path(__file__).with_name("languages.tsv").open(encoding="utf-8") as file:
    NEWS = [row | {"id": str(n)} for n, row in enumerate(csv.DictReader(file, delimiter="\t"))]
STORIES = [{"id": row["id"], "date": "2025-03-06", "title": row["title"], "text": row["text"]} for row in NEWS]
LANGUAGES = sorted({row["language"] for row in NEWS})


@pytest.fixture(scope="module")
def news(tmp_path_factory):
    db = tdtdb.open(tmp_path_factory.mktemp("languages") / "news.duckdb")
    db.ingest(STORIES)
    return db


def test_each_language_is_detected(news):
    assert column(news, "select language from stories order by id::integer") == [row["language"] for row in NEWS]


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_follow_up_joins_and_stock_words_do_not(news, language):
    topics = topic_of(news)
    first, follow_up, *others = (topics[row["id"]] for row in NEWS if row["language"] == language)
    assert first == follow_up
    assert len({first, *others}) == 3


def test_other_languages_change_no_score(news, demo):
    demo.ingest([story for story, row in zip(STORIES, NEWS, strict=True) if row["language"] == "es"])
    scores = "select id, round(score, 4), round(first_score, 4) from stories where language = 'es' order by id"
    assert demo.sql(scores) == news.sql(scores)


@pytest.mark.parametrize(
    ("query", "event"),
    [("горняками", "mine"), ("Brücken", "bridge"), ("incendios", "fire"), ("雲嶺縣", "tunnel"), ("パンダ", "panda")],
)
def test_search_finds_other_inflections_and_scripts(news, query, event):
    topics = topic_of(news)
    assert set(news.topics(search=query)["id"].to_pylist()) == {topics[r["id"]] for r in NEWS if r["event"] == event}


def test_a_named_language_is_taken_as_it_is(db):
    named = {"pt-BR": "pt", "deu": "de", "Spanish": "es", "no such": "en"}
    db.ingest([{"id": name, "date": "2025-03-06", "text": f"The {name} ferry sank.", "lang": name} for name in named])
    assert dict(zip(*db.sql("select id, language from stories").to_pydict().values(), strict=True)) == named


@pytest.mark.parametrize(
    ("title", "code"),
    [
        ("院方称船长伤势触及心脏", "zh"),
        ("G20峰会是什么意思：Group of Twenty finance ministers and central bank governors 的简称", "zh"),
        ("Curator Meng Ruolan (孟若岚) wins a national award for restoring porcelain", "en"),
        ("北部の港町で大規模火災発生、住民避難", "ja"),
    ],
)
def test_the_script_outweighs_the_model(title, code):
    assert languages_of(pa.array([title]), *[pa.nulls(1, pa.string())] * 2).to_pylist() == [code]
