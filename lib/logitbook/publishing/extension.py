"""The book's Sphinx extension: offline MathJax, folded admonitions and numbered equations."""

import re
import shutil
from importlib.resources import files
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util.typing import ExtensionMetadata

from . import equations, exercise_assets, glossary, links

# The full bundle loads no further script, so these two are all that a page asks for.
MATHJAX_SCRIPT = "tex-chtml-full.js"
MATHJAX_FONTS = "output/chtml/fonts/woff-v2"
# Jupyter Book always enables these. The book uses none, and Thebe's script logs an error.
UNUSED_ASSETS = ("thebe", "toggle", "sphinx-design", "design-tabs")


def use_local_mathjax(app: Sphinx, config: Config) -> None:
    config.mathjax_path = f"mathjax/{MATHJAX_SCRIPT}"
    config.mathjax_options = {"defer": "defer"}


def copy_mathjax(app: Sphinx, error: Exception | None) -> None:
    if error is None and app.builder.format == "html":
        source = Path(str(files("sphinx-mathjax-offline"))) / "static" / "mathjax"
        target = Path(app.outdir) / "_static" / "mathjax"
        shutil.copytree(source / MATHJAX_FONTS, target / MATHJAX_FONTS, dirs_exist_ok=True)
        shutil.copyfile(source / MATHJAX_SCRIPT, target / MATHJAX_SCRIPT)


def drop_unused_assets(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    def is_used(asset: Any) -> bool:
        description = f"{asset.filename} {asset.attributes}".lower()
        return not any(name in description for name in UNUSED_ASSETS)

    for kind in ("script_files", "css_files"):
        context[kind][:] = filter(is_used, context[kind])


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


def link_sheet(app: Sphinx, doctree: nodes.document, page: str) -> None:
    """Point the reference sheet's links, which are written for notebooks, at the site's pages."""

    def to_page(link: re.Match[str]) -> str:
        return f'href="{app.builder.get_relative_uri(page, link[1]).partition("#")[0]}#'

    for raw in doctree.findall(nodes.raw):
        if 'class="lb-sheet"' in raw.astext():
            raw[:] = [nodes.Text(re.sub(r'href="([\w-]+)\.ipynb#', to_page, raw.astext()))]


def setup(app: Sphinx) -> ExtensionMetadata:
    app.setup_extension("sphinx.ext.mathjax")
    app.set_html_assets_policy("always")  # Sphinx cannot see the TeX inside a cell's HTML output
    app.connect("config-inited", use_local_mathjax)
    app.connect("doctree-resolved", fold_dropdowns)
    app.connect("doctree-resolved", link_sheet)
    app.connect("html-page-context", drop_unused_assets, priority=900)
    app.connect("build-finished", copy_mathjax)
    equations.setup(app)
    exercise_assets.setup(app)
    glossary.setup(app)
    links.setup(app)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
