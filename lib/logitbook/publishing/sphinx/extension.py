"""The book's Sphinx extension: folded admonitions, lighter pages, and the parts beside it."""

import re
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from . import (
    box_assets,
    equations,
    exercise_assets,
    figure_names,
    links,
    mathjax,
    reading_paths,
    search,
)

# Jupyter Book always enables these. The book uses none, and Thebe's script logs an error.
UNUSED_ASSETS = ("thebe", "toggle", "sphinx-design", "design-tabs", "sphinx_highlight")
UNUSED_SCRIPTS = re.compile(
    r"<script[^>]*(?:fontawesome|searchtools|language_data|searchindex)\.js[^>]*></script>"
)
STORAGE = '<script src="_static/storage.js"></script>'


def drop_unused_assets(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    def is_used(asset: Any) -> bool:
        description = f"{asset.filename} {asset.attributes}".lower()
        return not any(name in description for name in UNUSED_ASSETS)

    for kind in ("script_files", "css_files"):
        context[kind][:] = filter(is_used, context[kind])


def mend_heads(app: Sphinx, error: Exception | None) -> None:
    """The theme loads its own search, and icons that its font draws too. It counts on storage."""
    for page in Path(app.outdir).glob("*.html"):
        text = page.read_text(encoding="utf-8").replace("<script", f"{STORAGE}<script", 1)
        page.write_text(UNUSED_SCRIPTS.sub("", text), encoding="utf-8")


def fold_dropdowns(app: Sphinx, doctree: nodes.document, page: str) -> None:
    """Make each dropdown a <details>, which needs no script and answers to the keyboard."""

    def html(text: str) -> nodes.raw:
        return nodes.raw("", text, format="html")

    for box in doctree.findall(nodes.admonition):
        if "dropdown" in box["classes"]:
            box["classes"].remove("dropdown")  # Bootstrap has its own meaning for the name
            title, *body = box.children
            heading = nodes.inline("", "", *title.children)
            opening = html('<details><summary class="admonition-title">')
            box[:] = [opening, heading, html("</summary>"), *body, html("</details>")]


def link_outputs(app: Sphinx, doctree: nodes.document, page: str) -> None:
    """The reference sheet and `derive` link to notebooks. Point them at the site's pages."""

    def to_page(link: re.Match[str]) -> str:
        return f'href="{app.builder.get_relative_uri(page, link[1]).partition("#")[0]}#'

    for raw in doctree.findall(nodes.raw):
        if 'class="lb-sheet"' in raw.astext() or 'class="derivation"' in raw.astext():
            raw[:] = [nodes.Text(re.sub(r'href="([\w-]+)\.ipynb#', to_page, raw.astext()))]


def setup(app: Sphinx) -> ExtensionMetadata:
    # These are not in book/_static, since Jupyter Book puts every script there on every page.
    static = str(Path(__file__).with_name("static"))
    app.connect("config-inited", lambda app, config: config.html_static_path.append(static))
    app.connect("doctree-resolved", fold_dropdowns)
    app.connect("doctree-resolved", link_outputs)
    app.connect("html-page-context", drop_unused_assets, priority=900)
    app.connect("build-finished", mend_heads)
    box_assets.setup(app)
    equations.setup(app)
    exercise_assets.setup(app)
    figure_names.setup(app)
    links.setup(app)
    mathjax.setup(app)
    reading_paths.setup(app)
    search.setup(app)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
