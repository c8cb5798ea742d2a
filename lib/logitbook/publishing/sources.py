"""Where the book's sources are, and which pages they hold."""

from dataclasses import dataclass
from pathlib import Path

from myst_nb.core.read import read_myst_markdown_notebook
from nbformat import NotebookNode
from platformdirs import user_cache_path
from sphinx_external_toc.parsing import MalformedError, parse_toc_yaml
from yaml import YAMLError

PACKAGE = Path(__file__).resolve().parents[1]
PACKAGED_BOOK = PACKAGE / "_book"


class BookError(ValueError):
    """The book cannot be published. The message says where and why."""


@dataclass(frozen=True)
class Book:
    """`root` holds _config.yml, _toc.yml and book/. Builds write only under `workspace`."""

    root: Path
    workspace: Path

    @property
    def folder(self) -> Path:
        return self.root / "book"

    @property
    def pages(self) -> list[Path]:
        """Every page, in reading order."""
        try:
            names = parse_toc_yaml(self.root / "_toc.yml")
        except (YAMLError, MalformedError) as error:
            raise BookError(f"_toc.yml: {error}") from error
        return [self.root / f"{name}.md" for name in names]

    @property
    def chapters(self) -> list[Path]:
        return [page for page in self.pages if page.name[:2].isdigit()]


def find_book() -> Book:
    """The copy inside an installed wheel, or else the checkout that this package lives in."""
    if PACKAGED_BOOK.is_dir():
        return Book(PACKAGED_BOOK, user_cache_path("logitbook"))
    checkout = PACKAGE.parents[1]
    return Book(checkout, checkout / "_build")


def read_page(page: Path) -> NotebookNode:
    """A page as a notebook without outputs. `metadata.source_map` has each cell's line."""
    try:
        text = page.read_text(encoding="utf-8")
        notebook: NotebookNode = read_myst_markdown_notebook(text, add_source_map=True, path=page)
    except Exception as error:  # the reader's errors share no narrower base class
        raise BookError(f"book/{page.name}: {error}") from error
    return notebook
