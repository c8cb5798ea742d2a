"""Puts each chapter's exercises before its last section, on the site and in the notebooks."""

import ast
import traceback
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from logitbook.classroom import bank, exercise_cells, exercise_section
from logitbook.classroom.exercise import Exercise

from .markdown import PARSER
from .sources import BookError, notebook_address

HEADING = "## Exercises"


def exercises_of(chapter: Path) -> list[Exercise]:
    file = chapter.parent / "exercises" / f"chapter_{chapter.name[:2]}.py"
    if not file.is_file():
        return []
    try:
        exercises = bank.load(file, int(chapter.name[:2]))
        for exercise in exercises:
            if cell := exercise.answer.describe().cell:
                ast.parse(cell.blank)
    except Exception as error:  # The file is the author's code, and may raise anything.
        problem = "".join(traceback.format_exception_only(error)).strip()
        raise BookError(f"book/exercises/{file.name}: {problem}") from error
    return exercises


def at_last_section(source: str) -> tuple[str, str]:
    """The text before its last second-level heading, and the rest, which may be empty."""
    lines = source.split("\n")
    found = [t for t in PARSER.parse(source) if (t.type, t.tag) == ("heading_open", "h2")]
    cut = max((t.map[0] for t in found if t.map and not t.level), default=len(lines))
    return "\n".join(lines[:cut]), "\n".join(lines[cut:])


def add_to_site(chapter: Path) -> None:
    """Rewrite a staged copy of a page. It gains no code cell, so its cached outputs still fit."""
    if exercises := exercises_of(chapter):
        before, after = at_last_section(chapter.read_text(encoding="utf-8"))
        try:
            section = exercise_section(exercises, notebook_address(chapter))
        except ValueError as error:
            raise BookError(f"book/exercises/chapter_{chapter.name[:2]}.py: {error}") from error
        chapter.write_text("\n\n".join([before, HEADING, section, after]), encoding="utf-8")


def with_exercises(chapter: Path, cells: list[NotebookNode]) -> list[NotebookNode]:
    """A page's cells, with those of its exercises among them."""
    if not (exercises := exercises_of(chapter)):
        return cells
    code = (ast.walk(ast.parse(cell.source)) for cell in cells if cell.cell_type == "code")
    taken = {node.id for nodes in code for node in nodes if isinstance(node, ast.Name)}
    before, after = cells, []
    for k, cell in enumerate(cells):
        if cell.cell_type == "markdown" and (halves := at_last_section(cell.source))[1]:
            first, second = (new_markdown_cell(half.strip()) for half in halves)
            before, after = [*cells[:k], *[first] * bool(first.source)], [second, *cells[k + 1 :]]
    return [*before, *exercise_cells(HEADING, exercises, taken), *after]
