import pytest
from bs4 import BeautifulSoup

from logitbook.calculus.blackboard.derivation import StepError
from logitbook.publishing.sheet import reference_sheet
from logitbook.publishing.site import build
from logitbook.publishing.sources import BookError

SHEET = """# Sheet

```{code-cell}
from pathlib import Path
from logitbook.publishing.sheet import reference_sheet
with open(LOG, "a") as log: log.write("ran")
reference_sheet(chapters=[Path("01-one.md")])
```
"""
NAMED = 'board.derive("1.1", "t/t = 1  # cancel", given=["nonzero(t)"], result="A <b> ratio")'
FALSE = 'board.derive("1.2", "t = 2*t  # no", result="Wrong")'


def chapter(*lines, prose="Words."):
    start = ["from logitbook.calculus import Blackboard", "board = Blackboard()", 'board.let("t")']
    return f"# 1. One\n\n{prose}\n\n```{{code-cell}}\n" + "\n".join([*start, *lines]) + "\n```\n"


def test_an_entry_has_its_name_formula_condition_and_link(scratch_book):
    book = scratch_book({"index": "# Welcome", "01-one": chapter(NAMED)})
    soup = BeautifulSoup(reference_sheet(chapters=book.chapters)._repr_html_(), "html.parser")
    assert soup.select_one(".lb-chapter").text == "1. One"
    assert soup.select_one(".lb-name").text == "A <b> ratio (1.1)"
    assert r"\frac{t}{t} = 1" in soup.select_one(".lb-formula").text
    assert r"t \ne" in soup.select_one(".lb-if").text
    assert soup.a["href"] == "01-one.ipynb#eq-1-1"


def test_exactly_the_results_on_the_sheet_are_proved(scratch_book):
    unnamed = 'board.derive("1.3", "t = 3*t  # no")'
    book = scratch_book({"index": "# Welcome", "01-one": chapter(NAMED, FALSE, unnamed)})
    assert "1 identities" in repr(reference_sheet(["Wrong"], book.chapters))
    with pytest.raises(StepError, match=r"1\.2"):
        reference_sheet([], book.chapters)


@pytest.mark.build
def test_a_renamed_result_fails_the_build_but_not_a_saved_notebook(scratch_book, tmp_path):
    stale = SHEET.replace("LOG", repr(str(tmp_path / "log"))).replace("(chap", "(['Old'], chap")
    book = scratch_book({"index": stale, "01-one": chapter(NAMED)})
    with pytest.warns(UserWarning, match="“Old”"):
        assert "1 identities" in repr(reference_sheet(["Old"], book.chapters))
    with pytest.raises(BookError, match="stderr"):
        build(book, tmp_path / "out")


def test_a_note_follows_the_formula_and_words_replace_it(scratch_book):
    chapters = scratch_book({"index": "# Welcome", "01-one": chapter(NAMED, FALSE)}).chapters

    def shown(**options):
        sheet = reference_sheet(["Wrong"], chapters, **options)
        entry = BeautifulSoup(sheet._repr_html_(), "html.parser").select_one(".lb-entry")
        for twin in entry.select("math"):
            twin.decompose()
        return entry.text

    text = {"A <b> ratio": "For <i> any $t$."}
    assert shown(notes=text) == shown() + r"For <i> any \(t\)."
    assert shown(in_words=text) == r"A <b> ratio (1.1)For <i> any \(t\)."
    for option in ("notes", "in_words"):
        with pytest.warns(UserWarning, match="“Renamed”"):
            shown(**{option: {"Renamed": "Words."}})
    with pytest.raises(StepError, match=r"1\.2"):
        reference_sheet([], chapters, in_words={"Wrong": "Words do not excuse a false step."})


@pytest.mark.build
def test_the_built_sheet_follows_a_derivation_and_ignores_prose(scratch_book, tmp_path):
    log, out = tmp_path / "log", tmp_path / "out"

    def rebuilt(text):
        log.write_text("")
        build(scratch_book({"index": SHEET.replace("LOG", repr(str(log))), "01-one": text}), out)
        soup = BeautifulSoup((out / "index.html").read_text("utf-8"), "html.parser")
        return log.read_text(), soup.select_one(".lb-entry")

    ran, entry = rebuilt(chapter(NAMED))
    assert (ran, entry.a["href"]) == ("ran", "01-one.html#eq-1-1")
    assert rebuilt(chapter(NAMED, prose="Other words."))[0] == ""
    ran, entry = rebuilt(chapter(NAMED.replace("t/t = 1", "7*t/t = 7")))
    assert ran == "ran"
    assert "= 7" in entry.text
