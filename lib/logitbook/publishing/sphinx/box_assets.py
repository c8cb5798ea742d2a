"""Gives a page with a box or an exercise the scripts that run Python in it."""

from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from logitbook.publishing.boxes import box_assets

MARKS = ('class="box"', 'class="exercise-answer"')


def link_assets(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    has_box, has_exercise = (mark in context.get("body", "") for mark in MARKS)
    if not (has_box or has_exercise):
        return
    if not (static := Path(app.outdir) / "_static").joinpath("python.js").exists():
        for name, content in box_assets().items():
            (static / name).parent.mkdir(parents=True, exist_ok=True)
            (static / name).write_bytes(content)
    app.add_css_file("boxes.css", priority=900)
    for name in ["python.js", *["boxes.js"] * has_box]:
        app.add_js_file(name, priority=499, loading_method="defer")  # before the exercises' script


def setup(app: Sphinx) -> None:
    app.connect("html-page-context", link_assets)
