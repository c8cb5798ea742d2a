"""The NumPy that `derive` writes: its memory, its range, and the reader's names."""

import tracemalloc

import numpy as np
import pytest
from scipy.special import expit, softmax

from logitbook.calculus.deriver import worked_out
from logitbook.calculus.deriver.program import source
from logitbook.calculus.formula import Variable, read_derivative

DATA = ["let X: m x n", "let w: n", "let y: m binary", "let s = sigmoid(X @ w)"]


def program(text):
    """Of a derivative, or of any other formula."""
    claim = read_derivative(text)[0]
    variables = [symbol for symbol in claim.symbols if isinstance(symbol, Variable)]
    code, names = source(worked_out(claim.steps[0].left, claim.symbols), variables), {}
    exec(code, names)
    return code, names["derivative"]


@pytest.mark.parametrize(
    "ask",
    [
        "hess(-sum(y*log(s) + (1 - y)*log(1 - s)), w)",
        "hess(logsumexp(X @ w), w)",
        "hess(sum((X @ w - mean(X @ w))**2), w)",
        "hess(norm(X @ w - y), w)",
        "jac(softmax(X @ w), w)",
        "jac((X @ w)/norm(X @ w), w)",
        "grad(logdet(X.T @ diag(s*(1 - s)) @ X), w)",
        "grad(norm(X @ X.T @ y)**2, X)",
        "grad(trace(X @ X.T), X)",
        "grad(norm(X @ X.T)**2, X)",
        "grad(y @ X @ inv(X.T @ X) @ X.T @ y, X)",
    ],
)
def test_memory_is_linear_in_the_samples(ask, problem):
    asked = problem(DATA, ask)
    code, derivative = program(asked.text)
    point = asked.point()
    np.testing.assert_allclose(derivative(**point), asked.expected(point), rtol=1e-7, atol=1e-9)
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(3000, 3)), rng.integers(2, size=3000)
    tracemalloc.start()
    try:
        derivative(X=X, w=point["w"], y=y)
        assert tracemalloc.get_traced_memory()[1] < 20 * X.nbytes, code
    finally:
        tracemalloc.stop()


Z = np.array([-2000.0, -40, 0, 40, 2000])


@pytest.mark.parametrize(
    ("ask", "expected"),
    [
        ("grad(sum(log(1 + exp(z))), z)", expit(Z)),
        ("let s = 1/(1 + exp(-z)); grad(sum(log(s)), z)", expit(-Z)),
        ("let s = exp(z)/(exp(z) + 1); jac(s, z)", np.diag(expit(Z) * expit(-Z))),
        ("grad(log(sum(exp(z))), z)", softmax(Z)),
        ("(2*exp(z[None, :])/sum(exp(z[None, :]), axis=1)[:, None])[0]", 2 * softmax(Z)),
        ("grad(z[1]*z[4], z)", [0, 2000, 0, 0, -40]),
        ("let q = exp(z)/sum(exp(z)); let a = log(q); a", Z - 2000),
        ("let s = sigmoid(z); log(s) + log(1 - s)", -abs(Z) - 2 * np.log1p(np.exp(-abs(Z)))),
    ],
)
def test_nothing_overflows(ask, expected):
    with np.errstate(over="raise", invalid="raise", divide="raise"):
        np.testing.assert_allclose(program(f"let z: n; {ask}")[1](z=Z), expected, atol=1e-15)


def test_an_inverse_times_a_vector_is_solved_and_a_shared_part_is_worked_out_once():
    code, _ = program("let a: n; let S: n x n positive definite; grad(a @ inv(S) @ a, S)")
    assert code.count("solve(") == 1
    assert "inv(" not in code


def test_the_readers_names_may_be_the_codes_own():
    text = "let np, t1, softmax, pi: n; grad(pi @ (np*softmax) + logsumexp(t1*np)**2, np)"
    a, b = np.array([1.0, 2]), np.array([0.5, -1])
    expected = a * b + 2 * np.logaddexp(*(a * b)) * softmax(a * b) * b
    np.testing.assert_allclose(program(text)[1](np=a, t1=b, softmax=a, pi=b), expected)
    with pytest.raises(ValueError, match="“in”"):
        program("let in: n; grad(in @ in, in)")
