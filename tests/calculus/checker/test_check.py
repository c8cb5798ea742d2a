import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from logitbook import check
from logitbook.calculus.checker import claims

CLAIMS = json.loads((Path(__file__).parents[2] / "cases" / "claims.json").read_text("utf-8"))


@pytest.mark.parametrize("row", CLAIMS, ids=lambda row: row["about"])
def test_every_listed_claim_gets_its_verdict(row):
    verdict = check(row["claim"])
    if row["expect"] == "not_proved":
        assert not verdict
        return
    assert verdict.status == row["expect"]
    assert bool(verdict.mistake) == (row["expect"] != "proved")
    assert (verdict.counterexample is not None) == (row["expect"] == "refuted")


@pytest.mark.parametrize(
    ("claim", "mistake"),
    [
        ("(y - p) @ X + lam*w == grad(L + lam*(w @ w)/2)", "sign"),
        ("grad(L + w @ w) == X.T @ (p - y) - 2*w", "sign"),
        ("jac(p, w) @ v == diag(p*(1 - p)) @ X.T @ v", "transpose"),
        ("hess(L/N) == X.T @ R @ X", "mean for sum"),
        ("L == -mean(y*log(p) + (1 - y)*log(1 - p))", "mean for sum"),
        ("jac(log(p), w) == p[:, None]*X", "p for 1 - p"),
        ("L == -sum(y*log(1 - p) + (1 - y)*log(p))", "p for 1 - p"),
        ("jac(p, w) == (y*(1 - p))[:, None]*X", "label for prediction"),
        ("grad(sum(p**2)) == X.T @ (2*p)", "inner derivative"),
        ("grad(sum(exp(z))) == exp(z)", "inner derivative"),
        ("hess(L) == diag(p*(1 - p))", "inner derivative"),
        ("grad(L) == X.T * (p - y)", "* for @"),
        ("hess(L) == X.T * R * X", "* for @"),
        ("jac(exp(z), w) == diag(exp(z)) * X", "* for @"),
        ("jac(p, w) == outer(1 - p, p) @ X", "outer for diag"),
        ("hess(sum(exp(-(2*y - 1)*z))) == X.T @ diag(exp(-y*z)) @ X", "±1 labels"),
        ("hess(L) == X.T @ (p*(1 - p)) @ X", "diag missing"),
        ("grad(L) == X.T @ (p - y[:, None])", "broadcasting"),
        ("grad(sum(z**3)) == X.T @ z**2", "constant factor"),
        ("grad(L) == X.T @ (p**2 - y)", "power"),
        ("grad(L) == X @ (y - p)", "transpose"),  # and the sign
        ("grad(L)[0] == sum(p - y)", "ones column"),
    ],
)
def test_mistakes_are_named_in_other_formulas(claim, mistake):
    assert check(claim).mistake == mistake


@pytest.mark.parametrize(
    "claim",
    [
        "grad(L) = X^T @ (p − y)",
        "np.log(p) == -ln(1 + np.exp(-z))",
        "hess(L) == Xᵀ @ diag(p - p²) @ X",
        "hess(L) == X' @ diag(p - p^2) @ X",
        "ｐ == σ(X @ w)",
        "g == np.sum(X * (p - y).reshape(-1, 1), axis=0)",
        "g / len(y) == ((p - y)[:, np.newaxis] * X).mean(0)",
        "H == X.T.dot(R).dot(X) + np.zeros((D, X.shape[1]))",
        "L == sum(maximum(z, 0) - y*z + log1p(exp(-abs(z))))",
        "L == logaddexp(0, z).sum() - y @ z",
        "abs(y - p) == sigmoid(-(2*y - 1)*z)",
        "p + sigmoid(-z) == 1",
        *["z == Xw", "r == p(1 - p)", "2p == p + p", "z == X · w"],
        "jac(p, z) == R",
        "grad(L, p) == (p - y)/r",
        "trace(H) == r @ sum(X**2, 1)",
        "solve(R, p) == 1/(1 - p)",
        "-X.T @ (y - p) == grad(L)  # the gradient",
        "grad(L) == (X.T @\n  (p - y))",
    ],
)
def test_other_ways_to_write_a_truth(claim):
    assert check(claim).status == "proved"


