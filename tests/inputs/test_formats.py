import json
import random
from datetime import datetime
from pathlib import Path

import pytest

from tdtdb.errors import InputError
from tests.inputs.writers import json_lines, rows, save, stories, workbook

A, B = {"date": "2024-04-02", "title": "Ferry"}, {"date": "2024-04-03", "title": "Tram"}
CASES = Path(__file__).parent / "cases"


def titles(found):
    return [story["title"] for story in found]


@pytest.mark.parametrize("name", ["news.json", "news.jsonl", "news"])
@pytest.mark.parametrize(
    "content",
    [
        json_lines([A, B]),
        json_lines([A, B]).encode("utf-16"),
        json_lines([A, B]).replace("\n", "\r"),
        json_lines([{"articles": [A]}, {"articles": []}, {"articles": [B]}]),
        json.dumps(A, indent=2) + "\n" + json.dumps(B, indent=2),
        f"[\n{json.dumps(A)},\n{json.dumps(B)}\n]",
        json.dumps([A, B]),
        json.dumps([{"articles": [A]}, {"articles": [B]}]),
        json.dumps({"Ledger": [A], "Signal": [B]}),
        json.dumps({"title": "Morning list", "description": "Two stories", "items": [A, B]}),
        json.dumps({"hits": {"total": 2, "hits": [{"_source": A}, {"_source": B}]}}),
        json.dumps({"0": A, "1": B}),
        json.dumps({name: {"0": A[name], "1": B[name]} for name in A}),
        json.dumps({name: [A[name], B[name]] for name in A}),
        json.dumps({"columns": list(A), "index": [0, 1], "data": [list(A.values()), list(B.values())]}),
        json.dumps({"schema": {"fields": [{"name": "title"}]}, "data": [A, B]}),
    ],
    ids=lambda content: repr(content[:30]),
)
def test_shapes_of_json(tmp_path, name, content):
    assert titles(stories(save(tmp_path, name, content))) == ["Ferry", "Tram"]


def test_a_story_with_related_stories_is_no_wrapper(tmp_path):
    assert titles(stories(save(tmp_path, "one.json", json.dumps(A | {"related": [B], "items": []})))) == ["Ferry"]


def test_bad_lines_are_rejected_with_their_text(tmp_path):
    content = b'{"title": "Fer\n\n7\n{"title": "Caf\xe9"}\n' + json_lines([B]).encode()
    found, rejects = rows(save(tmp_path, "news.jsonl", content))
    assert [story["line"] for story in found] == [5]
    assert [(row["line"], row["raw"]) for row in rejects[:2]] == [(1, '{"title": "Fer'), (3, "7")]
    assert "--encoding" in rejects[2]["reason"]


def test_a_broken_csv_row_costs_only_itself(tmp_path):
    content = (
        'date,title,text\n2024-04-02,Ferry,"Two\nlines"\n2024-04-02,Open,"never closed\n2024-04-02,Tram,"Fine"\n'
        "2024-04-02,Too,many,cells\na fragment,of text\n2024-04-02,Short\ndate,title,text\n"
    )
    found, rejects = rows(save(tmp_path, "2024-04-02.csv", content))
    assert [(story["line"], story["title"]) for story in found] == [(2, "Ferry"), (5, "Tram"), (8, "Short")]
    assert [reject["line"] for reject in rejects] == [4, 6, 7]
    assert rejects[1]["raw"] == "2024-04-02,Too,many,cells"


def test_lines_are_counted_through_a_long_csv_with_broken_rows(tmp_path):
    group = '2024-04-02,"Two\r\nlines"\r\n2024-04-02,"Open\r\n2024-04-02,Plain\r\n'
    found, rejects = rows(save(tmp_path, "news.csv", "date,title\r\n" + group * 3000))
    assert titles(found) == ["Two\nlines", "Plain"] * 3000
    assert [(row["line"], row["raw"]) for row in rejects] == [(4 * n, '2024-04-02,"Open') for n in range(1, 3001)]


def test_tsv_without_quoting_keeps_its_quotes(tmp_path):
    content = 'date\ttitle\n2024-04-02\t"We stay", say traders\n2024-04-02\t"Open\n2024-04-02\tTram\n'
    assert titles(stories(save(tmp_path, "news.tsv", content))) == ['"We stay", say traders', '"Open', "Tram"]


