import re

import pytest

from logitbook.publishing.site import render

pytestmark = pytest.mark.build

FIGURE = "NewtonWidget(tiny(), views=['data'])"
SETUP = "from logitbook.data import tiny\nfrom logitbook.widgets import NewtonWidget"
CELLS = [
    ("", SETUP),
    ("race", FIGURE),
    ("", FIGURE),
    ("race-2", FIGURE),
    ("a/b", FIGURE),
    ("none", "1"),
]


@pytest.fixture(scope="module")
def rendered(write_book, tmp_path_factory):
    cells = "".join(
        f"```{{code-cell}}\n{f':figure: {name}' * bool(name)}\n\n{code}\n```\n\n"
        for name, code in CELLS
    )
    book = write_book(tmp_path_factory.mktemp("book"), {"index": f"# Title\n\n{cells}"})
    warnings = render(book, book.root / "html")
    return (book.root / "html" / "index.html").read_text("utf-8"), warnings


def test_only_the_named_figure_takes_the_name(rendered):
    html, _ = rendered
    assert re.findall(r'<div class="lb-host"(?: data-name="(.*?)")?', html) == ["race", "", "", ""]


def test_a_name_that_links_could_not_use_is_a_warning(rendered):
    _, warnings = rendered
    expected = ["cannot be told from “race”", "letters, digits", "shows 0 live figures"]
    assert [words in line for words, line in zip(expected, warnings, strict=True)] == [True] * 3
