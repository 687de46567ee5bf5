"""RSS and Atom, each read well formed and not. The news here is fictional and model-written."""

from datetime import datetime

import pytest

from tdtdb.inputs import ReadOptions, preview, sources
from tests.inputs.writers import save, stories

TEXT = "Crowds rode the first cars on Monday."
SPACES = "xmlns:media='http://search.yahoo.com/mrss/' xmlns:x='urn:x' xmlns:atom='http://www.w3.org/2005/Atom'"
DATE = "<lastBuildDate>Tue, 02 Apr 2024 08:00:00 GMT</lastBuildDate>"


def rss(item, channel=DATE):
    return f"<rss {SPACES}><channel>{channel}<item><title>Tram opens</title>{item}</item></channel></rss>"


def atom(entry, feed=""):
    top = f"<updated>2024-04-02T08:00:00Z</updated>{feed}"
    return f"<feed xmlns='http://www.w3.org/2005/Atom' {SPACES}>{top}<entry>{entry}</entry></feed>"


@pytest.fixture(params=["", "A warning from the server & more"], ids=["strict", "loose"])
def read(request, tmp_path):
    return lambda feed: stories(save(tmp_path, "feed.xml", feed + request.param))[0]


@pytest.mark.parametrize(
    ("item", "text"),
    [
        (f"<description>Opened.</description><x:fulltext>{TEXT}</x:fulltext>", TEXT),
        (f"<description>Opened.</description><x:content><![CDATA[<p>{TEXT}</p>]]></x:content>", TEXT),
        (f"<description>{TEXT}</description><image><title>Logo</title><description>A tram</description></image>", TEXT),
        ("<media:content url='https://e.example/1.jpg'/><media:description>A tram</media:description>", None),
        (
            "<media:group><media:content url='https://e.example/v' type='video/mp4'/>"
            f"<media:description>{TEXT}</media:description></media:group>",
            TEXT,
        ),
    ],
)
def test_the_text_is_the_story_and_no_teaser_or_caption(read, item, text):
    story = read(rss(item))
    assert (story["title"], story["text"]) == ("Tram opens", text)


def test_plain_text_in_atom_is_literal(read):
    story = read(atom("<title>On &lt;b>x&lt;/b></title><summary type='text'>Write &amp;amp; in &lt;p>.</summary>"))
    assert (story["title"], story["text"]) == ("On <b>x</b>", "Write &amp; in <p>.")


@pytest.mark.parametrize(
    ("feed", "url"),
    [
        (rss("<link>/a</link>", DATE + "<link>https://e.example/news/</link>"), "https://e.example/a"),
        (
            rss("<link>#7</link>", DATE + "<atom:link rel='self' href='https://me:pw@e.example/rss?token=1'/>"),
            "https://e.example/rss#7",
        ),
        (atom("<title>T</title><link href='../a'/>", "<link href='https://e.example/x/y/'/>"), "https://e.example/x/a"),
        (rss("<link/>", DATE + "<link>https://e.example/</link>"), None),
    ],
)
def test_a_relative_link_starts_from_the_feed(read, feed, url):
    assert read(feed)["url"] == url


@pytest.mark.parametrize(
    "item",
    [
        "<enclosure url='https://e.example/a' type='audio/mpeg'/><enclosure url='/1.png' type='image/png'/>",
        "<media:thumbnail url='https://e.example/1.png'/>",
        "<image><url>https://e.example/1.png</url></image>",
        "<atom:link rel='enclosure' type='image/png' href='1.png'/>",
    ],
)
def test_the_image_of_an_item(read, item):
    assert read(rss(item, DATE + "<link>https://e.example/</link>"))["image"] == "https://e.example/1.png"


@pytest.mark.parametrize(("own", "day"), [("", 2), ("Thu, 01 Jan 1970 00:00:00 GMT", 2), ("1 Apr 2024 08:00", 1)])
def test_an_item_without_a_date_takes_that_of_its_feed(read, own, day):
    assert read(rss(f"<pubDate>{own}</pubDate>"))["published"] == datetime(2024, 4, day, 8)


@pytest.mark.parametrize(
    ("written", "text"),
    [
        ("AT&T and R&D; see /x?a=1&copy=2&reg=3&nbsp;now", "AT&T and R&D; see /x?a=1&copy=2&reg=3\xa0now"),
        ("Arvin <ARV> rose, as 3 < 4 & age<limit\x0b.", "Arvin <ARV> rose, as 3 < 4 & age<limit."),
        ("<p>One<br>two <a href=/x?a&b>R&D</a><p>Three</b>", "One\ntwo R&D\n\nThree"),
    ],
)
def test_a_loose_feed_loses_no_text(tmp_path, written, text):
    feed = rss(f"<description>{written}</description><item><title>Next</title>")
    assert [story["text"] for story in stories(save(tmp_path, "feed.xml", feed))] == [text, None]


@pytest.mark.parametrize(("encoding", "text"), [("gb2312", "电车线路开通。"), ("shift_jis", "路面電車が開通した。")])
def test_an_encoding_that_expat_lacks(tmp_path, encoding, text):
    feed = f"<?xml version='1.0' encoding='{encoding}'?>{rss(f'<description>{text}</description>')}"
    assert stories(save(tmp_path, "feed.xml", feed.encode(encoding)))[0]["text"] == text


def test_a_bad_byte_is_told_and_costs_only_itself_under_a_given_encoding(tmp_path):
    path = save(tmp_path, "feed.xml", rss("<description>Café # shut</description>").encode().replace(b"#", b"\x96"))
    assert "--encoding" in preview(sources(path)[0], ReadOptions()).hints[0]
    assert stories(path, encoding="utf-8")[0]["text"] == "Café \ufffd shut"
