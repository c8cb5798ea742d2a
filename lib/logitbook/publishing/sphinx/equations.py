"""Gives hand-numbered equations an anchor, and turns each "(2.3)" in the text into a link."""

import re
from collections.abc import Iterator

from bs4 import BeautifulSoup, Tag
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util import logging

from logitbook.calculus.blackboard import anchor, script, style

TAG = re.compile(r"\\tag\{(\d+\.\d+)\}")
DERIVATION = re.compile(r'<div\b[^>]*\bid="eq-(\d+)-(\d+)"')
# Neither a function's argument, as in σ(2.5), nor a number below one, as in (0.5).
CITATION = re.compile(r"(?<!\w)\(([1-9]\d?\.[1-9]\d?)\)")
NOT_PROSE = (nodes.FixedTextElement, nodes.literal, nodes.math, nodes.reference, nodes.title)
NOT_PROSE_HTML = ".math, .folded-math, script, style, a, code, pre"

logger = logging.getLogger(__name__)


def set_display(block: nodes.math_block) -> list[str]:
    """Anchor a displayed formula, and return its numbers."""
    tex = block.astext()
    numbers = TAG.findall(tex)
    frame = nodes.container(classes=["equation"], ids=[anchor(n) for n in numbers], is_div=True)
    block.parent.replace(block, frame)
    frame += block
    if len(numbers) == 1:
        # Outside the TeX, the number stays in view while a wide formula scrolls.
        tex = TAG.sub("", tex)
        frame += nodes.inline(text=f"({numbers[0]})", classes=["equation-number"])
    # Sphinx would wrap a formula of several lines in `split`, which JupyterLab does not do.
    block["nowrap"] = True
    block[:] = [nodes.Text(rf"\[{tex}\]")]
    return numbers


def collect(app: Sphinx, doctree: nodes.document) -> None:
    """Note the page's equation numbers, in order, where Sphinx forgets them on a re-read."""
    numbers = []
    for node in list(doctree.findall(nodes.Element)):
        if isinstance(node, nodes.math_block) and not node.get("nowrap"):
            numbers += set_display(node)
        elif isinstance(node, nodes.raw):
            numbers += [".".join(parts) for parts in DERIVATION.findall(node.astext())]
    app.env.metadata[app.env.docname]["equations"] = numbers


def numbered(env: BuildEnvironment) -> Iterator[tuple[str, str]]:
    for page in sorted(env.found_docs):
        for number in env.metadata[page].get("equations", []):
            yield number, page


def warn_of_repeats(app: Sphinx, env: BuildEnvironment) -> None:
    seen: dict[str, str] = {}
    for number, page in numbered(env):
        if number in seen:
            message = f"equation number ({number}) is used twice, first in {seen[number]}"
            logger.warning(message, location=page)
        seen.setdefault(number, page)


def is_prose(text: nodes.Text) -> bool:
    parent = text.parent
    while parent is not None:
        if isinstance(parent, NOT_PROSE) or "equation-number" in parent.get("classes", []):
            return False
        parent = parent.parent
    return True


def link_citations(app: Sphinx, doctree: nodes.document, page: str) -> None:
    homes = dict(numbered(app.env))

    def address(number: str, where: nodes.Node) -> str:
        if number not in homes:
            logger.warning(f"({number}) is cited, but no equation has that number", location=where)
            return "#"
        uri = app.builder.get_relative_uri(page, homes[number]).partition("#")[0]
        return f"{uri}#{anchor(number)}"

    for text in list(doctree.findall(nodes.Text)):
        pieces = CITATION.split(text.astext())
        if len(pieces) > 1 and is_prose(text):
            linked: list[nodes.Node] = [nodes.Text(pieces[0])]
            for number, after in zip(pieces[1::2], pieces[2::2], strict=True):
                uri = address(number, text.parent)
                link = nodes.reference(text=f"({number})", refuri=uri, internal=True)
                link["classes"].append("equation-link")
                linked += [link, nodes.Text(after)]
            text.parent.replace(text, linked)

    # The reasons beside a derivation's steps cite equations too, but arrive as HTML.
    for raw in doctree.findall(nodes.raw):
        if 'class="derivation"' in raw.astext():
            own = [".".join(parts) for parts in DERIVATION.findall(raw.astext())]
            soup = BeautifulSoup(raw.astext(), "html.parser")
            for string in soup.find_all(string=CITATION):
                if string.parent and string.parent.css.closest(NOT_PROSE_HTML):
                    continue
                pieces = CITATION.split(string)
                parts: list[Tag | str] = [pieces[0]]
                for number, after in zip(pieces[1::2], pieces[2::2], strict=True):
                    tag = soup.new_tag("a", href=address(number, raw), string=f"({number})")
                    tag["class"] = "equation-link"
                    parts += [tag.text if number in own else tag, after]
                string.replace_with(*parts)
            raw[:] = [nodes.Text(str(soup))]


def drop_repeats(app: Sphinx, doctree: nodes.document, page: str) -> None:
    """Each derivation brings its own style and script, for Jupyter. A page needs one copy."""
    for asset in (style(), script()):
        for raw in [raw for raw in doctree.findall(nodes.raw) if asset in raw.astext()][1:]:
            raw[:] = [nodes.Text(raw.astext().replace(asset, ""))]


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", collect)
    app.connect("env-check-consistency", warn_of_repeats)
    app.connect("doctree-resolved", drop_repeats)
    app.connect("doctree-resolved", link_citations)
