"""The symbolic pass: proves that two formulas agree in a generic entry, whatever the sizes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial

import sympy as sp

from logitbook.calculus.formula import (
    ONE,
    Applied,
    Binary,
    Call,
    Condition,
    Derivative,
    Diag,
    Domain,
    Entry,
    Expr,
    Function,
    Marked,
    MatMul,
    Shape,
    Transpose,
    Variable,
    Word,
    free_indices,
    made_of,
    parts,
    rational,
    substituted,
    unwrapped,
)

from .atoms import Unsupported
from .decide import TWO_VALUES, has_sign, is_zero
from .inverses import cancelled, has_matrix_function, inverted
from .lowering import Lowering, Need, Position, Scope, anywhere, fitted
from .matrices import with_inverses_cancelled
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


def _is_root_of_positive(e: Expr, lowering: Lowering) -> bool:
    """Or a product of such. Lowered as a whole, the sum of squares under a root loses its sign."""
    match unwrapped(e):
        case Binary("*", a, b):
            return _is_root_of_positive(a, lowering) and _is_root_of_positive(b, lowering)
        case Binary("**", a, _) | Call(Function("sqrt", order=0), (a,)) | Entry(a) if not a.free:
            return _is_root_of_positive(a, lowering)
    return has_sign(lowering.at_rest(e, tuple(map(anywhere, e.shape))), POSITIVE, binary=False)


def is_met(need: Need, lowering: Lowering, binary: bool) -> bool:
    forms, operand = lowering.inversion.forms, need.condition.operand
    allowed, whole = ALLOWED[need.condition.kind], need.as_written and not operand.free
    try:
        if need.entry is None:
            return whole and forms.invertible(operand)
        if has_sign(need.entry, allowed, binary):
            return True
        if whole and need.condition.kind == "nonzero" and _is_root_of_positive(operand, lowering):
            return True
        return whole and not operand.shape and forms.signs(operand) <= allowed
    except Unsupported:
        return False


def _has_no_corner(left: Expr, right: Expr) -> bool:
    """Whether one side is a first derivative and the other is continuous, as for max(0, u)².

    If they agree wherever no |u| is at its corner, the derivative exists at the corners too.
    """

    def breaks(e: Expr) -> list[Expr]:
        jumps = (part for part in parts(e) if isinstance(part, Call))
        found = [part for part in jumps if part.function.name == "sign" or part.function.order]
        return [*found, *(part for part in parts(e) if isinstance(part, Derivative))]

    return any(
        isinstance(whole := unwrapped(a), Derivative) and breaks(a) == [whole] and not breaks(b)
        for a, b in ((left, right), (right, left))
    )


def _is_smooth(e: Expr) -> bool:
    """Whether each |u| and max(0, u) in it is raised to a power of 2 or more."""
    match e:
        case Binary("**", Call(Function("abs", order=0), (u,)), k) if (rational(k) or 0) >= 2:
            return _is_smooth(u)
        case Binary("**", Applied(Word("maximum" | "minimum" | "relu"), ends), k) if (
            rational(k) or 0
        ) >= 2 and sum(rational(end) != 0 for end in ends) == 1:
            return all(map(_is_smooth, ends))
        case Call(f) if f.name in ("abs", "sign") or (f.body and not _is_smooth(f.body)):
            return False
    return all(map(_is_smooth, made_of(e)))


def _entries(lowering: Lowering, left: Expr, right: Expr) -> tuple[Position, sp.Expr, sp.Expr]:
    position = generic_position(left.shape or right.shape, left, right)
    a, b = (lowering.entry(e, fitted(position, e.shape), Scope()) for e in (left, right))
    return position, a, b


@lru_cache(maxsize=64)
def _alone(e: Expr, position: Position) -> tuple[sp.Expr, dict[Need, None]]:
    """A step's right side is the left side of the next, and need be lowered only once."""
    lowering = Lowering()
    return lowering.entry(e, position, Scope()), lowering.needs


def _equal(left: Expr, right: Expr) -> bool:
    _, a, b = _entries(Lowering(), left, right)
    return is_zero(a - b, binary=False)


