"""A chain of equalities, each with its reason and its proof."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from logitbook.calculus.formula import Condition, Expr, Meaning, Symbol, children
from logitbook.calculus.prover import SymbolicProof, verify

from .notation import read


class StepError(ValueError):
    """A step that could not be read or proved."""


@dataclass(frozen=True)
class Line:
    """One line as typed. `left` is None when it continues the line above."""

    left: str | None
    right: str
    reason: str


@dataclass(frozen=True)
class Step:
    left: Expr
    right: Expr
    reason: str
    continues: bool
    given: tuple[Condition, ...]
    proof: SymbolicProof


def lines(text: str) -> Iterator[Line]:
    """Split at each "=". What stands between a reason and the next "=" starts a new chain."""
    left: str | None = None
    right: str | None = None
    for row in text.splitlines():
        written, hashed, reason = row.partition("#")
        before, equals, after = written.partition("=")
        if right is None:
            left = f"{left or ''} {before}".strip() or None
            right = after if equals else None
        elif equals:
            raise StepError(f"the step “= {right.strip()}” has no reason")
        else:
            right += " " + written.strip()
        if hashed and right is None:
            raise StepError(f"the reason “{reason.strip()}” belongs to no step")
        if right is not None and reason.strip():
            yield Line(left, right.strip(), reason.strip())
            left = right = None
    if left or right:
        raise StepError(f"“{(right or left or '').strip()}” is not a step with a reason")


def visible_symbols(*formulas: Expr) -> set[Symbol]:
    found = {e for e in formulas if isinstance(e, Symbol)}
    return found.union(*(visible_symbols(*children(e)) for e in formulas))


def refuse_homonyms(left: Expr, right: Expr) -> None:
    letters: dict[str, Symbol] = {}
    for symbol in visible_symbols(left, right):
        if letters.setdefault(re.sub(r"\s", "", symbol.tex), symbol) != symbol:
            raise ValueError(f"two different quantities are both written {symbol.tex}")


def proved_steps(
    label: str, text: str, given: Sequence[Condition], names: Mapping[str, Meaning]
) -> Iterator[Step]:
    previous: Expr | None = None
    for number, line in enumerate(lines(text), start=1):
        where = f"{label}, step {number}, “{line.left or '…'} = {line.right}”"
        try:
            left = read(line.left, names) if line.left else previous
            if left is None:
                raise ValueError("the first step has no left side")
            right = read(line.right, names)
            refuse_homonyms(left, right)
        except ValueError as error:
            raise StepError(f"{where}: {error}") from None
        verdict = verify(left, right, given)
        if verdict.proof is None:
            raise StepError(f"{where}: {verdict}")
        yield Step(left, right, line.reason, line.left is None, tuple(given), verdict.proof)
        previous = right
