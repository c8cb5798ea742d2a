"""`fit` against statsmodels and autograd, and the symmetries that its answer must have."""

import subprocess
import sys
from unittest import mock

import autograd
import autograd.numpy as anp
import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from hypothesis import given, settings, strategies as st

from logitbook import fit
from logitbook.data import blobs, gentoo, penguins
from logitbook.solver import FitWarning, logistic, newton
from logitbook.solver.fitting import regression, routes

pytestmark = pytest.mark.filterwarnings("error")
quick = settings(derandomize=True, deadline=None, max_examples=25)
overlapping = st.integers(0, 10**6).map(lambda seed: blobs(60, distance=1, seed=seed))
PENGUINS = penguins()


@pytest.mark.parametrize("intercept", [True, False])
def test_penguins_match_statsmodels(intercept):
    X, y = PENGUINS.X, PENGUINS.y
    r = fit(X, y, intercept=intercept)
    oracle = sm.Logit(y, PENGUINS.design if intercept else X).fit(disp=False, tol=1e-12)
    assert r.status == "converged"
    assert r.coef == pytest.approx(oracle.params, rel=1e-8)
    assert r.stderr == pytest.approx(oracle.bse, rel=1e-8)
    assert r.loss == pytest.approx(-oracle.llf)
    assert r.predict_proba(X) == pytest.approx(oracle.predict())


def test_table_matches_statsmodels():
    data = blobs()
    o = sm.Logit(data.y, data.design).fit(disp=False)
    [line] = (line for line in str(fit(data.X, data.y)).splitlines() if line.startswith("x1"))
    shown = [float(cell.strip("[],")) for cell in line.split()[1:]]
    row = np.c_[o.params, o.bse, o.tvalues, o.pvalues, o.conf_int(), np.exp(o.params)][1]
    assert shown == pytest.approx(row, rel=0.02)


def test_names_stay_text_in_html():
    html = fit(pd.DataFrame(PENGUINS.X, columns=["<b>", "体重"]), PENGUINS.y)._repr_html_()
    assert "&lt;b&gt;" in html
    assert "<b>" not in html


def test_trace_is_the_plain_loops_in_the_users_coordinates():
    plain = newton(logistic(PENGUINS.design, PENGUINS.y), [-1, 0, 0.25])
    trace = fit(PENGUINS.X, PENGUINS.y, start=[-1, 0, 0.25]).trace
    for ours, theirs in zip(trace, plain, strict=True):
        for name in ("w", "loss", "gradient", "hessian", "d", "t", "decrement"):
            assert getattr(ours, name) == pytest.approx(getattr(theirs, name), abs=1e-8)


@pytest.mark.parametrize("start", [[50, 0, 0], [1e308, -1e308, 1e308]])
def test_a_bad_start_is_set_aside_openly(start):
    r = fit(PENGUINS.X, PENGUINS.y, start=start)
    assert r.coef == pytest.approx(fit(PENGUINS.X, PENGUINS.y).coef)
    assert "began at zero" in r.message


def test_separable_penguins_are_not_converged():
    data = gentoo()
    with pytest.warns(FitWarning, match="complete_separation") as caught:
        r = fit(data.X, data.y)
    assert caught[0].filename == __file__
    assert np.array_equal(r.predict_proba(data.X).round(), data.y)


def test_running_out_of_steps_is_reported(monkeypatch):
    monkeypatch.setattr(routes, "DIRECT_STEPS", 1)
    monkeypatch.setattr(routes, "STEPS_PER_ROUND", 1)
    with pytest.warns(FitWarning, match="max_steps"):
        assert fit(PENGUINS.X, PENGUINS.y).stderr is None


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("ridge", [1e-4, 1, 1e4])
def test_ridge_cures_separation_and_dependence(ridge, intercept):
    data = gentoo()
    X = np.c_[data.X, data.X.sum(axis=1)]

    def loss(w):
        z = anp.dot(X, w[-3:]) + (w[0] if intercept else 0)
        return anp.sum(anp.logaddexp(0, z) - data.y * z) + ridge / 2 * anp.sum(w[-3:] ** 2)

    r = fit(X, data.y, ridge=ridge, intercept=intercept)
    assert (r.status, r.stderr) == ("converged", None)
    assert r.loss == pytest.approx(loss(r.coef))
    assert autograd.grad(loss)(r.coef) == pytest.approx(0, abs=1e-5)
    assert r.trace[-1].hessian == pytest.approx(autograd.hessian(loss)(r.coef))


def test_ridge_does_not_hold_the_intercept_of_one_class():
    with pytest.warns(FitWarning, match="Every row has the label 0"):
        assert fit([1, 2, 3], [0, 1, 0], weights=[1, 0, 1], ridge=1).status == "complete_separation"


@pytest.mark.parametrize("far", [[0, 1e6], [1e9, 1e9], [0, 1e12]])
def test_a_far_point_on_the_right_side_changes_nothing(far):
    data = blobs()
    r, plain = fit(np.r_[data.X, [far]], np.r_[data.y, 1]), fit(data.X, data.y)
    assert r.coef == pytest.approx(plain.coef, abs=1e-5)
    assert r.stderr == pytest.approx(plain.stderr, rel=1e-4)


@quick
@given(overlapping)
def test_both_routes_take_the_same_steps(data):
    with mock.patch.object(regression, "careful", side_effect=AssertionError):
        direct = fit(data.X, data.y)
    with mock.patch.object(regression, "direct", return_value=None):
        careful = fit(data.X, data.y)
    assert direct.trace.path == pytest.approx(careful.trace.path, abs=1e-10)
    assert direct.stderr == pytest.approx(careful.stderr, rel=1e-10)


@quick
@given(overlapping, st.permutations(range(60)))
def test_row_order(data, order):
    assert fit(data.X[order], data.y[order]).coef == pytest.approx(fit(data.X, data.y).coef)


@quick
@given(overlapping, st.integers(-50, 50), st.floats(-1e7, 1e7))
def test_rescaling_and_shifting_a_column(data, power, shift):
    units = np.array([10.0**power, 1])
    X = (data.X + np.array([shift, 0])) * units
    r, plain = fit(X, data.y), fit(data.X, data.y)
    assert r.coef[1:] * units == pytest.approx(plain.coef[1:], abs=1e-6)
    assert r.stderr[1:] * units == pytest.approx(plain.stderr[1:])
    assert r.predict_proba(X) == pytest.approx(plain.predict_proba(data.X), abs=1e-6)


@quick
@given(overlapping)
def test_swapping_the_labels(data):
    assert fit(data.X, 1 - data.y).coef == pytest.approx(-fit(data.X, data.y).coef)


@quick
@given(overlapping, st.integers(0, 100), st.integers(-30, 30))
def test_weights_are_repeated_rows(data, seed, power):
    counts = np.random.default_rng(seed).integers(4, size=60)
    r = fit(data.X, data.y, weights=counts * 100.0**power)
    repeated = fit(data.X.repeat(counts, axis=0), data.y.repeat(counts))
    assert r.coef == pytest.approx(repeated.coef, abs=1e-5)
    assert r.stderr * 10.0**power == pytest.approx(repeated.stderr, rel=1e-5)
    assert r.loss / 100.0**power == pytest.approx(repeated.loss)


def test_fit_and_the_data_load_only_numpy():
    script = (
        "import sys; before = set(sys.modules); from logitbook import fit, data;"
        "print(*{m.split('.')[0] for m in set(sys.modules) - before} - sys.stdlib_module_names)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert {name for name in loaded if not name.startswith("_")} == {"logitbook", "numpy"}
