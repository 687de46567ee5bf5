"""Which column becomes which field, and what is no story. The news here is fictional and model-written."""

import json
from datetime import datetime

import pytest

from tdtdb.errors import InputError
from tdtdb.inputs import ReadOptions, preview, sources
from tests.inputs.writers import delimited, json_lines, parquet, rows, save, stories, workbook

TITLE, TEXT = "Tram line to Fennick opens", "Crowds rode the first cars on Monday, two years later than planned."
LINK, PICTURE = "https://signal.example/tram", "https://signal.example/tram.jpg"
STORY = {"date": "2024-04-02", "title": TITLE}


@pytest.mark.parametrize(
    "header",
    [
        "News Headlines,Published Time,news_desc,Media,Article Link",
        "articleTitle,date_of_publication,Full Article,News Source,URLs",
        "TITLES,crawled_at,Contents,Publishers,page_url",
        "新闻标题,发布日期,新闻内容,媒体,新闻链接",
        "新聞標題,發佈時間,內文,來源,網址",
        "記事タイトル,配信日時,本文,配信元,リンク",
        "기사 제목,작성일,본문,언론사,링크",
        "Заголовок новости,Дата публикации,Текст,Источник,Ссылка",
        "Título de la noticia,Fecha de publicacion,Contenido,Medio,Enlace",
        "Manchete,Data,Conteúdo,Veículo,Link",
        "Titre de l'article,Date de parution,Contenu,Média,Lien",
        "Schlagzeile,Veröffentlicht am,Artikeltext,Zeitung,Artikel-URL",
        "name,time_published,snippet,outlet,href",
    ],
)
def test_names_in_other_forms_and_languages(tmp_path, header):
    content = f'{header}\n{TITLE},2024-04-02,"{TEXT}",Signal,{LINK}\n'
    [story] = stories(save(tmp_path, "news.csv", content), encoding="utf-8")
    found = [story[field] for field in ("title", "published", "text", "source", "url", "extra")]
    assert found == [TITLE, datetime(2024, 4, 2), TEXT, "Signal", LINK, None]


@pytest.mark.parametrize(
    ("row", "field"),
    [
        ({"name": "Rhea Voss", "text": TEXT}, "title"),
        ({"hl": "en-GB", "text": TEXT}, "title"),
        ({"image_title": "A tram at the new stop", "text": TEXT}, "title"),
        ({"title": TITLE, "media": PICTURE}, "source"),
        ({"title": TITLE, "Article": "A-17"}, "text"),
        ({"title": TITLE, "content": "5f2b9c0e7a1d4e6f8b3a"}, "text"),
        ({"title": TITLE, "body": LINK}, "text"),
        ({"title": TITLE, "description": "Read more »"}, "text"),
        ({"title": TITLE, "links": 14}, "url"),
    ],
)
def test_a_column_that_holds_something_else_stays_in_extra(row, field):
    [story] = stories([{"date": "2024-04-02"} | row])
    assert story[field] is None
    assert json.loads(story["extra"]).items() == row.items() - {("title", TITLE), ("text", TEXT)}


@pytest.mark.parametrize(
    "stub",
    [
        "Weiterlesen …",
        f"<h1>{TITLE}</h1>",
        f'<a href="{LINK}">Continue reading {TITLE}</a>',
        "ONLY AVAILABLE IN PAID PLANS",
        "Nous utilisons des cookies pour mesurer notre audience et vous proposer des contenus adaptés. [+812 chars]",
    ],
)
def test_a_stub_or_a_notice_gives_way_to_the_description(stub):
    [story] = stories([STORY | {"content": stub, "description": TEXT}])
    assert (story["text"], json.loads(story["extra"])) == (TEXT, {"content": stub})


def test_a_notice_alone_is_no_text():
    assert stories([STORY | {"content": "ONLY AVAILABLE IN PAID PLANS", "description": None}])[0]["text"] is None


def test_any_notice_is_known_by_standing_under_other_titles():
    notice = "Tämä sisältö on luettavissa vain, jos olet kirjautunut sisään ja tilauksesi on voimassa."
    given = [
        STORY | {"content": notice, "summary": TEXT},
        STORY | {"title": "Frost", "content": notice, "summary": "Ice."},
    ]
    assert [story["text"] for story in stories(given)] == [TEXT, "Ice."]


def test_a_short_story_is_no_notice_for_its_words_or_its_copies():
    body = "Fennick's tram line will accept all bank cards, and sell no paper tickets."
    given = [
        STORY | {"title": title, "content": body, "summary": TEXT} for title in (TITLE, "Fennick tram takes cards")
    ]
    assert [story["text"] for story in stories(given)] == [body, body]


