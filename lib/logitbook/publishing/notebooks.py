"""Exports the pages as notebooks that need nothing but plain JupyterLab."""

from collections.abc import Mapping
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from logitbook.classroom.kernels import KERNEL

from .exercises import with_exercises
from .folders import add_notebooks
from .markdown import Headings, headings, relink, without_directives
from .sources import Book, BookError, read_page

COLLAPSED = {"hide-input", "hide-cell", "remove-input", "remove-cell"}
RUN_ALL = (
    "*Choose **Run ▸ Run All Cells** first: the derivations, figures and widgets appear as "
    "their cells run. Click a collapsed cell to read or change its code.*"
)


def to_notebook(page: Path, pages: Mapping[str, Headings]) -> NotebookNode:
    cells = []
    for cell in with_exercises(page, read_page(page).cells):
        if cell.cell_type == "code":
            cells.append(new_code_cell(cell.source))
            if COLLAPSED.intersection(cell.metadata.get("tags", [])):
                cells[-1].metadata.jupyter = {"source_hidden": True}
        else:
            try:
                cells.append(new_markdown_cell(relink(without_directives(cell.source), pages)))
            except BookError as error:
                raise BookError(f"book/{page.name}: {error}") from error
    if any(cell.cell_type == "code" for cell in cells):
        cells.insert(0, new_markdown_cell(RUN_ALL))
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"  # not random, so that two exports are the same file
    notebook: NotebookNode = new_notebook(cells=cells, metadata={"kernelspec": KERNEL})
    return notebook


def export(book: Book, out: Path) -> list[str]:
    """Write every page into `out`. Returns the names left alone because the reader edited them."""
    pages = {page.stem: headings(page) for page in book.pages}
    texts = {
        f"{page.stem}.ipynb": nbformat.writes(to_notebook(page, pages)) + "\n"
        for page in book.pages
    }
    return add_notebooks(texts, out)