def test_blank_and_repeated_names_lose_no_cell(tmp_path):
    [story] = stories(save(tmp_path, "news.csv", "sep=;\n;date;title;title\n0;2024-04-02;Ferry;Again\n"))
    assert json.loads(story["extra"]) == {"column_1": "0", "title_4": "Again"}


def test_encoding_overrides_detection_and_is_strict(tmp_path):
    path = save(tmp_path, "news.csv", "date,title\n2024-04-02,Паром\n".encode("koi8-r"))
    assert titles(stories(path, encoding="koi8-r")) == ["Паром"]
    with pytest.raises(InputError, match="--encoding"):
        rows(path, encoding="utf-8")


def test_every_sheet_with_a_header_is_read(tmp_path):
    top = ["id", "date", "title"]
    book = workbook(
        Notes=[["By the desk"]], Mon=[top, [7.0, 45384.5, "Ferry"]], Tue=[["Week 14"], top, [8, 45385, 1984]]
    )
    found = stories(save(tmp_path, "news.xlsx", book))
    assert [(story["line"], story["id"], story["title"]) for story in found] == [(2, "7", "Ferry"), (3, "8", "1984")]
    assert (found[0]["published"], found[0]["extra"]) == (datetime(2024, 4, 2, 12), '{"sheet": "Mon"}')


def test_a_feed_is_the_source_of_its_items_and_an_id_is_no_link(tmp_path):
    entry = "<entry><id>tag:1</id><title>Ferry</title><updated>2024-04-02T10:00:00Z</updated></entry>"
    feed = f"<feed xmlns='http://www.w3.org/2005/Atom'><title>Ledger</title>{entry}</feed>"
    [story] = stories(save(tmp_path, "feed.xml", feed))
    assert (story["id"], story["source"], story["url"]) == ("tag:1", "Ledger", None)


@pytest.mark.parametrize("content", ["{}", "[]", '{"status": "ok", "articles": []}', '{"title": "Feed", "items": []}'])
def test_an_answer_without_news_is_empty(tmp_path, content):
    assert rows(save(tmp_path, "news.json", content)) == ([], [])


def test_trec_documents_of_other_wires(tmp_path):
    content = (
        "<DOC><DOCNO> AP880212-0001 </DOCNO><HEAD>Ferry</HEAD><TEXT><P>One <F P=1>more</F>.</P></TEXT>"
        "<TEXT>Arvin <ARV> rose.</TEXT></DOC>\n"
        '<DOC id="XIN_ENG_19950102.0001" type="story"><HEADLINE>Tram</HEADLINE></DOC>\n<DOC><DOCNO>3</DOCNO><TEXT>Cut'
    )
    found, [reject] = rows(save(tmp_path, "ap880212", content))
    assert [(story["title"], story["text"], str(story["published"].date())) for story in found] == [
        ("Ferry", "One more.\n\nArvin <ARV> rose.", "1988-02-12"),
        ("Tram", None, "1995-01-02"),
    ]
    assert (reject["line"], reject["reason"]) == (3, "cut off: no </DOC>")


def test_a_wire_s_codes_are_no_text(tmp_path):
    content = (
        "<DOC><DOCNO>FBIS3-1</DOCNO><HEADER><DATE1> 3 March 1994 </DATE1><H3><TI>Ferry</TI></H3></HEADER>"
        "<TEXT>&HT;A re&hyph;run &MD; by AT&T; at last.&QL;\n(PROFILE\n(CAT:Ships;)\n)</TEXT></DOC>"
    )
    [story] = stories(save(tmp_path, "fb396001", content))
    assert (story["title"], story["text"]) == ("Ferry", "A re-run — by AT&T; at last.")
    assert (story["id"], story["published"]) == ("FBIS3-1", datetime(1994, 3, 3))


