"""A page grows as its mathematics is typeset, and must not take the reader's place with it."""

import pytest
from playwright.sync_api import expect

from logitbook.publishing.browser import visit

HEADING = "#the-usual-mistakes"


@pytest.fixture
def address(site):
    return (site / "05-vector-derivatives.html").as_uri()


def wait_until_at(tab, top):
    """Until the page is typeset, and has the heading within a line of `top`."""
    tab.evaluate("MathJax.startup.promise.then(() => document.fonts.ready).then(() => null)")
    near = "([id, y]) => Math.abs(document.querySelector(id).getBoundingClientRect().top - y) < 30"
    tab.wait_for_function(near, arg=[HEADING, top], timeout=20_000)


def test_a_reload_and_back_return_to_the_same_paragraph(tab, site, address):
    visit(tab, address)
    tab.locator(HEADING).evaluate(
        "e => scrollBy({top: e.getBoundingClientRect().top - 200, behavior: 'instant'})"
    )
    tab.reload()
    wait_until_at(tab, 200)
    visit(tab, (site / "sources.html").as_uri())
    tab.go_back()
    wait_until_at(tab, 200)
    assert tab.problems == []


def test_a_link_followed_before_the_page_is_typeset_finds_its_section(tab, address):
    link = f'.bd-toc a[href="{HEADING}"]'
    tab.add_init_script(
        f"addEventListener('DOMContentLoaded', () => document.querySelector('{link}').click())"
    )
    tab.goto(address)
    wait_until_at(tab, 64)  # just under the page's header
    assert tab.problems == []


def test_each_entry_of_the_history_has_its_own_place_panels_and_figures(tab, site, address):
    def leave_with_heading_at(top):
        tab.locator(HEADING).evaluate(
            "(e, y) => scrollBy({top: e.getBoundingClientRect().top - y, behavior: 'instant'})", top
        )
        visit(tab, (site / "sources.html").as_uri())

    visit(tab, address)
    solution, figure = (
        tab.locator("[data-exercise] details").last,
        tab.locator("[data-widget]").last,
    )
    solution.locator("summary").first.click()
    figure.locator('[data-point="0"]').press("ArrowRight")
    expect(figure).to_have_attribute("data-solver", "javascript")
    fit = figure.locator(".lb-numbers").text_content()
    leave_with_heading_at(200)
    visit(tab, address)
    leave_with_heading_at(500)

    tab.go_back()
    wait_until_at(tab, 500)
    expect(solution).not_to_have_attribute("open", "")
    for _ in range(2):
        tab.go_back()
    wait_until_at(tab, 200)
    expect(solution).to_have_attribute("open", "")
    expect(figure.locator(".lb-numbers")).to_have_text(fit)
    assert tab.problems == []
