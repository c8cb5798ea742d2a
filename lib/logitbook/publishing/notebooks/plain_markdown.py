"""Rewrites the pages' MyST as the plain Markdown that JupyterLab renders."""

import html
import re
from collections.abc import Mapping

from markdown_it import MarkdownIt
from markdown_it.token import Token

from logitbook.publishing.markdown import PARSER, Headings
from logitbook.publishing.sources import BookError

# The words that book/_static/admonitions.css puts above each kind of box.
KINDS = {
    "predict": "Predict",
    "mistake": "A usual mistake",
    "theorem": "Result",
    "written-proof": "A proof in words, not checked by SymPy",
    "note": "",
}
CLASS_OPTION = re.compile(r"\s*:class:(.*)\n?")
PAGE_LINK = re.compile(r"\[([^\[\]]*)\]\((?:\./)?([\w-]+)\.md(?:#([^)\s]*))?\)")


def relink(text: str, pages: Mapping[str, Headings]) -> str:
    """Point links between pages at the notebooks, with JupyterLab's names for headings."""

    def to_notebook(link: re.Match[str]) -> str:
        label, page, slug = link.groups()
        if page not in pages or (slug and slug not in pages[page]):
            raise BookError(f"the link {link[0]} leads nowhere")
        heading = pages[page][slug] if slug else next(iter(pages[page].values()), page)
        fragment = "#" + PARSER.normalizeLink(heading.replace(" ", "-")) if slug else ""
        return f"[{label or heading}]({page}.ipynb{fragment})"

    return PAGE_LINK.sub(to_notebook, text)


def title_html(title: str) -> str:
    """Markdown is not read inside <summary>, though JupyterLab still finds the mathematics."""
    formulas = iter(re.findall(r"\$[^$]+\$", title))
    rendered = MarkdownIt().renderInline(re.sub(r"\$[^$]+\$", "$", title))
    return re.sub(r"\$", lambda _: next(formulas, "$"), rendered)


def admonition(token: Token) -> str:
    name, _, title = token.info.strip().partition(" ")
    if name != "{admonition}":
        raise BookError(f"the directive {name or ':::'} has no form in a plain notebook")
    option = CLASS_OPTION.match(token.content)
    classes = set(option[1].split()) if option else set()
    kinds = classes - {"dropdown"}
    if option is None or len(kinds) > 1 or not classes or not kinds <= KINDS.keys():
        raise BookError(f"the admonition “{title}” needs a :class: from {', '.join(KINDS)}")
    body = token.content[option.end() :]
    if other := re.match(r":[\w-]+:", body):
        raise BookError(f"the option {other[0]} has no form in a plain notebook")
    kind = kinds.pop() if kinds else "note"
    folded = "dropdown" in classes
    label = "" if folded and kind != "written-proof" else html.escape(KINDS[kind])
    heading = (f"<i>{label}.</i> " if label else "") + f"<b>{title_html(title)}</b>"
    body = without_directives(body).strip()
    # Tags, not "> ": JupyterLab would leave those marks inside a formula of several lines.
    if folded:
        return f"<details>\n<summary>{heading}</summary>\n\n{body}\n\n</details>\n"
    return f"<blockquote>\n<p>{heading}</p>\n\n{body}\n\n</blockquote>\n"


def refuse_other_myst(token: Token) -> None:
    for part in [token, *(token.children or [])]:
        if part.type == "myst_role":
            what = f"the role {{{part.meta['name']}}}"
        elif part.type == "fence" and part.info.startswith("{"):
            what = f"the directive {part.info.split()[0]} in backticks"
        elif part.type.startswith(("myst_", "footnote", "math_block_label", "image")):
            what = f"the markup “{part.type}”"
        else:
            continue
        raise BookError(f"{what} has no form in a plain notebook")


def without_directives(text: str) -> str:
    """The text with its admonitions converted. Any other MyST is refused, not left to show."""
    lines = text.split("\n")
    for token in reversed(PARSER.parse(text)):
        refuse_other_myst(token)
        if token.type == "colon_fence" and token.map:
            first, last = token.map
            indent = lines[first].partition(":")[0]
            if indent.strip():
                raise BookError("an admonition has to start a line of its own")
            lines[first:last] = [indent + line for line in admonition(token).split("\n")]
    return "\n".join(lines)
