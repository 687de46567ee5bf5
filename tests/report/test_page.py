"""The report, in headless Chromium. Any console message or request fails the test."""

import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.made_up import stream
from tdtdb import TdtdbError
from tdtdb.report import page as report
from tdtdb.report import text
from tests.queries.searches import FOUND, MALFORMED, STORIES
from tests.storylines.test_storylines import STORIES as SPILL
from tests.support import column

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def visit(browser, tmp_path):
    with browser.new_page() as page:
        unwanted = []
        for event in ("console", "pageerror", "dialog"):
            page.on(event, lambda what: unwanted.append(what))
        page.on("request", lambda request: request.is_navigation_request() or unwanted.append(request.url))

        def open_report(db, address="", **filters):
            page.goto(db.report(tmp_path / "news.html", **filters).as_uri() + address)
            return page

        yield open_report
        assert unwanted == []


def test_search_sort_and_open_a_topic_by_keyboard(demo, visit):
    page = visit(demo)
    expect(page.locator("#digest")).to_contain_text(demo.digest()["text"][0].as_py())
    expect(page.locator("#list tr")).to_have_count(len(demo.topics()))
    page.get_by_role("button", name="Topic", exact=True).click()
    expect(page.locator("#list a").first).to_contain_text("Amateur astronomer")

    page.keyboard.press("/")
    page.keyboard.type("MARIGOLD capsized")
    expect(page.locator("#list tr")).to_have_count(1)
    page.locator("#list a").press("Enter")
    expect(page.locator("dialog .timeline")).to_contain_text("At least four people died")
    expect(page.locator("dialog summary")).to_have_text("1 copy")
    page.keyboard.press("Escape")
    expect(page.locator("dialog")).to_be_hidden()


def test_it_fits_a_phone_and_follows_dark_mode(demo, visit):
    page = visit(demo)
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    light = page.evaluate("getComputedStyle(document.body).color")
    page.emulate_media(color_scheme="dark")
    assert page.evaluate("getComputedStyle(document.body).color") != light


def test_markup_stays_text(db, visit):
    source = "</script><img src=x onerror=alert(1)><!--"
    db.ingest([{"date": "2024-01-01", "title": "Mayor quits, 1 <2", "source": source, "url": "javascript:alert(1)"}])
    page = visit(db)
    page.locator("#list a").click()
    expect(page.locator("dialog .stories")).to_contain_text(source)
    expect(page.locator("#digest")).to_contain_text(source)
    expect(page.locator("img, a:not([href^='#'])")).to_have_count(0)


def test_a_large_database_is_cut_to_size_and_says_so(db, visit, monkeypatch, tmp_path):
    db.ingest(stream(3, 200))
    monkeypatch.setattr(report, "MOST_BYTES", 120_000)
    monkeypatch.setattr(text, "PLAIN_BYTES", 0)
    page = visit(db)
    expect(page.locator("#left-out")).to_contain_text("of 600 stories")
    assert (tmp_path / "news.html").stat().st_size < 120_000
    word = db.topics(limit=1)["label"][0].as_py().split()[0]
    page.fill("#search", word)
    expect(page.locator("#found")).to_contain_text(f"{len(db.topics(search=word))} of")


def test_filters_narrow_it_even_to_nothing(demo, visit):
    expect(visit(demo, since="2025-03-06").locator("#totals")).to_contain_text("16 stories")
    expect(visit(demo, where="false").locator("#totals")).to_contain_text("0 stories")


def test_it_never_overwrites_the_database(demo):
    with pytest.raises(TdtdbError):
        demo.report(demo.path)
    assert demo.status().stories == 61


def test_it_finds_what_the_command_line_finds_and_shows_the_line(db, visit):
    db.ingest(STORIES, topic_column="id")
    page = visit(db)
    for search, expected in FOUND.items():
        page.fill("#search", search)
        expect(page.locator("#list a"), search).to_have_text([re.compile(f"^{id}: ") for id in expected])
    expect(page.locator("#advice")).to_contain_text("Try fewer")
    page.fill("#search", "brakes")
    expect(page.locator("#list .match")).to_contain_text("whose brakes can fail")
    for search in MALFORMED:
        page.fill("#search", "")
        expect(page.locator("#advice")).to_be_empty()
        page.fill("#search", search)
        expect(page.locator("#advice"), search).to_contain_text("The search ")


