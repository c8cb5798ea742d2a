"""The derivations on a page, proved without running the rest of it."""

import ast
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from logitbook.calculus import Blackboard
from logitbook.calculus.display import Derivation

from .sources import read_page


def derivations(page: Path) -> Iterator[Derivation]:
    """Run only those statements of a page of the book that mention `board`."""
    names: dict[str, Any] = {"Blackboard": Blackboard}
    for cell in read_page(page).cells:
        if cell.cell_type != "code" or "board" not in cell.source:
            continue
        for statement in ast.parse(cell.source).body:
            if not any(getattr(node, "id", "") == "board" for node in ast.walk(statement)):
                continue
            if not isinstance(statement, ast.Expr):
                exec(ast.unparse(statement), names)
            elif isinstance(shown := eval(ast.unparse(statement), names), Derivation):
                yield shown
