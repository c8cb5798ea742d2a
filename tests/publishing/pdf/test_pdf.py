"""One small book with one of everything is printed once, and read back from the PDF."""

import re
import subprocess
import sys

import pytest
from pypdf import PdfReader

from logitbook.cli import main
from logitbook.publishing.site import build

WORDS = "".join(f"Filler paragraph {k}.\n\n" for k in range(60))
COLUMNS = [f"column{k}" for k in range(24)]
ONE = rf"""# First things

See [the same heading in the next chapter](02-two.md#shared).

## Shared

$$
{" + ".join(f"a_{{{k}}}" for k in range(45))} + \text{{formulaend}} \tag{{1.1}}
$$

|{"|".join(COLUMNS)}|
|{"-|" * len(COLUMNS)}
|{"1|" * len(COLUMNS)}

:::{{admonition}} Answer
:class: dropdown
Unfolded words.
:::

```{{code-cell}}
:tags: [hide-input]
from logitbook.calculus import Blackboard
from logitbook.data import tiny
from logitbook.widgets import NewtonWidget

board = Blackboard()
board.let("a")
board.derive(None, "a + a\n= 2 * a  # twice over")
```

```{{code-cell}}
line = "{"long " * 50}codeend"
NewtonWidget(tiny(), step=0)
```

## Last
"""
TWO = f"# Second things\n\n{WORDS}## Shared\n\nArrived, from (1.1)."
INDEX = "# Index\n\n## A\n\n- [Second entry](02-two.md#shared)"
EXERCISES = """
from logitbook.classroom.exercise import *

def number(draw) -> Exercise:
    return Exercise(
        title="A sum", kind="derive", level="hard", statement="Add them.", hints=["Hinted words."],
        answer=Number(solution=2), worked="Worked words, with $b^2$.",
    )
"""
# In a process of its own: the tests' browser already holds this thread's event loop.
BUILD = """
import sys
from pathlib import Path
from logitbook import publishing
from logitbook.cli import main
from logitbook.publishing import sources

book = sources.Book(Path.cwd(), Path.cwd() / "_build")
publishing.find_book = lambda: book
sys.exit(main(["build", "--out", "out", "--pdf"]))
"""


def build_pdf(book, **options):
    command = [sys.executable, "-c", BUILD]
    return subprocess.run(command, cwd=book.root, capture_output=True, text=True, **options)


@pytest.fixture(scope="module")
def book(write_book, tmp_path_factory):
    pages = {"index": "# Welcome", "01-one": ONE, "02-two": TWO, "entries": INDEX}
    book = write_book(tmp_path_factory.mktemp("book"), pages)
    (book.folder / "exercises").mkdir()
    (book.folder / "exercises" / "chapter_01.py").write_text(EXERCISES)
    return book


@pytest.fixture(scope="module")
def pdf(book):
    done = build_pdf(book, timeout=600)
    assert done.returncode == 0, done.stderr
    return PdfReader(book.root / "out" / "logitbook.pdf")


@pytest.fixture(scope="module")
def texts(pdf):
    """Each page's text without its spaces, which a PDF only implies."""
    return [re.sub(r"\s", "", page.extract_text()) for page in pdf.pages]


def pages_with(texts, words):
    return [k for k, text in enumerate(texts, start=1) if words.replace(" ", "") in text]


@pytest.mark.build
def test_the_contents_and_bookmarks_give_the_true_pages(pdf, texts):
    assert texts[0].startswith("LogisticRegression,")
    (opening,), (arrived,) = pages_with(texts, "paragraph 0."), pages_with(texts, "Arrived")
    assert opening < arrived
    assert f"Secondthings{opening}Shared{arrived}Index{arrived + 1}Solutions" in texts[1]
    assert texts[arrived - 1].startswith(f"{arrived}Secondthings")  # its footer is drawn first
    assert pages_with(texts, f"Second entry p. {arrived}") == [len(texts) - 1]
    _, _, _, chapter, (section,), _, _ = pdf.outline
    assert (chapter.title, pdf.get_destination_page_number(section) + 1) == (
        "Second things",
        arrived,
    )


