"""The slider takes the rank away, and the section shows the loss along the level direction."""

import re

import numpy as np
from playwright.sync_api import expect

from logitbook.data import Dataset
from logitbook.solver import logistic, newton
from logitbook.widgets import NewtonWidget

from ..geometry import AWKWARD, assert_sound, drag, settle, shown_points, unscale

HALF = np.array([(-2.4, -1.4), (-2, 0), (-1.2, 0.6), (-0.4, 1.2), (0, 2.2), (1.5, 2.3)])
PAIRS = Dataset(np.vstack([HALF, HALF[:, ::-1]]), [0, 0, 1, 0, 1, 1] * 2)
V = np.array([0, 1, -1])


def assert_section(page):
    data = shown_points(page, PAIRS)
    objective = logistic(data.design, data.y)
    end = newton(objective, np.zeros(3))[-1]
    d = page.locator('[data-view="trough-cut"] .lb-trough-line').get_attribute("d")
    pixels = np.array(re.split("[L,]", d[1:]), dtype=float).reshape(-1, 2)
    t, rise = unscale(page, "trough-cut", pixels).T
    np.testing.assert_allclose(rise, [objective(end.w + s * V)[0] - end.loss for s in t], atol=1e-3)
    expect(page.locator(".lb-formula")).to_contain_text(f"= {V @ end.hessian @ V:.3g} rank X = 3")


def test_the_bowl_flattens_to_a_trough_and_comes_back(show):
    page = show(NewtonWidget(PAIRS, views=["trough"]))
    slider = page.get_by_label("Distance from the line")
    slider.fill("0")
    expect(page.locator(".lb-formula")).to_contain_text("= 0 rank X = 2")
    expect(page.get_by_role("status")).to_contain_text("collinear")
    slider.fill("0.5")
    settle(page)
    np.testing.assert_allclose(
        shown_points(page, PAIRS).design @ V, PAIRS.design @ V / 2, atol=1e-4
    )
    assert_section(page)
    drag(page, '[data-point="2"]', 15, 25)
    assert_section(page)
    page.get_by_role("button", name="Reset").click()
    expect(slider).to_have_value("1")


def test_the_bowl_returns_after_a_point_is_moved_off_the_line(show):
    page = show(NewtonWidget(PAIRS, views=["trough"]))
    slider = page.get_by_label("Distance from the line")
    slider.fill("0")
    drag(page, '[data-point="5"]', 0, 25)
    slider.fill("1")
    expect(page.get_by_role("status")).to_contain_text("Converged")
    assert np.abs(shown_points(page, PAIRS).design @ V).min() > 0.01


def test_awkward_runs(show):
    widgets = [NewtonWidget(data, views=["trough"], **options) for data, options in AWKWARD]
    assert_sound(show(*widgets, width=375))
