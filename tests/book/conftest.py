from pathlib import Path

import pytest

from logitbook.publishing.browser import watch


@pytest.fixture
def tab(browser):
    """A new tab. `tab.problems` gathers its errors and outside requests."""
    page = browser.new_page(viewport={"width": 1280, "height": 1000})
    page.set_default_timeout(60_000)
    page.problems = watch(page)
    yield page
    page.close()


@pytest.fixture(scope="session")
def drag():
    def drag_a_point(widget):
        """With the mouse, pull the point that is furthest left into the middle of the data."""
        points = widget.locator("[data-point]")
        points.first.evaluate(
            "p => p.closest('svg').scrollIntoView({block: 'center', behavior: 'instant'})"
        )
        points.first.hover(force=True, trial=True)
        boxes = points.evaluate_all("all => all.map(point => point.getBoundingClientRect())")
        centres = sorted(
            (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2) for box in boxes
        )
        x, y = (sum(values) / len(values) for values in zip(*centres, strict=True))
        mouse = widget.page.mouse
        mouse.move(*centres[0])
        mouse.down()
        mouse.move(x + 15, y + 15, steps=4)
        mouse.up()

    return drag_a_point


@pytest.fixture(scope="session")
def violations():
    """What axe finds against WCAG 2.1 AA."""
    from axe_playwright_python.sync_playwright import Axe

    tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"]
    options = {"runOnly": {"type": "tag", "values": tags}, "resultTypes": ["violations"]}

    def found(page):
        page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
        report = Axe().run(page, options={**options, "preload": False}).response
        return [
            f"{rule['id']}: {node['html'][:160]} {node['failureSummary'][-200:]}"
            for rule in report["violations"]
            for node in rule["nodes"][:3]
        ]

    return found


@pytest.fixture(scope="session")
def clipped():
    script = Path(__file__).with_name("clipped.js").read_text("utf-8")
    return lambda page: page.evaluate(script)
