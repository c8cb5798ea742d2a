"""Exports the pages as notebooks that need nothing but plain JupyterLab."""

from collections.abc import Mapping
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from logitbook.publishing.exercises import with_exercises
from logitbook.publishing.markdown import Headings, headings
from logitbook.publishing.sources import Book, BookError, read_page
from logitbook.runtime import KERNEL, SharedFolder

from .plain_markdown import relink, without_directives

COLLAPSED = {"hide-input", "hide-cell", "remove-input"}
AUTHORS_ONLY = "remove-cell"
"""Such a cell holds the text to its numbers, which a reader's edits are free to change."""
RUN_ALL = (
    "*Choose **Run ▸ Run All Cells** first: the derivations, figures and widgets appear as "
    "their cells run. Click a collapsed cell to read or change its code.*"
)
# The first cell. It imports a part, because a clone's folder can pass for the package itself.
GUARD = """\
try:
    import logitbook.data
except ModuleNotFoundError:
    raise ModuleNotFoundError({advice!r}) from None"""


def opening(book: Book) -> list[NotebookNode]:
    advice = (
        "This notebook needs the logitbook package. In the environment that runs the notebook, "
        f"install it with {book.pip_install()}, then restart the kernel."
    )
    guard = new_code_cell(GUARD.format(advice=advice))
    guard.metadata.jupyter = {"source_hidden": True}
    return [new_markdown_cell(RUN_ALL), guard]


def to_notebook(book: Book, page: Path, pages: Mapping[str, Headings]) -> NotebookNode:
    cells = []
    for cell in with_exercises(page, read_page(page).cells):
        if AUTHORS_ONLY in (tags := cell.metadata.get("tags", [])):
            continue
        if cell.cell_type == "code":
            cells.append(new_code_cell(cell.source))
            if COLLAPSED.intersection(tags):
                cells[-1].metadata.jupyter = {"source_hidden": True}
        else:
            try:
                cells.append(new_markdown_cell(relink(without_directives(cell.source), pages)))
            except BookError as error:
                raise BookError(f"book/{page.name}: {error}") from error
    if any(cell.cell_type == "code" for cell in cells):
        cells[:0] = opening(book)
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"  # not random, so that two exports are the same file
    notebook: NotebookNode = new_notebook(cells=cells, metadata={"kernelspec": KERNEL})
    return notebook


def notebook_files(book: Book) -> dict[str, bytes]:
    """Every page's notebook, under its file name."""
    pages = {page.stem: headings(page) for page in book.pages}
    return {
        f"{page.stem}.ipynb": f"{nbformat.writes(to_notebook(book, page, pages))}\n".encode()
        for page in book.pages
    }


def export_notebooks(book: Book, out: Path) -> list[str]:
    """Write every page into `out`. Returns the names left alone because the reader edited them."""
    return SharedFolder(out, "notebooks").update(notebook_files(book))
