"""Where the book's sources are, and which pages they hold."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import quote

from myst_nb.core.read import read_myst_markdown_notebook
from nbformat import NotebookNode
from platformdirs import user_cache_path
from sphinx_external_toc.parsing import MalformedError, parse_toc_yaml
from yaml import YAMLError, safe_load

from logitbook.runtime import PACKAGED_BOOK, ROOT

NOTEBOOKS = "notebooks"  # in the site, and where .binder/postBuild puts them
REPOSITORY = re.compile(r"https://[\w.-]+(:\d+)?(/[\w.~-]+)+")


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

    @property
    def parts(self) -> dict[str, str]:
        """Each part's caption, under the name of its first page."""
        toc = safe_load((self.root / "_toc.yml").read_text(encoding="utf-8"))
        parts = toc.get("parts", [])
        return {Path(part["chapters"][0]["file"]).stem: part.get("caption", "") for part in parts}

    @property
    def settings(self) -> dict[str, Any]:
        try:
            return dict(safe_load((self.root / "_config.yml").read_text(encoding="utf-8")))
        except (YAMLError, TypeError, ValueError) as error:
            raise BookError(f"_config.yml: {error}") from error

    @property
    def repository(self) -> str:
        """The address of the book's repository, or "" until it is set."""
        setting = self.settings.get("repository") or {}
        if isinstance(setting, dict):
            url = str(setting.get("url") or "").rstrip("/").removesuffix(".git")
            if not url or REPOSITORY.fullmatch(url):
                return url
        raise BookError(
            "_config.yml: `repository` needs a `url` such as https://github.com/OWNER/NAME, "
            f"and has {setting!r}"
        )

    def pip_install(self, extra: str = "") -> str:
        """How to install the package. It is not on PyPI, so its bare name must never be advised."""
        extra = extra and f"[{extra}]"
        if self.repository:
            return f'`pip install "logitbook{extra} @ git+{self.repository}"`'
        return f'`pip install ".{extra}"` in a clone of the book\'s repository'


def find_book() -> Book:
    """The book that came with this package. An installed package is never written to."""
    return Book(ROOT, user_cache_path("logitbook") if ROOT == PACKAGED_BOOK else ROOT / "_build")


def notebook_address(page: Path) -> str:
    return f"{NOTEBOOKS}/{quote(page.stem)}.ipynb"


def read_page(page: Path) -> NotebookNode:
    """A page as a notebook without outputs. `metadata.source_map` has each cell's line."""
    try:
        text = page.read_text(encoding="utf-8")
        notebook: NotebookNode = read_myst_markdown_notebook(text, add_source_map=True, path=page)
    except Exception as error:  # the reader's errors share no narrower base class
        raise BookError(f"book/{page.name}: {error}") from error
    return notebook
