"""What `check` returns: a verdict, with the claim as it was understood and what it rests on."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

from logitbook.calculus.blackboard import display_math, legend, sentence, style, written_symbols
from logitbook.calculus.formula import (
    Applied,
    Claim,
    Domain,
    Equality,
    Expr,
    Named,
    Variable,
    describe,
    latex,
    let_line,
    plain,
    side_tex,
)
from logitbook.calculus.prover import Verdict, VerdictStatus

from .convexity import Convexity
from .judging import Reliance

# How a domain is said of a variable, and how it is said before one.
DOMAINS = {
    Domain.POSITIVE: ("is positive", "positive {}"),
    Domain.NONZERO: ("is not zero", "nonzero {}"),
    Domain.UNIT: ("is between 0 and 1", "{} between 0 and 1"),
    Domain.BINARY: ("is 0 or 1", "{} of 0 or 1"),
    Domain.SIGN: ("is −1 or 1", "{} of ±1"),
    Domain.COUNT: ("is a count", "counts {}"),
    Domain.ONE_HOT: ("is one-hot", "one-hot {}"),
    Domain.SYMMETRIC: ("is symmetric", "symmetric {}"),
    Domain.INVERTIBLE: ("is invertible", "invertible {}"),
    Domain.DEFINITE: ("is positive definite", "positive definite {}"),
    Domain.SUMS_TO_ONE: ("adds up to 1", "{} that adds up to 1"),
}


@dataclass(frozen=True, repr=False, kw_only=True)
class Report(Verdict):
    headline: str
    assumptions: tuple[str, ...]
    """The domains that the verdict rests on, such as "y is 0 or 1"."""
    conditions: tuple[str, ...]
    """What must hold besides, such as "A is invertible". The status is then `undefined`."""
    claim: Claim
    form: tuple[Expr, Expr] | None = None

    @property
    def reading(self) -> str:
        """The claim as it was understood, in the plain language, with its `let` lines."""
        return str(self.claim)

    def _explanation(self) -> str:
        return " ".join(filter(None, [self.hint, str(self.counterexample or "")]))

    def __repr__(self) -> str:
        said = f"{self.headline} {self._explanation()}".strip()
        if not (self.reading and (self.claim.guessed or self.claim.textbook or self.claim.choices)):
            return said
        return "\n    ".join([f"{said}\nRead as:", *self.reading.splitlines()])

    def _repr_html_(self) -> str:
        mark = "✓" if self or self.conditions else "?" if self.status == "unproved" else "✗"
        shown = (
            _convexity(self.claim, self.form)
            if self.claim.convex
            else map(_typeset, self.claim.steps)
        )
        rows = "".join(f"<div>{row}</div>" for row in shown)
        symbols = [*self.claim.symbols, *written_symbols(*_sides(self.claim))]
        return (
            f'{style()}<div class="lb-report" data-status="{self.status}">'
            f'<p class="tex2jax_ignore mathjax_ignore"><b>{mark} {_prose(self.headline)}</b> '
            f'{_prose(self._explanation())}</p><div class="lb-reading">{rows}</div>'
            f"{legend(symbols)}</div>"
        )


def _prose(text: str) -> str:
    return re.sub("`([^`]+)`", r"<code>\1</code>", escape(text))


def _sides(claim: Claim) -> list[Expr]:
    return [side for step in claim.steps for side in (step.left, step.right) if side]


def _typeset(step: Equality) -> str:
    if not (step.left and step.right):
        return ""
    if step.clash:
        text = escape(f"{plain(step.left)} == {plain(step.right)}")
        return f'<code class="mathjax_ignore">{text}</code>'
    sides = side_tex(step.left, step.right), "{}= " + side_tex(step.right, step.left)
    return "".join(f'<span class="lb-part">{display_math(tex)}</span>' for tex in sides)


def _convexity(claim: Claim, form: tuple[Expr, Expr] | None) -> list[str]:
    (step,) = claim.steps
    if step.clash or not isinstance(step.left, Applied):
        return []
    f, x = map(latex, step.left.arguments)
    rows = [display_math(rf"{f} \text{{ is convex in }} {x}")]
    return rows + ([_typeset(Equality(0, *form))] if form and form[0].shape else [])


def _listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def _domains(reliances: Sequence[Reliance]) -> str:
    variables = dict.fromkeys(v for v, _ in reliances)
    kinds = _listed([DOMAINS[v.domain][1].format(v.name) for v in variables])
    false = " or ".join(dict.fromkeys(v.name for v, otherwise in reliances if otherwise))
    return (f" for {kinds}" if kinds else "") + (f" only; false for other {false}" if false else "")


def _about_the_books(claim: Claim, proved: bool) -> str:
    """A letter that is not declared may not be the one that the reader has in mind."""
    if claim.offer:
        lines = _listed([f"`{line}`" for line in claim.offer])
        return f"Letters without a `let` line are the book's. If these are your own, add {lines}."
    borrowed = [e for e in written_symbols(*_sides(claim)) if e not in claim.symbols]
    defined = [e for e in borrowed if isinstance(e, Named)]
    if not (claim.guessed if proved else claim.symbols or (claim.textbook and defined)):
        return ""
    listed = [
        f"`{let_line(e).removeprefix('let ')}`"
        if e in defined
        else f"{e.name} is {describe(e.shape)}"
        for e in (defined if proved or not claim.symbols else borrowed)
    ]
    return f"Letters without a `let` line are the book's: {_listed(listed)}." if listed else ""


def report(claim: Claim, verdicts: Sequence[Verdict], reliances: Sequence[Reliance]) -> Report:
    """From the one step that fails, or else from all of them."""
    doubts = [verdict for verdict in verdicts if not verdict]
    first = (doubts or verdicts)[0]
    unmet = (c for verdict in doubts if verdict.holds_if_met for c in verdict.unmet)
    conditions = tuple(dict.fromkeys(map(sentence, unmet)))
    headline, notes = f"{first.status.replace('_', ' ').capitalize()}.", [first.hint]
    if first:
        headline = f"Proved{_domains(reliances)}."
    elif conditions:
        domains = _domains(reliances)
        headline = f"True where {_listed(conditions)}{',' * bool(domains)}{domains}."
        notes = ["Elsewhere a side may have no value."]
    notes.append(_about_the_books(claim, bool(first or conditions)))
    for v in dict.fromkeys(v for v, false in reliances if false and v not in claim.symbols):
        anything = let_line(Variable(v.name, v.tex, v.entry_tex, v.dims)).removesuffix(" real")
        notes.append(f"To allow any {v.name}, start with the line `{anything} real`.")
    return Report(
        VerdictStatus.UNDEFINED if conditions else first.status,
        " ".join(filter(None, notes)),
        first.counterexample,
        first.mistake,
        first.line,
        headline=headline,
        assumptions=tuple(dict.fromkeys(f"{v.name} {DOMAINS[v.domain][0]}" for v, _ in reliances)),
        conditions=conditions,
        claim=claim,
        form=first.form if isinstance(first, Convexity) else None,
    )
