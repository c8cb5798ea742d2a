"""The map of starts agrees with Python's solver, and the reader can pick any start."""

import re

import numpy as np
from playwright.sync_api import expect

from logitbook.data import tiny
from logitbook.solver import logistic, newton
from logitbook.widgets import NewtonWidget

from ..geometry import AWKWARD, assert_sound, drag, places, settle, shown_points, unscale

WINDOW = {"starts": [[-0.3, 1.9], [-1.1, 0.3]]}
HANDLE = ".lb-starts-handle"


def assert_agrees(page, data, *, line_search=False, ridge=0):
    """Runs Python from the centres of 60 cells, and returns the bands that they had."""
    settle(page)
    page.locator('.lb-starts-map[data-done="true"]').wait_for(timeout=90_000)
    cells = {}
    for path in page.locator("[data-band]").all():
        band = path.get_attribute("data-band")
        for run in re.findall(r"M(\d+) (\d+)h(\d+)", path.get_attribute("d")):
            i, j, length = map(int, run)
            cells |= {(i + k, j): band for k in range(length)}
    assert len(cells) == 96**2
    left, bottom, across, up = map(float, re.findall(r"-?[\d.]+", path.get_attribute("transform")))
    picked = np.random.default_rng(0).integers(96, size=(60, 2))
    objective = logistic(data.design, data.y, ridge=ridge)
    minimum = newton(objective, np.zeros(3))[-1].w
    expected = []
    for start in unscale(page, "starts", (picked + 0.5) * (across, up) + (left, bottom)):
        trace = newton(objective, [0, *start], line_search=line_search)
        arrived = np.allclose(trace[-1].w, minimum, atol=1e-4)
        expected.append(str(np.searchsorted([7, 10, 14], trace.steps)) if arrived else "fails")
    drawn = [cells[tuple(cell)] for cell in picked]
    assert [band == "fails" for band in drawn] == [band == "fails" for band in expected]
    # From a saturated start, round-off decides how many steps a line search takes.
    assert line_search or drawn == expected
    return set(drawn)


def test_the_map_is_pythons_under_each_repair(show, overshoot):
    page = show(NewtonWidget(overshoot, line_search=False, views=["starts"], memory=WINDOW))
    assert assert_agrees(page, overshoot) > {"fails", "1"}
    expect(page.locator(".lb-formula")).to_contain_text("to fail, step 8: L(w + d) = 16.7 > 1.69")
    page.get_by_label("Line search").check()
    assert "fails" not in assert_agrees(page, overshoot, line_search=True)
    expect(page.locator(".lb-formula")).to_contain_text("cut to t = 0.25")


def test_the_map_follows_a_drag_and_a_ridge(show):
    page = show(NewtonWidget(tiny(), line_search=False, ridge=0.1, views=["starts", "data"]))
    drag(page, '[data-point="2"]', 20, 20)
    assert len(assert_agrees(page, shown_points(page, tiny()), ridge=0.1)) > 1


def test_a_start_is_picked_by_touch_mouse_and_keyboard(show):
    page = show(NewtonWidget(tiny(), views=["starts"]), has_touch=True, reduced_motion="reduce")
    page.locator(".lb-plot").tap(position={"x": 200, "y": 60})
    chosen = [places(page, "starts", HANDLE)[0]]
    np.testing.assert_allclose(chosen[0], unscale(page, "starts", [(200, 60)])[0], atol=0.1)
    drag(page, HANDLE, 0, 40)
    chosen.append(places(page, "starts", HANDLE)[0])
    page.locator(HANDLE).press("ArrowRight")
    chosen.append(places(page, "starts", HANDLE)[0])
    assert np.sign(np.diff(chosen, axis=0).round(4)).tolist() == [[0, -1], [1, 0]]
    page.locator(".lb-player input").fill("0")
    w1, w2 = (f"{value:.4g}".replace("-", "−") for value in chosen[-1])
    expect(page.get_by_role("status")).to_contain_text(f"w₁ = {w1} w₂ = {w2}")


def test_awkward_runs_and_damaged_windows(show):
    windows = ["wide", [[1, 1], [0, 1]], [[0, "1"], [0, 1]], [[0, 1]], [[-1e300, 1e300], [0, 1]]]
    widgets = [
        NewtonWidget(data, views=["starts"], memory={"starts": window}, **options)
        for (data, options), window in zip(AWKWARD, windows, strict=True)
    ]
    assert_sound(show(*widgets, width=375))
