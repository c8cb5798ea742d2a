"""Names a live figure after its cell's `figure`, so that links to it outlast any change to it."""

import re

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util import logging

HOST = '<div class="lb-host"'  # as widgets/core/bundle.py writes it

logger = logging.getLogger(__name__)


def name_figures(app: Sphinx, doctree: nodes.document, page: str) -> None:
    taken: list[str] = []
    for cell in doctree.findall(nodes.container):
        if (given := cell.attributes.get("cell_metadata", {}).get("figure")) is None:
            continue
        hosts = [raw for raw in cell.findall(nodes.raw) if raw.astext().startswith(HOST)]
        if problem := _problem(given, taken, len(hosts)):
            logger.warning(f"the figure name “{given}” {problem}", location=cell)
            continue
        taken.append(given)
        named = hosts[0].astext().replace(HOST, f'{HOST} data-name="{given}"', 1)
        hosts[0][:] = [nodes.Text(named)]


def _problem(name: object, taken: list[str], figures: int) -> str:
    if not (isinstance(name, str) and re.fullmatch(r"\w+(-\w+)*", name, re.ASCII)):
        return "must be text of letters, digits and hyphens"
    if figures != 1:
        return f"is on a cell that shows {figures} live figures, and not one"
    # In a link a hyphen and the state follow the name, so "race" would also answer to "race-2".
    for other in taken:
        if f"{name}-".startswith(f"{other}-") or other.startswith(f"{name}-"):
            return f"cannot be told from “{other}” in a link"
    return ""


def setup(app: Sphinx) -> None:
    app.connect("doctree-resolved", name_figures)
