"""`derive` against autograd, on textbook problems and on random ones."""

import doctest
import json
import re
from functools import cache
from pathlib import Path

import pytest

from logitbook import check, derive
from logitbook.calculus.deriver import deriving, proving
from logitbook.calculus.formula import Negative, read_derivative
from logitbook.calculus.prover import VerdictStatus

ROOT = Path(__file__).parents[3]
ROWS = json.loads((ROOT / "tests/cases/derivatives.json").read_text("utf-8"))
ROUTES = ("vectors", "indices")
FORM = "let A: n x n; let x: n; grad(x @ A @ x, x)"
derived = cache(derive)


@pytest.mark.build
@pytest.mark.parametrize("row", ROWS, ids=lambda row: row["name"])
def test_a_textbook_problem_is_derived_twice_with_every_line_proved(row, problem):
    asked = problem(row["let"], row["ask"])
    for by in ROUTES:
        worked = derive(asked.text, by)
        asked.assert_right(worked)
        assert [step.formula for step in worked.steps if not step.proved] == []
        assert not worked.conditions
        assert len(worked.result) <= 1.5 * len(row["right"])
        assert 2 <= len(worked.steps) <= (18 if row["ask"].startswith("hess") else 13)
        lines = " ".join(step.formula for step in worked.steps)
        assert ("Sum(" in lines or "delta(" in lines) == (by == "indices")
    assert check(f"{asked.text} == {worked.result}")


@pytest.mark.parametrize("seed", range(12))
def test_every_line_for_a_random_formula_holds_in_numbers(seed, problem_from_seed, monkeypatch):
    seen = []

    def in_numbers(seconds, way, *sides):
        seen.append(proving._in_numbers(*sides))
        return seen[-1]

    monkeypatch.setattr(proving, "within", in_numbers)
    asked = problem_from_seed(seed)
    for by in ROUTES:
        asked.assert_right(derive(asked.text, by))
    assert {judgement.status for judgement in seen} == {VerdictStatus.UNPROVED}


X_W_T = "let X: m x n; let w: n; let t: m sign; "


@pytest.mark.parametrize("by", ROUTES)
@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("∇_x xᵀAx = ?", "(A + A.T) @ x"),
        ("grad(L, z)", "p - y"),
        ("jac(g)", "X.T @ diag(p*(1 - p)) @ X"),
        ("∂L/∂z_j", "(p - y)[j]"),
        (
            X_W_T + r"\nabla_w \sum_{i=1}^m \log(1 + e^{-t_i w^\top x_i})",
            "-X.T @ (t*sigmoid(-t*(X @ w)))",
        ),
        (
            "let A: m x n; let x: n x 1; let b: m x 1; grad((A @ x - b).T @ (A @ x - b), x)",
            "2*A.T @ (A @ x - b)",
        ),
        ("let z: n; let y: n one-hot; grad(-y @ log(exp(z)/sum(exp(z))), z)", "softmax(z) - y"),
        ("let z: n; let s = 1/(1 + exp(-z)); let r = s*(1 - s); hess(-sum(log(s)), z)", "diag(r)"),
        ("let X, V: n x n; grad(sum(grad(trace(X @ X), X)*V), X)", "2*V.T"),
        (
            'let A: m x n; let B: n x k; let C: m x k; grad(einsum("ij,jk,ik", A, B, C), B)',
            "A.T @ C",
        ),
        ("let x: n; grad(x[0]**2, x)", "2*x[0]*eye(n)[0, :]"),
        ("let x: n positive; grad(prod(x), x)", "prod(x)/x"),
        ("let x: n nonzero; grad(norm(x, 1), x)", "sign(x)"),
        ("d/dx x^2 sin(x)", "x*(x*cos(x) + 2*sin(x))"),
        ("∇_W ‖V − WH‖_F²", "2*(W @ H - V) @ H.T"),
        ("let x: n; grad(sum(log(cosh(x))), x)", "tanh(x)"),
        ("let x, a: n; grad(sum(a), x)", "zeros(n)"),
        ("let z: real; grad(tanh'(z), z)", "-2*tanh(z)*(1 - tanh(z)**2)"),
    ],
)
def test_other_ways_to_ask(text, result, by):
    worked = derive(text, by)
    assert worked.result == result
    assert all(step.proved for step in worked.steps)


