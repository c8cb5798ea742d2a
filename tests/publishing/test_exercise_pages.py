"""Exercises in a scratch book: where they land, what they cost the cache, and their forms."""

import json

import nbformat
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from logitbook.classroom.notebook import answer_code
from logitbook.publishing.browser import audit, visit, watch
from logitbook.publishing.execution import execute, fingerprint
from logitbook.publishing.exercises import exercises_of
from logitbook.publishing.notebooks import export_notebooks
from logitbook.publishing.site import build
from logitbook.publishing.sources import BookError

CHAPTER = """# One

## First

Words.

## Last

```python
## not a heading
```
"""
EXERCISES = r"""
from logitbook.classroom.exercise import *

def made(answer):
    return Exercise(
        title="On $w$", kind="derive", level="hard", statement="Find $g$.", answer=answer,
        hints=["Try $z$, then $p$."], worked="So\n\n$$\ng = 1 < 2\n$$",
    )

def formula(draw) -> Exercise:
    wrong = [Wrong("X.T @ p", "labels", "</script><b>No</b> labels.")]
    return made(Formula(target="grad(L)", solution="X.T @ (p - y)", wrong=wrong))

def number(draw) -> Exercise:
    return made(Number(solution=[1, 0.5]))

def choice(draw) -> Exercise:
    return made(Choice(solution="Yes, $a$.", wrong=[Wrong("No.", "doubt", "It is.")]))

def code(draw) -> Exercise:
    return made(Code(solution="def gradient(w): return w"))

def proof(draw) -> Exercise:
    return made(Proof(guide=["Says why."]))
"""
KEY = "logitbook/exercise/formula"


@pytest.fixture(scope="module")
def book(write_book, tmp_path_factory):
    book = write_book(tmp_path_factory.mktemp("book"), {"index": "# Hello", "01-one": CHAPTER})
    (book.folder / "exercises").mkdir()
    (book.folder / "exercises" / "chapter_01.py").write_text(EXERCISES)
    return book


@pytest.fixture(scope="module")
def url(book):
    build(book, book.root / "site")
    return (book.root / "site" / "01-one.html").as_uri()


@pytest.fixture
def tab(browser):
    page = browser.new_page(viewport={"width": 375, "height": 700})
    problems = watch(page)
    yield page
    page.close()
    assert problems == []


def answer(tab, key, text):
    field = tab.locator(f"[data-exercise={key}]").get_by_label("Your answer")
    field.fill(text)
    field.press("Enter")
    tab.wait_for_selector(f"[data-exercise={key}]:not([data-status=working])", timeout=120_000)
    return tab.locator(f"[data-exercise={key}] [aria-live]")


@pytest.mark.build
def test_answers_are_checked_shown_as_text_and_kept(url, tab):
    visit(tab, url)
    expect(answer(tab, "formula", "X.T @ p")).to_contain_text("</script><b>No</b> labels.")
    expect(answer(tab, "formula", "<b>p</b>")).to_contain_text("could not be read")
    assert tab.locator("[aria-live] b").count() == 0
    expect(answer(tab, "formula", "X.T @ (y - p)")).to_contain_text("The sign is wrong")
    expect(answer(tab, "number", "1, 1/2")).to_contain_text("Right")
    tab.locator(".exercise-option p", has_text="No.").click()
    tab.keyboard.press("Enter")
    regions = tab.locator("[data-exercise] [aria-live]")
    for _ in range(2):
        expect(regions).to_contain_text(["The sign is wrong", "Right", "It is."])
        visit(tab, url)
    tab.get_by_label("exercise 1.2").fill("2")
    for _ in range(2):
        expect(regions.nth(1)).to_be_empty()
        expect(tab.get_by_label("exercise 1.2")).to_have_value("2")
        visit(tab, url)
    tab.get_by_role("radio", checked=True).press("ArrowLeft")
    tab.keyboard.press("Enter")
    expect(regions.nth(2)).to_contain_text("Right")


