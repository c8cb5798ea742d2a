"""The line of links under a page's title: its notebook, the PDF, Binder and the repository."""

from collections.abc import Mapping
from html import escape
from typing import Any
from urllib.parse import quote

from docutils import nodes
from sphinx.application import Sphinx

from logitbook.publishing.sources import NOTEBOOKS, Book, notebook_address

PDF = "logitbook.pdf"


def binder(repository: str, notebook: str) -> str:
    on_github = repository.removeprefix("https://github.com/")
    source = f"git/{quote(repository, safe='')}" if on_github == repository else f"gh/{on_github}"
    return f"https://mybinder.org/v2/{source}/HEAD?urlpath=lab/tree/{notebook}"


def page_links(book: Book, pdf: bool) -> dict[str, dict[str, str]]:
    """For each page, the words and the address of each link."""
    repository = book.repository
    links = {}
    for page in book.pages:
        notebook = notebook_address(page)
        offered = {
            "Download the notebook": notebook,
            "Run it on Binder": repository and binder(repository, notebook),
            "The book as a PDF": PDF if pdf else "",
            "Repository": repository,
        }
        links[page.stem] = {words: address for words, address in offered.items() if address}
    return links


def add_links(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    links: Mapping[str, str] = app.config.logitbook_links.get(page, {})
    if links:
        anchors = "".join(
            f'<a href="{escape(to)}"{" download" * to.startswith(NOTEBOOKS)}>{words}</a>'
            for words, to in links.items()
        )
        line = f'<nav class="page-links" aria-label="Other forms of this page">{anchors}</nav>'
        context["body"] = context["body"].replace("</h1>", f"</h1>{line}", 1)


def setup(app: Sphinx) -> None:
    app.add_config_value("logitbook_links", {}, "html")
    app.connect("html-page-context", add_links)
