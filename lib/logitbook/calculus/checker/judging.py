"""The slow work on one equality. Nothing here knows of time, or of processes."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from logitbook.calculus.formula import (
    Binary,
    Claim,
    Condition,
    Domain,
    Equality,
    Expr,
    Filled,
    Variable,
    long_axes,
    parts,
    rational,
    squeezed,
    substituted,
)
from logitbook.calculus.prover import (
    LEFT_AND_RIGHT,
    TOO_LARGE,
    Trials,
    Verdict,
    VerdictStatus,
    Wording,
    verify,
    verify_under,
)

from .hints import diagnose


class Reliance(NamedTuple):
    """A variable whose domain a proof rests on."""

    variable: Variable
    false_otherwise: bool = False


def _compared(step: Equality) -> tuple[Expr, Expr]:
    """A plain number stands for every entry of the other side, and a 1×1 array is a number."""

    def spread(side: Expr, other: Expr) -> Expr:
        if not long_axes(side.shape + other.shape):
            return squeezed(side)
        return Binary("*", side, Filled(1, other.shape)) if rational(side) is not None else side

    assert step.left
    assert step.right
    return spread(step.left, step.right), spread(step.right, step.left)


def judge(step: Equality, wording: Wording = LEFT_AND_RIGHT) -> Verdict:
    try:
        if step.clash:
            clash = step.clash.replace("in “", "In “", step.clash.startswith("in "))
            verdict = Verdict(VerdictStatus.SHAPE_ERROR, f"{clash}.")
        else:
            verdict = verify(*_compared(step), wording=wording)
        wrong = verdict.status in (VerdictStatus.REFUTED, VerdictStatus.SHAPE_ERROR)
        if wrong and step.left and step.right and (found := diagnose(step.left, step.right)):
            hint = f"{verdict.hint} {found.hint}".strip()
            return replace(verdict, mistake=found.mistake, hint=hint)
    except TOO_LARGE:
        return Verdict(VerdictStatus.UNPROVED, "The formula is too large for the checker.")
    if verdict.status is VerdictStatus.REFUTED:
        return replace(verdict, hint="It is none of the usual mistakes. Try the numbers by hand.")
    if verdict.status is VerdictStatus.UNDEFINED and not verdict.holds_if_met:
        return replace(verdict, hint="A side has no value at some point.")
    return replace(verdict, proof=None)  # The prover's working stays in its process.


def _fails_in_numbers(left: Expr, right: Expr) -> bool:
    found = Trials(left, right).confirm()
    return bool(found and not found.problem)


def first_rival(reading: Claim, others: Sequence[Claim]) -> Claim | None:
    """Another reading that is true if this one is false, or false if it is true."""

    def fails(claim: Claim) -> bool:
        return any(_fails_in_numbers(*_compared(step)) for step in claim.steps)

    try:
        own = fails(reading)
        rivals = (other for other in others if own or not other.last_resort)
        return next((other for other in rivals if fails(other) != own), None)
    except TOO_LARGE:
        raise TimeoutError from None


def all_domains(step: Equality) -> list[Reliance]:
    variables = (e for e in parts(*_compared(step)) if isinstance(e, Variable))
    return [Reliance(v) for v in variables if v.domain != Domain.REAL]


def domains_needed(step: Equality, given: Sequence[Condition]) -> list[Reliance]:
    """Each domain is dropped in turn, and stays dropped if the claim is still proved."""
    needed, dropped = [], dict[Variable, Variable]()
    sides = _compared(step)
    for v, _ in all_domains(step):
        trial = dropped | {v: replace(v, domain=Domain.REAL)}
        if verify_under(*sides, given, trial):
            dropped = trial
        else:
            needed.append(Reliance(v, _fails_in_numbers(*(substituted(e, trial) for e in sides))))
    return needed
