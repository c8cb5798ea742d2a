"""Reads a page's prose as the site does."""

from collections.abc import Mapping
from pathlib import Path

from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from myst_parser.config.main import MdParserConfig
from myst_parser.mdit_to_docutils.base import default_slugify
from myst_parser.parsers.mdit import create_md_parser

from .sources import read_page

PARSER = create_md_parser(
    MdParserConfig(enable_extensions={"colon_fence", "dollarmath"}, dmath_double_inline=True),
    RendererHTML,
)

Headings = Mapping[str, str]


def headings(page: Path) -> Headings:
    """Each heading of a page under the name that MyST links to it by. The title comes first."""
    prose = "\n\n".join(c.source for c in read_page(page).cells if c.cell_type == "markdown")
    tokens = PARSER.parse(prose)
    found = [tokens[i + 1] for i, token in enumerate(tokens) if token.type == "heading_open"]

    def words(heading: Token) -> str:
        parts = heading.children or []
        return "".join(part.content for part in parts if part.type in ("text", "code_inline"))

    return {default_slugify(words(heading)): heading.content for heading in found}
