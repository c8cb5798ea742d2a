"""Prints the joined book with Chromium. Playwright and pypdf are optional, so they load late."""

import logging
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING
from urllib.parse import unquote

from logitbook.publishing.sources import Book, BookError

from .document import assemble

if TYPE_CHECKING:
    from playwright.sync_api import Page

OLDEST_CHROMIUM = 131  # the first that prints in a page's margins
TEXT_AREA = (643, 964)  # A4 inside the margins of document.css, in pixels
GET_CHROMIUM = "put `chromium` on PATH, or run `playwright install --with-deps chromium`"


def require_printer(book: Book) -> None:
    """Say what is missing now, and not after the whole book has run."""
    try:
        import pypdf  # noqa: F401
        from playwright.sync_api import Error

        from logitbook.publishing.browser import chromium
    except ModuleNotFoundError as error:
        raise BookError(
            f"--pdf needs Playwright and pypdf. Install them with {book.pip_install('pdf')}. "
            f"It also needs Chromium: {GET_CHROMIUM}."
        ) from error
    try:
        with chromium() as browser:
            version = browser.version
    except Error as error:
        reason = error.message.splitlines()[0]
        raise BookError(f"--pdf needs Chromium: {GET_CHROMIUM}. ({reason})") from error
    if int(version.partition(".")[0]) < OLDEST_CHROMIUM:
        raise BookError(f"--pdf needs Chromium {OLDEST_CHROMIUM} or later, and this is {version}.")


def printed(tab: "Page") -> tuple[bytes, dict[str, int]]:
    """The PDF, and the page of each id that a link leads to."""
    from pypdf import PdfReader

    pdf = tab.pdf(prefer_css_page_size=True, print_background=True)
    reader = PdfReader(BytesIO(pdf))
    return pdf, {
        unquote(name.removeprefix("/")): index + 1
        for name, place in reader.named_destinations.items()
        if (index := reader.get_destination_page_number(place)) is not None
    }


def write_pdf(book: Book, site: Path, file: Path) -> None:
    from playwright.sync_api import Error
    from pypdf import PdfWriter

    from logitbook.publishing.browser import chromium, watch

    try:
        with TemporaryDirectory(prefix="logitbook-") as scratch, chromium() as browser:
            document = Path(scratch) / "book.html"
            document.write_text(assemble(book, site.resolve()), encoding="utf-8")
            width, height = TEXT_AREA
            tab = browser.new_page(viewport={"width": width, "height": height})
            tab.emulate_media(media="screen", reduced_motion="reduce")
            problems = watch(tab)
            tab.goto(document.as_uri(), timeout=600_000)
            clipped = [f"too wide for the page: {where}" for where in tab.evaluate("prepare()")]
            if problems or clipped:
                raise BookError("\n".join(["the PDF has faults", *problems, *clipped]))
            # Chromium cannot refer to a page's number, so a first printing finds them out.
            _, pages = printed(tab)
            contents = tab.evaluate("pages => numberPages(pages)", pages)
            pdf, final = printed(tab)
    except Error as error:
        raise BookError(f"Chromium could not print the book: {error.message}") from error
    if final != pages:
        raise BookError("the PDF's pages moved when their numbers were filled in")

    # It would warn that its copy has more objects than Chromium's file, which does no harm.
    logging.getLogger("pypdf._writer").setLevel(logging.ERROR)
    writer = PdfWriter(clone_from=BytesIO(pdf))
    chapter = None
    for target, title, is_section in contents:
        item = writer.add_outline_item(
            title=title,
            page_number=pages[target] - 1,
            parent=chapter if is_section else None,
            is_open=False,
        )
        chapter = chapter if is_section else item
    writer.write(file)
