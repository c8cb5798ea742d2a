"""The points that make each entry of the Hessian, and its ellipse."""

import re

import numpy as np
import pytest
from scipy.special import expit

from logitbook.data import blobs
from logitbook.widgets import NewtonWidget

from ..geometry import AWKWARD, assert_sound, drag, go_to_step, numbers, shown_points, unscale


def assert_shows(page, data, w, i, j):
    X, p = data.design, expit(data.design @ w)
    H = X.T @ np.diag(p * (1 - p)) @ X
    shares = p * (1 - p) * X[:, i] * X[:, j]
    areas = numbers(page, ".lb-shares circle", "r")[:, 0] ** 2
    signs = page.eval_on_selector_all(
        ".lb-shares circle", "(all) => all.map((e) => e.matches('.lb-negative') ? -1 : 1)"
    )
    assert signs * areas / areas.sum() == pytest.approx(shares / np.abs(shares).sum(), abs=1e-4)

    cells = [float(t.replace("−", "-")) for t in page.locator("[data-entry]").all_inner_texts()]
    assert cells == pytest.approx(H.ravel(), rel=6e-3)

    path = page.locator(".lb-ellipse").get_attribute("d")
    rim = np.array(re.findall(r"([-\d.]+),([-\d.]+)", path), dtype=float)
    v = unscale(page, "curvature", rim)
    assert np.einsum("ki,ij,kj->k", v, H[1:, 1:], v) == pytest.approx(np.ones(72), abs=1e-3)
    across, up = np.ptp(rim, axis=0) / np.ptp(v, axis=0)
    assert across == pytest.approx(up, rel=1e-3)


def test_discs_entries_and_ellipse_agree_with_numpy_also_after_a_drag(show):
    data = blobs(16, distance=1.5)
    widget = NewtonWidget(data, step=1, views=["curvature"], memory={"curvature": "33"})
    page = show(widget)
    assert_shows(page, data, widget.trace[1].w, 0, 0)

    page.get_by_role("button", name="Row 1, column 2").press("Enter")
    drag(page, '[data-point="3"]', -40, 30)
    go_to_step(page, 1)
    moved = shown_points(page, data)
    assert np.abs(moved.X - data.X).max() > 0.1
    assert_shows(page, moved, NewtonWidget(moved).trace[1].w, 1, 2)


def test_awkward_runs_draw_soundly(show):
    widgets = [NewtonWidget(data, views=["curvature"], **settings) for data, settings in AWKWARD]
    assert_sound(show(*widgets, width=375))
