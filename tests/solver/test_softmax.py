import autograd
import autograd.numpy as anp
import numpy as np
import pytest
from statsmodels.discrete.discrete_model import MNLogit

from logitbook.data import penguins, species
from logitbook.solver import logistic, newton
from logitbook.solver.softmax import log_probabilities, softmax


@pytest.mark.parametrize("seed", range(8))
def test_the_derivatives_are_autograds(seed):
    rng = np.random.default_rng(seed)
    N, D, K, ridge = 11, 2 + seed % 3, 2 + seed % 4, 0.7 * (seed % 2)
    X, y, w = rng.normal(size=(N, D)), rng.integers(0, K, N), rng.normal(size=K * D)

    def loss(w):
        W = w.reshape(K, D)
        Z = X @ W.T
        costs = anp.log(anp.exp(Z).sum(axis=1)) - Z[np.arange(N), y]
        return costs.sum() + ridge / 2 * anp.sum(W[:, 1:] ** 2)

    expected = loss(w), autograd.grad(loss)(w), autograd.hessian(loss)(w)
    for ours, theirs in zip(softmax(X, y, K, ridge=ridge)(w), expected, strict=True):
        np.testing.assert_allclose(ours, theirs, atol=1e-11)


@pytest.mark.parametrize("line_search", [True, False])
def test_the_penguins_probabilities_are_statsmodels(line_search):
    X, y = species().design, species().y
    trace = newton(softmax(X, y, 3), np.zeros(9), line_search=line_search)
    P = np.exp(log_probabilities(X @ trace[-1].w.reshape(3, 3).T))
    assert trace.stop == "small_decrement"
    np.testing.assert_allclose(P, MNLogit(y, X).fit(disp=False).predict(X), rtol=0, atol=1e-9)


def test_two_classes_take_the_steps_of_logistic_regression():
    X, y = penguins().design, penguins().y
    both = newton(softmax(X, y, 2), np.zeros(6)).path
    np.testing.assert_allclose(both[:, 3:] - both[:, :3], newton(logistic(X, y), [0, 0, 0]).path)


def test_extreme_scores_neither_overflow_nor_round_to_zero():
    objective = softmax([[1.0]], [0], 3)
    L, g, H = objective(np.array([100.0, 0, 0]))
    np.testing.assert_allclose([L, -g[0], H[0, 0]], 2 * np.exp(-100), rtol=1e-12)
    L, g, H = objective(np.array([-1e4, 1e4, 0]))
    assert (L, g.tolist(), H.any()) == (2e4, [-1, 1, 0], False)


@pytest.mark.parametrize(
    ("y", "K", "ridge", "words"),
    [
        ([0, 3], 3, 0, "from 0 to 2"),
        ([0, 0.5], 3, 0, "whole numbers"),
        ([0], 3, 0, "shapes"),
        ([0, 0], 1, 0, "two classes"),
        ([0, 1], 2, -1, "ridge"),
    ],
)
def test_bad_input_is_refused(y, K, ridge, words):
    with pytest.raises(ValueError, match=words):
        softmax(np.ones((2, 1)), y, K, ridge=ridge)