@pytest.mark.build
def test_the_reader_is_told_once_on_the_first_page_of_text_what_the_stills_are(texts):
    assert pages_with(texts, "refer to the live figure") == [3]
    assert texts[2].index("Welcome") < texts[2].index("Readingonpaper")


@pytest.mark.build
def test_links_stay_inside_the_file_and_reach_the_right_chapter(pdf, texts):
    def targets(words):
        links = pdf.pages[pages_with(texts, words)[0] - 1].annotations
        places = [pdf.named_destinations[link.get_object()["/Dest"]] for link in links]
        return [pdf.get_destination_page_number(place) + 1 for place in places]

    assert targets("the same heading")[:1] == pages_with(texts, "Arrived")
    assert targets("Arrived") == pages_with(texts, "formulaend")
    assert not [
        link for page in pdf.pages for link in page.annotations or [] if "/A" in link.get_object()
    ]


@pytest.mark.build
def test_what_is_folded_is_opened_left_out_or_moved_to_the_back(texts):
    assert all(pages_with(texts, words) for words in ["Unfolded words", "twice over", "Hinted"])
    assert not any(
        pages_with(texts, words) for words in ["Blackboard", "SymPy wrote", "Check", "\\("]
    )
    assert pages_with(texts, "Worked words") == [len(texts)]
    assert pages_with(texts, f"Solution on page {len(texts)}") == pages_with(texts, "Add them")


@pytest.mark.build
def test_a_widget_is_drawn_at_its_last_step_without_controls(texts):
    assert re.search(r"Step([1-9])of\1", "".join(texts))
    assert not any(pages_with(texts, words) for words in ["Reset", "Copy link"])
    # Only the note on reading on paper speaks of the button.
    assert re.findall(r"(.{5})Play", "".join(texts)) == ["press"]


@pytest.mark.parametrize("words", ["formulaend", COLUMNS[-1], "codeend"])
@pytest.mark.build
def test_the_end_of_a_long_line_is_inside_the_margin(pdf, words):
    starts = []

    def note(text, matrix, text_matrix, *_):
        if words in text.replace(" ", ""):
            starts.append(matrix[0] * text_matrix[4] + matrix[4])

    for page in pdf.pages:
        page.extract_text(visitor_text=note)
    (start,) = starts
    assert 0 < start < 190 / 25.4 * 72


@pytest.mark.build
def test_the_site_links_to_its_pdf_and_never_keeps_a_stale_one(book, pdf, monkeypatch):
    out = book.root / "out"
    build(book, out)
    assert (out / "logitbook.pdf").exists()
    assert 'href="logitbook.pdf"' in (out / "index.html").read_text("utf-8")
    (book.folder / "index.md").write_text("# Welcome back")
    build(book, out)
    assert not (out / "logitbook.pdf").exists()
    assert "logitbook.pdf" not in (out / "index.html").read_text("utf-8")


@pytest.mark.parametrize("module", ["playwright.sync_api", "pypdf"])
def test_a_missing_package_is_named_before_any_page_runs(module, scratch_book, monkeypatch, capsys):
    book = scratch_book({"index": "# Welcome"})
    monkeypatch.setattr("logitbook.publishing.find_book", lambda: book)
    monkeypatch.setitem(sys.modules, module, None)
    assert main(["build", "--pdf", "--out", str(book.root / "out")]) == 1
    said = capsys.readouterr()
    assert "[pdf]" in said.err
    assert not said.out


@pytest.mark.build
def test_a_missing_chromium_is_named_before_any_page_runs(scratch_book, tmp_path, monkeypatch):
    book = scratch_book({"index": "# Welcome"})
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("PLAYWRIGHT_BROWSERS_PATH", str(tmp_path))
    done = build_pdf(book, timeout=300)
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.startswith("logitbook: --pdf needs Chromium: put `chromium` on PATH")
