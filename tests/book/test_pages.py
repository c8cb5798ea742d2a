"""Every page of the built book, opened from disk. A page is loaded once for all its checks."""

from itertools import pairwise
from urllib.parse import unquote, urljoin, urlsplit

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from logitbook.publishing.browser import audit, visit

SIDEWAYS = "document.documentElement.scrollWidth - document.documentElement.clientWidth"


@pytest.fixture(scope="module")
def documents(site):
    return {
        file.name: BeautifulSoup(file.read_text("utf-8"), "html.parser")
        for file in site.glob("*.html")
    }


def test_the_page_is_typeset_offline_and_its_widgets_refit(
    book_page, site, documents, tab, drag, violations
):
    name = f"{book_page.stem}.html"
    visit(tab, (site / name).as_uri())
    if book_page.name[:2].isdigit() or name == "index.html":
        section = "article" if name == "index.html" else "article > section > section:last-of-type"
        widget = tab.locator(f"{section} [data-widget]").last
        readout = widget.get_by_role("status")
        widget.scroll_into_view_if_needed()
        # While it plays, the readout changes by itself.
        expect(readout).to_have_attribute("aria-busy", "false", timeout=60_000)
        # Twice, since the first drag might only have moved the player to another step.
        for _ in range(2):
            before = readout.text_content()
            drag(widget)
            expect(readout).not_to_have_text(before)
        expect(readout).not_to_contain_text("NaN")

    assert violations(tab) == []
    findings = audit(tab)
    assert findings == {"errors": [], "raw": [], "overflow": []}
    formulas = len(documents[name].select("article .math, article .folded-math"))
    assert tab.locator("article mjx-container").count() >= formulas

    tab.set_viewport_size({"width": 375, "height": 700})
    tab.wait_for_function(f"{SIDEWAYS} <= 0", timeout=10_000)
    assert tab.problems == []


def test_the_chapter_has_four_proved_steps_and_no_other_verdict(chapter, documents):
    steps = documents[f"{chapter.stem}.html"].select("[data-verdict]")
    assert len(steps) >= 4
    assert {step["data-verdict"] for step in steps} == {"proved"}


def test_no_link_is_dead_or_tied_to_the_root_of_a_host(book_page, site, documents):
    name = f"{book_page.stem}.html"
    dead = []
    for node in documents[name].select("[href], [src]"):
        url = urlsplit(node.get("href", node.get("src")))
        target = unquote(url.path) or name
        if url.scheme:
            continue
        if (
            target.startswith("/")
            or not (site / target).is_file()
            or (url.fragment and not documents[target].find(id=unquote(url.fragment)))
        ):
            dead.append(url.geturl())
    assert dead == []


def test_each_stop_of_the_hour_leads_to_the_next(documents):
    stops = [a["href"] for a in documents["index.html"].select("#in-one-hour table a")]
    assert len(stops) > 3
    for here, following in pairwise(stops):
        page, _, section = here.partition("#")
        onward = documents[page].select(f"#{section} > .next-stop a")[-1]
        assert urljoin(page, onward["href"]) == following


def test_both_menus_open_on_a_phone(site, tab):
    tab.set_viewport_size({"width": 375, "height": 700})
    visit(tab, (site / "index.html").as_uri())
    tab.locator(".primary-toggle:visible").click()
    tab.locator("nav.bd-links a[href^='02-']").click(timeout=10_000)
    tab.wait_for_url("**/02-*.html")
    tab.locator(".secondary-toggle:visible").click()
    tab.locator("nav.page-toc a:visible").last.click(timeout=10_000)
    tab.wait_for_url("**/02-*.html#*")
    expect(tab.locator("dialog[open]")).to_have_count(0)
    assert tab.problems == []
