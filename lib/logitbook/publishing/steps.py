"""The derivations on a page, proved without running the rest of it."""

import ast
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from logitbook.calculus import Blackboard
from logitbook.calculus.blackboard import Derivation

from .sources import read_page


def board_statements(page: Path) -> list[ast.stmt]:
    """The statements of a page that mention `board` or another blackboard that the page makes."""
    boards, found = {"board"}, []
    for cell in read_page(page).cells:
        if cell.cell_type != "code" or not any(name in cell.source for name in boards):
            continue
        for statement in ast.parse(cell.source).body:
            match statement:
                case ast.Assign([ast.Name(name)], ast.Call(ast.Name("Blackboard"))):
                    boards.add(name)
            if any(getattr(node, "id", "") in boards for node in ast.walk(statement)):
                found.append(statement)
    return found


def result_name(statement: ast.stmt) -> str | None:
    """The `result` of a call to `derive`, "" if it names none, or None for any other statement."""
    match statement:
        case ast.Expr(ast.Call(ast.Attribute(attr="derive"), keywords=keywords)):
            return next((ast.literal_eval(k.value) for k in keywords if k.arg == "result"), "")
    return None


def derivations(page: Path, wanted: Callable[[str], bool] = lambda _: True) -> Iterator[Derivation]:
    """Prove those derivations of a page whose `result`, or "" for none, is wanted."""
    names: dict[str, Any] = {"Blackboard": Blackboard}
    for statement in board_statements(page):
        name = result_name(statement)
        if name is not None and not wanted(name):
            continue
        if not isinstance(statement, ast.Expr):
            exec(ast.unparse(statement), names)
        elif isinstance(shown := eval(ast.unparse(statement), names), Derivation):
            yield shown
