"""Lets the site's search find a glossary entry by any part of its names, in any language.

Sphinx's English index takes a run of Japanese or Chinese for one word, and will not look inside it
for fewer than three characters. It does match a domain's objects by any substring, and links each
to its anchor.
"""

from collections.abc import Iterator
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.domains import Domain

IMPORTANT = 0  # the search lists such objects before the pages that only mention them


def collect(app: Sphinx, doctree: nodes.document) -> None:
    """An entry is a section with a `<span lang=…>`. Its other English names are in italics."""
    names = []
    for section in doctree.findall(nodes.section):
        found = [
            text.astext()
            for paragraph in section.children
            for tag, text in zip(paragraph.children, paragraph.children[1:], strict=False)
            if isinstance(tag, nodes.raw) and tag.astext().startswith("<span lang=")
        ]
        if found:
            # As a mere heading, the term would tie with every page that has it in one.
            title, anchor = section[0].astext(), section["ids"][0]
            found += [other.astext() for other in section.findall(nodes.emphasis)]
            names += [(title, "definition", anchor)]
            names += [(name, title, anchor) for name in dict.fromkeys(found)]
    app.env.metadata[app.env.docname]["glossary"] = names


class Glossary(Domain):
    name = "glossary"
    label = "Glossary"

    def get_objects(self) -> Iterator[tuple[str, str, str, str, str, int]]:
        for page in sorted(self.env.found_docs):
            for name, note, anchor in self.env.metadata[page].get("glossary", []):
                # The search prints an object's type beside it, so the note goes there.
                yield name, name, note, page, anchor, IMPORTANT

    def resolve_any_xref(self, *args: Any, **kwargs: Any) -> list[tuple[str, nodes.Element]]:
        """MyST asks every domain about a link that it cannot place."""
        return []

    def merge_domaindata(self, *args: Any, **kwargs: Any) -> None:
        """Sphinx merges the pages' metadata by itself."""


def setup(app: Sphinx) -> None:
    app.add_domain(Glossary)
    app.connect("doctree-read", collect)
