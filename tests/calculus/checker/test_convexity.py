"""convex(f, x): its proofs, and its counterexamples held to autograd."""

import autograd
import autograd.numpy as np
import pytest

from logitbook import check

LETS = (
    "let A: m x n; let x: n; let b: m; let lam: positive; let y: m binary; let t: m sign; "
    "let u: n positive; let S: n x n positive definite; let Q: n x n symmetric; let W: n x k; "
)


@pytest.mark.parametrize(
    ("claim", "form", "assumptions"),
    [
        ("norm(A @ x - b)**2 + lam*x @ x, x", "A.T @ A + lam*eye(n)", ["lam is positive"]),
        ("sum(log(1 + exp(A @ x)) - y*(A @ x)), x", "A.T @ diag(", []),
        ("sum(exp(A @ x) - b*(A @ x)), x", "A.T @ diag(exp(A @ x)) @ A", []),
        ("logsumexp(A @ x), x", "covariance", []),
        ("x @ S @ x, x", "2*S", ["S is positive definite"]),
        ("sum(u*log(u)), u", "diag(1/u)", ["u is positive"]),
        ("norm(A @ W)**2, W", "direction V", []),
        ("b @ A @ x, x", "zeros", []),
        ("exp(lam), lam", "never negative", []),
    ],
)
def test_a_convex_formula_is_proved_and_its_form_is_shown(claim, form, assumptions):
    verdict = check(f"{LETS}convex({claim})")
    assert verdict.status == "proved"
    assert form in verdict.hint
    assert list(verdict.assumptions) == assumptions
    assert "is convex in" in verdict._repr_html_()


@pytest.mark.parametrize(
    ("f", "x"),
    [
        ("sum((1/(1 + exp(-A @ x)) - y)**2)", "x"),
        ("x @ Q @ x", "x"),
        ("sum(b*(A @ x)**2)", "x"),
        ("-log(sum(exp(x)))", "x"),
        ("sum(x**4) - sum(x**2)/100", "x"),
        ("x @ x - sum(x)**2/2", "x"),
        ("sum(sqrt(u))", "u"),
        ("trace(W @ W.T) - sum(W)**2", "W"),
        ("log(det(S))", "S"),
    ],
)
def test_a_refutation_has_a_point_and_a_direction_of_negative_curvature(f, x):
    verdict = check(f"{LETS}convex({f}, {x})")
    assert verdict.status == "refuted"
    at = verdict.counterexample.values

    def along(step):
        return eval(f, {**vars(np), "det": np.linalg.det, **at, x: at[x] + step * at["direction"]})

    curvature = autograd.grad(autograd.grad(along))(0.0)
    assert curvature < 0
    assert curvature == pytest.approx(verdict.counterexample.left)


@pytest.mark.parametrize(
    "claim",
    [
        "sum(abs(x)), x",  # True, but it has a kink.
        "-sum(abs(x)), x",  # False, though its Hessian is 0 wherever it has one.
        "sum(1/x**2), x",  # False, though its Hessian is positive wherever it has one.
        "-sum(log(x)), x",
        "trace(Q @ Q), Q",  # True only along symmetric directions, and so never refuted.
    ],
)
def test_no_verdict_is_given_beyond_what_the_hessian_shows(claim):
    expected = "proved" if "Q" in claim else "unproved"
    assert check(f"{LETS}convex({claim})").status == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("let x: n nonzero; convex(sum(1/x**2), x)", "not a convex set"),
        ("let x: n; convex(x @ x, x) == 1", "one formula"),
        ("let x: n; convex(x @ x, x) + x", "whole claim"),
        ("let x: n; convex(x @ x, x, x)", r"convex\(f, x\)"),
        ("convex(L, z)", "whole variable"),
    ],
)
def test_a_question_that_has_no_answer_is_refused(text, message):
    with pytest.raises(ValueError, match=message):
        check(text)


def test_the_books_loss_is_convex_in_any_spelling():
    assert check("convex(L)").reading == "convex(L, w)"
    assert check("convex(‖Ax − b‖², x)")
    assert check("let x: n; convex(x, x)").status == "shape_error"
