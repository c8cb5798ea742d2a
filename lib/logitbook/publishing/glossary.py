"""Lets the site's search find a glossary entry by any part of its Japanese or Chinese name.

Sphinx's English index takes a run of such characters for one word, and will not look inside it for
fewer than three. It does match a domain's objects by any substring, and links each to its anchor.
"""

from collections.abc import Iterator
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.domains import Domain

IMPORTANT = 0  # the search lists such objects before the pages that only mention them


def collect(app: Sphinx, doctree: nodes.document) -> None:
    """Note each `<span lang=…>` as a name of its section, where Sphinx forgets it on a re-read."""
    names = []
    for section in doctree.findall(nodes.section):
        found = [
            text.astext()
            for paragraph in section.children
            for tag, text in zip(paragraph.children, paragraph.children[1:], strict=False)
            if isinstance(tag, nodes.raw) and tag.astext().startswith("<span lang=")
        ]
        title = section[0].astext()
        if found and "'" in title.replace("\N{RIGHT SINGLE QUOTATION MARK}", "'"):
            found.append(title)  # a typed apostrophe does not match the curly one in a heading
        names += [(name, title, section["ids"][0]) for name in dict.fromkeys(found)]
    app.env.metadata[app.env.docname]["translations"] = names


class Translations(Domain):
    name = "translations"
    label = "Translations"

    def get_objects(self) -> Iterator[tuple[str, str, str, str, str, int]]:
        for page in sorted(self.env.found_docs):
            for name, title, anchor in self.env.metadata[page].get("translations", []):
                # The search prints an object's type beside it, so the English term goes there.
                yield name, name, title, page, anchor, IMPORTANT

    def resolve_any_xref(self, *args: Any, **kwargs: Any) -> list[tuple[str, nodes.Element]]:
        """MyST asks every domain about a link that it cannot place."""
        return []

    def merge_domaindata(self, *args: Any, **kwargs: Any) -> None:
        """Sphinx merges the pages' metadata by itself."""


def setup(app: Sphinx) -> None:
    app.add_domain(Translations)
    app.connect("doctree-read", collect)
