"""Checks a claim, or a derivation line by line."""

from collections.abc import Mapping
from dataclasses import replace

from logitbook.calculus.formula import (
    NUMPY_NAMES,
    Binary,
    Expr,
    Filled,
    Meaning,
    ShapeError,
    equalities,
    mended_lines,
    numpy_formula,
    rational,
)
from logitbook.calculus.prover import (
    LEFT_AND_RIGHT,
    SymbolicProof,
    Verdict,
    VerdictStatus,
    Wording,
    prove,
    verify,
)
from logitbook.runtime import within

from .hints import diagnose

SECONDS = 15
"""For each step."""


def check(claim: str) -> Verdict:
    """Prove or refute an equality in NumPy's style, such as "grad(L) == X.T @ (p - y)".

    X is any N×D matrix, w any D weights and y any N labels of 0 or 1; z, p and L are the book's.
    Several lines, each starting with "=", are a derivation: the verdict is that of the first
    line that is not proved. Text that cannot be read, or is past a limit, raises ValueError.
    """
    steps = equalities(mended_lines(claim))
    for step in steps:  # A slip anywhere is reported at once, before any slow proof.
        try:
            read_both(step.left, step.right)
        except ValueError as error:
            raise ValueError(f"Line {step.line}: {error}" if steps[1:] else str(error)) from None
    for step in steps:
        try:
            verdict = within(SECONDS, judge, step.left, step.right)
        except TimeoutError:
            verdict = Verdict(
                VerdictStatus.UNPROVED, f"The checker gave up after {SECONDS} seconds."
            )
        if not verdict and steps[1:]:
            hint = f"Line {step.line}, `{step.left} == {step.right}`, fails first. {verdict.hint}"
            return replace(verdict, hint=hint.strip(), line=step.line)
        if not verdict:
            return verdict
    return Verdict(VerdictStatus.PROVED)


def read_both(
    left: str, right: str, names: Mapping[str, Meaning] = NUMPY_NAMES
) -> list[Expr | ShapeError]:
    """Shapes that clash earn a verdict, so they are returned. Other faults are raised."""
    sides: list[Expr | ShapeError] = []
    for text in (left, right):
        try:
            sides.append(numpy_formula(text, names))
        except ShapeError as clash:
            sides.append(clash)
    return sides


def judge(
    left: str,
    right: str,
    names: Mapping[str, Meaning] = NUMPY_NAMES,
    wording: Wording = LEFT_AND_RIGHT,
) -> Verdict:
    """The verdict on one equality of mended text, with no time limit."""
    try:
        a, b = read_both(left, right, names)
        verdict = _verdict(a, b, wording)
        wrong = verdict.status in (VerdictStatus.REFUTED, VerdictStatus.SHAPE_ERROR)
        if wrong and (found := diagnose(left, right, names)):
            return replace(
                verdict, mistake=found.mistake, hint=f"{verdict.hint} {found.hint}".strip()
            )
    except (OverflowError, MemoryError, RecursionError):
        return Verdict(VerdictStatus.UNPROVED, "The formula is too large for the checker.")
    if verdict.status is VerdictStatus.REFUTED:
        return replace(verdict, hint="It is none of the usual mistakes. Try the numbers by hand.")
    return replace(verdict, proof=None, unmet=())  # The prover's working stays in its process.


def _verdict(left: Expr | ShapeError, right: Expr | ShapeError, wording: Wording) -> Verdict:
    if isinstance(left, ShapeError) or isinstance(right, ShapeError):
        clash = str(left if isinstance(left, ShapeError) else right)
        return Verdict(VerdictStatus.SHAPE_ERROR, f"{clash[0].upper()}{clash[1:]}.")
    a, b = _spread(left, right), _spread(right, left)
    verdict = verify(a, b, wording=wording)
    if (unmet := verdict.unmet) and isinstance(prove(a, b, unmet), SymbolicProof):
        hint = f"It holds wherever it is defined, but an operand has to be {unmet[0].kind}."
        return replace(verdict, hint=hint)
    if verdict.status is VerdictStatus.UNDEFINED:
        return replace(verdict, hint="A side has no value for some X, w and y.")
    return verdict


def _spread(side: Expr, other: Expr) -> Expr:
    """A plain number stands for every entry of the other side, as in p + (1 - p) == 1."""
    return Binary("*", side, Filled(1, other.shape)) if rational(side) is not None else side