@pytest.mark.parametrize(
    "given",
    [
        {"urlToImage": PICTURE},
        {"image": {"url": f"https://me:S3CRET@{PICTURE[8:]}?token=S3CRET"}},
        {"thumbnail": "/tram.jpg", "url": LINK},
        {"media": PICTURE},
        {"enclosure": {"link": f"{LINK}/audio"}, "images": [{"url": PICTURE}, {"url": LINK}]},
        {"enclosure": [{"href": LINK, "type": "audio/mpeg"}, {"href": PICTURE, "type": "image/jpeg"}]},
        {"image": "javascript:alert(1)", "socialimage": PICTURE},
    ],
)
def test_the_image_is_a_picture_on_the_web(tmp_path, given):
    for source in ([STORY | given], save(tmp_path, "news.parquet", parquet([STORY | given]))):
        [story] = stories(source)
        assert story["image"] == PICTURE
        assert "S3CRET" not in str(story)


def test_objects_in_lists_give_a_source_a_link_and_a_text():
    row = {
        "provider": [{"name": "Signal"}],
        "alternate": [{"href": LINK}],
        "content": [{"value": "A."}, {"value": "B."}],
    }
    [story] = stories([STORY | row])
    assert (story["source"], story["url"], story["text"]) == ("Signal", LINK, "A.\n\nB.")


def test_columns_that_look_like_empty_fields_are_named(tmp_path):
    row = {"title": TITLE, "Gist of it": TEXT, "seen": "2 April 2024", "ref": LINK, "press_name": "Signal", "n": 45384}
    [source] = sources(save(tmp_path, "2024-04-09.csv", delimited([row | {"author": "Rhea van der Voss Lund"}])))
    options = [hint.partition("--column ")[2] for hint in preview(source, ReadOptions()).hints]
    assert options == ["text='Gist of it'", "date=seen", "url=ref", "source=press_name"]


def test_only_a_new_file_gets_a_hint(tmp_path, cli):
    for name in "ab":
        save(tmp_path, f"in/{name}.jsonl", json_lines([STORY | {"id": name, "gist": TEXT + name}]))
    first, again = (cli("ingest", tmp_path / "n.duckdb", tmp_path / "in", "--set", "summaries=off") for _ in range(2))
    assert "a.jsonl and 1 more: no text was read" in first.err
    assert (first.status, again.err) == (0, "")


@pytest.mark.parametrize(
    "reply",
    [
        {"ok": False, "error_code": 401, "description": "Unauthorized"},
        {"errors": [{"title": "Forbidden", "detail": "Your plan has ended"}]},
        {"status": "error", "articles": []},
        {"meta": {"status": 401}, "results": []},
        {"title": "Unauthorized", "message": "The key is not valid"},
        {"statusCode": 502, "body": "Bad gateway", "timestamp": "2024-04-02T08:00:00Z"},
    ],
)
def test_an_error_reply_refuses_its_file_or_costs_its_line(tmp_path, reply):
    with pytest.raises(InputError, match="error reply"):
        rows(save(tmp_path, "2024-04-02.json", json.dumps(reply)))
    [story], [reject] = rows(save(tmp_path, "2024-04-02.jsonl", json_lines([{"articles": [STORY]}, reply])))
    assert (story["title"], reject["line"]) == (TITLE, 2)


@pytest.mark.parametrize(
    "value", [STORY | {"code": 404}, {"errors": ["one source timed out"], "data": [STORY]}, {"headlines": [STORY]}]
)
def test_news_is_no_error_reply(tmp_path, value):
    assert [story["title"] for story in stories(save(tmp_path, "news.json", json.dumps(value)))] == [TITLE]


@pytest.mark.parametrize("last", ["Total,,9", ",Grand total:,9", "Итого,1,9", ",合计,9", ",Total: 1 article,"])
def test_a_row_of_totals_is_no_story(tmp_path, last):
    content = f"desk,title,views\nTotal,{TITLE},9\n{last}\n"
    [story], [reject] = rows(save(tmp_path, "2024-04-02.csv", content), encoding="utf-8")
    assert (story["title"], reject["reason"]) == (TITLE, "a row of totals, not a story")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", f'2024-04-02,news,{TITLE},"{TEXT}"\n' * 2, "no header"),
        ("a.csv", "1,article,Tram line opens\n", "no header"),
        ("a.xlsx", workbook(News=[["story", LINK, TEXT]]), "no header"),
        ("a.csv", f';wann;was\n0;2024-04-02;"{TEXT}, a, b"\n', "among: wann, was;"),
        ("a.txt", "<html><!-- <rdf:RDF></rdf:RDF> --><p>Tram</p></html>", "web page"),
        (
            "a.txt",
            '<add><doc><field name="title">Tram</field></doc></add>\n'.join(["<?xml version='1.0'?>", ""]),
            "XML",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 15 else "",
)
def test_what_only_looks_like_news_is_refused(tmp_path, name, content, cause):
    with pytest.raises(InputError, match=cause):
        rows(save(tmp_path, name, content))
