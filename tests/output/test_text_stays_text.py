import csv
import io
import json
from xml.etree import ElementTree

import feedparser
import pytest
from markdown_it import MarkdownIt
from rich.cells import cell_len
from selectolax.lexbor import LexborHTMLParser

import tdtdb
from tdtdb.notebook import table_html

HOSTILE = {
    "id": "=1+1",
    "date": "2024-01-01",
    "title": "@SUM(A1) [bold red]Mayor[/] \x1b[31mquits \x9b2J\u202e",
    "text": "The mayor resigned on Monday and wrote [a note](javascript:alert(1)) with 1 <2 & *stars* in it.",
    "source": "<script>alert(1)</script>",
    "url": "javascript:alert(1)",
}


@pytest.fixture(scope="module")
def hostile(tmp_path_factory):
    db = tdtdb.open(tmp_path_factory.mktemp("hostile") / "news.duckdb")
    db.ingest([HOSTILE])
    return db


@pytest.mark.parametrize(
    "words", [["digest"], ["topics"], ["topic", "1"], ["explain", "=1+1"], ["sql", "from stories"]]
)
def test_the_terminal_gets_no_codes_and_keeps_tags(hostile, cli, words):
    out = cli(words[0], hostile.path, *words[1:]).out
    assert "[bold red]Mayor[/]" in out
    assert not set(out) & set("\x1b\x9b\u202e")


def test_csv_cells_are_no_formulas_and_numbers_stay_numbers(hostile, cli):
    out = cli("sql", hostile.path, 'select id, title[:4], -1.5 as "-n" from stories', "--format", "csv").out
    assert list(csv.reader(io.StringIO(out))) == [["id", "title[:4]", "'-n"], ["'=1+1", "'@SUM", "-1.5"]]


def test_json_is_exact_and_valid(hostile, cli):
    query = "select title, published, 'nan'::double as n, sum(length) as n from stories group by all"
    out = cli("sql", hostile.path, query, "--format", "json").out
    stored = hostile.sql("select title, length from stories").to_pylist()[0]
    assert json.loads(out) == [
        {"title": stored["title"], "published": "2024-01-01T00:00:00", "n": None, "n_1": stored["length"]}
    ]
    assert "\x9b" not in out


def test_markdown_holds_no_markup_of_the_story_s(hostile, cli):
    out = cli("digest", hostile.path, "--format", "markdown").out
    assert r"\[a note\](javascript:alert(1)) with 1 &lt;2 &amp; \*stars\*" in out
    assert "<" not in out


def test_markdown_keeps_leading_numbers_and_entities_in_links_as_they_are(db):
    texts = ["123. place went to the Wexcombe rowing club on Saturday", "2024) was the wettest year in Tolland so far"]
    url = "https://courier.example/?page=1&copy;=2&x=3"
    about = {"date": "2024-01-01", "title": "Local news", "url": url}
    db.ingest([about | {"id": text, "topic": text, "sentences": [f"{text}."]} for text in texts], topic_column="topic")
    page = LexborHTMLParser(MarkdownIt().render(db.digest(format="markdown")))
    assert sorted(node.text() for node in page.css("li")) == [f"{text}. (2024-01-01)" for text in texts]
    assert {node.attributes["href"] for node in page.css("a")} == {url}


def test_atom_is_well_formed_and_links_only_to_the_web(hostile, cli):
    feed = ElementTree.fromstring(cli("digest", hostile.path, "--format", "atom").out)
    assert feed.findtext("{*}entry/{*}content") == HOSTILE["text"]
    assert feed.find(".//{*}link") is None


def test_atom_ids_outlast_merges_and_filters(demo, cli):
    def entries(*options):
        return feedparser.parse(cli("digest", demo.path, "--format", "atom", *options).out.encode()).entries

    latest = entries()
    demo.merge(latest[0].tags[0].term, latest[-1].tags[0].term)
    every = [entry.id for entry in entries("--since", "2025-01-01", "--words", 0)]
    assert {entry.id for entry in latest} < set(every)
    assert len(set(every)) == len(every)
    assert latest[0].link.startswith("https://")


def test_a_notebook_shows_tables_with_text_escaped(hostile):
    for html in (table_html(hostile.digest()), hostile.topic(1)._repr_html_()):
        assert "<table>" in html
        assert "1 &lt;2 &amp;" in html


@pytest.mark.parametrize("width", [30, 60])
def test_everything_fits_the_width_in_chinese_too(db, cli, monkeypatch, width):
    db.ingest(
        [
            {
                "date": "2024-01-01",
                "text": "青岚县发生山体滑坡，三座民房被掩埋，救援队正在搜寻失联村民，道路已经中断。" * 2,
            },
            HOSTILE,
        ]
    )
    monkeypatch.setenv("COLUMNS", str(width))
    for words in (
        ["digest"],
        ["topics"],
        ["topic", "1"],
        ["sql", "from stories"],
        ["sql", "select text from stories"],
        ["status"],
    ):
        assert 0 < max(map(cell_len, cli(words[0], db.path, *words[1:]).out.splitlines())) <= width
