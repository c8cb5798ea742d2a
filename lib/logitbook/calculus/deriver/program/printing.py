"""Writes a result as a NumPy function, with each part that it uses twice worked out once."""

import keyword
import re
from collections import Counter
from collections.abc import Sequence
from itertools import count

from logitbook.calculus.deriver.tensors import Letters, without_indices
from logitbook.calculus.formula import (
    COMPARISONS,
    ONE,
    Applied,
    Binary,
    Entry,
    Expr,
    Identity,
    Named,
    Negative,
    Pi,
    Size,
    Symbol,
    Transpose,
    Variable,
    Word,
    children,
    parts,
    plain,
    rational,
    rebuilt,
    variable,
)

from .arranging import arranged

HELPERS = {
    "sigmoid": "def sigmoid(z):\n    return np.exp(-np.logaddexp(0, -z))",
    "softplus": "def softplus(z):\n    return np.logaddexp(0, z)",
    "softmax": (
        "def softmax(z, axis=None):\n"
        "    e = np.exp(z - np.max(z, axis=axis, keepdims=True))\n"
        "    return e / np.sum(e, axis=axis, keepdims=True)"
    ),
    "logsumexp": (
        "def logsumexp(z, axis=None, keepdims=False):\n"
        "    return np.logaddexp.reduce(z, axis=axis, keepdims=keepdims)"
    ),
    "logdet": "def logdet(A):\n    return np.linalg.slogdet(A)[1]",
    "logit": "def logit(p):\n    return np.log(p) - np.log1p(-p)",
    "unit": "def unit(n, k):\n    return np.eye(1, n, k)[0]",
    "relu": "def relu(z):\n    return np.maximum(0, z)",
    "phi": "def phi(z):\n    return np.exp(-z**2 / 2) / np.sqrt(2 * np.pi)",
    "chained": (
        "def chained(*matrices):  # in the cheapest order\n    return np.linalg.multi_dot(matrices)"
    ),
    "Phi": "def Phi(z):\n    return np.vectorize(math.erfc, otypes=[float])(-z / np.sqrt(2)) / 2",
}
LINEAR_ALGEBRA = ("inv", "det", "solve", "norm")
FLOAT = Word("float64", lambda a: a, (), "")
CALLED = re.compile(r"\b([A-Za-z_]\w*)\(")


def _is_cheap(e: Expr) -> bool:
    if isinstance(e, Transpose | Entry | Negative):
        return all(map(_is_cheap, children(e)))
    return isinstance(e, Symbol | Size | Pi | Identity) or rational(e) is not None


def _as_floats(e: Expr) -> Expr:
    """NumPy does no arithmetic on truth values, and takes no negative power of an integer."""
    e = rebuilt(e, _as_floats)
    is_truth = isinstance(e, Applied) and e.word.name in COMPARISONS
    if is_truth:
        return Applied(FLOAT, (e,))
    if isinstance(e, Binary) and e.op == "**" and (rational(e.right) or 0) < 0:
        return Binary("**", Applied(FLOAT, (e.left,)), e.right)
    return e


class Body:
    """The function's statements, each after those that it needs."""

    def __init__(self, result: Expr, taken: set[str]) -> None:
        self.statements: list[str] = []
        self.stored: dict[Expr, Expr] = {}
        self.fresh = (name for k in count(1) if (name := f"t{k}") not in taken)
        self.uses = Counter[Expr]()
        self.count(result)

    def count(self, e: Expr) -> None:
        self.uses[e] += 1
        if self.uses[e] == 1:
            for part in [e.definition] if isinstance(e, Named) else children(e):
                self.count(part)

    def shared(self, e: Expr) -> Expr:
        if e not in self.stored:
            own = e.definition if isinstance(e, Named) else e
            value = self.shared(own) if own is not e else rebuilt(e, self.shared)
            if isinstance(e, Named) or (self.uses[e] > 1 and not _is_cheap(e)):
                name = e.name if isinstance(e, Named) else next(self.fresh)
                self.statements.append(f"{name} = {plain(_as_floats(value))}")
                value = variable(name, e.shape)
            self.stored[e] = value
        return self.stored[e]


def source(result: Expr, variables: Sequence[Variable]) -> str:
    indices = [k.name for k in result.free]
    result = arranged(without_indices(result, Letters()))
    nodes = parts(result)
    names = {e.name for e in (*nodes, *variables) if isinstance(e, Symbol)}
    body = Body(result, names)
    last = f"return {plain(_as_floats(body.shared(result)))}"
    statements = [*body.statements, last]

    words = set(re.findall(r"\w+", " ".join(statements)))
    sizes = {
        dim.name: f"np.shape({v.name})[{k}]"
        for v in variables[::-1]
        for k, dim in enumerate(v.shape)
    }
    wanted = dict.fromkeys(
        dim.name
        for e in nodes
        for dim in (*e.shape, *([e.dim] if isinstance(e, Size) else ()))
        if dim != ONE and dim.name in words
    )
    extra = [name for name in wanted if name not in sizes] + indices
    lengths = [f"{name} = {sizes[name]}" for name in wanted if name in sizes]

    # A reader's letter may be Phi or np, so the code's own names give way.
    def free(name: str) -> str:
        return free(f"{name}_") if name in names else name

    np, used = free("np"), set[str]()

    def called(found: re.Match[str]) -> str:
        if (name := found[1]) in HELPERS:
            used.add(name)
            return f"{free(name)}("
        return f"{np}.{'linalg.' * (name in LINEAR_ALGEBRA)}{name}("

    text = CALLED.sub(called, "\n".join(f"    {line}" for line in statements))
    if "pi" not in names:
        text = re.sub(r"\bpi\b", f"{np}.pi", text)
    helpers = [
        HELPERS[name].replace(f"def {name}", f"def {free(name)}").replace("np.", f"{np}.")
        for name in HELPERS
        if name in used
    ]
    parameters = [v.name for v in variables] + extra
    if reserved := [name for name in [*names, *extra] if keyword.iskeyword(name)]:
        raise ValueError(f"Python keeps the word “{reserved[0]}” for itself. Choose another name.")
    imports = "import math\n\n" * ("Phi" in used) + f"import numpy as {np}"
    head = [
        f"def derivative({', '.join(parameters)}):",
        *(f"    {line}".replace("np.", f"{np}.") for line in lengths),
    ]
    return "\n\n\n".join([imports, *helpers, "\n".join([*head, text])]) + "\n"
