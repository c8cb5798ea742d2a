"""Checks a claim, or a derivation line by line. The time limit is kept here, outside the prover."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from logitbook.calculus.deriver import refuse_two_readings
from logitbook.calculus.formula import Claim, Equality, let_line, plain, read_claim
from logitbook.calculus.prover import TOO_LARGE, Verdict, VerdictStatus
from logitbook.runtime import within

from . import convexity
from .judging import Reliance, all_domains, domains_needed, first_rival, judge
from .report import Report, report

SECONDS = 15
"""For each step."""
SECONDS_FOR_DOMAINS = 3
"""To find which domains a proof can do without. Past this, all are said to be needed."""


def check(claim: str) -> Report:
    """Prove or refute an equality, such as "grad(L) == X.T @ (p - y)" or "∇_x xᵀAx = 2Ax".

    It may be written as in NumPy, a textbook or LaTeX. Lines such as "let A: m x n" declare
    symbols, and otherwise X, w, y, z, p and L are the book's. Several lines, each starting with
    "=", are a derivation: the verdict is that of the first line that fails. "convex(f, x)" is a
    claim too. Text that cannot be read, could mean two things or is past a limit raises ValueError.
    """
    reading, *others = read_claim(claim)
    if reading.convex:
        return _convexity(reading, others)
    verdicts: list[Verdict] = []
    reliances: list[Reliance] = []
    for step in reading.steps:
        try:
            if not verdicts:
                refuse_ambiguous(reading, others)
            verdict = within(SECONDS, judge, step)
        except TimeoutError:
            verdict = _gave_up()
        if reading.steps[1:] and not verdict:
            verdict = replace(verdict, line=step.line)
        if not (verdict or verdict.holds_if_met):
            return report(reading, [_placed(verdict, step)], [])
        verdicts.append(verdict)
        reliances += _reliances(step, domains_needed, step, verdict.unmet)
    return report(reading, verdicts, reliances)


def _gave_up() -> Verdict:
    return Verdict(VerdictStatus.UNPROVED, f"The checker gave up after {SECONDS} seconds.")


def _convexity(reading: Claim, others: Sequence[Claim]) -> Report:
    (step,) = reading.steps
    if step.clash or not step.left:
        return report(reading, [judge(step)], [])
    f, x = convexity.function_and_variable(step.left)
    refuse_two_readings(reading, others)
    verdict = _gave_up()
    with suppress(TimeoutError, *TOO_LARGE):
        verdict = within(SECONDS, convexity.proved, f, x, reading.symbols)
    with suppress(TimeoutError, *TOO_LARGE):
        if (against := within(SECONDS, convexity.refuted, f, x, not verdict)) is not None:
            verdict = against
    return report(
        reading, [verdict], _reliances(step, convexity.domains_needed, f, x) if verdict else []
    )


def _placed(verdict: Verdict, step: Equality) -> Verdict:
    if verdict.line is None:
        return verdict
    quoted = f", `{plain(step.left)} == {plain(step.right)}`," if step.left and step.right else ""
    return replace(verdict, hint=f"Line {step.line}{quoted} fails first. {verdict.hint}".strip())


def _reliances(
    step: Equality, needed: Callable[..., list[Reliance]], *given: object
) -> list[Reliance]:
    if not (suspects := all_domains(step)):
        return []
    try:
        return within(SECONDS_FOR_DOMAINS, needed, *given)
    except TimeoutError:
        return suspects


def refuse_ambiguous(reading: Claim, others: Sequence[Claim]) -> None:
    """Ask what is meant, if another reading would get another verdict."""
    if others and (rival := within(SECONDS, first_rival, reading, others)):

        def what_differs(a: Claim, b: Claim) -> str:
            ranks = {(v.name, len(v.shape)) for v in b.guessed}
            lets = [f"`{let_line(v)}`" for v in a.guessed if (v.name, len(v.shape)) not in ranks]
            said = lets or [c for c in a.choices if c not in b.choices]
            return " and ".join(said or [f"`{let_line(v)}`" for v in a.guessed]) + (
                "" if said else " to keep the book's other letters"
            )

        raise ValueError(
            "This can be read in two ways, and holds in only one. Say which you mean: write "
            f"{what_differs(reading, rival)}, or {what_differs(rival, reading)}."
        )
