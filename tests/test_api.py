"""The reference page and the package agree on what is public."""

import re
from importlib import import_module
from pathlib import Path

import pytest

PAGE = (Path(__file__).parents[1] / "docs" / "api.md").read_text("utf-8")
PARTS = ["", ".solver", ".data", ".calculus", ".widgets", ".classroom"]


def documented():
    names, module = {}, None
    for row in re.findall(r"^\|( `[\w.]+` | )\| (`.*?) \|", PAGE, flags=re.MULTILINE):
        module = row[0].strip(" `") or module
        names.setdefault(module, set()).update(re.findall(r"(?:^|, )`(\w+)", row[1]))
    return names


@pytest.mark.parametrize("part", PARTS)
def test_every_public_name_is_documented_and_exists(part):
    module = import_module(f"logitbook{part}")
    assert documented()[module.__name__] == set(module.__all__)
    assert all(getattr(module, name) is not None for name in module.__all__)
