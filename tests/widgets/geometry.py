"""Reads a view's drawing back from the page, in the units of its axes."""

import re

import numpy as np
from playwright.sync_api import expect

from logitbook.data import Dataset, blobs, tiny

AWKWARD = [
    (Dataset(np.empty((0, 2)), np.empty(0)), {}),
    (Dataset([[0, 0], [1, 1]], [1, 1]), {}),
    (blobs(8, distance=9), {}),
    (tiny(), {"start": (0, 2, 0), "line_search": False}),
    (tiny(), {"start": (1e50, -1e50, 1e50)}),
]
"""No points, one class, separable classes, a diverging run and a wild start."""


def settle(page):
    page.evaluate("async () => { for (const _ of 'abc') await new Promise(requestAnimationFrame) }")


def numbers(page, selector, *attributes):
    read = "(all, names) => all.map((e) => names.map((name) => Number(e.getAttribute(name))))"
    settle(page)
    return np.array(page.eval_on_selector_all(selector, read, list(attributes)))


def unscale(page, view, pixels):
    """The values at these pixels, going by the ticks that the reader sees."""
    read = """(plot) => [
      [...plot.querySelector('path.lb-frame').getAttribute('d').matchAll(/M(\\S+) (\\S+?)[vh]/g)],
      [...plot.querySelectorAll('.lb-tick')]
        .map((e) => [e.textContent, e.getAttribute('text-anchor')])
    ]"""
    marks, ticks = page.locator(f'[data-view="{view}"] .lb-plot').evaluate(read)
    spots = np.array([mark[1:] for mark in marks], dtype=float)
    values = np.array([float(text.replace("−", "-")) for text, _ in ticks])
    upright = np.array([anchor == "end" for _, anchor in ticks])
    lines = [np.polyfit(spots[on, k], values[on], 1) for k, on in enumerate([~upright, upright])]
    return np.column_stack([np.polyval(lines[k], np.asarray(pixels)[:, k]) for k in (0, 1)])


def drag(page, selector, right, down):
    box = page.locator(selector).bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + right, y + down, steps=2)
    page.mouse.up()
    settle(page)


def places(page, view, selector):
    """Where the marks that a transform has placed now stand."""
    settle(page)
    read = "(all) => all.map((e) => e.transform.baseVal[0].matrix).map((m) => [m.e, m.f])"
    return unscale(page, view, page.eval_on_selector_all(selector, read))


def scattered(page, view, selector):
    """Where the many marks in these paths stand."""
    settle(page)
    d = "".join(path.get_attribute("d") for path in page.locator(selector).all())
    return unscale(page, view, np.array(re.findall(r"M([\d.]+),([\d.]+)", d), dtype=float))


def shown_points(page, data):
    return Dataset(places(page, "data", "[data-point]"), data.y)


def assert_sound(page):
    """Every widget on the page, at its last step, shows no NaN and fits the width."""
    for widget in page.locator("[data-widget]").all():
        widget.scroll_into_view_if_needed()
        settle(page)
        drawn = widget.evaluate("(e) => e.innerHTML")
        assert not any(word in drawn for word in ("NaN", "Infinity", "undefined", "null"))
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def go_to_step(page, step):
    page.get_by_role("slider", name="Newton step").fill(str(step))
    expect(page.get_by_role("status")).to_contain_text(re.compile(rf"Step {step}\b"))
    settle(page)
