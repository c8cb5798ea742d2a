"""Runs the pages' code, in parallel, into the cache that Jupyter Book then reads."""

import asyncio
import hashlib
import importlib
import os
import subprocess
import sys
import time
from ast import literal_eval
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor, as_completed
from importlib.metadata import distributions
from pathlib import Path

from jupyter_cache import get_cache
from jupyter_cache.base import CacheBundleIn, JupyterCacheAbstract
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

from logitbook.classroom import bank
from logitbook.runtime import PACKAGE, PACKAGED_BOOK, ThisInterpreter

from . import sheet
from .sources import Book, BookError, read_page

CELL_SECONDS = 180  # a proof that does not finish should stop the build, not hang it
CACHED_PAGES = 100
MOST_KERNELS = 6  # each takes about 30 open files, and macOS allows a process 256
LOADED_MODULES = "' '.join(__import__('sys').modules)"


def digest(files: Iterable[Path]) -> str:
    """A hash of the names and contents of the files."""
    total = hashlib.sha256()
    for file in sorted(files):
        if file.is_file() and "__pycache__" not in file.parts:
            total.update(file.name.encode() + hashlib.sha256(file.read_bytes()).digest())
    return total.hexdigest()


def fingerprint(book: Book) -> str:
    """A hash of all that can change a page's outputs, other than the page's own code."""
    library = [file for file in PACKAGE.rglob("*") if PACKAGED_BOOK not in file.parents]
    apart = {book.folder / "_static", book.folder / "exercises"}
    beside_pages = [
        file
        for file in book.folder.rglob("*")
        if file.suffix != ".md" and apart.isdisjoint(file.parents)
    ]
    versions = sorted({f"{each.name} {each.version}" for each in distributions()})
    parts = [digest(library), digest(beside_pages), sys.version, *versions]
    return hashlib.sha256("\n".join(parts).encode()).hexdigest()


def run_page(page: Path) -> tuple[NotebookNode, set[str]]:
    """The page with its outputs, and the modules that it loaded. A failure is a BookError."""
    notebook = read_page(page)
    notebook.cells.append(new_code_cell(LOADED_MODULES))
    started: list[int] = []
    client = NotebookClient(
        notebook,
        kernel_name="python3",
        kernel_manager_class=ThisInterpreter,
        extra_arguments=["--InlineBackend.figure_formats=retina"],
        timeout=CELL_SECONDS,
        record_timing=False,
        store_widget_state=False,
        on_cell_execute=lambda cell, cell_index: started.append(cell_index),
    )
    # Pages already share the cores between them.
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
    try:
        # Windows would choose another loop, which ZeroMQ warns of.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as loop:
            loop.run(
                client.async_execute(cwd=page.parent, env=environment, stderr=subprocess.DEVNULL)
            )
        outputs = notebook.cells.pop().outputs
        loaded = next(each for each in outputs if each.output_type == "execute_result")
        return notebook, set(literal_eval(loaded.data["text/plain"]).split())
    except CellExecutionError as error:
        # A bare `assert` has no message, so the cell has to speak for it.
        detail = error.evalue or f"in the cell\n{notebook.cells[started[-1]].source}"
        problem = f"{error.ename}: {detail}"
    except (CellTimeoutError, DeadKernelError) as error:
        problem = str(error)
    lines = notebook.metadata.source_map[: started[-1] + 1] if started else []
    line = lines[-1] + 1 if lines else 1
    raise BookError(f"book/{page.name}:{line}: {problem}")


def shared_inputs(pages: list[Path]) -> dict[str, str]:
    """The modules by which a page reads the rest of the book, with a hash of what each reads."""
    exercises = {file for page in pages for file in (page.parent / "exercises").glob("*.py")}
    chapters = [page for page in pages if page.name[:2].isdigit()]
    return {bank.__name__: digest(exercises), sheet.__name__: sheet.sheet_digest(chapters)}


def needs_running(page: Path, cache: JupyterCacheAbstract, inputs: dict[str, str]) -> bool:
    """A cached page records the hash of each input that it used, and is stale once one differs."""
    notebook = read_page(page)
    if "kernelspec" not in notebook.metadata:
        if any(cell.cell_type == "code" for cell in notebook.cells):
            raise BookError(f"book/{page.name}: a page with code needs a kernelspec at its top")
        return False
    try:
        used = cache.match_cache_notebook(notebook).data["inputs"]
    except KeyError:
        return True
    return not used.items() <= inputs.items()


def execute(pages: list[Path], cache_folder: Path, current: str) -> None:
    """Run each page whose code, or whose `fingerprint`, is not the one in the cache."""
    cache = get_cache(cache_folder)
    cache.change_cache_limit(CACHED_PAGES)
    shared = shared_inputs(pages)
    inputs = {"fingerprint": current, **shared}
    stale = [page for page in pages if needs_running(page, cache, inputs)]
    if stale:
        # On a new machine matplotlib announces its font cache, which must not land on a page.
        importlib.import_module("matplotlib.font_manager")
    failures = []
    start = time.monotonic()
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, MOST_KERNELS))
    try:
        running = {pool.submit(run_page, page): page for page in stale}
        for done in as_completed(running):
            name = running[done].name
            try:
                notebook, loaded = done.result()
            except BookError as error:
                failures.append(str(error))
            else:
                used = {key: inputs[key] for key in ["fingerprint", *shared.keys() & loaded]}
                bundle = CacheBundleIn(notebook, name, data={"inputs": used})
                cache.cache_notebook_bundle(bundle, check_validity=False, overwrite=True)
                print(f"Ran {name} ({time.monotonic() - start:.0f} s so far)", flush=True)
    finally:
        pool.shutdown(cancel_futures=True)
    if failures:
        raise BookError("\n\n".join(sorted(failures)))
