"""Each student's feedback and the teacher's summary, as pages with no script and no other file."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from markupsafe import Markup
from mdit_py_plugins.dollarmath import dollarmath_plugin

from .grading import Result
from .submissions import Submission
from .templating import rendered

HEADLINES = {
    "right": "✓ Right.",
    "wrong": "✗ Wrong.",
    "blank": "No answer.",
    "missing": "No answer.",
    "failed": "✗ No result.",
    "unreadable": "? This could not be read.",
    "undecided": "? This could not be marked automatically.",
    "proof": "Your teacher marks this one.",
}


@dataclass(frozen=True)
class Mistake:
    name: str
    students: int
    exercises: list[str]


def tally(results: Sequence[Result]) -> list[Mistake]:
    """The named mistakes, by how many students made each."""
    who: dict[str, set[str]] = defaultdict(set)
    where: dict[str, Counter[str]] = defaultdict(Counter)
    for result in results:
        for mark in result.marks:
            if mark.status == "wrong" and mark.mistake:
                who[mark.mistake].add(result.student.id)
                where[mark.mistake][mark.question.number] += 1
    found = [
        Mistake(name, len(who[name]), [n for n, _ in where[name].most_common()]) for name in who
    ]
    return sorted(found, key=lambda mistake: (-mistake.students, mistake.name))


def _mathml(tex: str, how: dict[str, bool]) -> str:
    # Only a single letter in braces becomes one of Unicode's bold letters, which browsers need.
    def bold(found: re.Match[str]) -> str:
        return "".join(rf"\mathbf{{{letter}}}" for letter in found[1] or found[2]).join("{}")

    tex = re.sub(r"\\mathbf(?:\s+(\w)|\{([^\W_]+)\})", bold, tex)
    return convert(tex, display="block" if how["display_mode"] else "inline")


@cache
def typeset(text: str) -> Markup:
    """Only for the book's own text. A student's is never read as Markdown."""
    reader = MarkdownIt("commonmark", {"html": False}).enable("table")
    reader.use(dollarmath_plugin, double_inline=True, renderer=_mathml)
    return Markup(reader.render(text))


def _page(template: str, **values: object) -> bytes:
    # A file's name need not be valid Unicode.
    return rendered(template, typeset=typeset, **values).encode(errors="replace")


def feedback_page(result: Result) -> bytes:
    return _page("feedback.html", result=result, headlines=HEADLINES)


def summary_page(results: Sequence[Result], strays: Sequence[Submission], folder: str) -> bytes:
    columns = list(zip(*(result.marks for result in results), strict=True))
    values = {"results": results, "strays": strays, "folder": folder, "columns": columns}
    return _page("summary.html", mistakes=tally(results), **values)
