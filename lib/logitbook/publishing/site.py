"""Builds the site with Jupyter Book, from a scratch copy of the sources."""

import io
import json
import re
import shutil
from contextlib import redirect_stderr
from pathlib import Path
from tempfile import TemporaryDirectory

from jupyter_book.sphinx import build_sphinx
from sphinx.util.console import strip_colors

from logitbook.runtime import SharedFolder, wasm

from .boxes import with_boxes
from .execution import digest, execute, fingerprint
from .exercises import add_to_site
from .notebooks import notebook_files
from .pdf import require_printer, write_pdf
from .pruning import prune
from .sources import NOTEBOOKS, Book, BookError, notebook_address
from .sphinx import PDF, page_links


def stage(book: Book, folder: Path) -> None:
    """Copy book/ up beside its settings, so that the Welcome page becomes /index.html."""
    shutil.copytree(book.folder, folder, copy_function=shutil.copyfile)
    for name in ("_config.yml", "_toc.yml"):
        settings = (book.root / name).read_text(encoding="utf-8")
        (folder / name).write_text(re.sub(r"\bbook/", "", settings), encoding="utf-8")


def render(book: Book, html: Path, pdf: bool = False) -> list[str]:
    """Run what is stale, write the site into `html`, and return Sphinx's warnings."""
    cache = book.workspace.resolve() / "cache"
    links = page_links(book, pdf)
    with TemporaryDirectory(prefix="logitbook-") as scratch:
        source = Path(scratch).resolve() / "book"
        stage(book, source)
        pages = [source / page.relative_to(book.folder) for page in book.pages]
        execute(pages, cache, fingerprint(book))
        for page in pages:  # Only now, so that a failing cell is reported at its own line.
            add_to_site(page)
            text = with_boxes(page.read_text(encoding="utf-8"), notebook_address(page))
            page.write_text(text, encoding="utf-8")
        with redirect_stderr(io.StringIO()) as log:
            outcome = build_sphinx(
                source,
                html,
                noconfig=True,
                path_config=source / "_config.yml",
                doctreedir=source.with_name("doctrees"),
                confoverrides={
                    "external_toc_path": str(source / "_toc.yml"),
                    "latex_individualpages": False,
                    "logitbook_links": links,
                    "nb_execution_mode": "cache",
                    "nb_execution_cache_path": str(cache),
                },
                quiet=True,
            )
        report = strip_colors(log.getvalue()).replace(str(source), "book").strip()
    if isinstance(outcome, KeyboardInterrupt):
        raise outcome
    if outcome:
        raise BookError(report)
    return report.splitlines()


def add_downloads(book: Book, html: Path) -> None:
    """Each notebook, and a script that holds it: a page on disk may load that, and no file."""
    for folder in (NOTEBOOKS, f"_static/{NOTEBOOKS}"):
        (html / folder).mkdir()
    for name, content in notebook_files(book).items():
        (html / NOTEBOOKS / name).write_bytes(content)
        script = f"saveNotebook({json.dumps(name)}, {json.dumps(content.decode())});\n"
        (html / "_static" / NOTEBOOKS / f"{name}.js").write_bytes(script.encode())


def build(book: Book, out: Path, pdf: bool = False) -> list[str]:
    """Bring the site in `out` up to date, and return the files kept because they were edited.

    Any warning fails the build and leaves `out` alone.
    """
    if out.resolve().is_relative_to(book.folder.resolve()):
        raise BookError(f"{out} is inside the book's sources: choose another folder with --out")
    if missing := [f"book/{page.name}" for page in book.pages if not page.is_file()]:
        raise BookError(f"_toc.yml lists pages that do not exist: {', '.join(missing)}")
    sources = [book.root / "_config.yml", book.root / "_toc.yml", *book.folder.rglob("*")]
    stamp = fingerprint(book) + digest(sources) + wasm.stamp()
    if not wasm.stamp():
        print(wasm.MISSING, flush=True)
    with_pdf = f"{stamp} {PDF}"
    stamp = with_pdf if pdf else stamp
    site = SharedFolder(out, "site")
    if site.stamp in (stamp, with_pdf):
        return site.edited()
    if pdf:
        require_printer(book)
    out.mkdir(parents=True, exist_ok=True)  # a bad path should fail before the slow part
    print("Building the book: running its pages and proving each step.", flush=True)
    with TemporaryDirectory(prefix="logitbook-") as scratch:
        html = Path(scratch) / "html"
        if warnings := render(book, html, pdf):
            raise BookError("\n".join(["the build has warnings", *warnings]))
        prune(html)
        add_downloads(book, html)
        (html / ".nojekyll").touch()  # or GitHub, serving a branch, would leave out _static/
        if pdf:
            print("Printing the PDF.", flush=True)
            write_pdf(book, html, html / PDF)
        built = (file for file in sorted(html.rglob("*")) if file.is_file())
        files = {file.relative_to(html).as_posix(): file.read_bytes() for file in built}
    if taken := site.strangers(files):
        raise BookError(
            f"the site would replace {out / taken[0]}, which logitbook did not write: "
            "move it, or choose another folder with --out"
        )
    return site.update(files, stamp)
