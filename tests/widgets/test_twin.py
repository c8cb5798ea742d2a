"""The JavaScript twin, run in Chromium, against the Python solver."""

import json
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from scipy.optimize import linprog, minimize_scalar

from logitbook.data import Dataset, blobs, gentoo, penguins, tiny
from logitbook.solver import logistic
from logitbook.widgets import NewtonWidget
from logitbook.widgets.core.run import FIELDS, as_json, solve
from logitbook.widgets.family import Settings
from logitbook.widgets.logistic import Logistic, profile

MODES = [(True, 0.0), (False, 0.0), (True, 0.5), (False, 0.01)]


def settings(line_search=True, ridge=0.0, start=None):
    return Settings(start, line_search, ridge, {})


@pytest.fixture(scope="module")
def twin(browser):
    page, widget = browser.new_page(), NewtonWidget(tiny())
    script = Path(__file__).with_name("twin.js").read_text()

    def twin(problems, probes=()):
        sent = [
            {
                "points": {"X": d.X.tolist(), "y": d.y.tolist()},
                "settings": vars(s),
                "probes": probes,
            }
            for d, s in problems
        ]
        given = {"loader": widget._esm, "bundle": widget._bundle, "problems": json.dumps(sent)}
        return json.loads(page.evaluate(script, given))

    yield twin
    page.close()


def python(data, chosen):
    return as_json(solve(Logistic(), data, chosen))


def assert_same_iterates(ours, theirs, steps=None, tolerance=1e-6):
    for name in FIELDS:
        expected, actual = np.array(ours[name][:steps]), np.array(theirs[name][:steps], dtype=float)
        size = max(np.abs(expected).max(initial=0), 1)
        np.testing.assert_allclose(actual, expected, rtol=0, atol=tolerance * size, err_msg=name)


def lattice(seed):
    """A few points on a small grid, where ties, separation and collinearity are all common."""
    rng = np.random.default_rng(seed)
    n = rng.integers(0, 11)
    X = rng.integers(-1, 2, (n, 2)).astype(float)
    if seed % 5 == 0:
        X[:, 1] = 2 * X[:, 0] + 1
    return Dataset(X * rng.choice([1, 0.25, 64], 2) + rng.choice([0, 3]), rng.integers(0, 2, n))


@pytest.mark.parametrize(("line_search", "ridge"), MODES)
def test_every_iterate_agrees_where_there_is_a_minimum(twin, line_search, ridge):
    sets = [penguins(), tiny()]
    for seed in range(60):
        rng, data = np.random.default_rng(seed), blobs(30 + 3 * seed, distance=1.5, seed=seed)
        sets.append(Dataset((data.X + rng.normal(0, 5, 2)) * 10 ** rng.uniform(-2, 3, 2), data.y))
    problems = [(data, settings(line_search, ridge)) for data in sets]
    for problem, theirs in zip(problems, twin(problems), strict=True):
        ours = python(*problem)
        assert theirs["outcome"] == ours["outcome"] == "converged"
        assert_same_iterates(ours, theirs, tolerance=1e-8)
        np.testing.assert_allclose(theirs["minimum"], ours["minimum"], rtol=1e-6, atol=1e-9)


def test_the_line_search_takes_the_same_short_steps(twin, overshoot):
    starts = np.random.default_rng(0).normal(0, 2, (40, 3)).tolist()
    problems = [(blobs(seed=k), settings(start=start)) for k, start in enumerate(starts)]
    problems.append((overshoot, settings()))
    shortened = 0
    for problem, theirs in zip(problems, twin(problems), strict=True):
        ours = python(*problem)
        assert (theirs["t"], theirs["outcome"]) == (ours["t"], ours["outcome"])
        assert_same_iterates(ours, theirs)
        shortened += min(ours["t"][:-1]) < 1
    assert shortened > 20


def test_full_steps_diverge_alike(twin, overshoot):
    starts = np.random.default_rng(1).normal(0, 2, (40, 3)).tolist()
    problems = [(blobs(seed=k), settings(False, start=start)) for k, start in enumerate(starts)]
    problems.append((overshoot, settings(False)))
    outcomes = Counter()
    for problem, theirs in zip(problems, twin(problems), strict=True):
        ours = python(*problem)
        assert theirs["outcome"] == ours["outcome"]
        # Once thrown far out, the Hessian is mostly round-off, and so is the step after that.
        sane = np.cumprod(np.array(ours["loss"]) < 10 * ours["loss"][0]).sum()
        assert_same_iterates(ours, theirs, steps=sane)
        outcomes[ours["outcome"]] += 1
    assert outcomes["diverged"] > 20
    assert outcomes["converged"] > 0


@pytest.mark.parametrize(("line_search", "ridge"), MODES)
def test_degenerate_data_get_the_same_verdict_and_path(twin, line_search, ridge):
    problems = [(d, settings(line_search, ridge)) for d in [gentoo(), *map(lattice, range(150))]]
    for problem, theirs in zip(problems, twin(problems), strict=True):
        ours = python(*problem)
        assert theirs["outcome"] == ours["outcome"]
        # Far down a slope with no bottom, round-off decides the last steps.
        assert_same_iterates(ours, theirs, steps=8)
        assert theirs["loss"][-1] == pytest.approx(ours["loss"][-1], abs=1e-9)
        assert all(np.isfinite(np.array(theirs[name], dtype=float)).all() for name in FIELDS)


def by_linear_programme(data):
    if len(set(data.y)) < 2:
        return "one_class" if len(data) else "empty"
    A, N = data.design * (2 * data.y - 1)[:, None], len(data)
    # The most rows that one direction v can lift to a margin of 1, with none below 0.
    cost, bounds = np.r_[np.zeros(3), -np.ones(N)], [(None, None)] * 3 + [(0, 1)] * N
    lifted = round(-linprog(cost, np.c_[-A, np.eye(N)], np.zeros(N), bounds=bounds).fun)
    if lifted:
        return "complete_separation" if lifted == N else "quasi_separation"
    return "converged" if np.linalg.matrix_rank(A) == 3 else "trough"


def test_the_verdict_is_that_of_a_linear_programme(twin):
    sets = [lattice(seed) for seed in range(1000, 1400)]
    expected = [by_linear_programme(data) for data in sets]
    assert [run["outcome"] for run in twin([(data, settings()) for data in sets])] == expected
    assert len(set(expected)) == 6


@pytest.mark.parametrize("ridge", [0.0, 2.0])
@pytest.mark.parametrize("data", [penguins(), gentoo(), tiny()], ids=["penguins", "gentoo", "tiny"])
def test_the_contours_are_the_least_loss_over_the_intercept(twin, data, ridge):
    probes = np.random.default_rng(0).normal(0, 4, (12, 2))
    objective = logistic(data.design, data.y, ridge=ridge)
    least = [
        minimize_scalar(lambda b, w=w: objective([b, *w])[0], bounds=(-500, 500)).fun
        for w in probes
    ]
    [run] = twin([(data, settings(ridge=ridge))], probes.tolist())
    np.testing.assert_allclose(run["profile"], least, rtol=1e-4, atol=1e-4)
    np.testing.assert_allclose(profile(data, ridge, probes), least, rtol=1e-4, atol=1e-4)
