"""Ends each section on a reading path with a link to the path's next stop.

A path is a section of the Welcome page that `logitbook_paths` names. Its links are its stops.
"""

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx

Stop = tuple[str, str]
"""A page, and MyST's name for a heading there."""


def collect(app: Sphinx, doctree: nodes.document) -> None:
    if app.env.docname != app.config.root_doc:
        return
    app.env.metadata[app.env.docname]["paths"] = {
        section["slug"]: [
            (link["reftarget"], link["reftargetid"])
            for link in section.findall(addnodes.pending_xref)
            if link.get("reftargetid")
        ]
        for section in doctree.findall(nodes.section)
        if section.get("slug") in app.config.logitbook_paths
    }


def add_next_stops(app: Sphinx, doctree: nodes.document, page: str) -> None:
    def link(stop: Stop, words: str = "") -> nodes.reference:
        _, anchor, title = app.env.metadata[stop[0]]["myst_slugs"][stop[1]]
        uri = app.builder.get_relative_uri(page, stop[0]).partition("#")[0]
        chapter = f"chapter {int(stop[0][:2])}, " if uri and stop[0][:2].isdigit() else ""
        return nodes.reference(text=words or chapter + title, refuri=f"{uri}#{anchor}")

    home = app.config.root_doc
    sections = {section.get("slug"): section for section in doctree.findall(nodes.section)}
    for slug, stops in app.env.metadata[home].get("paths", {}).items():
        # A link that leads nowhere has its own warning.
        stops = [s for s in stops if s[1] in app.env.metadata[s[0]].get("myst_slugs", {})]
        for (at, heading), following in zip(stops, [*stops[1:], None], strict=False):
            if at != page:
                continue
            path = link((home, slug), app.config.logitbook_paths[slug])
            end = [nodes.Text(" goes on to "), link(following)] if following else []
            words = [path, *(end or [nodes.Text(" ends here")]), nodes.Text(".")]
            sections[heading] += nodes.paragraph("", "", *words, classes=["next-stop"])


def setup(app: Sphinx) -> None:
    app.add_config_value("logitbook_paths", {}, "env")
    app.connect("doctree-read", collect)
    app.connect("doctree-resolved", add_next_stops)