@pytest.mark.parametrize(
    "damage",
    [
        "Object.defineProperty(window, 'localStorage', {get() { throw new Error('blocked') }})",
        *(
            f"localStorage.setItem('{KEY}', {json.dumps(stored)})"
            for stored in ["{", '{"version": 2, "answer": "p"}', '{"version": 1, "answer": 5}']
        ),
    ],
    ids=["blocked", "cut short", "newer", "not text"],
)
@pytest.mark.build
def test_bad_storage_does_no_harm(url, browser, damage):
    with browser.new_context() as context:
        context.add_init_script(damage)
        tab = context.new_page()
        tab.goto(url)
        expect(tab.get_by_label("exercise 1.1")).to_have_value("")
        expect(answer(tab, "formula", "(p - y) @ X")).to_contain_text(
            "proved equal", timeout=60_000
        )
        expect(answer(tab, "number", "1 0.5")).to_contain_text("Right")


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.build
def test_it_is_typeset_when_unfolded_and_passes_axe_on_a_phone(url, tab, scheme):
    tab.emulate_media(color_scheme=scheme, reduced_motion="reduce")
    visit(tab, url)
    answer(tab, "formula", "X.T * (p - y)")
    answer(tab, "number", "1, 0.5")
    folded = tab.locator(":is(.exercise-hint, .exercise-solution) mjx-container")
    assert folded.count() == 0
    assert audit(tab) == {"errors": [], "raw": [], "overflow": []}
    assert folded.count() == 15
    report = Axe().run(tab, context="#exercises", options={"preload": False})
    assert report.response["violations"] == []
    assert tab.evaluate("document.documentElement.scrollWidth") <= 375


@pytest.mark.build
def test_the_section_comes_before_the_last_and_its_script_loads_once(url, tab):
    tab.goto(url)
    expect(tab.locator("article h2")).to_contain_text(["First", "Exercises", "Last"])
    assert tab.locator("#exercises [data-exercise]").count() == 5
    script = tab.locator("script[src*='exercises.js']")
    assert script.count() == 1
    tab.goto(url.replace("01-one", "index"))
    assert script.count() == 0


def test_the_notebook_has_a_cell_for_each_answer_that_can_be_marked(book, tmp_path):
    export_notebooks(book, tmp_path)
    cells = nbformat.read(tmp_path / "01-one.ipynb", 4).cells
    assert cells[-1].source.startswith("## Last")
    assert sum('mark("' in cell.source for cell in cells) == 4
    assert sum("<summary>Solution" in cell.source for cell in cells) == 5


def test_a_blank_function_leaves_the_chapters_own_alone(book):
    names = {"gradient": abs, "mark": lambda key, function: names.update(marked=function)}
    cell = exercises_of(book.chapters[0])[3].answer.describe().cell
    exec(answer_code("code", cell, {"gradient"}), names)
    assert names["gradient"] is abs
    assert names["marked"] is names["my_gradient"]


def test_editing_exercises_reruns_only_a_page_that_uses_them(scratch_book, tmp_path):
    log = tmp_path / "log"

    def page(name, code):
        record = f"with open({str(log)!r}, 'a') as log: log.write({name!r})"
        return f"# Page\n\n```{{code-cell}}\n{code}\n{record}\n```\n"

    # What counts is what a page does, and not the words in it.
    uses = page(
        "a", "from importlib import import_module\nimport_module('logitbook.class' 'room').mark"
    )
    book = scratch_book({"index": uses, "other": page("b", "classroom = reference_sheet = 1")})
    (book.folder / "exercises").mkdir()
    ran = []
    for source in ("one = 1", "two = 2"):
        log.write_text("")
        (book.folder / "exercises" / "chapter_01.py").write_text(source)
        execute(book.pages, tmp_path / "cache", fingerprint(book))
        ran.append(sorted(log.read_text()))
    assert ran == [["a", "b"], ["a"]]


def test_a_broken_file_of_exercises_is_named(book):
    (book.folder / "exercises" / "chapter_02.py").write_text("1 / 0")
    with pytest.raises(BookError, match=r"chapter_02\.py: ZeroDivisionError"):
        exercises_of(book.folder / "02-two.md")
