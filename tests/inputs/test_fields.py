import copy
import json
from datetime import datetime

import pyarrow as pa
import pytest

from tdtdb.errors import InputError, UsageError
from tdtdb.inputs import ReadOptions
from tests.inputs.writers import delimited, rows, save, stories

DAY = {"date": "2024-04-02"}
both_ways = pytest.mark.parametrize("form", [list, pa.Table.from_pylist])


@both_ways
def test_nested_fields_are_found_and_the_rest_is_extra(form):
    given = [DAY | {"title": {"rendered": "Ferry"}, "source": {"id": 4, "name": "Ledger"}, "tags": ["a"], "n": 1.5}]
    before = copy.deepcopy(given)
    [story] = stories(form(given))
    assert (story["title"], story["source"]) == ("Ferry", "Ledger")
    assert json.loads(story["extra"]) == {"source": {"id": 4}, "tags": ["a"], "n": 1.5}
    assert given == before


def test_the_id_and_title_of_a_source_are_not_those_of_the_story():
    [story] = stories([DAY | {"text": "Body", "source": {"id": "ledger", "title": "Ledger"}}])
    assert (story["id"], story["title"], story["source"]) == (None, None, "Ledger")


@both_ways
def test_a_teaser_is_the_text_only_where_there_is_no_body(form):
    found = stories(form([DAY | {"content": "Body", "description": "A"}, DAY | {"content": " ", "description": "B"}]))
    assert [(story["text"], story["extra"]) for story in found] == [("Body", '{"description": "A"}'), ("B", None)]


@both_ways
def test_a_body_in_sections_is_one_text(form):
    body = {"summary": ["Lead."], "sections": [{"headline": ["Part"], "paragraphs": ["One.", "Two."]}]}
    [story] = stories(form([{"publishing_date": "2024-04-02 09:00:00+02:00", "title": "Ferry", "body": body}]))
    assert (story["text"], story["published"]) == ("Lead.\n\nPart\n\nOne.\n\nTwo.", datetime(2024, 4, 2, 7))


@both_ways
def test_numbers_are_ids_as_typed_and_nan_is_missing(form):
    found = stories(form([DAY | {"title": "Ferry", "id": one, "n": float("nan")} for one in (7.0, float("nan"))]))
    assert [(story["id"], story["extra"]) for story in found] == [("7", None), (None, None)]


@both_ways
def test_sentences_are_kept_item_for_item(form):
    [story] = stories(form([DAY | {"sentences": ["One. Two.", "", " <b>Three</b>"]}]))
    assert story["sentences"] == ["One. Two.", "", " <b>Three</b>"]
    assert story["text"] == "One. Two.\n\n <b>Three</b>"


@pytest.mark.parametrize("cell", ['["One.", "Two."]', "['One.', 'Two.']"])
def test_sentences_may_be_written_in_a_cell(tmp_path, cell):
    [story] = stories(save(tmp_path, "news.csv", delimited([DAY | {"sentences": cell}])))
    assert story["sentences"] == ["One.", "Two."]


def test_a_text_beside_sentences_is_kept_if_it_differs():
    found = stories([DAY | {"sentences": ["One.", "Two."], "text": text} for text in ("One.\nTwo.", "Other.")])
    assert [story["text"] for story in found] == ["One.\nTwo."] * 2
    assert [story["extra"] for story in found] == [None, '{"text": "Other."}']


def test_a_count_of_sentences_is_no_body():
    [story] = stories([DAY | {"text": "One. Two.", "sentences": 2}])
    assert (story["sentences"], story["text"], story["extra"]) == (None, "One. Two.", '{"sentences": 2}')


def test_a_named_column_overrides_the_table_of_names():
    [story] = stories([DAY | {"text": "Usual", "Title": "Mine"}], columns={"text": "title"})
    assert (story["title"], story["text"], story["extra"]) == (None, "Mine", '{"text": "Usual"}')


@both_ways
@pytest.mark.parametrize("options", [{"columns": {"text": "nope"}}, {"topic_column": "nope"}])
def test_a_named_column_must_exist(form, options):
    with pytest.raises(InputError, match=r"'nope'.*date, title"):
        rows(form([DAY | {"title": "Ferry"}]), **options)


def test_topics_come_only_from_the_named_column():
    given = [DAY | {"title": "Ferry", "topic": 7}, DAY | {"title": "Tram", "topic": " "}]
    assert [story["topic"] for story in stories(given)] == [None, None]
    [story], [reject] = rows(given, topic_column="topic")
    assert (story["topic"], reject["line"]) == ("7", 2)


@pytest.mark.parametrize(
    "text", ["Arvin <ARV> and <P> met <BR> and <A Co>", "a < b & c > d", "see /x?a=1&copy=2", "nul \0 here", "a\n  b"]
)
def test_text_that_is_not_html_stays_as_typed(text):
    assert stories([DAY | {"text": text}])[0]["text"] == text


@pytest.mark.parametrize(
    ("written", "text"),
    [
        ("<P>One\ntwo.</P><ul><li>a<li>b</ul>c<br>d<style>p {}</style>", "One two.\n\na\n\nb\n\nc\nd"),
        ("Harker &amp; Pole&#8217;s", "Harker & Pole’s"),
        ("One.\r\nTwo… [+2219 chars]", "One.\nTwo…"),
        ("One... [1419 chars]", "One..."),
        ("One.<P>Two.<BR>Three", "One.\n\nTwo.\nThree"),
        (
            "<p>Arvin <ARV>, <A> and <Time Wharf> at <a href=x>age<limit</a></p>",
            "Arvin <ARV>, <A> and <Time Wharf> at age<limit",
        ),
        (
            "<p>Mail <ann@e.example> if a<b or x</3, at /x?a&copy=2</p>",
            "Mail <ann@e.example> if a<b or x</3, at /x?a&copy=2",
        ),
        (
            "<p>A <script> tag was added.</p><o:p>Two</o:p><img alt='a > b'><a href='cut",
            "A <script> tag was added.\n\nTwo",
        ),
        ("&lt;p&gt;Escaped &amp;amp; twice&lt;/p&gt;", "Escaped & twice"),
        ("half \ud83d", "half \ufffd"),
    ],
)
def test_text_is_made_plain(written, text):
    assert stories([DAY | {"text": written}])[0]["text"] == text


@pytest.mark.parametrize(
    ("url", "address"),
    [
        ("https://WWW.Example.org/News/a/?utm_source=x&fbclid=1#top", "example.org/News/a"),
        ("http://example.org:80/a?q=2&id=1&gclid=z", "example.org/a?id=1&q=2"),
        ("example.org/a?reference=3", "example.org/a?reference=3"),
        ("https://example.org/#/News/7/?utm_source=x", "example.org#/News/7"),
        ("https://example.org/#!story=7", "example.org#/story=7"),
        ("https://example.org/#/", "example.org"),
        (" ", None),
    ],
)
def test_the_address_drops_only_what_does_not_name_the_page(url, address):
    [story] = stories([DAY | {"title": "Ferry", "url": url}])
    assert (story["url"], story["address"]) == (url.strip() or None, address)


@pytest.mark.parametrize(
    "options",
    [
        {"timezone": "Mars/Olympus"},
        {"timezone": "Europe"},
        {"date_order": "sideways"},
        {"encoding": "base64"},
        {"columns": {"colour": "x"}},
        {"columns": {"text": ""}},
        {"topic_column": ""},
    ],
)
def test_bad_options_are_wrong_usage(options):
    with pytest.raises(UsageError):
        ReadOptions(**options)
