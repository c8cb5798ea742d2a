"""The strips are the columns z, p, 1 − p and r."""

import re

import numpy as np
from playwright.sync_api import expect

from logitbook.data import blobs
from logitbook.solver import logistic, newton, sigmoid
from logitbook.widgets import NewtonWidget

DATA = blobs(12, seed=3)
SPANS = {"z": 8, "p": 1, "q": 1, "r": 0.25}


def drawn(page):
    """Each bar's signed length, in the units of its strip."""
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")

    def lengths(name):
        d = page.locator(f'[data-strip="{name}"]').get_attribute("d")
        width = float(page.locator(f'[data-track="{name}"]').get_attribute("width"))
        ends = np.array(re.findall(r"M(\S+) [^H]+H([^V]+)V", d), dtype=float)
        return SPANS[name] * (ends[:, 1] - ends[:, 0]) / width

    return np.array([lengths(name) for name in SPANS])


def expected(z):
    return np.array([z.clip(-4, 4), sigmoid(z), sigmoid(-z), sigmoid(z) * sigmoid(-z)])


def test_the_bars_follow_the_step_the_sorting_the_labels_and_the_points(show):
    widget = NewtonWidget(DATA, views=["strips"], step=1)
    page = show(widget)
    assert np.allclose(drawn(page), expected(DATA.design @ widget.trace[1].w))

    page.get_by_role("slider", name="Newton step").press("End")
    z = DATA.design @ widget.trace[-1].w
    page.get_by_role("switch", name="Sort rows").check()
    assert np.allclose(drawn(page), expected(np.sort(z)[::-1]))
    page.get_by_role("switch", name="Sort rows").uncheck()
    page.get_by_role("button", name="Swap the labels").click()
    assert np.allclose(drawn(page), expected(-z))

    page.locator('[data-point="0"]').press("Delete")
    X = DATA.design[1:]
    w = newton(logistic(X, 1 - DATA.y[1:]), np.zeros(3))[-1].w
    assert np.allclose(drawn(page), expected(X @ w))


def test_a_row_and_its_point_choose_each_other(show):
    page = show(NewtonWidget(DATA, views=["strips"]))
    track = page.locator('[data-track="p"]').bounding_box()
    page.mouse.click(track["x"] + 5, track["y"] + track["height"] * 4.5 / 12)
    expect(page.locator(".lb-chosen-row")).to_have_text("n = 5")

    page.locator('[data-point="9"]').hover(force=True)
    page.mouse.down()
    expect(page.get_by_role("slider", name="Sample n")).to_have_value("10")
    page.mouse.up()
    page.locator('[data-point="9"]').press("n")
    expect(page.locator('[data-view="strips-row"] sub').first).to_have_text("11")
