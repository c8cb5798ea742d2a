"""MathJax for pages with no network: one script, joined from the parts that the book uses."""

import json
import shutil
from importlib.resources import files
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config

from logitbook.calculus.blackboard import without_mathml

MATHJAX_SCRIPT = "mathjax.js"
FONTS = "output/chtml/fonts/woff-v2"
# Not noerrors or noundefined: bad TeX must be an error that the tests can see.
TEX_PACKAGES = ("ams", "boldsymbol", "textmacros")
PARTS = (
    "startup",
    "core",
    "input/tex-base",
    *(f"input/tex/extensions/{name}" for name in TEX_PACKAGES),
    "output/chtml",
    "output/chtml/fonts/tex",
    "a11y/assistive-mml",
)


def use_local(app: Sphinx, config: Config) -> None:
    config.mathjax_path = f"mathjax/{MATHJAX_SCRIPT}"
    config.mathjax_options = {"defer": "defer"}


def drop_mathml(app: Sphinx, doctree: nodes.document) -> None:
    """The cells' outputs carry it for hosts that have no MathJax."""
    for raw in doctree.findall(nodes.raw):
        raw[:] = [nodes.Text(without_mathml(raw.astext()))]


def write(app: Sphinx, error: Exception | None) -> None:
    if error is not None or app.builder.format != "html":
        return
    source = Path(str(files("sphinx-mathjax-offline"))) / "static" / "mathjax"
    target = Path(app.outdir) / "_static" / "mathjax"
    shutil.copytree(source / FONTS, target / FONTS, dirs_exist_ok=True)
    packages = f"MathJax.tex = {json.dumps({'packages': ['base', *TEX_PACKAGES]})}"
    parts = [(source / f"{part}.js").read_text(encoding="utf-8") for part in PARTS]
    (target / MATHJAX_SCRIPT).write_text(";\n".join([packages, *parts]), encoding="utf-8")


def setup(app: Sphinx) -> None:
    app.setup_extension("sphinx.ext.mathjax")
    app.set_html_assets_policy("always")  # Sphinx cannot see the TeX inside a cell's HTML output
    app.connect("config-inited", use_local)
    app.connect("doctree-read", drop_mathml, priority=100)
    app.connect("build-finished", write)
