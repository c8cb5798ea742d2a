"""Joins the site's pages into one HTML document, with a title page, contents and solutions."""

import json
from pathlib import Path
from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup, Tag
from jinja2 import Environment

from logitbook.publishing.sources import Book
from logitbook.publishing.sphinx import MATHJAX_SCRIPT

HERE = Path(__file__).parent
SCREEN_ONLY = (
    ".headerlink, .page-links, .screen-only, .box, .cell details.hide, .lb-working, .lb-reveal, "
    ".exercise-entry, .exercise-feedback, .exercise-answer :is(button, input, script)"
)
SOLUTIONS = "logitbook--solutions"


def fragment(html: str) -> BeautifulSoup:
    return BeautifulSoup(html, "html.parser")


def for_paper(article: Tag) -> None:
    """Leave out what only works on a screen, and unfold the rest."""
    for element in article.select(SCREEN_ONLY):
        element.extract()
    for cell in article.select("div.cell"):
        if cell.find(True) is None:
            cell.extract()
    for box in article.select("details:not(.lb-step details)"):
        box["open"] = ""
    for formula in article.select(".folded-math"):
        formula["class"] = "math"


def relink(article: Tag, name: str, names: set[str], site: Path) -> None:
    """Pages repeat each other's ids, so each id and each link gains the name of its page."""
    # Styles pick out a page by its outermost id, so that stays, and links go to its title.
    article.select("h1")[0]["id"] = article.select("section")[0]["id"]
    for element in article.select(":scope > section [id]"):
        element["id"] = f"{name}--{element['id']}"
    for image in article.select("img[src]:not([src^='data:'])"):
        image["src"] = (site / unquote(str(image["src"]))).as_uri()
    for link in article.select("a[href]"):
        url = urlsplit(str(link["href"]))
        if url.scheme:
            continue
        page = unquote(url.path).removesuffix(".html") or name
        if page in names:
            link["href"] = f"#{page}--{unquote(url.fragment)}"
        else:
            link.unwrap()  # a file beside the site, which the PDF does not travel with


def page_number(target: str) -> Tag:
    """A blank that document.js fills in."""
    return Tag(name="span", attrs={"data-page-of": target})


def number_links(article: Tag, name: str) -> None:
    """Give each link its page, unless an equation's number or the alphabet already leads there."""
    alphabetical = article.select("#index, #glossary")
    for link in article.select("a[href^='#']:not(.equation-link, .exercise-label a, .lb-sheet a)"):
        target = str(link["href"])[1:]
        if not (alphabetical and target.startswith(f"{name}--")):
            link.append(blank := page_number(target))
            blank["class"] = "on-page"


def take_solutions(article: Tag) -> list[dict[str, str]]:
    """Remove each solution, and leave the number of its page behind."""
    taken = []
    for exercise in article.select("[data-exercise]"):
        solution = exercise.select(".exercise-solution")[0]
        solution.select("summary")[0].extract()
        name = str(exercise["id"])
        taken.append(
            {
                "id": name,
                "label": exercise.select(".exercise-label a")[0].get_text(),
                "title": exercise.select(".exercise-title p")[0].decode_contents(),
                "body": solution.decode_contents(),
            }
        )
        solution.extract()
        pointer = Tag(name="a", attrs={"class": "to-solution", "href": f"#{name}-solution"})
        pointer.extend(["Solution on page ", page_number(f"{name}-solution")])
        exercise.select(".exercise-label")[0].append(pointer)
    return taken


def heading(element: Tag, target: str) -> dict[str, str]:
    return {"id": target, "html": element.decode_contents(), "text": element.get_text()}


def css_string(text: str) -> str:
    return json.dumps(text, ensure_ascii=False).replace("<", r"\3c ")


def assemble(book: Book, site: Path) -> str:
    """The whole book as one page, which takes its styles and pictures from `site`."""
    names = [page.stem for page in book.pages]
    parts = book.parts
    styles: dict[str, None] = {}
    pages = []
    for name in names:
        soup = fragment((site / f"{name}.html").read_text(encoding="utf-8"))
        for sheet in soup.select("head link[rel=stylesheet]"):
            styles[(site / urlsplit(str(sheet["href"])).path).as_uri()] = None
        article = soup.select("article.bd-article")[0]
        for_paper(article)
        relink(article, name, set(names), site)
        number_links(article, name)
        sections = article.select(":scope > section:not(#index, #glossary) > section:has(> h2)")
        pages.append(
            {
                **heading(article.select("h1")[0], f"{name}--"),
                "part": parts.get(name),
                "sections": [heading(s.select("h2")[0], str(s["id"])) for s in sections],
                "solutions": take_solutions(article),
                "body": article.decode_contents(),
            }
        )
    environment = Environment(autoescape=True)
    environment.filters["css_string"] = css_string
    return environment.from_string((HERE / "book.html").read_text(encoding="utf-8")).render(
        title=book.settings["title"],
        author=book.settings.get("author"),
        repository=book.repository,
        pages=pages,
        solutions=SOLUTIONS if any(page["solutions"] for page in pages) else None,
        styles=[*styles, (HERE / "document.css").as_uri()],
        script=(HERE / "document.js").as_uri(),
        mathjax=MATHJAX_SCRIPT,
        static=(site / "_static").as_uri(),
    )
