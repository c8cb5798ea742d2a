import json
from pathlib import Path

import pytest

from logitbook.data import Dataset
from logitbook.publishing.browser import watch


@pytest.fixture(scope="session")
def overshoot():
    """Nine points on which full steps diverge from zero, although the minimum exists."""
    cases = json.loads((Path(__file__).parents[1] / "cases" / "solver.json").read_text())
    case = next(case for case in cases if case["name"] == "newton_diverges_small")
    return Dataset(case["X"], case["y"])


@pytest.fixture
def show(browser, tmp_path):
    """Opens widgets from a file on disk. A console error or an outside request fails the test."""
    opened = []

    def show(*widgets, width=900, theme="light", **context):
        body = "".join(widget._repr_mimebundle_()[0]["text/html"] for widget in widgets)
        file = tmp_path / f"{len(opened)}.html"
        head = f'<!doctype html><html data-theme="{theme}"><meta charset="utf-8">'
        file.write_text(head + body, encoding="utf-8")
        page = browser.new_page(viewport={"width": width, "height": 1100}, **context)
        page.set_default_timeout(20_000)
        opened.append((page, watch(page)))
        page.goto(file.as_uri())
        if context.get("java_script_enabled", True):
            for k in range(len(widgets)):
                page.locator("[data-widget]").nth(k).wait_for()
        return page

    yield show
    for page, _ in opened:
        page.close()
    assert [problem for _, problems in opened for problem in problems] == []
