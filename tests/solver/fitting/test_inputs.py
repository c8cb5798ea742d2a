"""The forms in which data may arrive, and the refusals."""

import numpy as np
import pandas as pd
import pytest

from logitbook import fit
from logitbook.data import tiny

X, y = tiny().X, tiny().y
FRAME = pd.DataFrame(X, columns=["age", "体重"])
COEF = fit(X, y).coef


@pytest.mark.parametrize(
    "form", [list, np.array, pd.Series, pd.DataFrame, pd.Categorical, pd.array]
)
@pytest.mark.parametrize("classes", [(0, 1), (-1, 1), (1, 2), (False, True), ("no", "yes")])
def test_label_kinds(classes, form):
    r = fit(X.tolist(), form([classes[int(label)] for label in y]))
    assert r.coef == pytest.approx(COEF)
    assert r.classes == classes
    assert f"y = {classes[1]!r} against" in str(r)


def test_a_frame_keeps_its_names_and_predicts_by_them():
    r = fit(FRAME.convert_dtypes(), y)
    assert r.names == ("intercept", "age", "体重")
    assert r.predict_proba(FRAME[["体重", "age"]].assign(note="x")) == pytest.approx(
        r.predict_proba(X)
    )
    with pytest.raises(ValueError, match="column named 'age'"):
        r.predict_proba(FRAME[["体重"]])


def test_flat_input_is_one_column_or_one_sample():
    r = fit(FRAME["age"], y)
    assert r.names == ("intercept", "age")
    assert r.predict_proba([0, 1, 2]).shape == (3,)
    r = fit(X, y)
    assert r.predict_proba(X[2]) == pytest.approx(r.predict_proba(X)[2:3])
    with pytest.raises(ValueError, match="3 columns, but the fit had 2"):
        r.predict_proba(np.ones((4, 3)))


def test_an_intercept_alone_is_the_log_odds():
    assert fit(np.empty((4, 0)), [0, 1, 1, 1]).coef == pytest.approx([np.log(3)])


def test_the_callers_arrays_are_left_alone():
    given = X.copy()
    fit(given, y, intercept=False)
    fit(given, y)
    assert np.array_equal(given, X)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"X": np.where(X == 2, np.nan, X)}, r"X\[4, 0\].* is NaN"),
        ({"X": FRAME.replace(-1, np.inf)}, "row 0, column 'age'.* is inf"),
        ({"X": FRAME.convert_dtypes().replace(2, pd.NA)}, "row 4, column 'age'"),
        ({"X": FRAME.assign(sex=list("fmfmfm"))}, "column 'sex'.* is 'f'"),
        ({"X": np.ma.masked_equal(X, 2)}, r"X\[4, 0\]"),
        ({"X": X + 1j}, "real numbers"),
        ({"X": X * 1e200}, "'x1'.*Change its unit"),
        ({"X": [[1, 2], [3]]}, "differ in length"),
        ({"X": np.ones((6, 2, 2))}, "shape"),
        ({"X": np.ones((6, 1001))}, "limit is 1000"),
        ({"X": [], "y": []}, "nothing to fit"),
        ({"y": y[1:]}, "y has length 5, but X has 6 rows"),
        ({"y": np.c_[y, y]}, "single column"),
        ({"y": [0, 0, 0, 1, 2, 1]}, r"has 3: besides 0 and 1, y\[4\] is 2"),
        ({"y": [0, 0, np.nan, 1, 1, 1]}, r"y\[2\] is NaN"),
        ({"y": [0, 0, None, 1, 1, 1]}, r"y\[2\] is None"),
        ({"y": ["a", "a", "a", np.nan, np.nan, np.nan]}, r"y\[3\].*missing"),
        ({"y": ["a", "a", "a", "", "", ""]}, r"y\[3\].*missing"),
        ({"y": ["a"] * 6}, "only one class, 'a'"),
        ({"X": FRAME, "y": pd.Series(y)[::-1]}, "different order"),
        ({"weights": [1, 1, -2, 1, 1, 1]}, r"weights\[2\] is -2"),
        ({"weights": [0] * 6}, "largest of the weights is 0"),
        ({"weights": [1] * 5}, "weights has length 5"),
        ({"ridge": -1}, "ridge must be"),
        ({"ridge": np.nan}, "ridge is NaN"),
        ({"start": [0, 0]}, "3 coefficients, intercept first"),
        ({"start": [0, np.inf, 0]}, r"start\[1\] is inf"),
    ],
)
def test_refusals_say_where(change, words):
    with pytest.raises(ValueError, match=words):
        fit(**{"X": X, "y": y, **change})
