"""The symbolic pass: proves that two formulas agree in a generic entry, whatever the sizes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import sympy as sp

from logitbook.calculus.formula import (
    ONE,
    Condition,
    Diag,
    Domain,
    Entry,
    Expr,
    Marked,
    MatMul,
    Shape,
    Transpose,
    Variable,
    free_indices,
    parts,
)

from .atoms import Unsupported
from .decide import has_sign, is_zero
from .inverses import cancelled, inverted
from .lowering import Lowering, Need, Position, Scope, fitted
from .signs import NONNEGATIVE, NONZERO, POSITIVE
from .sums import index

ALLOWED = {
    "positive": POSITIVE,
    "nonnegative": NONNEGATIVE,
    "nonzero": NONZERO,
    "invertible": NONZERO,  # of the diagonal of a diagonal matrix
}


@dataclass(frozen=True)
class SymbolicProof:
    """The two entries that were shown to be equal, and what that took."""

    position: Position
    left: sp.Expr
    right: sp.Expr
    method: str
    """What was done to both sides first: empty, "cancelled" or "multiplied"."""
    restricted: tuple[Variable, ...]
    """The variables whose domains the proof may have used."""
    discharged: tuple[Condition, ...]


@dataclass(frozen=True)
class NoProof:
    unmet: tuple[Condition, ...]
    """Conditions that were neither stated nor proved."""
    reason: str = ""


def generic_position(shape: Shape, *formulas: Expr) -> Position:
    """A letter for each axis that the formulas do not use freely."""
    taken = {k.name for k in free_indices(*formulas)}
    position = []
    for dim in shape:
        letters = (letter + "'" * primes for primes in range(9) for letter in dim.letters)
        name = next(letter for letter in letters if letter not in taken)
        taken.add(name)
        position.append(sp.S.Zero if dim == ONE else index(dim.name, name))
    return tuple(position)


def is_stated(need: Need, given: Sequence[Condition]) -> bool:
    kind, operand = need.condition.kind, need.condition.operand
    if kind == "invertible" and isinstance(operand, Diag) and len(operand.shape) == 2:
        if need.as_written and need.condition in given:
            return True
        kind, operand = "nonzero", operand.operand
    operands = [operand]
    while isinstance(operand, Marked | Transpose) or (
        isinstance(operand, Entry) and kind != "invertible"
    ):
        operand = operand.array if isinstance(operand, Entry) else operand.operand
        operands.append(operand)
    kinds = {kind} if kind == "invertible" else {kind, "positive"}
    return need.as_written and any(c.kind in kinds and c.operand in operands for c in given)


def is_met(need: Need, binary: bool) -> bool:
    try:
        return need.entry is not None and has_sign(need.entry, ALLOWED[need.condition.kind], binary)
    except Unsupported:
        return False


def _entries(lowering: Lowering, left: Expr, right: Expr) -> tuple[Position, sp.Expr, sp.Expr]:
    position = generic_position(left.shape or right.shape, left, right)
    a, b = (lowering.entry(e, fitted(position, e.shape), Scope()) for e in (left, right))
    return position, a, b


def _equal(left: Expr, right: Expr) -> bool:
    _, a, b = _entries(Lowering(), left, right)
    return is_zero(a - b, binary=False)


def _equivalent_claims(left: Expr, right: Expr) -> Iterator[tuple[str, Expr, Expr]]:
    """The claim with inverses cancelled, then also multiplied through by each inverted matrix."""
    matrices = inverted(left, right)
    cancel = partial(cancelled, equal=_equal)
    yield "cancelled", cancel(left), cancel(right)
    for A in matrices if left.shape == right.shape != () else ():
        if A.shape[1] == left.shape[0]:
            yield "multiplied", cancel(MatMul(A, left)), cancel(MatMul(A, right))
        if left.shape[1:] == A.shape[:1]:
            yield "multiplied", cancel(MatMul(left, A)), cancel(MatMul(right, A))


def prove(left: Expr, right: Expr, given: Sequence[Condition] = ()) -> SymbolicProof | NoProof:
    """The sides have one shape, or one is a number that stands for every entry."""
    variables = [e for e in parts(left, right) if isinstance(e, Variable)]
    has_labels = any(v.domain == Domain.BINARY for v in variables)
    lowering = Lowering(multiply_inverses=False)
    try:
        direct = _entries(lowering, left, right)
    except Unsupported as error:
        return NoProof((), str(error))

    needs = [need for need in lowering.needs if not is_stated(need, given)]
    doubtful = [need for need in needs if not is_met(need, binary=False)]
    if unmet := [need.condition for need in doubtful if not is_met(need, binary=True)]:
        return NoProof(tuple(dict.fromkeys(unmet)))

    def attempts() -> Iterator[tuple[str, Position, sp.Expr, sp.Expr]]:
        if not lowering.has_unknown_inverse:
            yield "", *direct
            return
        for method, *sides in _equivalent_claims(left, right):
            yield method, *_entries(Lowering(), *sides)

    discharged = tuple(dict.fromkeys(need.condition for need in needs if need.as_written))
    # Without the labels' two values first, so that the page names only a condition that it needs.
    uses = [True] if doubtful else [False, True][: 1 + has_labels]
    try:
        for method, position, a, b in attempts():
            for binary in uses:
                if is_zero(a - b, binary):
                    unused = {Domain.REAL} if binary else {Domain.REAL, Domain.BINARY}
                    restricted = tuple(v for v in variables if v.domain not in unused)
                    return SymbolicProof(position, a, b, method, restricted, discharged)
    except Unsupported as error:
        return NoProof((), str(error))
    return NoProof(())
