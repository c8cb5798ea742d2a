"""The repository setting, and what a downloaded notebook says where the package is missing."""

import subprocess
import sys

import nbformat
import pytest
from bs4 import BeautifulSoup

from logitbook.publishing.notebooks.export import notebook_files
from logitbook.publishing.site import build
from logitbook.publishing.sources import BookError
from logitbook.publishing.sphinx.links import binder

URL = "https://github.com/owner/name"
PAGES = {"index": "# Welcome", "01-one": "# One\n\n```{code-cell}\n1 + 1\n```"}


def set_repository(book, setting):
    config = book.root / "_config.yml"
    config.write_text(f"{config.read_text('utf-8')}\nrepository: {setting}\n", "utf-8")


@pytest.mark.build
def test_repository_links_are_absent_until_the_setting_is_made(scratch_book, tmp_path):
    book, out = scratch_book(PAGES), tmp_path / "out"

    def built(url):
        set_repository(book, f"{{url: '{url}'}}")
        build(book, out)
        page = BeautifulSoup((out / "01-one.html").read_text("utf-8"), "html.parser")
        return [link["href"] for link in page.select(".page-links a, a[href^=http]")]

    assert built("") == ["notebooks/01-one.ipynb"]
    assert built(f"{URL}.git") == [
        "notebooks/01-one.ipynb",
        "https://mybinder.org/v2/gh/owner/name/HEAD?urlpath=lab/tree/notebooks/01-one.ipynb",
        URL,
    ]
    assert f"git+{URL}" in (out / "notebooks" / "01-one.ipynb").read_text("utf-8")


def test_binder_takes_a_repository_on_any_host():
    assert "/v2/git/https%3A%2F%2Fexample.org%2Fa%2Fb/HEAD?" in binder(
        "https://example.org/a/b", ""
    )


@pytest.mark.parametrize(
    "setting", ["{url: owner/name}", "{url: 'javascript:alert(1)'}", f"{{url: '{URL}\"'}}", URL]
)
@pytest.mark.build
def test_a_setting_that_is_no_address_is_refused(scratch_book, tmp_path, setting):
    book = scratch_book(PAGES)
    set_repository(book, setting)
    with pytest.raises(BookError, match=r"_config\.yml: `repository` needs a `url`"):
        build(book, tmp_path / "out")


@pytest.mark.parametrize(
    ("url", "advice"),
    [("", '`pip install "."` in a clone'), (URL, f'`pip install "logitbook @ git+{URL}"`')],
)
def test_a_notebook_says_how_to_install_the_package(scratch_book, tmp_path, url, advice):
    book = scratch_book(PAGES)
    set_repository(book, f"{{url: '{url}'}}")
    cells = nbformat.reads(notebook_files(book)["01-one.ipynb"], 4).cells
    first = next(cell.source for cell in cells if cell.cell_type == "code")
    (tmp_path / "logitbook").mkdir()  # a clone beside the notebook is not an installation
    bare = [sys.executable, "-E", "-S", "-c", first]
    done = subprocess.run(bare, capture_output=True, text=True, cwd=tmp_path)
    assert advice in done.stderr.splitlines()[-1]
    subprocess.run([sys.executable, "-c", first], check=True)
