"""The loop, on objectives whose iterates are known in closed form."""

import dataclasses

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st
from scipy.optimize import rosen, rosen_der, rosen_hess

from logitbook.data import blobs, penguins
from logitbook.solver import Stop, logistic, newton

SINH = logistic([[1], [1]], [0, 1])  # Its full step is w ← w − sinh w.


def quadratic(H, b):
    H, b = np.array(H, dtype=float), np.array(b, dtype=float)
    return lambda w: (w @ H @ w / 2 - b @ w, H @ w - b, H)


def double_well(w):
    return (w[0] ** 2 - 1) ** 2, 4 * w * (w**2 - 1), np.diag(12 * w**2 - 4)


def test_a_quadratic_takes_one_step():
    trace = newton(quadratic([[2, 1], [1, 3]], [4, 7]), [9, -9])
    assert (trace.steps, trace.stop) == (1, Stop.SMALL_DECREMENT)
    assert trace[-1].w == pytest.approx([1, 2])
    assert trace[0].decrement ** 2 / 2 == pytest.approx(trace[0].loss - trace[1].loss)


@pytest.mark.parametrize(("start", "stop"), [(2.1, Stop.SMALL_DECREMENT), (2.2, Stop.SINGULAR)])
def test_full_steps_are_the_textbooks(start, stop):
    trace = newton(SINH, [start], line_search=False)
    w = trace.path[:, 0]
    assert trace.stop is stop
    assert w[1:] == pytest.approx(w[:-1] - np.sinh(w[:-1]))


@pytest.mark.parametrize("start", [2.2, 30, 300, 700, 720, 1e4, -1e8])
def test_line_search_recovers_from_a_far_start(start):
    trace = newton(SINH, [start])
    assert trace.stop is Stop.SMALL_DECREMENT
    assert abs(trace[-1].w[0]) < 1e-7


def test_negative_curvature_attracts_only_full_steps():
    textbook = newton(double_well, [0.1], line_search=False)
    assert textbook.stop is Stop.NOT_A_MINIMUM
    assert textbook[-1].w == pytest.approx([0], abs=1e-8)
    assert newton(double_well, [0.1])[-1].w == pytest.approx([1])


def test_rosenbrock():
    trace = newton(lambda w: (rosen(w), rosen_der(w), rosen_hess(w)), [-1.2, 1])
    assert trace[-1].w == pytest.approx([1, 1])


@pytest.mark.parametrize("line_search", [True, False])
def test_a_trough_is_crossed_and_not_followed(line_search):
    trace = newton(quadratic([[1, 1], [1, 1]], [2, 2]), [5, 1], line_search=line_search)
    assert trace.stop is Stop.SMALL_DECREMENT
    assert trace[-1].w == pytest.approx([3, -1])


def test_a_gradient_of_the_wrong_sign_finds_no_descent():
    trace = newton(lambda w: (w @ w, -2 * w, 2 * np.eye(2)), [1, 2])
    assert (trace.steps, trace.stop) == (0, Stop.NO_DESCENT)


def test_overflow_stops_full_steps_and_shortens_searched_ones():
    def poisson(w):
        return np.exp(w[0]) - w[0], np.exp(w) - 1, np.diag(np.exp(w))

    assert newton(poisson, [-10], line_search=False).stop is Stop.OVERFLOW
    assert newton(poisson, [-10])[-1].w == pytest.approx([0], abs=1e-8)
    with pytest.raises(ValueError, match="finite at the start"):
        newton(poisson, [1000])


def test_max_steps():
    trace = newton(SINH, [2], max_steps=2)
    assert (trace.steps, trace.stop) == (2, Stop.MAX_STEPS)


def test_iterates_do_not_depend_on_units():
    data, units = penguins(), np.array([1, 1e-9, 1e9])
    plain = newton(logistic(data.design, data.y), np.zeros(3))
    stretched = newton(logistic(data.design * units, data.y), np.zeros(3))
    assert stretched.path * units == pytest.approx(plain.path)


def test_a_trace_cannot_be_changed():
    iterate = newton(SINH, [1])[0]
    with pytest.raises(ValueError, match="read-only"):
        iterate.w[0] = 0
    with pytest.raises(dataclasses.FrozenInstanceError):
        iterate.t = 0


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.integers(0, 12), st.lists(st.floats(-300, 300), min_size=3, max_size=3), st.booleans())
def test_every_trace_is_finite_and_consistent(n, start, line_search):
    data = blobs(n, seed=n)
    trace = newton(logistic(data.design, data.y), start, line_search=line_search)
    assert all(np.isfinite(v).all() for it in trace for v in dataclasses.astuple(it))
    for here, there in zip(trace.iterates, trace.iterates[1:], strict=False):
        assert np.array_equal(there.w, here.w + here.t * here.d)
        assert there.loss <= here.loss * (1 + 1e-12) if line_search else here.t == 1
