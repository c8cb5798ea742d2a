"""What stands in for SciPy in the page, held to SciPy."""

import re
from operator import attrgetter

import numpy as np
import pytest
import scipy.linalg
import scipy.special
import scipy.stats

from logitbook.classroom.exercise.typed_code import LIBRARIES
from logitbook.runtime.wasm import scipy_stand_in as ours

X = np.concatenate([np.linspace(-9, 9, 721), [-900, -100, -37, -25, 25, 37, 100, 900]])
Z = np.random.default_rng(0).normal(size=(5, 3)) * 400
A = np.array([[4.0, 1, 0], [1, 3, -1], [0, -1, 2]])
CALLS = {
    **{
        f"special.{f}": (X,)
        for f in ["expit", "log_expit", "ndtr", "log_ndtr", "erf", "erfc", "erfcx"]
    },
    **{f"special.{f}": (Z, 1) for f in ("softmax", "log_softmax", "logsumexp")},
    **{f"stats.norm.{f}": (X,) for f in vars(ours.stats.norm)},
    "special.logit": (np.array([1e-300, 0.1, 0.75, 1 - 1e-12]),),
    "special.xlogy": (np.array([0, 0, 2]), np.array([0, 0.5, 3])),
    "linalg.solve": (A, A[0] + 1),
    "linalg.inv": (A,),
}


@pytest.mark.parametrize("name", CALLS)
def test_it_has_scipys_values(name):
    found, expected = (attrgetter(name)(home)(*CALLS[name]) for home in (ours, scipy))
    np.testing.assert_allclose(
        found, expected, rtol=2e-12, atol=1e-300 + 1e-13 * ("softmax" in name)
    )


@pytest.mark.parametrize("lower", [False, True])
def test_its_cholesky_solves(lower):
    found = ours.linalg.cho_solve(ours.linalg.cho_factor(A, lower), A[0] + 1)
    np.testing.assert_allclose(found, scipy.linalg.solve(A, A[0] + 1))


def test_a_reader_is_told_of_every_function_and_a_number_stays_a_number():
    told = set(re.findall(r"\w+", LIBRARIES))
    assert {name.split(".")[1] for name in CALLS} <= told
    assert np.ndim(ours.special.expit(0.5)) == np.ndim(ours.special.log_ndtr(-50)) == 0