def _equivalent_claims(left: Expr, right: Expr) -> Iterator[tuple[str, Expr, Expr]]:
    """The claim with inverses cancelled, then also multiplied through by each inverted matrix."""
    matrices = inverted(left, right)
    cancel = partial(cancelled, equal=_equal)
    yield "cancelled", cancel(left), cancel(right)
    for A in matrices if left.shape == right.shape and len(left.shape) in (1, 2) else ():
        if A.shape[1] == left.shape[0]:
            yield "multiplied", cancel(MatMul(A, left)), cancel(MatMul(A, right))
        if left.shape[-1] == A.shape[0]:
            yield "multiplied", cancel(MatMul(left, A)), cancel(MatMul(right, A))


def prove(left: Expr, right: Expr, given: Sequence[Condition] = ()) -> SymbolicProof | NoProof:
    """The sides have one shape, or one is a number that stands for every entry."""
    one_hot = [
        e for e in parts(left, right) if isinstance(e, Variable) and e.domain == Domain.ONE_HOT
    ]
    # Of a one-hot row, a proof may use that it adds up to 1, or else that its entries are 0 or 1.
    for domain in (Domain.SUMS_TO_ONE, Domain.BINARY) if one_hot else ():
        weaker = {v: replace(v, domain=domain) for v in one_hot}
        stated = [Condition(c.kind, substituted(c.operand, weaker)) for c in given]
        proof = prove(substituted(left, weaker), substituted(right, weaker), stated)
        if isinstance(proof, SymbolicProof):
            break
    if one_hot:
        own = {new: v for v, new in weaker.items()}
        if isinstance(proof, SymbolicProof):
            return replace(proof, restricted=tuple(own.get(v, v) for v in proof.restricted))
        unmet = (Condition(c.kind, substituted(c.operand, own)) for c in proof.unmet)
        return replace(proof, unmet=tuple(unmet))
    try:
        return _prove(left, right, given)
    except Unsupported as error:
        return NoProof((), str(error))


def _prove(left: Expr, right: Expr, given: Sequence[Condition]) -> SymbolicProof | NoProof:
    variables = [e for e in parts(left, right) if isinstance(e, Variable)]
    has_labels = any(v.domain in TWO_VALUES for v in variables)
    has_signs = any(isinstance(e, Call) and e.function.name == "sign" for e in parts(left, right))
    nonzero = [c.operand for c in given if c.kind == "nonzero" and has_signs]
    lowering = Lowering(nonzero, multiply_inverses=False)
    if nonzero or has_matrix_function(left) or has_matrix_function(right):
        direct = _entries(lowering, left, right)
    else:
        at = generic_position(left.shape or right.shape, left, right)
        (a, first), (b, second) = (_alone(e, fitted(at, e.shape)) for e in (left, right))
        direct, lowering.needs = (at, a, b), first | second

    needs = [need for need in lowering.needs if not is_stated(need, given)]
    nodes = parts(left, right)
    tops = [e.top for e in nodes if isinstance(e, Derivative)]
    tops += [e for e in nodes if isinstance(e, Call) and e.function.order]
    if any(need.corner for need in needs) and (
        _has_no_corner(left, right) or all(map(_is_smooth, tops))
    ):
        needs = [need for need in needs if not need.corner]
    doubtful = [need for need in needs if not is_met(need, lowering, binary=False)]
    if unmet := [need.condition for need in doubtful if not is_met(need, lowering, binary=True)]:
        return NoProof(tuple(dict.fromkeys(unmet)))

    def attempts() -> Iterator[tuple[str, Position, sp.Expr, sp.Expr]]:
        if not lowering.inversion.known:
            yield "", *direct
            return
        for method, *sides in _equivalent_claims(left, right):
            whole = Lowering(nonzero)
            position, *both = _entries(whole, *sides)
            a, b = (with_inverses_cancelled(e, whole.inversion.known) for e in both)
            yield method, position, a, b

    shown = (need for need in needs if need.as_written and not need.in_function)
    discharged = tuple(dict.fromkeys(need.condition for need in shown))
    # Without the labels' two values first, so that the page names only a condition that it needs.
    uses = [True] if doubtful else [False, True][: 1 + has_labels]
    for method, position, a, b in attempts():
        for binary in uses:
            if is_zero(a - b, binary):
                unused = {Domain.REAL} if binary else {Domain.REAL, Domain.BINARY}
                restricted = tuple(v for v in variables if v.domain not in unused)
                return SymbolicProof(position, a, b, method, restricted, discharged)
    return NoProof(())
