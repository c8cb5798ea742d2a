"""Firth's objective against automatic differentiation, and its minimum against closed forms."""

import tracemalloc

import autograd
import autograd.numpy as anp
import numpy as np
import pytest
from scipy.special import logit

from logitbook.data import blobs, gentoo
from logitbook.solver import Stop, firth, newton


@pytest.mark.parametrize(("N", "D"), [(1, 1), (3, 3), (7, 3), (200, 6)])
def test_derivatives_match_autograd(N, D):
    rng = np.random.default_rng(N)
    X, y = rng.normal(size=(N, D)), rng.integers(2, size=N)
    counts, w = rng.uniform(0, 3, N), rng.normal(size=D)

    def loss(w):
        p = 1 / (1 + anp.exp(-anp.dot(X, w)))
        likelihood = anp.sum(counts * (y * anp.log(p) + (1 - y) * anp.log(1 - p)))
        return -likelihood - anp.log(anp.linalg.det(anp.dot(X.T * (counts * p * (1 - p)), X))) / 2

    F, g, H = firth(X, y, weights=counts)(w)
    assert pytest.approx(loss(w)) == F
    assert g == pytest.approx(autograd.grad(loss)(w))
    assert pytest.approx(autograd.hessian(loss)(w)) == H


@pytest.mark.parametrize("table", [(1, 3, 3, 0), (0, 5, 40, 0), (0, 1, 0, 1), (7, 2, 4, 9)])
def test_two_groups_each_gain_half_a_sample_of_each_class(table):
    X, y = [[1, 0], [1, 0], [1, 1], [1, 1]], [1, 0, 1, 0]
    w = newton(firth(X, y, weights=table), np.zeros(2))[-1].w
    a, b, c, d = table
    assert [w[0], w.sum()] == pytest.approx(
        logit([(a + 0.5) / (a + b + 1), (c + 0.5) / (c + d + 1)])
    )


def test_newton_converges_on_separated_data():
    for data in [gentoo(), *(blobs(4 + seed, distance=12, seed=seed) for seed in range(40))]:
        trace = newton(firth(data.design, data.y), np.zeros(3))
        assert trace.stop is Stop.SMALL_DECREMENT
        assert trace.steps < 15
        # On a slope with no bottom the decrement is small too, but a step still moves the scores.
        assert np.abs(data.design @ trace[-1].d).max() < 1e-6


def test_the_fitted_scores_do_not_depend_on_units_or_origins():
    data = gentoo()
    moved = data.design @ [[1, 5e3, -2], [0, 1e3, 0], [0, 0, 1e-4]]
    first, second = (X @ newton(firth(X, data.y), np.zeros(3))[-1].w for X in (data.design, moved))
    assert first == pytest.approx(second, abs=1e-6)


@pytest.mark.parametrize(
    ("X", "weights"),
    [
        ([[1, 2], [2, 4], [3, 6]], None),
        ([[1, 2]], None),
        (np.empty((0, 2)), None),
        ([[1, 0], [0, 1]], [1, 0]),
    ],
)
def test_a_singular_penalty_is_refused(X, weights):
    with pytest.raises(ValueError, match="XᵀRX is singular"):
        firth(X, np.ones(len(X)), weights=weights)


def test_far_out_the_penalty_is_infinite_and_nothing_warns():
    with np.errstate(divide="raise", invalid="raise", over="raise"):
        assert firth([[1], [-1]], [1, 0])(np.array([1e4]))[0] == np.inf


def test_memory_is_linear_in_the_samples():
    data = blobs(4000)
    objective = firth(data.design, data.y)
    tracemalloc.start()
    objective(np.ones(3))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20 * data.design.nbytes
