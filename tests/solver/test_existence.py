"""The separation verdict against a linear programme."""

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st
from scipy.optimize import linprog

from logitbook import fit
from logitbook.data import gentoo, penguins
from logitbook.solver import Existence, existence, logistic, newton
from logitbook.solver.fitting import routes

pytestmark = pytest.mark.filterwarnings("ignore::logitbook.solver.FitWarning")


def by_linear_programme(X, y):
    """Count the rows that some v can give a margin of 1 while no margin is negative."""
    A = X * (2 * y - 1)[:, None]
    N, D = A.shape
    cost, bounds = np.r_[np.zeros(D), -np.ones(N)], [(None, None)] * D + [(0, 1)] * N
    count = round(-linprog(cost, np.c_[-A, np.eye(N)], np.zeros(N), bounds=bounds).fun)
    return {0: "minimum", N: "complete_separation"}.get(count, "quasi_separation")


@settings(derandomize=True, deadline=None, max_examples=120)
@given(st.integers(0, 10**6), st.integers(2, 30), st.integers(1, 4), st.booleans())
def test_verdicts_match_the_linear_programme(seed, N, K, dummies):
    rng = np.random.default_rng(seed)
    features = 1.0 * (rng.random((N, K)) < 0.3 if dummies else rng.integers(-3, 4, (N, K)))
    y = 1.0 * (features @ rng.integers(-2, 3, K) + rng.normal(size=N) > 0)
    X = np.c_[np.ones(N), features]
    expected = by_linear_programme(X, y)
    assert existence(X, y, newton(logistic(X, y), np.zeros(K + 1))) == expected

    if expected == "minimum":
        expected = "converged" if np.linalg.matrix_rank(X) > K else "rank_deficient"
    disguised = (features + rng.choice([0, 2000, 1e6], K)) * 10.0 ** rng.integers(-8, 9, K)
    assert fit(features, y).status == fit(disguised, y).status == expected


@pytest.mark.parametrize("centre", [0, 0.3])
@pytest.mark.parametrize(
    ("gap", "status"),
    [(1e-10, "complete_separation"), (0, "quasi_separation"), (-1e-10, "converged")],
)
def test_a_hair_decides(centre, gap, status):
    x = centre + np.array([-3, -2, -1, -gap, gap, 1, 2, 3])
    assert fit(x, [0, 0, 0, 0, 1, 1, 1, 1]).status == status


@pytest.mark.parametrize("steps", [4, 5, 6, 7, 8])
def test_rows_are_not_called_tied_by_a_run_that_was_cut_short(steps, monkeypatch):
    monkeypatch.setattr(routes, "STEPS_PER_ROUND", steps)
    X = np.random.default_rng(0).normal(size=(200, 3))
    assert fit(X, X.sum(axis=1) > 0).status == "complete_separation"


def test_a_tie_but_for_round_off_is_a_tie():
    assert fit([0, 0.1 + 0.2, 0.3, 1], [0, 0, 1, 1]).status == "quasi_separation"


def test_a_separated_reference_level_is_found_beside_timestamps():
    rng = np.random.default_rng(0)
    level, y = np.arange(90) % 3, rng.integers(2, size=90)
    X = np.c_[1.79e9 + rng.integers(86400, size=90), level == 1, level == 2]
    r = fit(X, np.where(level == 0, 1, y))
    assert r.status == "quasi_separation"
    assert "of 'x2' and 'x3' predicts the label of 30 of the 90 rows" in r.message


@pytest.mark.parametrize("data", [penguins(), gentoo()])
def test_a_trace_cut_short_proves_nothing(data):
    trace = newton(logistic(data.design, data.y), np.zeros(3), max_steps=0)
    assert existence(data.design, data.y, trace) is Existence.UNDECIDED