@pytest.mark.parametrize(
    ("content", "title", "text"),
    [
        ("[Update] Ferry\r\n\r\nIt sails, at last.\r\n", "[Update] Ferry", "It sails, at last."),
        ("The ferry sails\nagain today.", None, "The ferry sails\nagain today."),
        ("Ferry sails", "Ferry sails", None),
    ],
)
def test_the_first_line_of_a_text_is_its_title_if_it_looks_like_one(tmp_path, content, title, text):
    [story] = stories(save(tmp_path, "2024-04-02.txt", content))
    assert (story["title"], story["text"]) == (title, text)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("photo.csv", b"\x89PNG\r\n\x1a\n", "image"),
        ("page.html", "<!DOCTYPE html><html><p>Ferry</p></html>", "web page"),
        ("error.json", '{"status": "error", "message": "bad key"}', "an API's error reply"),
        ("counts.json", '{"status": "ok", "visits": 7}', "no title or text column among: status, visits"),
        ("cut.json", '[\n{"title": "Ferry"},\n{"tit', "line 3"),
        ("cut.xml", "<rss><channel><item><title>Ferry</title></item><item><tit", "cut off"),
        ("cut.xlsx", workbook(News=[["title"]])[:200], "cut off"),
        ("cut.parquet", b"PAR1 and no more", "whole"),
        ("table.txt", "When\tWhat\n2024-04-02\tFerry\n", "among: When, What"),
        ("notes.jsonl", "not\nJSON\n", "no title or text"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 15 else "",
)
def test_a_wrong_file_is_refused_by_name_and_cause(tmp_path, name, content, cause):
    with pytest.raises(InputError, match=f"{name}: .*{cause}"):
        rows(save(tmp_path, name, content))


def test_damage_gives_rows_or_a_one_line_refusal(tmp_path):
    chance = random.Random(1)
    messages = []
    for sample in sorted(path for path in CASES.glob("*/in/*") if path.is_file() and 0 < path.stat().st_size < 9000):
        data = bytearray(sample.read_bytes())
        for _ in range(3):
            data[chance.randrange(len(data))] = chance.randrange(256)
        try:
            rows(save(tmp_path, sample.name, bytes(data)))
        except InputError as error:
            messages.append(str(error))
    assert messages
    assert all(message.startswith(str(tmp_path)) and "\n" not in message for message in messages)


FEEDS = {
    "rss": """<rss version="2.0" xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:m="http://search.yahoo.com/mrss/"
        xmlns:c="http://purl.org/rss/1.0/modules/content/" xmlns:slash="http://purl.org/rss/1.0/modules/slash/">
        <channel><title>Ledger</title><description>{}</description><image><title>Logo</title></image>
        <item><guid>https://e.example/1</guid><title>Harker &amp; Pole&#146;s shop</title><dc:creator>Rhea</dc:creator>
        <pubDate>Tue, 02 Apr 2024 11:32:00 GMT</pubDate><category>Trade</category><category>Town</category>
        <description>It closes.</description><c:encoded><![CDATA[<p>It closes after 92 years.</p>]]></c:encoded>
        <slash:comments>3</slash:comments><m:content url="https://e.example/1.jpg"/><enclosure url="x"/></item>
        <item><link>https://e.example/2</link><dc:date>2024-04-03</dc:date><source url="x">Signal</source>
        <description>A <b>bold</b> plan.</description></item></channel></rss>""",
    "atom": """<feed xmlns="http://www.w3.org/2005/Atom" xml:base="https://e.example/"><title>Ledger</title>
        <subtitle>{}</subtitle><entry><id>tag:1</id><title>Ferry sinks</title><author><name>Rhea</name></author>
        <link rel="replies" href="/1#talk"/><link href="/1"/><category term="Sea"/>
        <published>2024-04-02T08:00:00Z</published><updated>2024-04-02T09:00:00Z</updated><summary>It sank.</summary>
        <content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml"><p>It sank.</p><p>All &lt; 9 live.</p></div>
        </content></entry></feed>""",
    "rdf": """<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="http://purl.org/rss/1.0/"
        xmlns:dc="http://purl.org/dc/elements/1.1/"><channel><title>Ledger</title><description>{}</description></channel>
        <item rdf:about="https://e.example/1"><title>Ferry sinks</title><link>https://e.example/1</link>
        <dc:date>2024-04-02T08:00:00Z</dc:date></item></rdf:RDF>""",
}


@pytest.mark.parametrize("kind", FEEDS)
def test_a_feed_gives_the_same_rows_whether_it_is_well_formed_or_not(tmp_path, kind):
    strict, loose = (
        [row | {"extra": json.loads(row["extra"] or "{}")} for row in stories(save(tmp_path, "feed.xml", feed))]
        for feed in map(FEEDS[kind].format, ("News", "Q&A"))
    )
    assert strict == loose
    assert (strict[0]["source"], strict[0]["url"]) == ("Ledger", "https://e.example/1")
