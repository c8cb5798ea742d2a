"""Chapter 9's table of other libraries, run afresh by the rule of benchmarks/hard_cases.py.

The table has only counts that survive a change of rounding. Whether a right answer comes with a
warning does not, so it counts as a pass either way.
"""

import json
import re
import runpy
import sys
from pathlib import Path
from unittest.mock import Mock

import numpy as np
import pytest

pytestmark = pytest.mark.locked

ROOT = Path(__file__).parents[3]
CHAPTER = (ROOT / "book/09-failures.md").read_text("utf-8")
CASES = {c["name"]: c for c in json.loads((ROOT / "tests/cases/solver.json").read_text("utf-8"))}
COLUMNS = ["statsmodels Logit", "statsmodels GLM", "scikit-learn", "fit"]
ROWS = {
    "Ordinary, or with very large scores": "control near_separable_1d near_separable_2d"
    " far_correct_point far_wrong_point rare_events labels_numeric labels_strings"
    " frequency_weights",
    "Full steps overshoot": "newton_diverges_small newton_diverges_repeats bad_start"
    " saturated_start",
    "Badly scaled or nearly dependent columns": "near_collinear raw_year_polynomial timestamps"
    " mixed_scales tiny_scale",
    "Dependent columns": "dummy_trap collinear constant_column",
    "Complete separation": "complete_wide complete_thin single_class wide",
    "Quasi-complete separation": "quasi_dummy quasi_ties",
}


@pytest.fixture(scope="module")
def judge():
    with pytest.MonkeyPatch.context() as patch:
        # The script imports glum, which only the benchmarks install. The table has no use for it.
        patch.setitem(sys.modules, "glum", Mock())
        script = runpy.run_path(str(ROOT / "benchmarks/hard_cases.py"))
    return lambda solver, case: script["judged"](script["SOLVERS"][solver], case)


def test_the_table_has_every_case_and_names_the_locked_versions():
    assert sorted(" ".join(ROWS.values()).split()) == sorted(CASES)
    assert f"has {len(CASES)} small data sets" in CHAPTER
    lock = (ROOT / "requirements.txt").read_text("utf-8")
    (statsmodels,), scikit = (
        re.findall(rf"^{name}==(\S+)", lock, re.M) for name in ("statsmodels", "scikit-learn")
    )
    assert f"statsmodels {statsmodels}," in CHAPTER
    assert f" {' and '.join(scikit)}. " in CHAPTER


@pytest.mark.parametrize("row", ROWS)
def test_the_counts_and_that_no_miss_is_silent(row, judge):
    size, *printed = re.search(rf"^\| {row} \| (.+) \|$", CHAPTER, re.M)[1].split(" | ")
    cases = [CASES[name] for name in ROWS[row].split()]
    assert len(cases) == int(size)
    for solver, count in zip(COLUMNS, printed, strict=True):
        if (row, solver, count) == ("Dependent columns", "statsmodels Logit", "varies"):
            continue  # It has the next test.
        outcomes = [judge(solver, case)[0].name for case in cases]
        assert "SILENT" not in outcomes, solver
        assert outcomes.count("CLEAN") + outcomes.count("NOISY") == int(count), solver


def test_the_order_of_the_rows_decides_whether_logit_notices_dependent_columns(judge):
    def outcomes(case):
        X, y = np.array(case["X"]), np.array(case["y"])
        orders = (np.random.RandomState(seed).permutation(len(y)) for seed in range(20))
        return {judge(COLUMNS[0], {**case, "X": X[k], "y": y[k]})[0].name for k in orders}

    names = ROWS["Dependent columns"].split()
    assert any(outcomes(CASES[name]) == {"CLEAN", "UNREPORTED"} for name in names)


def test_logit_says_of_a_tie_only_that_it_did_not_converge(judge):
    for name in ROWS["Quasi-complete separation"].split():
        assert judge(COLUMNS[0], CASES[name])[1] == ["ConvergenceWarning"]
