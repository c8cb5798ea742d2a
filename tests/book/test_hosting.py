"""The built site as a host serves it, and what it carries."""

import re
import threading

import nbformat
import pytest
from playwright.sync_api import expect

from logitbook.publishing.browser import visit
from logitbook.publishing.server import local_server


@pytest.fixture
def address(site, tmp_path):
    (tmp_path / "course").mkdir()
    (tmp_path / "course" / "book").symlink_to(site)
    with local_server(tmp_path) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/course/book/"
        server.shutdown()


def test_it_works_over_http_under_a_sub_path(address, tab, drag, notebooks):
    strays = []
    tab.on("request", lambda request: strays.append(request.url))
    visit(tab, address)
    widget = tab.locator("[data-widget]").first
    before = widget.get_by_role("status").text_content()
    drag(widget)
    expect(widget.get_by_role("status")).not_to_have_text(before)

    tab.goto(f"{address}workbench.html")
    tab.get_by_role("button", name="Least squares").click()
    expect(tab.locator("[data-workbench]")).to_have_attribute(
        "data-status", "derived", timeout=120_000
    )

    tab.goto(f"{address}search.html?q=gradient")
    tab.locator(".book-search a[href^='02-']").first.click()
    expect(tab.locator("article mjx-container").first).to_be_attached(timeout=60_000)
    with tab.expect_download() as download:
        tab.get_by_role("link", name="Download the notebook").click()
    exported = notebooks / download.value.suggested_filename
    assert exported.name.startswith("02-")
    assert nbformat.read(download.value.path(), 4) == nbformat.read(exported, 4)
    assert [url for url in strays if url.startswith("http") and not url.startswith(address)] == []
    assert tab.problems == []  # a file that is not found logs an error


def test_a_page_offers_its_notebook_and_has_no_default_author_or_year(book_page, site):
    html = (site / f"{book_page.stem}.html").read_text("utf-8")
    assert f'href="notebooks/{book_page.stem}.ipynb" download' in html
    defaults = r"Jupyter Book [Cc]ommunity|My Jupyter Book|executablebooks|(©|&copy;|Copyright) ?\d"
    assert re.findall(defaults, html) == []


def test_it_carries_only_what_the_pages_use(site):
    files = [file for file in (site / "_static").rglob("*") if file.is_file()]
    names = [file.relative_to(site).as_posix() for file in files]
    assert [name for name in names if re.fullmatch(r".*mathjax.*\.js", name)] == [
        "_static/mathjax/mathjax.js"
    ]
    unused = r"\.(map|ttf|po|mo|html)$|thebe|togglebutton|design|logo_|Fraktur"
    assert [name for name in names if re.search(unused, name)] == []
    assert "_static/fonts/LICENCE.txt" in names
    python = [file for file in files if file.parent.name == "python"]
    shared = [file for file in files if file.parent.name not in ("python", "notebooks")]
    assert sum(file.stat().st_size for file in shared) < 2.2e6
    assert 1e7 < sum(file.stat().st_size for file in python) < 25e6
    licences = (site / "_static/python/LICENCES.txt").read_text("utf-8")
    for name in (
        "Mozilla Public",
        "PYTHON SOFTWARE",
        "Emscripten",
        "numpy",
        "sympy",
        "lark",
        "mpmath",
    ):
        assert name in licences


def test_a_notebook_downloads_from_disk_too(site, tab, notebooks):
    tab.goto((site / "02-gradient.html").as_uri())
    with tab.expect_download() as download:
        tab.get_by_role("link", name="Download the notebook").click()
    assert download.value.suggested_filename == "02-gradient.ipynb"
    exported = notebooks / "02-gradient.ipynb"
    assert nbformat.read(download.value.path(), 4) == nbformat.read(exported, 4)
