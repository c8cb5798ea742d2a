"""Writes what static/search.js searches: each section, exercise and equation."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup, Tag
from sphinx.application import Sphinx

ENTRIES = "search-entries.js"
UNSEEN = (
    "details, script, style, .lb-host, .headerlink, .page-links, .next-stop, .lb-reveal, "
    ".exercise-note, .screen-only, .box, form, section:is(#index, #glossary) > p"
)
PASSAGES = "p, tr, pre, .lb-reason"

Entry = dict[str, Any]


def words(element: Tag) -> str:
    """Its text, in which a formula keeps its TeX delimiters."""
    return " ".join(element.get_text().split())


def passages(element: Tag) -> list[str]:
    found = (each for each in element.select(PASSAGES) if not each.find_parent("tr"))
    return [text for each in found if (text := words(each))]


def equations(body: Tag) -> Iterator[Entry]:
    for equation in body.select("[id^='eq-']"):
        number = str(equation["id"]).removeprefix("eq-").replace("-", ".")
        box = equation if equation.select(".math") else equation.parent or equation
        sides = box.select(".lb-step .lb-left .math")[-1:] + box.select(".lb-right .math")[-1:]
        shown = " ".join(map(words, sides or box.select(".math")))
        names = [number, str(equation.get("data-result", ""))]
        title = f"Equation ({number})" + f": {names[1]}" * bool(names[1])
        yield {"at": equation["id"], "title": title, "names": names, "text": [shown]}


def exercises(body: Tag) -> Iterator[Entry]:
    for exercise in body.select("[data-exercise]"):
        label = words(exercise.extract().select(".exercise-label a")[0])
        _, name, *text = passages(exercise)
        yield {"at": exercise["id"], "title": f"{label}: {name}", "names": [], "text": text}


def sections(body: Tag) -> Iterator[Entry]:
    """Innermost first, so that each has only its own text. The index would repeat every name."""
    for section in reversed(body.select("section:not(#index section)")):
        title, text = words(section.select("h1, h2, h3, h4")[0]), passages(section.extract())
        # A glossary entry has its translations, and its other English names in italics.
        translations = section.select("span[lang]")
        names = [title, *map(words, translations + section.select("em"))] if translations else []
        if text or not section.select("h2"):
            yield {"at": section["id"], "title": title, "names": names, "text": text}


def entries(html: str) -> list[Entry]:
    body = BeautifulSoup(html, "html.parser")
    for element in body.select(UNSEEN):
        element.extract()
    for cell in body.select("td, th"):
        cell.append(" · " if cell.find_next_sibling() else "")
    return [*equations(body), *exercises(body), *reversed(list(sections(body)))]


def setup(app: Sphinx) -> None:
    pages: dict[str, dict[str, Any]] = {}

    def use_own_page(app: Sphinx) -> None:
        app.builder.search = False  # type: ignore[attr-defined]

    def own_page(app: Sphinx) -> Iterator[tuple[str, dict[str, Any], str]]:
        yield "search", {}, "book-search.html"

    def collect(app: Sphinx, page: str, template: str, context: dict[str, Any], _: object) -> None:
        if "body" in context:
            title = app.env.titles[page].astext()
            pages[page] = {"page": page, "title": title, "entries": entries(context["body"])}

    def write(app: Sphinx, error: Exception | None) -> None:
        text = json.dumps(list(pages.values()), ensure_ascii=False, separators=(",", ":"))
        Path(app.outdir, ENTRIES).write_text(f"const BOOK = {text};\n", encoding="utf-8")

    templates = str(Path(__file__).with_name("templates"))
    app.connect("config-inited", lambda app, config: config.templates_path.append(templates))
    app.connect("builder-inited", use_own_page)
    app.connect("html-collect-pages", own_page)
    app.connect("html-page-context", collect)
    app.connect("build-finished", write)
