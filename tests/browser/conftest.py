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
