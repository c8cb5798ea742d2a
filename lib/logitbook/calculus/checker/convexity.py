"""The claim convex(f, x): from the form of the derived Hessian, or against a point in numbers."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from logitbook.calculus.deriver import Unsupported, factors_of, terms_of, worked_out
from logitbook.calculus.formula import (
    DERIVATIVES,
    Applied,
    Binary,
    Domain,
    Entry,
    Expr,
    Identity,
    Index,
    MatMul,
    Named,
    Symbol,
    Variable,
    apply,
    long_axes,
    parts,
    plain,
    squeezed,
    substituted,
    times,
    variable,
)
from logitbook.calculus.prover import (
    Curvatures,
    Verdict,
    VerdictStatus,
    is_semidefinite,
    never_negative,
    verify_where_defined,
)

from .judging import Reliance

CONVEX_SETS = (Domain.REAL, Domain.POSITIVE, Domain.UNIT, Domain.SYMMETRIC, Domain.DEFINITE)


@dataclass(frozen=True, repr=False)
class Convexity(Verdict):
    form: tuple[Expr, Expr] | None = None
    """The second derivative, and its formula."""


def function_and_variable(step: Expr) -> tuple[Expr, Variable]:
    """Of grad(f, x), which is how the claim is kept."""
    if not (isinstance(step, Applied) and step.word == DERIVATIVES["grad"]):
        raise ValueError("convex(f, x) is a whole claim, and cannot be part of a formula.")
    f, x = step.arguments
    if long_axes(f.shape):
        raise ValueError(
            f"convex needs a number, and `{plain(f)}` is an array. Add it up with sum."
        )
    if not isinstance(x, Variable):
        raise ValueError(f"convex needs a whole variable, and `{plain(x)}` is not declared as one.")
    if x.domain not in CONVEX_SETS:
        raise ValueError(
            f"The {x.domain} values of {x.name} are not a convex set. Declare it anew."
        )
    return squeezed(f), x


def refuted(f: Expr, x: Variable, thoroughly: bool) -> Convexity | None:
    """Even a proof is held to a few points."""
    trials = Curvatures(f, x)
    found = next(trials.search(), None) if thoroughly else trials.confirm()
    return Convexity(VerdictStatus.REFUTED, "It is not convex.", found) if found else None


def _direction(x: Variable, f: Expr) -> Variable:
    taken = {e.name for e in parts(f) if isinstance(e, Variable | Named)}
    letters = "VUEZ" if x.shape[1:] else "vueh"
    name = next(n for k in range(99) for a in letters if (n := a + str(k or "")) not in taken)
    is_symmetric = x.domain in (Domain.SYMMETRIC, Domain.DEFINITE)
    return variable(name, x.shape, Domain.SYMMETRIC if is_symmetric else Domain.REAL)


def _second_derivative(f: Expr, x: Variable) -> tuple[Expr, str]:
    if len(long_axes(x.shape)) < 2:
        return DERIVATIVES["hess"](f, x), "The Hessian" if x.shape else "The second derivative"
    v, e = _direction(x, f), f
    for _ in range(2):
        e = apply("sum", times(DERIVATIVES["grad"](e, x), v))
    kind = "any" if v.domain == Domain.REAL else "any symmetric"
    return e, f"The second derivative in {kind} direction {v.name}"


def _is_diagonal(e: Expr) -> bool:
    match e:
        case Binary("*" | "/", a, b) if not (a.shape and b.shape):
            return _is_diagonal(a if a.shape else b)
    return isinstance(e, Identity) or (isinstance(e, Applied) and e.word.name == "diag")


def _why(term: Expr) -> str | None:
    """Why a term is never negative, or is semidefinite."""
    if not long_axes(term.shape):
        return "is never negative" if never_negative(squeezed(term)) else None
    middle, wrapped = factors_of(term)
    v = variable("v*", middle.shape[:1])
    if _is_diagonal(middle) and never_negative(Entry(middle, (k := Index("k*", v.shape[0]), k))):
        why = "diagonal, with no negative entry"
    elif is_semidefinite(middle):
        why = "semidefinite by its form"
    elif never_negative(MatMul(MatMul(v, middle), v)):
        why = "like a covariance: its quadratic form adds up squares, with weights ≥ 0"
    else:
        return None
    return f"has the form BᵀMB, where M = `{plain(middle)}` is {why}" if wrapped else f"is {why}"


def _explanations(formula: Expr) -> Iterator[str]:
    if all(reasons := [_why(term) for term in terms_of(formula)]) and reasons[1:]:
        said = (
            f"`{plain(term)}` {why}" for term, why in zip(terms_of(formula), reasons, strict=True)
        )
        yield f"In this sum, {'; and '.join(said)}."
    if why := _why(formula):
        yield f"It {why}."


def proved(f: Expr, x: Variable, symbols: tuple[Symbol, ...]) -> Convexity:
    second, name = _second_derivative(f, x)
    try:
        formula = worked_out(second, symbols)
    except Unsupported as error:
        return Convexity(VerdictStatus.UNPROVED, f"{error}.")
    verdict = verify_where_defined(second, formula)
    if verdict.unmet:
        operand, kind = verdict.unmet[0].operand, verdict.unmet[0].kind
        doubt = f"A proof needs two derivatives everywhere, so `{plain(operand)}` must be {kind}."
        return Convexity(VerdictStatus.UNPROVED, doubt)
    if not verdict:
        return Convexity(VerdictStatus.UNPROVED, f"{name} could not be derived.")
    found = f"{name} is `{plain(formula)}`."
    if why := next(_explanations(formula), None):
        return Convexity(VerdictStatus.PROVED, f"{found} {why}", form=(second, formula))
    doubt = "It has no form that shows its sign, and no negative curvature was found."
    return Convexity(VerdictStatus.UNPROVED, f"{found} {doubt}", form=(second, formula))


def domains_needed(f: Expr, x: Variable) -> list[Reliance]:
    """Each domain is dropped in turn, and stays dropped if convexity is still proved."""
    needed, dropped = [], dict[Expr, Variable]()
    for v in parts(f, x):
        if isinstance(v, Variable) and v.domain != Domain.REAL:
            trial = dropped | {v: replace(v, domain=Domain.REAL)}
            if proved(substituted(f, trial), trial.get(x, x), ()):
                dropped = trial
            else:
                needed.append(Reliance(v))
    return needed
