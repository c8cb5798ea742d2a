"""Derivations and definitions as HTML, the same in the book and in Jupyter."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from html import escape
from importlib.resources import files
from typing import NamedTuple

from logitbook.calculus.formula import (
    ONE,
    Condition,
    Expr,
    Function,
    Named,
    condition_tex,
    definition_tex,
    latex,
    length,
    parts,
    restriction_tex,
    side_tex,
)
from logitbook.calculus.prover import Transcript

from .derivation import Step
from .mathml import mathml

WIDE = 13
"""A left side with more symbols than this gets a line to itself."""
NARROW = 3
"""The same, on a phone."""
LINE = 50
"""About as many symbols as fit across the page."""
REVEAL = (
    '<button class="lb-reveal" type="button" aria-label="step line by line" '
    'title="Show one line at a time. Esc shows all.">step</button>'
)
UNPROVED = '<b class="lb-given">not proved, but it agrees in numbers</b>'
METHODS = {
    "": "",
    "cancelled": "Each matrix that stands next to its inverse was cancelled. ",
    "multiplied": "Both sides were multiplied by the invertible matrix, and inverses cancelled. ",
}


@cache
def style() -> str:
    css = files(__package__).joinpath("derivation.css").read_text(encoding="utf-8")
    return f"<style>{css}</style>"


@cache
def script() -> str:
    return (
        f"<script>{files(__package__).joinpath('reveal.js').read_text(encoding='utf-8')}</script>"
    )


def math(tex: str, kind: str = "math") -> str:
    """TeX for a host that typesets it, then MathML, which the style shows where none does."""
    return rf'<span class="{kind}">\({escape(tex)}\)</span>{mathml(tex)}'


def display_math(tex: str, kind: str = "math") -> str:
    return math(rf"\displaystyle {tex}", kind)


def prose(text: str) -> str:
    """Text with $mathematics$ in it."""
    pieces = re.split(r"\$([^$]+)\$", text)
    return "".join(math(part) if k % 2 else escape(part) for k, part in enumerate(pieces))


def anchor(number: str) -> str:
    return "eq-" + number.replace(".", "-")


def frame(
    number: str | None, body: str, classes: str = "", attributes: str = "", button: str = ""
) -> str:
    target = f' id="{escape(anchor(number))}"' if number else ""
    label = f'<span class="lb-number">({escape(number)})</span>' if number else ""
    return (
        f'{style()}<div class="derivation"{target}{attributes}>'
        f'<div class="lb-lines {classes}">{body}</div>{button}{label}</div>'
    )


def condition(c: Condition, kind: str) -> str:
    tex, words = condition_tex(c)
    return math(tex, kind) + words


def conditions(step: Step, kind: str = "math") -> list[str]:
    """What the step assumes, as HTML. A stated condition counts where its operand appears."""
    nodes = set(parts(step.left, step.right))
    stated = [condition(c, kind) for c in step.given if c.operand in nodes]
    return [*(math(restriction_tex(v), kind) for v in step.proof.restricted), *stated]


def working(step: Step) -> str:
    """What SymPy compared."""
    proof, printer = step.proof, Transcript([step.left, step.right])
    place = [printer.doprint(k) for k in proof.position if k != 0]
    what = f"entry {math(', '.join(place), 'folded-math')} of each side" if place else "both sides"
    sides = "".join(
        f'<div class="lb-side"><span>{name}</span>'
        f"{display_math(printer.tex(e), 'folded-math')}</div>"
        for name, e in (("left", proof.left), ("right", proof.right))
    )
    names = [math(definition_tex(named), "folded-math") for named in printer.abbreviated]
    needs = [condition(c, "folded-math") for c in proof.discharged]
    dims = {dim.name for e in parts(step.left, step.right) for dim in e.shape if dim != ONE}
    sizes = ", ".join(sorted(dims, reverse=True))
    assumed = " and ".join(conditions(step, "folded-math"))
    sentences = [
        f"Assumed: {assumed}." if assumed else "",
        f"Here {' and '.join(names)}." if names else "",
        "Their difference reduces to exactly zero" + (f" for all sizes {sizes}." if sizes else "."),
        f"Also proved: {'; '.join(needs)}." if needs else "",
        "A separate calculation in numbers, to 75 digits, agrees.",
    ]
    return (
        f'<div class="lb-working"><p>{METHODS[proof.method]}SymPy wrote out {what}, with every '
        f"definition put in and every derivative taken:</p>{sides}"
        f"<p>{' '.join(filter(None, sentences))}</p></div>"
    )


class Row(NamedTuple):
    """A step on display. All but its sides is HTML, and it has a working only if it is proved."""

    left: Expr
    right: Expr
    continues: bool
    reason: str
    conditions: Sequence[str]
    working: str


def _row_html(row: Row, new_conditions: list[str], is_result: bool) -> str:
    left = "" if row.continues else display_math(side_tex(row.left, row.right))
    right = display_math("{}= " + side_tex(row.right, row.left))
    assumed = " and ".join(new_conditions)
    assumed = f' <span class="lb-given">if {assumed}</span>' if assumed else ""
    tick = (
        '<details><summary title="Proved. Open to see what SymPy compared." '
        f'aria-label="Proved: what SymPy compared">✓</summary>{row.working}</details>'
    )
    return (
        f'<div class="lb-step{" lb-result" * is_result}" '
        f'data-verdict="{"proved" if row.working else "unproved"}">'
        f'<div class="lb-left">{left}</div><div class="lb-rest">'
        f'<div class="lb-right">{right}</div>'
        f'<div class="lb-reason">{row.reason}{assumed}{"" if row.working else UNPROVED}</div>'
        f"{tick if row.working else ''}</div></div>"
    )


def rows_html(rows: Sequence[Row], number: str | None, result: str | None = "") -> str:
    """The last row is the one to remember if `result` names it, or is None."""
    lefts = [side_tex(row.left, row.right) for row in rows if not row.continues]
    left = max(map(length, lefts))
    right = max(length(latex(row.right)) for row in rows)
    layout = "lb-wide" if left > NARROW or right > LINE / 2 else ""
    if (left > WIDE and len(lefts) < len(rows)) or left + right > LINE:
        layout += " lb-stacked"
    shown, said = [], set[str]()
    for row in rows:
        # A condition stands beside the first step that has it, and in each step's working.
        new = [c for c in row.conditions if c not in said]
        shown.append(_row_html(row, new, result != "" and row is rows[-1]))
        said.update(new)
    named = f' data-result="{escape(result)}"' if result else ""
    return frame(number, "".join(shown), layout, named, REVEAL + script() if shown[1:] else "")


@dataclass(frozen=True, repr=False)
class Derivation:
    number: str | None
    steps: tuple[Step, ...]
    result: str = ""
    """The name of the identity that the last chain proves, if it is one to remember."""

    def __repr__(self) -> str:
        return f"<Derivation ({self.number}): {len(self.steps)} proved steps>"

    def identity(self) -> str:
        """The two ends of the last chain, as TeX."""
        first = next(step for step in reversed(self.steps) if not step.continues)
        last = self.steps[-1].right
        return f"{side_tex(first.left, last)} = {side_tex(last, first.left)}"

    def _repr_html_(self) -> str:
        rows = [
            Row(s.left, s.right, s.continues, prose(s.reason), conditions(s), working(s))
            for s in self.steps
        ]
        return rows_html(rows, self.number, self.result)


@dataclass(frozen=True, repr=False)
class Definitions:
    number: str | None
    meanings: tuple[Named | Function, ...]

    def __repr__(self) -> str:
        return f"<Definitions ({self.number}) of {', '.join(m.name for m in self.meanings)}>"

    def _repr_html_(self) -> str:
        formulas = [definition_tex(meaning) for meaning in self.meanings]
        cells = [f"{tex}," for tex in formulas[:-1]] + formulas[-1:]
        body = "".join(f"<div>{display_math(tex)}</div>" for tex in cells)
        return frame(self.number, body, "lb-definitions")
