"""`derive`: reads the question, has a route propose lines, and keeps those that stand."""

from collections.abc import Sequence

from logitbook.calculus.formula import (
    Applied,
    Binary,
    Call,
    Claim,
    Expr,
    children,
    defined,
    is_derivative,
    parts,
    plain,
    read_derivative,
)
from logitbook.calculus.prover import TOO_LARGE, VerdictStatus
from logitbook.runtime import within

from .proposing import ROUTES, proposed
from .proving import SECONDS, Judgement, judged, surviving
from .tensors import Unsupported
from .worked import Worked

IN_PARTS = "Name a part with `let`, and ask for the derivative by that name."


def derive(text: str, by: str = "vectors") -> Worked:
    """Work out a grad, hess or jac line by line, by "vectors" or by "indices".

    The text is written as for `check`, with no second side, such as
    "let A: n x n; let x: n; grad(x @ A @ x, x)". Each line is proved, or says that it is not.
    Text that cannot be read, or asks for what cannot be derived, raises ValueError.
    """
    if by not in tuple(ROUTES):
        raise ValueError(f'The routes are by="vectors" and by="indices", not {by!r}.')
    claim, *others = read_derivative(text)
    asked = question_of(claim)
    refuse_two_readings(claim, others)
    try:
        (*lines, last), names = within(SECONDS, proposed, asked, claim.symbols, by)
    except Unsupported as error:
        raise ValueError(f"{error}.") from None
    except (TimeoutError, *TOO_LARGE):
        raise ValueError(f"This is too large to derive. {IN_PARTS}") from None
    judgement = judged(last.head, last.right)
    _refuse_kink(asked, last.right, judgement)
    if judgement.status is VerdictStatus.UNDEFINED:
        raise ValueError(
            "No point was found at which to test the result. If the formula has a value only for "
            f"some inputs, declare them, as in `let x: n positive`. If it is large: {IN_PARTS}"
        )
    if not judgement.may_be_shown:
        raise ValueError(f"The result failed its check, so it is not shown. {IN_PARTS}")
    return Worked(claim, (*surviving(lines), (last, judgement)), names)


def question_of(claim: Claim) -> Applied:
    (step,) = claim.steps
    if step.clash or not step.left:
        lines = " and ".join(f"`{line}`" for line in claim.offer)
        offer = f" If the book's letters are your own, add {lines}." if lines else ""
        raise ValueError(f"The shapes do not fit: {step.clash}.{offer}")
    if isinstance(asked := defined(step.left), Applied) and is_derivative(asked):
        return asked
    raise ValueError(
        f"`{plain(step.left)}` is not a derivative. Ask for grad(f, x), hess(f, x) or jac(f, x), "
        "with brackets around all of f."
    )


def refuse_two_readings(claim: Claim, others: Sequence[Claim]) -> None:
    """A guess at a letter's shape is only shown, but a doubtful product is asked about."""
    sums = (e for e in parts(question_of(claim)) if isinstance(e, Binary) and e.op in ("+", "-"))
    numbers = (
        side for e in sums if e.shape for side in children(e) if side.free and not side.shape
    )
    if claim.guessed and (number := next(numbers, None)):
        raise ValueError(
            f"`{plain(number)}` was read as a number, and it stands beside an array. "
            "Declare the letters. After `let X: m x n`, x_i is a row of X."
        )
    for other in others:
        if other.symbols[: len(other.guessed)] == claim.symbols[: len(claim.guessed)] and (
            not other.last_resort and other.choices != claim.choices
        ):
            a, b = question_of(claim), question_of(other)
            if a != b and not judged(a, b, prove=False).may_be_shown:
                ways = (
                    [c for c in p.choices if c not in q.choices]
                    for p, q in ((claim, other), (other, claim))
                )
                first, second = (" and ".join(way) for way in ways)
                raise ValueError(f"This can be read in two ways. Write {first}, or {second}.")


def _refuse_kink(asked: Expr, result: Expr, judgement: Judgement) -> None:
    corners = [
        e.arguments[0]
        for e in parts(asked)
        if isinstance(e, Call) and e.function.name in ("abs", "sign")
    ]
    unmet = [c.operand for c in judgement.unmet if c.operand in corners]
    if unmet:
        away = f" Elsewhere the derivative is `{plain(result)}`." if judgement.working else ""
        raise ValueError(
            f"The formula may have a kink where `{plain(unmet[0])}` is 0, and the rules do not "
            f"hold at a kink.{away} For the lines, hold the branch fixed: write relu(u) as c*u "
            "with `let c: n binary`, or abs(u) as c*u with `let c: n sign`. Or ask about a smooth "
            "stand-in, such as softplus(u)."
        )
