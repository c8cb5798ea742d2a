"""Joins the symbolic pass and the numeric pass. `proved` needs both."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from logitbook.calculus.formula import (
    Condition,
    Domain,
    Expr,
    Variable,
    describe,
    rational,
    substituted,
)

from .proof import NoProof, SymbolicProof, prove
from .trials import LEFT_AND_RIGHT, Counterexample, Trials, Wording

TOO_LARGE = (OverflowError, MemoryError, RecursionError)
"""What a formula within the limits may still raise, once it is multiplied out."""


class VerdictStatus(StrEnum):
    PROVED = "proved"
    REFUTED = "refuted"
    SHAPE_ERROR = "shape_error"
    UNDEFINED = "undefined"
    """At some allowed point a side has no value."""
    UNPROVED = "unproved"
    """No proof and no counterexample. Agreement in numbers alone ends here."""


@dataclass(frozen=True, repr=False)
class Verdict:
    """True only if the status is `proved`."""

    status: VerdictStatus
    hint: str = ""
    counterexample: Counterexample | None = None
    mistake: str = ""
    """A short name for what the hint describes, such as "sign"."""
    line: int | None = None
    """In a derivation, the first line that is not proved."""
    proof: SymbolicProof | None = None
    unmet: tuple[Condition, ...] = ()
    """The conditions for want of which the proof stopped."""
    holds_if_met: bool = False

    def __bool__(self) -> bool:
        return self.status is VerdictStatus.PROVED

    def __repr__(self) -> str:
        words = [f"{self.status.replace('_', ' ').capitalize()}.", self.hint]
        return " ".join(filter(None, [*words, str(self.counterexample or "")]))


def verify(
    left: Expr, right: Expr, given: Sequence[Condition] = (), wording: Wording = LEFT_AND_RIGHT
) -> Verdict:
    """Decide whether left = right for all sizes and values that meet the `given` conditions."""
    if left.shape != right.shape and 0 not in (rational(left), rational(right)):
        shapes = wording.shapes.format(describe(left.shape), describe(right.shape))
        return Verdict(VerdictStatus.SHAPE_ERROR, shapes)

    trials = Trials(left, right, given, wording)
    failure = trials.confirm()
    if failure and not failure.problem:
        simpler = (found for found in trials.search() if not found.problem)
        return Verdict(VerdictStatus.REFUTED, counterexample=next(simpler, failure))

    proof = prove(left, right, given)
    if isinstance(proof, SymbolicProof) and not failure:
        if trials.tried:
            return Verdict(VerdictStatus.PROVED, proof=proof)
        return Verdict(VerdictStatus.UNPROVED, "No point was found at which to confirm the proof.")

    unmet = proof.unmet if isinstance(proof, NoProof) else ()
    proved_where_defined = bool(unmet and _proof_under(left, right, (*given, *unmet)))
    undefined = None
    for found in trials.search():
        if not found.problem:
            return Verdict(VerdictStatus.REFUTED, counterexample=found)
        undefined = undefined or found
        if proved_where_defined:
            break
    status = VerdictStatus.UNDEFINED if unmet and (undefined or failure) else VerdictStatus.UNPROVED
    return Verdict(
        status,
        _obstacle(proof) if status is VerdictStatus.UNPROVED else "",
        undefined or failure if status is VerdictStatus.UNDEFINED else None,
        unmet=unmet,
        holds_if_met=proved_where_defined,
    )


def verify_where_defined(left: Expr, right: Expr) -> Verdict:
    """`proved` may rest on the `unmet` conditions, and `undefined` means no point was found."""
    trials = Trials(left, right)
    if (failure := trials.confirm()) and not failure.problem:
        return Verdict(VerdictStatus.REFUTED, counterexample=failure)
    proof: SymbolicProof | NoProof | None = prove(left, right)
    if isinstance(proof, SymbolicProof) and trials.tried and not failure:
        return Verdict(VerdictStatus.PROVED, proof=proof)
    unmet = proof.unmet if isinstance(proof, NoProof) else ()
    if unmet and (proof := _proof_under(left, right, unmet)):
        return Verdict(VerdictStatus.PROVED, proof=proof, unmet=unmet)
    if failure := next((found for found in trials.search() if not found.problem), None):
        return Verdict(VerdictStatus.REFUTED, counterexample=failure)
    return Verdict(VerdictStatus.UNPROVED if trials.tried else VerdictStatus.UNDEFINED, unmet=unmet)


def _proof_under(left: Expr, right: Expr, given: Sequence[Condition]) -> SymbolicProof | None:
    """A variable that has to be positive is made so, for the rules of signs go by domains."""
    positive = {
        v: replace(v, domain=Domain.POSITIVE)
        for c in given
        if c.kind == "positive" and isinstance(v := c.operand, Variable) and v.domain == Domain.REAL
    }
    return verify_under(left, right, given, positive)


def verify_under(
    left: Expr, right: Expr, given: Sequence[Condition], changes: Mapping[Variable, Variable]
) -> SymbolicProof | None:
    """With some variables' domains changed: a proof that numbers confirm, or None."""
    left, right = substituted(left, changes), substituted(right, changes)
    given = [Condition(c.kind, substituted(c.operand, changes)) for c in given]
    trials = Trials(left, right, given)
    if trials.confirm() or not trials.tried:
        return None
    proof = prove(left, right, given)
    return proof if isinstance(proof, SymbolicProof) else None


def _obstacle(proof: SymbolicProof | NoProof) -> str:
    if isinstance(proof, SymbolicProof):
        return "SymPy found a proof, but the sides could not be evaluated to confirm it."
    if proof.unmet:
        doubt = f"an operand may not be {proof.unmet[0].kind}"
        return f"The sides agree wherever they were tried, but {doubt}."
    reason = f" The prover cannot handle {proof.reason}." if proof.reason else ""
    return f"The sides agree wherever they were tried, but no proof was found.{reason}"