def test_a_condition_is_said_in_every_form():
    worked = derive("let A: n x n; let b: n; grad(b @ solve(A, b), A)")
    assert worked.conditions == ("A is invertible",)
    for form in (repr(worked), worked.latex, worked._repr_html_()):
        assert " is invertible" in form
    assert derive("let x: n; grad(sum(log(x)), x)").conditions == ("each entry of x is positive",)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("let x: n; x @ x", "is not a derivative"),
        ("let x: n; grad(x @ x, x) == 2*x", "one formula with no ="),
        ("", "one formula"),
        (None, "as text"),
        ("let X: n x n; hess(trace(X @ X), X)", "one direction V"),
        ("let A: m x n; let x: m; grad(sum(A @ x), x)", "shapes do not fit"),
        ("let x: n; grad(1/2m * x @ x, x)", "two ways"),
        ("let x: n; grad(sum(abs(x)), x)", r"kink where `x` is 0.*`sign\(x\)`"),
        ("let W: k x n; let x: n; grad(sum(relu(W @ x)), x)", "kink where `W @ x` is 0"),
        ("let x: n; hess(sum(relu(x)**2), x)", "kink"),
        ("let x: n; grad(sum(x)/0, x)", "divides by zero"),
        (r"\nabla_\mu \sum_{i=1}^n \|x_i - \mu\|^2", "was read as a number"),
        ("let x: n; grad(log(-1 - x @ x), x)", "No point was found"),
        ("let X: m x n; grad(Sum(i, Sum(j, sum(exp(X[i] - X[j])))), X)", "three axes"),
    ],
)
def test_what_cannot_be_derived_is_refused_with_its_cause(text, message):
    with pytest.raises(ValueError, match=message):
        derive(text)


def test_an_unknown_route_is_refused():
    with pytest.raises(ValueError, match="indices"):
        derive(FORM, by="index")


def spoil(monkeypatch, place):
    def within(seconds, propose, *arguments):
        lines, names = propose(*arguments)
        lines[place] = lines[place]._replace(right=Negative(lines[place].right))
        return lines, names

    monkeypatch.setattr(deriving, "within", within)


def test_a_false_line_is_left_out_and_the_rest_still_stand(monkeypatch):
    right = [step.formula for step in derived(FORM).steps]
    spoil(monkeypatch, 0)
    steps = derive(FORM).steps
    assert [step.formula for step in steps] == right[1:]
    assert all(step.proved for step in steps)


def test_a_false_result_is_never_shown(monkeypatch):
    spoil(monkeypatch, -1)
    with pytest.raises(ValueError, match="failed its check"):
        derive(FORM)


def test_a_line_without_a_proof_says_so_in_every_form(monkeypatch):
    monkeypatch.setattr(proving, "SECONDS_IN_ALL", -1)
    worked = derive(FORM)
    assert [step.proved for step in worked.steps] == [False, False, True]
    for form in (repr(worked), worked.latex, worked._repr_html_()):
        assert form.lower().count("not proved") == 2
    verdicts = re.findall(r'data-verdict="(\w+)"', worked._repr_html_())
    assert verdicts == ["unproved", "unproved", "proved"]


def test_the_reading_shows_the_shapes_that_were_guessed():
    worked = derive("∇_x xᵀAx")
    assert worked.reading == "let x: n\nlet A: n x n\ngrad(x.T @ A @ x, x)"
    assert repr(worked).startswith("let x: n\nlet A: n x n\n")
    assert read_derivative(worked.reading)[0].steps[0].left.shape == worked.lines[-1][0].right.shape


def test_the_manual_is_true():
    assert doctest.testfile(str(ROOT / "docs/derive.md"), False, encoding="utf-8") == (0, 4)


def test_a_root_of_something_positive_needs_no_condition():
    spread = "let x: n; let eps: positive; let s = sqrt(mean((x - mean(x))**2) + eps); "
    assert check(spread + "s/s == 1")
    assert check(spread.replace("positive", "real") + "s/s == 1").status == "undefined"
