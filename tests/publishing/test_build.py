import pytest

from logitbook.publishing.execution import fingerprint
from logitbook.publishing.site import build
from logitbook.publishing.sources import BookError


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def page(code, prose="Words."):
    return f"# Title\n\n{prose}\n\n```{{code-cell}}\n{code}\n```\n"


@pytest.mark.build
def test_a_failing_cell_names_its_page_line_and_error_and_spares_the_site(scratch_book, tmp_path):
    out = tmp_path / "out"
    build(scratch_book({"index": "# Welcome"}), out)
    before = contents(out)
    raises = "raise ValueError('step 3 is false')"
    pages = {
        "index": "# Welcome",
        "01-raises": page(raises),
        "02-asserts": page("assert 1 + 1 == 3"),
    }
    book = scratch_book(pages)
    with pytest.raises(BookError) as raised:
        build(book, out)
    line = book.pages[1].read_text().splitlines().index(raises) + 1
    assert f"book/01-raises.md:{line}: ValueError: step 3 is false" in str(raised.value)
    assert "book/02-asserts.md" in str(raised.value)
    assert "assert 1 + 1 == 3" in str(raised.value)
    assert contents(out) == before


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (page("import warnings; warnings.warn('overflow')"), "stderr"),
        ("# Title\n\n[Gone](gone.md)", "gone"),
    ],
    ids=["a cell's warning", "a dead link"],
)
@pytest.mark.build
def test_a_warning_fails_the_build(scratch_book, tmp_path, text, words):
    with pytest.raises(BookError, match=f"book/index.md.*{words}"):
        build(scratch_book({"index": text}), tmp_path / "out")
    assert not (tmp_path / "out" / "index.html").exists()


@pytest.mark.build
def test_a_missing_page_is_named(scratch_book, tmp_path):
    book = scratch_book({"index": "# Welcome", "01-gone": "# Gone"})
    book.pages[1].unlink()
    with pytest.raises(BookError, match=r"do not exist: book/01-gone\.md"):
        build(book, tmp_path / "out")


@pytest.mark.build
def test_code_without_a_kernelspec_is_refused(scratch_book, tmp_path):
    book = scratch_book({"index": ""})
    book.pages[0].write_text(page("1"))
    with pytest.raises(BookError, match="needs a kernelspec"):
        build(book, tmp_path / "out")


@pytest.mark.build
def test_a_rebuild_runs_what_changed_and_nothing_else(scratch_book, library, tmp_path):
    log, out = tmp_path / "log", tmp_path / "out"

    def code(name):
        return (
            f"from pathlib import Path\nwith open({str(log)!r}, 'a') as log: log.write('{name}')\n"
            f"print(Path({str(library / 'solver.py')!r}).read_text())"
        )

    def rebuilt(**pages):
        log.write_text("")
        build(scratch_book(pages), out)
        return sorted(log.read_text()), (out / "index.html").read_text("utf-8")

    first, second = page(code("a")), page(code("b"))
    ran, html = rebuilt(index=first, other=second)
    assert ran == ["a", "b"]
    assert "STEPS = 1" in html

    first, second = page(code("a"), "New words."), page(code("c"))
    ran, html = rebuilt(index=first, other=second)
    assert ran == ["c"]
    assert "New words." in html
    assert "STEPS = 1" in html

    (library / "solver.py").write_text("STEPS = 2\n")
    ran, html = rebuilt(index=first, other=second)
    assert ran == ["a", "c"]
    assert "STEPS = 2" in html


@pytest.mark.parametrize(
    ("file", "matters"),
    [
        ("library/static/view.js", True),
        ("sources/book/table.csv", True),
        ("sources/book/02-other.md", False),
        ("sources/book/_static/book.css", False),
        ("library/__pycache__/solver.pyc", False),
    ],
)
def test_which_files_make_every_page_stale(scratch_book, tmp_path, file, matters):
    book = scratch_book({"index": "# Welcome"})
    before = fingerprint(book)
    (tmp_path / file).parent.mkdir(exist_ok=True)
    (tmp_path / file).write_text("changed")
    assert (fingerprint(book) != before) == matters


@pytest.mark.build
def test_a_current_site_is_left_alone_and_a_damaged_one_is_mended(scratch_book, tmp_path):
    book, index = scratch_book({"index": "# Welcome"}), tmp_path / "out" / "index.html"
    build(book, index.parent)
    written = index.stat().st_mtime_ns
    build(book, index.parent)
    assert index.stat().st_mtime_ns == written
    index.unlink()
    build(book, index.parent)
    assert "Welcome" in index.read_text("utf-8")
