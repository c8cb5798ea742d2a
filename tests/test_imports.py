"""Imports point one way, and `fit` stays light."""

import ast
import subprocess
import sys
from importlib.util import resolve_name
from pathlib import Path

import pytest

LIB = Path(__file__).parents[1] / "lib"
# A part may import itself and the parts of a lower layer.
LAYERS = {
    "solver": 0,
    "calculus": 0,
    "data": 0,
    "widgets": 1,
    "classroom": 2,
    "publishing": 3,
    "commands": 3,
    "cli": 4,
}
PARTS = sorted(path.stem for path in (LIB / "logitbook").glob("[a-z]*") if path.stem != "py")


def imported(source, package):
    """The full name of all that the source imports, inside functions too."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


def imports_of(part):
    files = [*LIB.glob(f"logitbook/{part}.py"), *LIB.glob(f"logitbook/{part}/**/*.py")]
    for file in files:
        yield from imported(file.read_text("utf-8"), ".".join(file.parent.relative_to(LIB).parts))


def upward(part, names):
    """Names of the top-level package count as above every part, since it gathers them all."""
    ours = {f"{name}.".split(".")[1] for name in names if name.split(".")[0] == "logitbook"}
    return {other for other in ours - {part} if LAYERS.get(other, len(LAYERS)) >= LAYERS[part]}


@pytest.mark.parametrize("part", PARTS)
def test_imports_point_down(part):
    assert part in LAYERS
    assert upward(part, imports_of(part)) == set()


@pytest.mark.parametrize(
    "source",
    ["import logitbook.widgets.style", "from .. import data", "def f():\n from ..cli import main"],
)
def test_an_upward_import_is_seen(source):
    assert upward("solver", imported(source, "logitbook.solver"))


def test_the_solver_imports_only_numpy():
    packages = {name.split(".")[0] for name in imports_of("solver")}
    assert packages - sys.stdlib_module_names - {"logitbook"} == {"numpy"}


def test_fit_loads_neither_sympy_nor_jupyter_nor_anything_but_numpy():
    script = """
import sys
before = set(sys.modules)
from logitbook import fit
str(fit([[0], [1], [2], [3]], [0, 1, 0, 1]))
print(*{name.split(".")[0] for name in set(sys.modules) - before})
"""
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert set(loaded) - sys.stdlib_module_names == {"logitbook", "numpy"}
