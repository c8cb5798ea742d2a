"""Turns the book's sources into a site, notebooks and a PDF."""

from typing import TYPE_CHECKING

from logitbook.runtime import on_first_use

if TYPE_CHECKING:
    from .notebooks import export_notebooks
    from .server import local_server
    from .site import build
    from .sources import find_book
    from .sphinx import PDF
else:
    __getattr__ = on_first_use(
        __name__,
        export_notebooks=".notebooks",
        local_server=".server",
        build=".site",
        find_book=".sources",
        PDF=".sphinx",
    )

__all__ = ["PDF", "build", "export_notebooks", "find_book", "local_server"]
