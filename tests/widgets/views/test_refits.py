"""The ellipse is the inverse Hessian's, and the dots are fits to the seeded labels."""

import re
from itertools import count

import numpy as np
import pytest
import statsmodels.api as sm
from playwright.sync_api import expect

from logitbook.data import blobs
from logitbook.solver import logistic, newton, sigmoid
from logitbook.widgets import NewtonWidget

from ..geometry import AWKWARD, assert_sound, drag, numbers, settle, shown_points, unscale

DATA = blobs(40, distance=1.5)


def coins(seed):
    for k in count(1):
        bits = (seed * 0x632BE5AB + k * 0x9E3779B9) % 2**32
        bits = (bits ^ bits >> 16) * 0x85EBCA6B % 2**32
        bits = (bits ^ bits >> 13) * 0xC2B2AE35 % 2**32
        yield (bits ^ bits >> 16) / 2**32


def outline(page, view, selector):
    d = page.locator(selector).get_attribute("d").strip("MZ")
    return unscale(page, view, np.array(re.split("[L,]", d), dtype=float).reshape(-1, 2))


def assert_shows(page, data, seed, copies):
    settle(page)
    page.locator('.lb-refits-cloud[data-done="true"]').wait_for(state="attached", timeout=90_000)
    X = np.tile(data.design, (copies, 1))
    theirs = sm.Logit(np.tile(data.y, copies), X).fit(disp=False)
    precision, level = np.linalg.inv(theirs.cov_params()[1:, 1:]), -2 * np.log(0.05)

    def squares(points):
        errors = points - theirs.params[1:]
        return np.sum(errors @ precision * errors, axis=1)

    ring = outline(page, "refits", ".lb-refits-ellipse")
    np.testing.assert_allclose(squares(ring), level, rtol=1e-3)
    expect(page.locator(".lb-formula").first).to_contain_text(f"= {theirs.bse[2]:.3g}")

    marks = numbers(page, ".lb-refits-cloud circle", "data-refit", "cx", "cy")
    dots = unscale(page, "refits", marks[:, 1:])
    held = int(np.sum(squares(dots) <= level))
    expect(page.locator(".lb-formula").last).to_contain_text(f"{held} of 300 in the ellipse")
    tosses = np.fromiter(coins(seed), float, 40 * len(X)).reshape(40, -1)
    for k, dot in zip(marks[:5, 0].astype(int), dots, strict=False):
        w = newton(logistic(X, tosses[k] < sigmoid(X @ theirs.params)), np.zeros(3))[-1].w
        np.testing.assert_allclose(dot, w[1:], atol=1e-3)
        ends = outline(page, "data", f'.lb-refits-fan [data-refit="{k}"]')
        np.testing.assert_allclose(w[0] + ends @ w[1:], 0, atol=1e-3)
    return held / 300


def test_the_forecast_and_the_refits_follow_the_reader(show):
    page = show(NewtonWidget(DATA, views=["refits"], memory={"refits": {"seed": "x", "copies": 3}}))
    assert_shows(page, DATA, seed=0, copies=1)
    drag(page, '[data-point="3"]', 20, -15)
    page.get_by_role("button", name="Toss again").click()
    page.get_by_role("button", name="4", exact=True).click()
    held = assert_shows(page, shown_points(page, DATA), seed=1, copies=4)
    assert held == pytest.approx(0.93, abs=0.05)


def test_no_refits_before_the_run_ends_and_no_errors_with_a_ridge(show):
    page = show(*[NewtonWidget(DATA, views=["refits"], **o) for o in ({"step": 0}, {"ridge": 1})])
    expect(page.get_by_text("With a ridge there are no standard errors.")).to_be_visible()
    settle(page)
    expect(page.locator("[data-refit]")).to_have_count(0)
    page.locator(".lb-player input").first.press("End")
    expect(page.locator(".lb-refits-fan path")).to_have_count(40)


def test_awkward_runs(show):
    widgets = [NewtonWidget(data, views=["refits"], **options) for data, options in AWKWARD]
    assert_sound(show(*widgets, width=375))
