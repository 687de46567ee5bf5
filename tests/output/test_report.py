"""The report, in headless Chromium. Any console message or request fails the test."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.made_up import stream
from tdtdb import TdtdbError
from tdtdb.output import report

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

        def open_report(db, **filters):
            page.goto(db.report(tmp_path / "news.html", **filters).as_uri())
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
    monkeypatch.setattr(report, "MOST_BYTES", 40_000)
    expect(visit(db).locator("#left-out")).to_contain_text("of 600 stories")
    assert (tmp_path / "news.html").stat().st_size < 70_000


def test_filters_narrow_it_even_to_nothing(demo, visit):
    expect(visit(demo, since="2025-03-06").locator("#totals")).to_contain_text("15 stories")
    expect(visit(demo, where="false").locator("#totals")).to_contain_text("0 stories")


def test_it_never_overwrites_the_database(demo):
    with pytest.raises(TdtdbError):
        demo.report(demo.path)
    assert demo.status().stories == 60
