"""The objective against automatic differentiation."""

import autograd
import autograd.numpy as anp
import numpy as np
import pytest
from scipy.special import expit

from logitbook.solver import logistic, sigmoid


@pytest.mark.parametrize(("N", "D", "ridge"), [(1, 1, 0), (7, 3, 0), (5, 8, 2.5), (40_000, 4, 1)])
def test_derivatives_match_autograd(N, D, ridge):
    rng = np.random.default_rng(N)
    X, y = rng.normal(size=(N, D)), rng.integers(2, size=N)
    counts, w = rng.uniform(0, 3, N), rng.normal(size=D)

    def loss(w):
        p = 1 / (1 + anp.exp(-anp.dot(X, w)))
        likelihood = anp.sum(counts * (y * anp.log(p) + (1 - y) * anp.log(1 - p)))
        return ridge / 2 * anp.sum(w[1:] ** 2) - likelihood

    L, g, H = logistic(X, y, weights=counts, ridge=ridge)(w)
    assert pytest.approx(loss(w)) == L
    assert g == pytest.approx(autograd.grad(loss)(w))
    assert pytest.approx(autograd.hessian(loss)(w)) == H


@pytest.mark.parametrize(
    ("z", "y", "expected"),
    [
        (50, 1, np.exp(-50) * np.array([1, -1, 1])),
        (1000, 0, [1000, 1, 0]),
        (-1000, 1, [1000, -1, 0]),
    ],
)
def test_large_logits_keep_their_digits(z, y, expected):
    L, g, H = logistic([[1]], [y])(np.array([z]))
    assert [L, g[0], H[0, 0]] == pytest.approx(expected, rel=1e-14, abs=0)


def test_sigmoid_matches_scipy():
    z = np.array([-1e300, -700, -37, -1, 0, 1, 37, 700, 1e300])
    assert sigmoid(z) == pytest.approx(expit(z), rel=1e-15, abs=0)


@pytest.mark.parametrize(("y", "words"), [([-1, 1], "0 or 1"), ([[0], [1]], "shapes")])
def test_bad_labels_are_refused(y, words):
    with pytest.raises(ValueError, match=words):
        logistic([[1], [2]], y)
