"""An argument in words, which a person marks."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from .answer import (
    Answer,
    Description,
    Feedback,
    Fill,
)


@dataclass(frozen=True, kw_only=True)
class Proof(Answer):
    """Each item of the guide is worth one point."""

    kind = "proof"
    guide: Sequence[str]

    def drawn(self, fill: Fill, salt: str) -> Self:
        return replace(self, guide=list(map(fill, self.guide)))

    def mark(self, given: object) -> Feedback:
        return Feedback("undecided", "A proof is marked by a person, with the marking guide.")

    def describe(self) -> Description:
        items = "\n".join(f"- {item}" for item in self.guide)
        return Description(solution=f"**Marking guide**, one point each:\n\n{items}", cell=None)
