"""The real book's notebooks, as a reader gets them."""

import os
import re
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

from logitbook.runtime.kernels import ThisInterpreter

RELEASED = Path(__file__).parents[1] / "released" / "4b6539a" / "notebooks"
CORRECTION = ("y - sigmoid(X @ w)", "sigmoid(X @ w) - y")
RAW = re.compile(r"^\s*(:::|```\{|:[\w-]+:|\+\+\+)|\{\w+\}`|\]\([\w./-]+\.md\b", re.MULTILINE)


def code_of(file):
    return [cell.source for cell in nbformat.read(file, 4).cells if cell.cell_type == "code"]


def assert_runs(code, folder):
    """From top to bottom and without a warning, away from the book's sources."""
    notebook = new_notebook(cells=list(map(new_code_cell, code)))
    client = NotebookClient(
        notebook, kernel_name="python3", kernel_manager_class=ThisInterpreter, timeout=600
    )
    cells = client.execute(cwd=folder, env=os.environ | {"OPENBLAS_NUM_THREADS": "1"}).cells
    assert [cell.execution_count for cell in cells] == list(range(1, len(code) + 1))
    outputs = [output for cell in cells for output in cell.outputs]
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []


def test_no_raw_directive_shows(book_page, notebooks):
    cells = nbformat.read(notebooks / f"{book_page.stem}.ipynb", 4).cells
    prose = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    assert re.search(r"^# ", prose, re.MULTILINE)
    assert [found[0] for found in RAW.finditer(prose)] == []


@pytest.mark.build
def test_it_runs_top_to_bottom_without_a_warning(book_page, notebooks):
    if code := code_of(notebooks / f"{book_page.stem}.ipynb"):
        assert_runs([cell.replace(*CORRECTION) for cell in code], notebooks)


def test_chapter_7_has_the_slip_that_its_reader_corrects(notebooks):
    assert any(CORRECTION[0] in cell for cell in code_of(notebooks / "07-newton.ipynb"))


def test_it_has_none_of_the_authors_asserts(book_page, notebooks):
    code = "\n".join(code_of(notebooks / f"{book_page.stem}.ipynb"))
    assert re.findall(r"^\s*(?:assert\b|np\.testing).*", code, re.MULTILINE) == []


@pytest.mark.build
@pytest.mark.parametrize("file", sorted(RELEASED.iterdir()), ids=lambda file: file.stem)
def test_a_notebook_saved_from_a_release_still_runs(file, notebooks):
    saved = [cell.removesuffix("\n") for cell in file.read_text("utf-8").split("# %%\n")[1:]]
    assert saved
    assert_runs(saved, notebooks)
