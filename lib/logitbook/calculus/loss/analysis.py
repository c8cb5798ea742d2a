"""All the symbolic work on a loss. It runs in a process that can be stopped, and returns data."""

from dataclasses import dataclass

from logitbook.calculus.blackboard import Definitions, Derivation, Step, display_math, frame, prose
from logitbook.calculus.formula import (
    FUNCTIONS,
    ONE,
    TEXTBOOK,
    Dim,
    Domain,
    Expr,
    Function,
    Index,
    Meaning,
    Named,
    Variable,
    formula,
    latex,
    mended,
    read,
    rebuilt,
)
from logitbook.calculus.prover import SymbolicProof, VerdictStatus, prove, verify

from . import primitives
from .curvature import Curvature, curvature
from .program import Program, compiled
from .readable import readable
from .stable import derivatives

WORDS = {**FUNCTIONS, "log": FUNCTIONS["ln"], "sigmoid": FUNCTIONS["sigma"]}
Claim = tuple[Expr, Expr, str]


@dataclass(frozen=True)
class Analysis:
    first: str
    second: str
    proved: bool
    curvature: Curvature
    programs: tuple[Program, ...]
    """One for each of y = 0 and y = 1, or one for any real y."""
    html: str


def scalars(binary: bool) -> dict[str, Meaning]:
    domain = Domain.BINARY if binary else Domain.REAL
    return {**WORDS, "z": Variable("z", "z", "z", ()), "y": Variable("y", "y", "y", (), domain)}


def analyse(text: str, binary: bool) -> Analysis:
    names = scalars(binary)
    written = read(mended(text), names)
    f = primitives.symbolic(written)
    cases = [derivatives(f.subs(primitives.y, k)) for k in (0, 1)] if binary else [derivatives(f)]
    programs = tuple(map(compiled, cases))
    if all(slope == 0 for _, slope, _ in cases):
        raise ValueError(
            "The loss does not depend on the score z, so there is nothing to minimise."
        )
    function = _function(written)
    names["f"] = function
    first = _provable("f'(z, y)", readable(f, 1, binary), names)
    second = _provable("f''(z, y)", readable(f, 2, binary), names)

    claims = _claims(names, first, second, binary)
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
    bend = curvature([case[2] for case in cases])
    html = Definitions(None, (function,))._repr_html_()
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


def _claims(names: dict[str, Meaning], first: str, second: str, binary: bool) -> list[Claim]:
    N, D = Dim("N", 1, "nma"), Dim("D", 0, "ijk")
    arrays: dict[str, Meaning] = {
        **TEXTBOOK,
        # Any smooth f will do, since the first two claims show that this one is smooth.
        "f": Function("f", "f", 2),
        "n": Index("n", N),
        "X": Variable("X", r"\mathbf{X}", "x", (N, D)),
        "w": Variable("w", r"\mathbf{w}", "w", (D, ONE)),
        "y": Variable("y", r"\mathbf{y}", "y", (N, ONE), Domain.BINARY if binary else Domain.REAL),
    }
    arrays["z"] = Named("z", r"\mathbf{z}", "z", formula("X @ w", arrays))
    arrays["L"] = Named("L", "L", "L", formula("Sum(n, f(z[n], y[n]))", arrays))
    return [
        (formula(left, scope), formula(right, scope), reason)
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
