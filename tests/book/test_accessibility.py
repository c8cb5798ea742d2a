"""`test_pages.py` runs axe on each page in the light theme at desktop width. Here is the rest."""

import re

from bs4 import BeautifulSoup
from playwright.sync_api import expect

from logitbook.publishing.browser import visit


def test_the_page_can_be_read_in_the_dark_on_a_phone_and_printed_from_there(
    book_page, site, tab, violations, clipped
):
    tab.set_viewport_size({"width": 375, "height": 700})
    tab.emulate_media(color_scheme="dark", reduced_motion="reduce")
    visit(tab, (site / f"{book_page.stem}.html").as_uri())
    widgets = tab.locator("[data-widget]").all()
    for widget in widgets:
        widget.evaluate("(e) => e.scrollIntoView({behavior: 'instant'})")
        expect(widget.get_by_role("status")).to_be_in_viewport()
    assert tab.evaluate("document.documentElement.scrollWidth") <= 375
    assert violations(tab) == []
    assert clipped(tab) == []
    for picture in tab.locator(".cell_output img:visible").all():
        assert picture.bounding_box()["width"] > 500

    tab.set_viewport_size({"width": 680, "height": 1000})
    tab.emulate_media(media="print")
    expect(tab.locator("html")).to_have_attribute("data-theme", "light")
    expect(tab.locator("article :is(h1, .lb-paper-title):visible").first).to_be_visible()
    back_to_top = tab.locator("#pst-back-to-top")
    back_to_top.evaluate("(e) => (e.style.display = 'block')")  # As scrolling up does.
    expect(back_to_top).to_be_hidden()
    expect(tab.locator(".lb-paper-copy")).to_have_count(len(widgets))
    assert clipped(tab) == []
    assert re.findall(r"(?i).{0,40}\b(?:click|tap)\b.{0,40}", tab.inner_text("article")) == []


def test_a_cut_can_be_found(tab, clipped):
    line = f'<pre style="width: 99px; overflow: auto">{"long " * 50}</pre>'
    tab.set_content(f'<article class="bd-article" id="page">{line}</article>')
    assert len(clipped(tab)) == 1


def test_the_headers_buttons_keep_the_focus(site, tab):
    visit(tab, (site / "sources.html").as_uri())
    for name in (".theme-switch-button", ".primary-toggle"):
        button = tab.locator(f".bd-header-article {name}")
        button.press("Enter")
        tab.evaluate("new Promise(requestAnimationFrame)")
        expect(button).to_be_focused()


def test_the_search_page_passes_axe(site, tab, violations):
    tab.goto((site / "search.html").as_uri() + "?q=gradient")
    expect(tab.locator(".book-search li a").first).to_be_visible()
    assert violations(tab) == []


def test_axe_can_fail(tab, violations):
    tab.set_content('<p style="color: #ddd">faint</p><button></button>')
    assert {"color-contrast", "button-name"} <= {v.split(":")[0] for v in violations(tab)}


def test_every_figure_says_what_it_shows(book_page, site):
    page = BeautifulSoup((site / f"{book_page.stem}.html").read_text("utf-8"), "html.parser")
    # Sphinx falls back on the file's name, which has no spaces.
    assert [img["src"][:60] for img in page.select("article img") if " " not in img["alt"]] == []


def test_a_derivation_is_revealed_line_by_line_from_the_keyboard(site, tab):
    visit(tab, (site / "03-hessian.html").as_uri())
    derivation = tab.locator("#eq-3-4")
    shown = derivation.locator(".lb-step:visible")
    lines = shown.count()
    derivation.get_by_role("button", name="line by line").focus()
    for key, count in [("Enter", 1), ("Space", 2), ("Enter", 3), ("Escape", lines)]:
        tab.keyboard.press(key)
        expect(shown).to_have_count(count)
    assert lines > 3
