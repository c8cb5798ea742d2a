"""The real book's notebooks, as a reader gets them."""

import os
import re
from concurrent.futures import ThreadPoolExecutor

import nbformat
import pytest
from nbclient import NotebookClient

from logitbook.classroom.kernels import ThisInterpreter

RAW = re.compile(r"^\s*(:::|```\{|:[\w-]+:|\+\+\+)|\{\w+\}`|\]\([\w./-]+\.md\b", re.MULTILINE)


@pytest.fixture(scope="module")
def runs(notebooks, request):
    """Starts the selected notebooks together, in a folder without the book's sources."""
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}

    def run(name):
        notebook = nbformat.read(notebooks / f"{name}.ipynb", 4)
        client = NotebookClient(notebook, kernel_manager_class=ThisInterpreter, timeout=600)
        return client.execute(cwd=notebooks, env=environment)

    selected = [item for item in request.session.items if "runs" in item.fixturenames]
    names = [item.callspec.params["book_page"].stem for item in selected]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        yield {name: pool.submit(run, name) for name in names}


def test_no_raw_directive_shows(book_page, notebooks):
    cells = nbformat.read(notebooks / f"{book_page.stem}.ipynb", 4).cells
    prose = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    assert re.search(r"^# ", prose, re.MULTILINE)
    assert [found[0] for found in RAW.finditer(prose)] == []


def test_it_runs_top_to_bottom_without_a_warning(book_page, runs):
    code = [cell for cell in runs[book_page.stem].result().cells if cell.cell_type == "code"]
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    outputs = [output for cell in code for output in cell.outputs]
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []
