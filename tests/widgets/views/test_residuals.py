"""The gradient's terms, head to tail."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect
from scipy.special import expit

from logitbook.data import blobs, tiny
from logitbook.widgets import NewtonWidget

from ..geometry import AWKWARD, assert_sound, drag, settle, shown_points, unscale


def arrows(page, selector):
    settle(page)
    paths = "".join(
        path.get_attribute("d") for path in page.locator(f"{selector} .lb-shafts").all()
    )
    ends = np.array(re.findall(r"[-\d.]+", paths), dtype=float).reshape(-1, 4)
    return unscale(page, "residuals", ends[:, :2]), unscale(page, "residuals", ends[:, 2:])


def assert_chain(page, data, w, entries, ridge=0):
    terms = (expit(data.design @ w) - data.y)[:, None] * data.design
    terms = terms[np.argsort(data.y, kind="stable")]
    if ridge:
        terms = np.vstack([terms, ridge * np.array([0, *w[1:]])])
    tails, heads = arrows(page, ".lb-pull")
    assert heads == pytest.approx(terms.cumsum(axis=0)[:, entries], abs=1e-4)
    assert heads - tails == pytest.approx(terms[:, entries], abs=1e-4)
    assert arrows(page, ".lb-gap")[1][0] == pytest.approx(terms.sum(axis=0)[entries], abs=1e-4)


def test_the_chain_leaves_the_gradient_and_closes_after_a_drag(show):
    data = tiny()
    page = show(NewtonWidget(data, step=0, views=["residuals"], memory={"residuals": ["junk"]}))
    assert_chain(page, data, np.zeros(3), [0, 1])
    page.locator('[data-point="4"]').focus()
    expect(page.locator(".lb-formula").first).to_contain_text("(p5 − y5)x5 = −0.5")

    page.get_by_role("button", name="1 and 2").click()
    drag(page, '[data-point="0"]', 30, -60)
    moved = shown_points(page, data)
    assert np.abs(moved.X - data.X).max() > 0.1
    assert_chain(page, moved, NewtonWidget(moved).trace[-1].w, [1, 2])


def test_a_ridge_is_one_more_arrow(show):
    widget = NewtonWidget(blobs(14), ridge=2, step=1, views=["residuals"])
    assert_chain(show(widget), widget.data, widget.trace[1].w, [0, 1], ridge=2)


def test_awkward_runs_draw_soundly(show):
    widgets = [NewtonWidget(data, views=["residuals"], **settings) for data, settings in AWKWARD]
    assert_sound(show(*widgets, width=375))
