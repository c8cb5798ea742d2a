"""The reader's own line, and what it costs."""

import numpy as np
import pytest
from playwright.sync_api import expect

from logitbook.data import blobs, tiny
from logitbook.widgets import NewtonWidget

from ..geometry import AWKWARD, assert_sound, drag, numbers, places, scattered, settle

DATA, START = blobs(20), (0.3, 1.0, 0.5)


def costs(w):
    z = DATA.design @ w
    return np.logaddexp(0, z) - DATA.y * z


def assert_shows(page, w, row):
    areas = numbers(page, ".lb-costs circle", "r")[:, 0] ** 2
    assert areas / areas.sum() == pytest.approx(costs(w) / costs(w).sum(), abs=1e-4)
    total = float(page.locator(f'[data-bill="{row}"]').inner_text())
    assert total == pytest.approx(costs(w).sum(), rel=1e-3)


def line_through_grips(page, steepness):
    a, b = places(page, "data", "[data-grip]")
    normal = steepness * np.array([a[1] - b[1], b[0] - a[0]]) / np.linalg.norm(b - a)
    return np.array([-normal @ a, *normal])


def test_the_costs_follow_newton_and_the_reader(show):
    widget = NewtonWidget(DATA, start=START, views=["costs"])
    page = show(widget)
    best, steepness = widget.trace[-1].w, np.hypot(*START[1:])
    assert_shows(page, best, "Newton")
    assert line_through_grips(page, steepness) == pytest.approx(START, abs=1e-4)

    drag(page, '[data-grip="0"]', 40, 30)
    page.locator('[data-grip="1"]').press("Shift+ArrowUp")
    settle(page)
    mine = line_through_grips(page, steepness)
    assert np.abs(mine - START).max() > 0.1
    assert_shows(page, mine, "Your line")
    assert page.locator('[data-bill="Newton"]').count() == 0

    page.get_by_role("button", name="Swap sides").click()
    assert_shows(page, -mine, "Your line")
    page.get_by_role("slider", name="Steepness").press("PageDown")
    gentler = float(page.locator(".lb-reading").inner_text()) / steepness
    settle(page)
    assert gentler < 0.9
    total = float(page.locator('[data-bill="Your line"]').inner_text())
    assert total == pytest.approx(costs(-gentler * mine).sum(), rel=5e-3)

    page.get_by_role("slider", name="Newton step").press("End")
    assert_shows(page, best, "Newton")
    page.get_by_role("button", name="Reset").click()
    settle(page)
    assert line_through_grips(page, steepness) == pytest.approx(START, abs=1e-4)


def test_each_point_sits_on_the_curve_at_its_margin(show):
    page = show(NewtonWidget(DATA, start=START, step=0, views=["costs"]))
    settle(page)
    wanted = np.column_stack([(2 * DATA.y - 1) * (DATA.design @ START), costs(START)])
    for y in (0, 1):
        drawn = scattered(page, "costs", f".lb-payers .lb-class{y}")
        assert drawn == pytest.approx(wanted[DATA.y == y], abs=1e-4)


def test_awkward_runs_draw_soundly(show):
    widgets = [NewtonWidget(data, views=["costs"], **settings) for data, settings in AWKWARD]
    assert_sound(show(*widgets, width=375))


def test_moving_the_line_keeps_the_ending_hidden_and_the_slider_stops_at_round_numbers(show):
    page = show(NewtonWidget(tiny(), views=["costs"], start=(0, 0.1, 1), step=0))
    page.locator('[data-grip="0"]').press("ArrowUp")
    expect(page.locator("[data-widget]")).to_have_attribute("data-solver", "javascript")
    expect(page.get_by_role("status")).to_contain_text("Step 0 loss")
    slider, stops = page.get_by_role("slider", name="Steepness"), set()
    for k in range(int(slider.get_attribute("min")), int(slider.get_attribute("max")) + 1):
        slider.fill(str(k))
        stops.add(float(slider.get_attribute("aria-valuetext")))
    assert {5, 10} <= stops
