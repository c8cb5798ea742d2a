"""The exercises' part of the Sphinx extension: their style, their script and their folded TeX."""

import re
from html import escape
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from logitbook.classroom import exercise_script, exercise_style


def with_class(doctree: nodes.document, name: str) -> list[nodes.container]:
    return [box for box in doctree.findall(nodes.container) if name in box["classes"]]


def defer_math(app: Sphinx, doctree: nodes.document, page: str) -> None:
    """Hints and solutions are typeset when they are unfolded."""
    for box in with_class(doctree, "exercise-folded"):
        for block in list(box.findall(nodes.math_block)):
            html = f'<div class="folded-math">{escape(block.astext())}</div>'
            block.replace_self(nodes.raw("", html, format="html"))
        for math in list(box.findall(nodes.math)):
            # The punctuation goes inside, or a line could begin with it.
            marks, after = "", math.next_node(descend=False, siblings=True)
            if isinstance(after, nodes.Text) and (found := re.match(r"[,.;:?)]+", after)):
                marks = found[0]
                # By position: `replace` would take the first text that is equal.
                math.parent[math.parent.index(math) + 1] = nodes.Text(after[len(marks) :])
            html = rf'<span class="folded-math">\({escape(math.astext())}\){marks}</span>'
            math.replace_self(nodes.raw("", html, format="html"))


def link_assets(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    if doctree and with_class(doctree, "exercise-folded"):
        app.add_css_file("exercises.css", priority=900)
        app.add_js_file("exercises.js", loading_method="defer")


def write_assets(app: Sphinx) -> None:
    if not Path(app.srcdir, "exercises").is_dir():
        return
    folder = Path(app.outdir) / "_static"
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "exercises.css").write_text(exercise_style(), encoding="utf-8")
    (folder / "exercises.js").write_text(exercise_script(), encoding="utf-8")


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", write_assets)
    app.connect("doctree-resolved", defer_math, priority=600)  # after citations become links
    app.connect("html-page-context", link_assets)
