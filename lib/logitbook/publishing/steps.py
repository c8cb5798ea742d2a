"""The derivations on a page, proved without running the rest of it."""

import ast
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from logitbook.calculus import Blackboard
from logitbook.calculus.display import Derivation

from .sources import read_page


def derivations(page: Path) -> Iterator[Derivation]:
    """Run only the statements `board = Blackboard()` and `board.…(…)` of a page of the book."""
    names: dict[str, Any] = {}
    for cell in read_page(page).cells:
        if cell.cell_type != "code" or "board" not in cell.source:
            continue
        for statement in ast.parse(cell.source).body:
            match statement:
                case ast.Assign([ast.Name("board")]):
                    names["board"] = Blackboard()
                case ast.Expr(ast.Call(ast.Attribute(ast.Name("board"))) as call):
                    shown = eval(compile(ast.Expression(call), page.name, "eval"), names)
                    if isinstance(shown, Derivation):
                        yield shown
