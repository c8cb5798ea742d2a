"""What a chapter writes on: it keeps the page's symbols, and proves each step before showing it."""

import re
from collections.abc import Sequence
from typing import TypeVar

from logitbook.calculus.formula import (
    ONE,
    Condition,
    Dim,
    Domain,
    Expr,
    Function,
    Index,
    Meaning,
    Named,
    Shape,
    ShapeError,
    Slices,
    Tabulated,
    Variable,
    checked,
    define_function,
    is_greek,
    parse,
    symbol_tex,
)

from .derivation import StepError, proved_steps
from .display import Definitions, Derivation
from .notation import TEXTBOOK, read

T = TypeVar("T")


def letters(name: str, shape: Shape, tex: str | None, entry: str | None) -> tuple[str, str]:
    """The TeX for a quantity and for its entries. An array is bold, and its entries are not."""
    if tex is not None:
        return tex, entry or re.sub(r"\\(?:mathbf|boldsymbol)\s*", "", tex)
    return symbol_tex(name, shape), entry or symbol_tex(name, ())


class Blackboard:
    """Starts with the symbols of logistic regression. See docs/writing-a-chapter.md."""

    def __init__(self) -> None:
        self._names: dict[str, Meaning] = dict(TEXTBOOK)
        self.size("N", indices="n m")
        self.size("D", indices="i j k", first=0)
        self.let("X", "N", "D", entry="x")
        self.let("w", "D")
        self.let("y", "N", domain="binary")
        self.rows("x", "X")
        self.define("z", "X @ w")
        self.define("p", "sigma(z)")
        self.define("ell[n]", "-y[n]*ln(p[n]) - (1 - y[n])*ln(1 - p[n])")
        self.define("L", "Sum(n, ell[n])")
        self.define("r[n]", "p[n]*(1 - p[n])")
        self.define("R", "diag(r)")
        self.define("g", "partial(L, w)")
        self.define("H", "partial(L, w, w.T)")

    def size(self, name: str, *, indices: str = "", first: int = 1) -> None:
        """Declare a size, and indices that run over it from `first`, which is 0 or 1."""
        if first not in (0, 1):
            raise ValueError("Indices count from 0 or from 1.")
        single = "".join(k for k in indices.split() if len(k) == 1)
        dim = self._names[name] = Dim(name, first, (single + "abc")[: max(3, len(single))])
        for k in indices.split():
            self._names[k] = Index(k, dim)

    def let(
        self,
        names: str,
        *sizes: str,
        domain: str = "real",
        tex: str | None = None,
        entry: str | None = None,
    ) -> None:
        """Declare variables: numbers, or with one size columns, or with two sizes matrices."""
        dims = tuple(self._lookup(size, Dim) for size in sizes)
        shape = (*dims, ONE) if len(dims) == 1 else dims
        for name in names.split():
            declared = Variable(name, *letters(name, shape, tex, entry), shape, Domain(domain))
            self._names[name] = checked(declared)

    def define(
        self, name: str, text: str, *, tex: str | None = None, entry: str | None = None
    ) -> None:
        """Name a formula. A name such as "m[n]" defines an array entry by entry."""
        name, _, indices = name.rstrip("] ").partition("[")
        value = self._formula(text)
        if indices:
            value = Tabulated(
                tuple(self._lookup(k.strip(), Index) for k in indices.split(",")), value
            )
        self._names[name] = checked(Named(name, *letters(name, value.shape, tex, entry), value))

    def rows(self, name: str, matrix: str, *, tex: str | None = None) -> None:
        """Let name[n] be row n of the matrix, as a column."""
        self._slices(name, matrix, 0, tex)

    def columns(self, name: str, matrix: str, *, tex: str | None = None) -> None:
        """Let name[j] be column j of the matrix."""
        self._slices(name, matrix, 1, tex)

    def function(self, signature: str, text: str | None = None, *, tex: str | None = None) -> None:
        """Declare a function of numbers, such as "f(a, b)". Without `text` it is any smooth one."""
        name, *parameters = re.findall(r"\w+", signature)
        is_letter = len(name) == 1 or is_greek(name)
        tex = tex or (symbol_tex(name, ()) if is_letter else rf"\operatorname{{{name}}}")
        if text is None:
            self._names[name] = Function(name, tex, len(parameters))
        else:
            self._names[name] = define_function(name, tex, parameters, text, self._names)

    def show(self, number: str | None, *names: str) -> Definitions:
        """Display the definitions of names, as equation `number`."""
        shown = [self._names.get(name) for name in names]
        found = [m for m in shown if isinstance(m, Named) or (isinstance(m, Function) and m.body)]
        if len(found) < len(names):
            raise ValueError(f"Not all of {', '.join(names)} have a definition to show.")
        return Definitions(number, tuple(found))

    def derive(
        self, number: str | None, text: str, *, given: Sequence[str] = (), result: str = ""
    ) -> Derivation:
        """Prove each step of `text` and display it, or raise an error that names the step."""
        label = f"Equation ({number})" if number else "An unnumbered derivation"
        conditions = [parse(condition, self._names, columns=True) for condition in given]
        if not all(isinstance(condition, Condition) for condition in conditions):
            raise StepError(f"{label}: a condition is written like positive(a) or invertible(H)")
        steps = tuple(proved_steps(label, text, conditions, self._names))
        if not steps:
            raise StepError(f"{label} has no steps")
        return Derivation(number, steps, result)

    def _formula(self, text: str) -> Expr:
        return read(text, self._names)

    def _lookup(self, name: str, kind: type[T]) -> T:
        meaning = self._names.get(name)
        if not isinstance(meaning, kind):
            raise ValueError(
                f"“{name}” is not declared as {'a size' if kind is Dim else 'an index'}."
            )
        return meaning

    def _slices(self, name: str, matrix: str, axis: int, tex: str | None) -> None:
        array = self._formula(matrix)
        if len(array.shape) != 2:
            raise ShapeError(f"{matrix} is not a matrix")
        self._names[name] = Slices(array, axis, letters(name, array.shape, tex, None)[0])
