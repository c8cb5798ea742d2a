"""The lines that a route proposes, before the prover has seen them."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import NamedTuple

from logitbook.calculus.formula import Expr

from .rules import Reason

USUAL_LENGTH = 12


class Line(NamedTuple):
    head: Expr
    """The left side of the chain that it belongs to."""
    right: Expr
    reason: Reason
    minor: bool = False
    """It only rearranges, so a long derivation does without it."""


@dataclass
class Lines:
    looks: Callable[[Expr], Hashable]
    """Two formulas that look alike get one line between them."""
    found: list[Line] = field(default_factory=list)

    def add(self, head: Expr, right: Expr, reason: Reason, minor: bool = False) -> None:
        last = self.found[-1] if self.found and self.found[-1].head == head else None
        if last and self.looks(last.right) == self.looks(right):
            self.found[-1] = last._replace(right=right)
        elif last or self.looks(head) != self.looks(right):
            self.found.append(Line(head, right, reason, minor))

    def shortened(self) -> list[Line]:
        """The last line of a chain always stays."""
        lines = self.found
        spare = [
            k for k, line in enumerate(lines[:-1]) if line.minor and lines[k + 1].head == line.head
        ]
        dropped = spare[: max(0, len(lines) - USUAL_LENGTH)]
        return [line for k, line in enumerate(lines) if k not in dropped]
