"""Joins the symbolic pass and the numeric pass. `proved` needs both."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from html import escape

from logitbook.calculus.formula import Condition, Expr, describe, rational

from .proof import NoProof, SymbolicProof, prove
from .trials import LEFT_AND_RIGHT, Counterexample, Trials, Wording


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

    def __bool__(self) -> bool:
        return self.status is VerdictStatus.PROVED

    def __repr__(self) -> str:
        words = [f"{self.status.replace('_', ' ').capitalize()}.", self.hint]
        return " ".join(filter(None, [*words, str(self.counterexample or "")]))

    def _repr_html_(self) -> str:
        headline, _, rest = repr(self).partition(".")
        rest = re.sub("`([^`]+)`", r"<code>\1</code>", escape(rest))
        mark = "✓" if self else "?" if self.status is VerdictStatus.UNPROVED else "✗"
        return f'<p class="tex2jax_ignore mathjax_ignore"><b>{mark} {headline}.</b>{rest}</p>'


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
        return Verdict(
            VerdictStatus.UNPROVED, "No point was found that meets the stated conditions."
        )

    undefined = None
    for found in trials.search():
        if not found.problem:
            return Verdict(VerdictStatus.REFUTED, counterexample=found)
        undefined = undefined or found
    unmet = proof.unmet if isinstance(proof, NoProof) else ()
    if unmet and (undefined or failure):
        return Verdict(VerdictStatus.UNDEFINED, counterexample=undefined or failure, unmet=unmet)
    return Verdict(VerdictStatus.UNPROVED, _obstacle(proof), unmet=unmet)


def _obstacle(proof: SymbolicProof | NoProof) -> str:
    if isinstance(proof, SymbolicProof):
        return "SymPy found a proof, but the sides could not be evaluated to confirm it."
    if proof.unmet:
        doubt = f"an operand may not be {proof.unmet[0].kind}"
        return f"The sides agree wherever they were tried, but {doubt}."
    reason = f" The prover cannot handle {proof.reason}." if proof.reason else ""
    return f"The sides agree wherever they were tried, but no proof was found.{reason}"
