"""The numeric pass against NumPy and autograd."""

import autograd
import autograd.numpy as np
import pytest
from mpmath import mp

from logitbook.calculus.formula.evaluation import Evaluator, each

rng = np.random.default_rng(0)
X, w, y = rng.normal(size=(4, 3)), rng.normal(size=3), np.array([0.0, 1.0, 1.0, 0.0])


def p(w):
    return 1 / (1 + np.exp(-X @ w))


def loss(w):
    return -y @ np.log(p(w)) - (1 - y) @ np.log(1 - p(w))


g, H = autograd.grad(loss), autograd.hessian(loss)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("L", loss(w)),
        ("g", g(w)[:, None]),
        ("partial(L, w.T)", g(w)[None, :]),
        ("partial(L, w[1])", g(w)[1]),
        ("H", H(w)),
        ("at(H, w, 2*w)", H(2 * w)),
        ("partial(at(L, w, 2*w), w)", 2 * g(2 * w)[:, None]),
        ("partial(p, w.T)", autograd.jacobian(p)(w)),
        ("partial(p.T, w)", autograd.jacobian(p)(w).T),
        ("partial(L, z)", (p(w) - y)[:, None]),
        ("d", -np.linalg.solve(H(w), g(w))[:, None]),
        ("Sum(n, x[n] @ x[n].T)", X.T @ X),
        ("table(j, n, X[n, j])", X.T),
        ("Product(n, p[n])", np.prod(p(w))),
        ("X[1, 0]", X[0, 0]),  # samples count from 1, and weights from 0
    ],
)
def test_values(desk, text, expected):
    sizes = dict(zip(desk.read("X").shape, X.shape, strict=True))
    arrays = {"X": X, "w": w[:, None], "y": y[:, None]}
    with mp.workdps(75):
        values = {desk.read(name): each(mp.mpf, a) for name, a in arrays.items()}
        found = np.array(Evaluator(sizes, values).value(desk.read(text), {}), dtype=float)
    assert found.shape == np.shape(expected)
    assert np.allclose(found, expected, rtol=1e-10, atol=0)
