"""`fit` beside statsmodels, scikit-learn and glum on the hard cases of tests/cases/solver.json.

python benchmarks/hard_cases.py [--details]

One rule judges every solver. A run is cleanly right if,

- where there is exactly one minimum, every coefficient is within 0.001 standard errors of it, with
  no warning and no exception;
- where there is none, or many, the solver warns or raises. Any warning counts, whatever it says.

The peers run with no penalty, a tolerance of 1e-10 and up to 1000 steps, since their defaults aim
at less accuracy than the rule asks. All get the columns as they are, 0/1 labels, and the case's
start if it has one. The cases were chosen to be hard, and `fit` was developed against them.
"""

import argparse
import json
import warnings
from collections import Counter
from collections.abc import Callable
from enum import StrEnum
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np
from glum import GeneralizedLinearRegressor
from sklearn.linear_model import LogisticRegression
from statsmodels.discrete.discrete_model import Logit
from statsmodels.genmod.families import Binomial
from statsmodels.genmod.generalized_linear_model import GLM

from logitbook import fit
from logitbook.solver.trace import Array

CASES = Path(__file__).parents[1] / "tests/cases/solver.json"
STANDARD_ERRORS = 1e-3
TOLERANCE = 1e-10
STEPS = 1000

Solver = Callable[[Array, Array, Array | None], Any]
"""From features, labels and a start to the coefficients, intercept first."""


class Outcome(StrEnum):
    CLEAN = "cleanly right"
    NOISY = "right, warned"
    FAILED = "failed, said so"
    SILENT = "wrong, silent"
    UNREPORTED = "fault unreported"
    """There is no unique minimum, and nothing said so. The probabilities may still be good."""


def with_ones(X: Array) -> Array:
    return np.column_stack([np.ones(len(X)), X])


def by_fit(X: Array, y: Array, start: Array | None) -> Any:
    return fit(X, y, start=start).coef


def by_logit(X: Array, y: Array, start: Array | None) -> Any:
    return Logit(y, with_ones(X)).fit(start, maxiter=STEPS, tol=TOLERANCE, disp=False).params


def by_glm(X: Array, y: Array, start: Array | None) -> Any:
    return GLM(y, with_ones(X), Binomial()).fit(start, maxiter=STEPS, tol=TOLERANCE).params


def by_scikit_learn(X: Array, y: Array, start: Array | None) -> Any:
    model = LogisticRegression(
        C=np.inf, solver="newton-cholesky", tol=TOLERANCE, max_iter=STEPS, warm_start=True
    )
    if start is not None:
        model.intercept_, model.coef_ = start[:1], start[None, 1:]
    model.fit(X, y)
    return np.append(model.intercept_, model.coef_)


def by_glum(X: Array, y: Array, start: Array | None) -> Any:
    model = GeneralizedLinearRegressor(
        family="binomial", alpha=0, gradient_tol=TOLERANCE, max_iter=STEPS, start_params=start
    ).fit(X, y)
    return np.append(model.intercept_, model.coef_)


SOLVERS: dict[str, Solver] = {
    "statsmodels Logit": by_logit,
    "statsmodels GLM": by_glm,
    "scikit-learn": by_scikit_learn,
    "glum": by_glum,
    "fit": by_fit,
}


def judged(solver: Solver, case: dict[str, Any]) -> tuple[Outcome, list[str]]:
    """The outcome of one run, and the kinds of warning and exception that it gave."""
    X, y = np.array(case["X"], dtype=float), np.array(case["y"], dtype=float)
    start = np.array(case["start"], dtype=float) if "start" in case else None
    coef, raised = np.nan, []
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        # These are about a library's interface, not about the data.
        warnings.simplefilter("ignore", DeprecationWarning)
        warnings.simplefilter("ignore", FutureWarning)
        try:
            coef = solver(X, y, start)
        except (ValueError, ArithmeticError) as error:  # LinAlgError is a ValueError.
            raised.append(type(error).__name__)
    said = sorted({warning.category.__name__ for warning in caught}) + raised

    expect = case["expect"]
    if expect["status"] != "converged":
        return Outcome.CLEAN if said else Outcome.UNREPORTED, said
    distance = np.abs(coef - np.array(expect["coef"])) / np.array(expect["stderr"])
    if np.all(distance <= STANDARD_ERRORS):
        return Outcome.NOISY if said else Outcome.CLEAN, said
    return Outcome.FAILED if said else Outcome.SILENT, said


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.formatter_class = argparse.RawDescriptionHelpFormatter
    parser.add_argument("--details", action="store_true", help="list every run")
    details = parser.parse_args().details

    cases = json.loads(CASES.read_text(encoding="utf-8"))
    tallies: dict[str, Counter[Outcome]] = {name: Counter() for name in SOLVERS}
    for case in cases:
        for name, solver in SOLVERS.items():
            outcome, said = judged(solver, case)
            tallies[name][outcome] += 1
            if details:
                print(f"{case['name']:25}{name:19}{outcome:18}{', '.join(said)}")

    packages = ("statsmodels", "scikit-learn", "glum", "numpy", "logitbook")
    print(f"{len(cases)} cases;", ", ".join(f"{name} {version(name)}" for name in packages))
    print(" " * 18 + "".join(f"{outcome:>18}" for outcome in Outcome))
    for name, tally in tallies.items():
        print(f"{name:18}" + "".join(f"{tally[outcome]:18}" for outcome in Outcome))


if __name__ == "__main__":
    main()
