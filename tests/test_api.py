"""The reference page and the package agree on what is public."""

import re
from importlib import import_module
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGE = (ROOT / "docs" / "api.md").read_text("utf-8")
PARTS = ["", ".solver", ".data", ".calculus", ".widgets", ".classroom"]


def documented():
    names, module = {}, None
    for row in re.findall(r"^\|( `[\w.]+` | )\| (`.*?) \|", PAGE, flags=re.MULTILINE):
        module = row[0].strip(" `") or module
        names.setdefault(module, set()).update(re.findall(r"(?:^|, )`(\w+)", row[1]))
    return names


@pytest.mark.parametrize("part", PARTS)
def test_every_public_name_is_documented(part):
    module = import_module(f"logitbook{part}")
    assert documented()[module.__name__] == set(module.__all__)


@pytest.mark.parametrize("path", documented())
def test_every_documented_name_exists(path):
    module = import_module(path)
    assert [name for name in documented()[path] if not hasattr(module, name)] == []


def test_every_name_that_a_page_or_a_doc_imports_is_documented():
    pages = [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("book/*.md")]
    statement = r"from (logitbook[\w.]*) import (\([^)]*\)|[\w, ]+)"
    imported = {
        (path, name)
        for page in pages
        for path, names in re.findall(statement, page.read_text("utf-8"))
        for name in re.findall(r"\w+", names)
    }
    listed = {(path, name) for path, names in documented().items() for name in names}
    listed |= {tuple(path.rsplit(".", 1)) for path in documented()}
    assert len(imported) > 25
    assert imported - listed == set()