@pytest.mark.parametrize(
    ("claim", "message"),
    [
        ("p == sigmod(z)", "did you mean sigmoid"),
        ("z == x @ w", "did you mean X"),
        ("p <= 1", "only equalities"),
        ("grad(L)", "two sides"),
        ("", "two sides"),
        ("grad(L) ==", "each side"),
        ("p == (1 - p", "never closed"),
        ("jac(X @ w, z) == 0*R", "in terms of z"),
        ("__import__('os') == 1", "not defined|cannot read"),
        ("p.__class__ == 1", "not part of"),
        ("[p for p in z] == 1", "not defined"),
        (None, "as text"),
        ("p == p" + " + p" * 600, "2000 characters"),
        ("(" * 30 + "p" + ")" * 30 + " == p", "20 deep"),
        ("-" * 1900 + "p == p", "60 operations"),
        ("9**9**9**9 == 1", "exponent"),
        ("p**1000000 == p", "exponent"),
        ("1e999999999 == 1", "exponent"),
        ("w[10000] == 1", "index"),
        ("p" + " == p" * 30, "20 steps"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_what_cannot_be_read_gets_a_pointed_message(claim, message):
    with pytest.raises(ValueError, match=message):
        check(claim)


@pytest.mark.parametrize("claim", ["g == X.T @ (p - y) + w[3]", "g == X.T @ (sigmoid(abs(z)) - y)"])
def test_an_unusual_mistake_is_not_given_a_usual_name(claim):
    verdict = check(claim)
    assert verdict.status == "refuted"
    assert verdict.mistake in ("", "extra term")


@pytest.mark.parametrize(
    ("claim", "hint"),
    [
        ("w/w == 1", "True where each entry of w is nonzero."),
        ("w/w + 0*log(-lam) == w", "has no value"),
    ],
)
def test_an_undefined_side_is_told_what_it_needs(claim, hint):
    verdict = check(claim)
    assert (verdict.status, hint in str(verdict)) == ("undefined", True)


def test_digits_that_a_float_would_lose_still_count():
    assert check("p == 1.000000000000000000000000000001*p").status == "refuted"


def test_a_shape_error_shows_the_shapes_where_they_clash():
    assert "“X @ p”: N×D @ (N,)" in check("g == 2*(X @ p) - X.T @ y").hint


def test_the_counterexample_is_small_and_true():
    found = check("hess(L) == X.T @ outer(p, 1 - p) @ X").counterexample
    X, w = found.values["X"], found.values["w"]
    p = 1 / (1 + np.exp(-X @ w))
    assert X.size <= 2
    assert np.allclose(found.left, X.T @ np.diag(p * (1 - p)) @ X)
    assert np.allclose(found.right, X.T @ np.outer(p, 1 - p) @ X)


def test_a_derivation_fails_at_its_first_wrong_line():
    derivation = """grad(L)
        = -X.T @ (y*(1 - p) - (1 - y)*p)

        = -X.T @ (y - y*p - p + y*p)   # multiply out
        = -X.T @ (y + p)
        = X.T @ y"""
    verdict = check(derivation)
    assert (verdict.status, verdict.line, verdict.mistake) == ("refuted", 5, "sign")
    assert check("\n".join(derivation.splitlines()[:4]))


def test_the_time_limit_ends_a_long_proof_and_the_next_claim_is_checked(monkeypatch):
    with monkeypatch.context() as patched:
        patched.setattr(claims, "SECONDS", 0.5)
        verdict = check(
            "sum((p + z + y + exp(p) + 1)**50)**50 == sum((1 + p + z + y + exp(p))**50)**50"
        )
    assert (verdict.status, "gave up" in verdict.hint) == ("unproved", True)
    assert check("z == X @ w")


@pytest.mark.parametrize(
    ("claim", "code", "words"),
    [
        ("g == X.T @ (p - y)", 0, "Proved"),
        ("g == -g", 1, "sign"),
        ("g == gard(L)", 1, "not defined"),
    ],
)
def test_the_command(claim, code, words):
    command = [sys.executable, "-m", "logitbook.cli", "check", claim]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == code
    assert words in done.stdout + done.stderr
    assert "Traceback" not in done.stderr
