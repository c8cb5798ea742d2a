"""Firth's widget: its twin against Python, its sentences, and what it draws of both fits."""

import json
import re
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from playwright.sync_api import expect

from logitbook.data import Dataset, blobs, gentoo, penguins, tiny
from logitbook.solver import firth, logistic, newton, sigmoid
from logitbook.widgets import FirthWidget
from logitbook.widgets.core.run import as_json, solve
from logitbook.widgets.firth import Firth

from .geometry import AWKWARD, assert_sound, go_to_step, numbers, shown_points, unscale
from .test_twin import assert_same_iterates, lattice, settings

CLOUDS = blobs(16, seed=3)
LINE = Dataset([[0, 0], [1, 1], [2, 2]], [0, 1, 0])
TWO_DIPS = Dataset([[1, 0], [20, 0], [-1, 0], [-20, 0], [0, 1], [0, 1]], [1, 1, 0, 0, 0, 1])


@pytest.fixture(scope="module")
def both(browser):
    """Each problem's run in Python, paired with the twin's."""
    page, widget = browser.new_page(), FirthWidget(tiny())
    script = Path(__file__).with_name("twin.js").read_text()

    def both(problems):
        sent = [
            {"points": {"X": d.X.tolist(), "y": d.y.tolist()}, "settings": vars(s), "probes": []}
            for d, s in problems
        ]
        given = {"loader": widget._esm, "bundle": widget._bundle, "problems": json.dumps(sent)}
        ours = [as_json(solve(Firth(), *problem)) for problem in problems]
        return zip(ours, json.loads(page.evaluate(script, given)), strict=True)

    yield both
    page.close()


def test_every_iterate_agrees_with_overlap_and_without(both):
    sets = [penguins(), gentoo(), *(blobs(6 + k, distance=k % 9, seed=k) for k in range(45))]
    starts = np.random.default_rng(0).normal(0, 1, (20, 3)).tolist()
    problems = [(data, settings()) for data in sets] + [(CLOUDS, settings(start=w)) for w in starts]
    for ours, theirs in both(problems):
        assert ours["outcome"] == theirs["outcome"] == "converged"
        assert_same_iterates(ours, theirs)


def test_degenerate_data_converge_unless_the_rank_is_short(both):
    sets = [lattice(seed) for seed in range(200)]
    seen = Counter()
    for data, (ours, theirs) in zip(sets, both([(d, settings()) for d in sets]), strict=True):
        full = len(data) and np.linalg.matrix_rank(data.design) == 3
        expected = "converged" if full else "singular" if len(data) else "empty"
        assert ours["outcome"] == theirs["outcome"] == expected
        assert_same_iterates(ours, theirs)
        seen[expected] += 1
    assert min(seen["converged"], seen["singular"], seen["empty"]) > 5


@pytest.mark.parametrize(
    ("data", "chosen", "outcome"),
    [
        (TWO_DIPS, settings(start=[0, 1.5, 0]), "stalled"),
        (TWO_DIPS, settings(False, start=[0, 1.5, 0]), "diverged"),
        (Dataset([[0, 0], [1, 1 + 1e-9], [2, 2], [3, 3]], [0, 1, 0, 1]), settings(), "undecided"),
    ],
)
def test_a_run_that_misses_the_lowest_point_is_not_called_converged(both, data, chosen, outcome):
    [(ours, theirs)] = both([(data, chosen)])
    assert ours["outcome"] == theirs["outcome"] == outcome


def steepness_drawn(page):
    """Of the plain fit and of Firth's, at each step."""
    d = page.locator('[data-view="steepness"] .lb-firth-plain').get_attribute("d")
    plain = np.array(re.split("[L,]", d[1:]), dtype=float).reshape(-1, 2)
    own = numbers(page, '[data-view="steepness"] .lb-ahead circle', "cx", "cy")
    return [unscale(page, "steepness", pixels)[:, 1] for pixels in (plain, own)]


def test_pulled_apart_the_plain_fit_runs_away_and_firths_stays(show):
    page = show(FirthWidget(CLOUDS))
    legend = page.locator(".lb-firth-formula")
    expect(legend).to_have_attribute("data-plain", "converged")
    page.get_by_label("Distance apart").fill("4")
    expect(legend).to_contain_text("Plain fit: the classes are separable")
    expect(page.get_by_role("status")).to_contain_text("Firth's fit converged")
    expect(page.get_by_role("status")).not_to_contain_text("separable")

    data = shown_points(page, CLOUDS)
    X, y = data.design, data.y
    assert np.linalg.norm(X[y == 1].mean(0) - X[y == 0].mean(0)) == pytest.approx(4, abs=1e-3)
    traces = [newton(objective(X, y), np.zeros(3)) for objective in (logistic, firth)]
    for drawn, trace in zip(steepness_drawn(page), traces, strict=True):
        np.testing.assert_allclose(drawn[:15], np.hypot(*trace.path[:15, 1:].T), atol=0.01)

    p = sigmoid(X @ traces[1][-1].w)
    h = np.diag(X @ np.linalg.inv(X.T * p * (1 - p) @ X) @ X.T) * p * (1 - p)
    steepness = np.hypot(*traces[1][-1].w[1:])
    expect(legend).to_contain_text(f"Firth's fit: steepness {steepness:.3g}.")
    expect(legend).to_contain_text(f"the largest is {h.max():.2g}.")
    areas = numbers(page, '[data-view="data"] .lb-firth-discs circle', "r")[:, 0] ** 2
    np.testing.assert_allclose(3 * areas / areas.sum(), h, atol=1e-3)

    d = page.locator('[data-view="data"] .lb-firth-plain').get_attribute("d")
    ends = unscale(page, "data", np.array(re.split("[L,]", d[1:]), dtype=float).reshape(2, 2))
    w = traces[0][-1].w
    np.testing.assert_allclose((w[0] + ends @ w[1:]) / np.hypot(*w[1:]), 0, atol=0.01)

    page.get_by_role("button", name="Reset").click()
    expect(legend).to_have_attribute("data-plain", "converged")


def test_the_veil_hides_the_end_of_the_plain_run_too(show):
    page = show(FirthWidget(gentoo(), step=0), reduced_motion="reduce")
    go_to_step(page, 2)
    assert [len(drawn) for drawn in steepness_drawn(page)] == [3, 3]
    expect(page.locator(".lb-firth-formula")).not_to_contain_text("separable")


def test_collinear_points_have_an_infinite_penalty(show):
    status = show(FirthWidget(LINE)).get_by_role("status")
    expect(status).to_contain_text("F = ∞")
    expect(status).to_contain_text("XᵀRX is singular")


def test_awkward_runs(show):
    *cases, (data, wild) = AWKWARD
    assert_sound(show(*[FirthWidget(d, **options) for d, options in cases], width=375))
    with pytest.raises(ValueError, match="finite at the start"):
        FirthWidget(data, **wild)


def test_a_ridge_is_refused():
    with pytest.raises(ValueError, match="ridge must be 0"):
        FirthWidget(tiny()).ridge = 1
