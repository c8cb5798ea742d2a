"""Hard data sets, whose answers come from an exact LP and 80-digit Newton."""

import json
import warnings
from pathlib import Path

import numpy as np
import pytest

from logitbook import fit
from logitbook.solver import FitWarning

CASES = json.loads((Path(__file__).parents[2] / "cases/solver.json").read_text(encoding="utf-8"))
RESTATED = [
    {**case, **case["alt"], "name": case["name"] + "_alt"} for case in CASES if "alt" in case
]


@pytest.mark.parametrize("case", CASES + RESTATED, ids=lambda case: case["name"])
def test_status_warning_and_figures(case):
    expect = case["expect"]
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        r = fit(case["X"], case["y"], weights=case.get("weights"), start=case.get("start"))
    assert r.status == expect["status"]
    assert [w.category for w in caught] == [FitWarning] * (r.status != "converged")
    assert np.isfinite(r.coef).all()
    if "loss" in expect:
        assert r.loss == pytest.approx(expect["loss"], rel=1e-9)
    if "probabilities" in expect:
        assert r.predict_proba(case["X"]) == pytest.approx(expect["probabilities"], abs=1e-8)
    if "coef" in expect:
        assert np.max(np.abs(r.coef - expect["coef"]) / expect["stderr"]) < 1e-6
        assert r.stderr == pytest.approx(expect["stderr"], rel=1e-6, abs=0)
    else:
        assert r.stderr is None


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("quasi_dummy", "Column 'x3' predicts the label of .* of the 70 rows.*ridge"),
        ("quasi_ties", "A combination of 'x1' and 'x2' predicts"),
        ("complete_wide", "A combination of 'x1' and 'x2' predicts the label of every row"),
        ("dummy_trap", "'x4' is a linear combination of the intercept, 'x2' and 'x3'"),
        ("collinear", "'x3' is a linear combination of 'x1' and 'x2'"),
        ("constant_column", "'x2' is constant"),
        ("single_class", "Every row has the label 1"),
        ("wide", "every row.*linearly dependent"),
    ],
)
def test_warning_names_the_cause(name, words):
    [case] = (case for case in CASES if case["name"] == name)
    with pytest.warns(FitWarning, match=words):
        fit(case["X"], case["y"])