def test_an_address_leads_to_its_topic_or_says_why_not(demo, visit):
    demo.merge(9, 2)
    page = visit(demo, "#topic=9", since="2025-03-04")
    expect(page.locator("dialog")).to_contain_text("Topic 9 was merged into this one.Topic 2")
    expect(page).to_have_title(re.compile(f"^{page.inner_text('#topic-label')} · demo"))
    for id, reason in (("8", "no story that its filters take"), ("99", "no such topic"), ("constructor", "no such")):
        page.evaluate(f"location.hash = 'topic={id}'")
        expect(page.locator("dialog")).to_contain_text(reason)


def test_until_hides_all_that_came_later_and_each_watchlist_has_a_section(demo, visit):
    demo.watch("<b>Sky", search="comet OR cathedral")
    page = visit(demo, until="2025-03-04")
    expect(page.locator("#digest h2")).to_contain_text("3 Mar 2025 to 4 Mar 2025")
    expect(page.locator("#digest .kicker").first).to_have_text("topic 1, 5 new stories")
    assert not [
        title
        for title in column(demo, "select title from stories where published >= '2025-03-05'")
        if title in page.content()
    ]
    expect(page.locator("#watch-1 h2")).to_contain_text("Watchlist: <b>Sky")
    expect(page.locator("#watch-1 h3")).to_have_text(["Amateur astronomer discovers comet from her garden"])
    first, second = (page.locator("#digest article").nth(rank).bounding_box() for rank in (0, 1))
    assert first["y"] == second["y"] and first["x"] < second["x"]


def test_the_panel_stays_open_for_a_double_click_or_a_selection_and_close_covers_nothing(demo, visit):
    page = visit(demo)
    page.locator("#digest h3 a").first.dblclick(position={"x": 5, "y": 5})
    label = page.locator("#topic-label").bounding_box()
    page.mouse.move(label["x"] + 200, label["y"] + 10)
    page.mouse.down()
    page.mouse.move(10, label["y"] + 10)
    page.mouse.up()
    expect(page.locator("dialog")).to_be_visible()
    page.set_viewport_size({"width": 360, "height": 700})
    close, body = (page.locator(id).bounding_box() for id in ("#close", "#topic-body"))
    assert close["y"] + close["height"] <= body["y"]
    page.set_viewport_size({"width": 1200, "height": 700})
    page.mouse.click(10, 300)
    expect(page.locator("dialog")).to_be_hidden()


def test_the_address_keeps_search_and_order_and_closing_leaves_no_step_behind(demo, visit):
    page = visit(demo)
    page.locator("nav a").last.click()
    top = page.locator("#search").bounding_box()["y"]
    page.fill("#search", "warehouse")
    page.get_by_role("button", name="First seen").click()
    expect(page.locator("#list tr")).to_have_count(2)
    assert page.locator("#search").bounding_box()["y"] == top
    for close in (lambda: page.keyboard.press("Escape"), page.locator("#close").click):
        page.locator("#list a").first.click()
        close()
        expect(page).to_have_url(re.compile("#q=warehouse&sort=-first$"))
    page.reload()
    expect(page.locator("#list a")).to_contain_text(["Belcastro", "Tarnwick"])
    page.go_back()
    assert page.url == "about:blank"


def test_bars_name_their_date_and_count_and_a_topic_has_its_own_axis(demo, visit):
    demo.ingest([{"date": "2025-05-01", "text": "A zeppelin landed in the market square of Wexcombe on Saturday."}])
    page = visit(demo, "#topic=8")
    expect(page.locator(".lane.all g title").first).to_have_text("3 Mar 2025: 15 stories")
    expect(page.locator("#lanes .ticks span").last).to_have_text("1 May 2025")
    expect(page.locator("dialog .ticks span").first).to_have_text("3 Mar 2025")
    expect(page.locator("dialog .ticks span").last).to_have_text("24:00")


def test_storylines_trends_and_names_lead_to_their_topics(db, visit):
    db.ingest([*SPILL, SPILL[-1] | {"id": "appeal", "title": "Master to appeal", "text": "Varnhold will appeal."}])
    page = visit(db)
    expect(page.locator("#rising-names")).to_contain_text("Ilsa Varnhold2 stories; usually 0.0")
    page.locator("#storyline-list a").click()
    expect(page.locator("dialog .timeline h4").first).to_have_text("29 Feb 2024")
    page.locator("dialog .stories a").first.click()
    page.locator("dialog .names a", has_text="Norvane").click()
    expect(page.locator("dialog .stories a")).to_have_count(3)
    page.keyboard.press("Escape")
    expect(page).to_have_url(re.compile("html$"))
