"""Build one page by itself, save screenshots of it, and print what is wrong with it.

python tools/preview.py book/02-gradient.md --out DIR [--dark] [--width 375] [--exercises]
"""

import argparse
import re
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Page

from logitbook.publishing.browser import audit, chromium, visit, watch
from logitbook.publishing.exercises import with_exercises
from logitbook.publishing.notebooks.plain_markdown import without_directives
from logitbook.publishing.site import render
from logitbook.publishing.sources import Book, BookError, find_book, read_page

HEIGHT = 1300
OVERLAP = 120  # more than the sticky header covers


def build_alone(page: Path, out: Path) -> list[str]:
    """Write the page into out/html, and return the warnings that the whole book would share."""
    whole = find_book()
    with TemporaryDirectory() as scratch:
        book = Book(Path(scratch), workspace=out)
        shutil.copytree(whole.folder, book.folder, ignore=shutil.ignore_patterns("*.md"))
        shutil.copy(page, book.folder)
        shutil.copy(whole.root / "_config.yml", book.root)
        (book.root / "_toc.yml").write_text(f"format: jb-book\nroot: book/{page.stem}\n")
        for cell in with_exercises(book.folder / page.name, read_page(page).cells):
            if cell.cell_type == "markdown":
                without_directives(cell.source)  # refuses what the notebook export would
        warnings = render(book, out / "html")

    others = [other.stem for other in whole.pages if other.name != page.name]
    chapter = page.name[:2].lstrip("0")

    def concerns_another_page(warning: str) -> bool:
        if cited := re.search(r"\((\d+)\.\d+\) is cited", warning):
            return cited[1] != chapter
        return "xref_missing" in warning and any(f"'{name}" in warning for name in others)

    return [warning for warning in warnings if not concerns_another_page(warning)]


def photograph(tab: Page, out: Path, part: str) -> int:
    """Save a part of the page a screen at a time, and return the number of screens."""
    for old in out.glob("[0-9][0-9].png"):
        old.unlink()
    start, height = tab.locator(part).evaluate(
        "part => [part.getBoundingClientRect().top + scrollY, part.scrollHeight].map(Math.round)"
    )
    tops = range(max(0, start - OVERLAP), start + height - OVERLAP, HEIGHT - OVERLAP)
    for number, top in enumerate(tops, start=1):
        tab.evaluate("top => scrollTo({top, behavior: 'instant'})", top)
        tab.wait_for_timeout(150)
        tab.screenshot(path=out / f"{number:02}.png")
    return len(tops)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("page", type=Path)
    parser.add_argument("--out", type=Path, required=True, metavar="DIR")
    parser.add_argument("--dark", action="store_true")
    parser.add_argument("--width", type=int, default=1280, help="of the window, in pixels")
    parser.add_argument("--exercises", action="store_true", help="show only these, unfolded")
    options = parser.parse_args()
    out = options.out.resolve()
    try:
        problems = build_alone(options.page, out)
    except (BookError, OSError) as error:
        sys.exit(str(error))

    with chromium() as browser:
        tab = browser.new_page(
            viewport={"width": options.width, "height": HEIGHT},
            color_scheme="dark" if options.dark else "light",
        )
        logged = watch(tab)
        visit(tab, (out / "html" / f"{options.page.stem}.html").as_uri())
        if options.exercises:
            if not tab.locator("#exercises").count():
                sys.exit(f"{options.page} has no exercises.")
            audit(tab)  # unfolds them
        screens = photograph(tab, out, "#exercises" if options.exercises else "body")
        findings = audit(tab)
    problems += logged
    problems += [f"MathJax error: {found}" for found in findings["errors"]]
    problems += [f"raw TeX or markup: {found}" for found in findings["raw"]]
    overflows = [f"overflows {found}" for found in findings["overflow"]]
    print("\n".join(problems + overflows) or "No problems found.")
    print(f"Screenshots: {out}/01.png to {screens:02}.png")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
