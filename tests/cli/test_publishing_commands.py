import pytest

from logitbook.cli import main


@pytest.fixture(autouse=True)
def book(scratch_book, monkeypatch):
    small = scratch_book({"index": "# Welcome"})
    monkeypatch.setattr("logitbook.publishing.find_book", lambda: small)
    return small


@pytest.mark.parametrize("arguments", [[], ["publish"], ["notebooks"], ["build", "--out"]])
def test_a_wrong_command_gets_the_usage(arguments, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(arguments)
    assert capsys.readouterr().err.startswith("usage: logitbook")


@pytest.mark.parametrize("command", [["build", "--out"], ["notebooks"]])
@pytest.mark.parametrize("folder", ["file", "file/below"])
def test_a_file_in_place_of_a_folder_gets_one_line(command, folder, tmp_path, capsys):
    (tmp_path / "file").write_text("mine")
    assert main([*command, str(tmp_path / folder)]) == 1
    (message,) = capsys.readouterr().err.splitlines()
    assert message.startswith("logitbook: ")
    assert str(tmp_path / "file") in message
    assert (tmp_path / "file").read_text() == "mine"


@pytest.mark.parametrize("command", [["build", "--out"], ["notebooks"]])
@pytest.mark.parametrize(
    ("file", "content"),
    [
        ("_toc.yml", b"root: ["),
        ("_toc.yml", b"format: jb-book\nchapters: 3"),
        ("book/index.md", b"---\nkernelspec: [\n---\n# Welcome"),
        ("book/index.md", b"# Caf\xe9"),
    ],
)
def test_a_broken_source_is_named(book, command, file, content, tmp_path, capsys):
    (book.root / file).write_bytes(content)
    assert main([*command, str(tmp_path / "out")]) == 1
    assert capsys.readouterr().err.startswith(f"logitbook: {file}")


def test_the_site_is_not_written_among_its_sources(book, capsys):
    assert main(["build", "--out", str(book.folder / "html")]) == 1
    assert "inside the book's sources" in capsys.readouterr().err
    assert not (book.folder / "html").exists()


def test_notebooks_says_which_edits_it_kept(tmp_path, capsys):
    command, notebook = ["notebooks", str(tmp_path / "out")], tmp_path / "out" / "index.ipynb"
    assert main(command) == main(command) == 0
    assert "Kept" not in capsys.readouterr().out
    notebook.write_text("my work")
    assert main(command) == 0
    assert "Kept your index.ipynb" in capsys.readouterr().out
    assert notebook.read_text() == "my work"


@pytest.mark.build
def test_a_build_keeps_a_notebook_that_was_edited_in_the_site(tmp_path, capsys):
    out = tmp_path / "out"
    out.mkdir(mode=0o700)
    assert main(["build", "--out", str(out)]) == 0
    (out / "notebooks" / "index.ipynb").write_text("my work")
    assert main(["build", "--out", str(out)]) == 0
    assert "index.ipynb" in capsys.readouterr().out
    assert (out / "notebooks" / "index.ipynb").read_text() == "my work"
    assert out.stat().st_mode & 0o777 == 0o700
