"""All the symbolic work on a loss. It runs in a process that can be stopped, and returns data."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

import sympy as sp

from logitbook.calculus.blackboard import (
    TEXTBOOK,
    Definitions,
    Derivation,
    Step,
    display_math,
    frame,
    prose,
)
from logitbook.calculus.formula import (
    ONE,
    VOCABULARY,
    Constant,
    Dim,
    Domain,
    Expr,
    Function,
    Index,
    Meaning,
    Named,
    Negative,
    Variable,
    formula,
    latex,
    named,
    parts,
    rebuilt,
    refuse_large,
    refuse_long,
)
from logitbook.calculus.prover import SymbolicProof, VerdictStatus, prove, verify

from . import primitives
from .curvature import Curvature, curvature
from .program import Program, compiled
from .readable import readable
from .stable import derivatives

TWO_LABELS = {Domain.BINARY: (0, 1), Domain.SIGN: (-1, 1)}
SOME_LABELS = (0, 1, 2, -1, 0.5, 3, -3, 10, -10, 100, -100)
Claim = tuple[Expr, Expr, str]


@dataclass(frozen=True)
class Analysis:
    first: str
    second: str
    proved: bool
    curvature: Curvature
    programs: tuple[Program, ...]
    """One for each of two labels, the lower first, or one for any y."""
    html: str


def scalars(labels: Domain, constants: Mapping[str, Fraction]) -> dict[str, Meaning]:
    values = {
        name: Constant(c) if c >= 0 else Negative(Constant(-c)) for name, c in constants.items()
    }
    return {
        **VOCABULARY,
        **{name: named(name, value) for name, value in values.items()},
        "z": Variable("z", "z", "z", ()),
        "y": Variable("y", "y", "y", (), labels),
    }


def _cases(f: sp.Expr, labels: Domain) -> dict[float, tuple[sp.Expr, sp.Expr, sp.Expr]]:
    """f, f′ and f″ at some labels. If there are more than two, each has the general formula."""
    if labels in TWO_LABELS:
        return {k: derivatives(f.subs(primitives.y, k)) for k in TWO_LABELS[labels]}
    if labels == Domain.REAL:
        return dict.fromkeys(SOME_LABELS, derivatives(f))
    general = derivatives(f.subs(primitives.y, sp.Symbol("y", nonnegative=True)))
    return {k: general for k in SOME_LABELS if k == int(abs(k))}


def analyse(text: str, labels: Domain, constants: Mapping[str, Fraction]) -> Analysis:
    refuse_long(text)
    names, binary = scalars(labels, constants), labels == Domain.BINARY
    refuse_large(written := formula(text, names))
    if written.shape:
        raise ValueError("A loss is one number for each sample.")
    f = primitives.symbolic(written)
    values = {a: sp.Rational(constants[a.name]) for a in f.free_symbols if a.name in constants}
    by_label = _cases(f.subs(values), labels)
    cases = list(by_label.values())[: 2 if labels in TWO_LABELS else 1]
    programs = tuple(map(compiled, cases))
    if all(slope == 0 for _, slope, _ in cases):
        raise ValueError(
            "The loss does not depend on the score z, so there is nothing to minimise."
        )
    function = _function(written)
    names["f"] = function
    first = _provable("f'(z, y)", readable(f, 1, binary), names)
    second = _provable("f''(z, y)", readable(f, 2, binary), names)

    claims = _claims(names, first, second, labels)
    steps = []
    for left, right, reason in claims:
        verdict = verify(left, right)
        if verdict.status is VerdictStatus.UNDEFINED:
            raise ValueError(
                f"A loss needs two derivatives at every z and y. {verdict.counterexample}"
            )
        if verdict.status is VerdictStatus.REFUTED:
            raise ValueError(f"The derivatives of this loss failed their check. {verdict}")
        if verdict.proof is None:
            break
        steps.append(Step(left, right, reason, False, (), verdict.proof))
    proved = len(steps) == len(claims)
    bend = curvature({label: case[2] for label, case in by_label.items()})
    html = Definitions(
        None, (function, *(e for e in parts(written) if isinstance(e, Named)))
    )._repr_html_()
    html += (
        Derivation(None, tuple(steps))._repr_html_() if proved else _unproved(claims, verdict.hint)
    )
    return Analysis(first, second, proved, bend, programs, f"{html}<p>{prose(bend.sentence)}</p>")


def _provable(left: str, forms: list[str], names: dict[str, Meaning]) -> str:
    """The first form that the prover can follow, or failing that the first."""
    proofs = ((form, prove(formula(left, names), formula(form, names))) for form in forms)
    return next((form for form, proof in proofs if isinstance(proof, SymbolicProof)), forms[0])


def _function(written: Expr) -> Function:
    parameters = {a: Variable(f"f.{a}", a, a, ()) for a in "zy"}

    def renamed(e: Expr) -> Expr:
        return parameters[e.name] if isinstance(e, Variable) else rebuilt(e, renamed)

    return Function("f", "f", 2, parameters=tuple(parameters.values()), body=renamed(written))


def _claims(names: dict[str, Meaning], first: str, second: str, labels: Domain) -> list[Claim]:
    N, D = Dim("N", 1, "nma"), Dim("D", 0, "ijk")
    arrays: dict[str, Meaning] = {
        **TEXTBOOK,
        # Any smooth f will do, since the first two claims show that this one is smooth.
        "f": Function("f", "f", 2),
        "n": Index("n", N),
        "X": Variable("X", r"\mathbf{X}", "x", (N, D)),
        "w": Variable("w", r"\mathbf{w}", "w", (D, ONE)),
        "y": Variable("y", r"\mathbf{y}", "y", (N, ONE), labels),
    }
    arrays["z"] = Named("z", r"\mathbf{z}", "z", formula("X @ w", arrays, columns=True))
    arrays["L"] = Named("L", "L", "L", formula("Sum(n, f(z[n], y[n]))", arrays, columns=True))
    return [
        (formula(left, scope, columns=True), formula(right, scope, columns=True), reason)
        for scope, left, right, reason in (
            (names, "f'(z, y)", first, "differentiate in $z$"),
            (names, "f''(z, y)", second, "and again"),
            (arrays, "partial(L, w)", "X.T @ f'(z, y)", "the gradient"),
            (arrays, "partial(L, w, w.T)", "X.T @ diag(f''(z, y)) @ X", "the Hessian"),
        )
    ]


def _unproved(claims: list[Claim], obstacle: str) -> str:
    equations = (f"{latex(left)} = {latex(right)}" for left, right, _ in claims)
    shown = "".join(
        frame(None, f"<div>{display_math(tex)}</div>", "lb-definitions") for tex in equations
    )
    return f"{shown}<p><strong>Not proved.</strong> {prose(obstacle)}</p>"
