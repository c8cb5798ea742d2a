"""The deriver only proposes. Here the prover judges each line, under a time limit."""

import time
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from logitbook.calculus.blackboard import Step, conditions, working
from logitbook.calculus.formula import Call, Condition, Determinant, Expr, children, unwrapped
from logitbook.calculus.prover import TOO_LARGE, Trials, VerdictStatus, verify_where_defined
from logitbook.runtime import within

from .lines import Line
from .shown import as_shown

SECONDS = 10
"""For one line."""
SECONDS_IN_ALL = 30
"""After this, the other lines are only tried in numbers."""


class Judgement(NamedTuple):
    status: VerdictStatus
    """`unproved` if the sides agree in numbers, and `undefined` if not even that could be seen."""
    unmet: tuple[Condition, ...] = ()
    conditions: Sequence[str] = ()
    working: str = ""

    @property
    def may_be_shown(self) -> bool:
        return self.status in (VerdictStatus.PROVED, VerdictStatus.UNPROVED)


def _implies(a: Condition, b: Condition) -> bool:
    """That x > 0 shows that x and √x are not 0, and that det A > 0 shows that A is invertible."""
    inner = unwrapped(b.operand)
    is_root = isinstance(inner, Call) and inner.function.name == "sqrt"
    if b.kind == "invertible":
        return a.kind == "positive" and a.operand == Determinant(b.operand)
    operands = (b.operand, *(children(inner) if is_root else ()))
    return a.kind == "positive" != b.kind and a.operand in operands


def _by_proof(left: Expr, right: Expr) -> Judgement:
    if left.shape != right.shape:
        return Judgement(VerdictStatus.SHAPE_ERROR)
    verdict = verify_where_defined(left, right)
    if not verdict.proof:
        return Judgement(verdict.status, verdict.unmet)
    unmet = tuple(b for b in verdict.unmet if not any(_implies(a, b) for a in verdict.unmet))
    step = Step(left, right, "", False, unmet, verdict.proof)
    return Judgement(verdict.status, unmet, conditions(step), working(step))


def _in_numbers(left: Expr, right: Expr) -> Judgement:
    trials = Trials(left, right)
    if (failure := trials.confirm()) and not failure.problem:
        return Judgement(VerdictStatus.REFUTED)
    return Judgement(VerdictStatus.UNPROVED if trials.tried > 1 else VerdictStatus.UNDEFINED)


def judged(left: Expr, right: Expr, prove: bool = True) -> Judgement:
    for way in (_by_proof, _in_numbers) if prove else (_in_numbers,):
        try:
            return within(SECONDS, way, as_shown(left), as_shown(right))
        except (TimeoutError, *TOO_LARGE):
            continue
    return Judgement(VerdictStatus.UNDEFINED)


def surviving(lines: Sequence[Line]) -> Iterator[tuple[Line, Judgement]]:
    """Each line is held to the last one that stands before it in its chain."""
    deadline, previous = time.monotonic() + SECONDS_IN_ALL, None
    for line in lines:
        left = previous.right if previous and previous.head == line.head else line.head
        judgement = judged(left, line.right, prove=time.monotonic() < deadline)
        if judgement.may_be_shown:
            yield (previous := line), judgement
