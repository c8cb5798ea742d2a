"""`test_pages.py` runs axe on each page in the light theme at desktop width. Here is the rest."""

from bs4 import BeautifulSoup
from playwright.sync_api import expect

from logitbook.publishing.browser import visit


def test_the_page_passes_axe_in_the_dark_on_a_phone(book_page, site, tab, violations):
    tab.set_viewport_size({"width": 375, "height": 700})
    tab.emulate_media(color_scheme="dark", reduced_motion="reduce")
    visit(tab, (site / f"{book_page.stem}.html").as_uri())
    for widget in tab.locator("[data-widget]").all():
        widget.scroll_into_view_if_needed()
        expect(widget.get_by_role("status")).to_be_visible()
    assert tab.evaluate("document.documentElement.scrollWidth") <= 375
    assert violations(tab) == []


def test_the_search_page_passes_axe(site, tab, violations):
    tab.goto((site / "search.html").as_uri() + "?q=gradient")
    expect(tab.locator("#search-results a").first).to_be_visible()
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
