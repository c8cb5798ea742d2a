"""Every word of the language, under each of its spellings, and the book's own symbols."""

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType

from .derivatives import DERIVATIVES
from .expression import Domain, Entry, Expr, Function, Key, Marked, Pi, Variable, Word
from .functions import FUNCTIONS, UNITY, call
from .lettering import symbol_tex
from .shapes import Dim, Index, Shape
from .words import WORDS


@dataclass(frozen=True)
class Slices:
    """The rows or the columns of a matrix, each as a column with a letter of its own."""

    matrix: Expr
    axis: int
    tex: str

    def __getitem__(self, key: Key) -> Expr:
        keys: tuple[Key, ...] = (key, ":", None) if self.axis == 0 else (":", key, None)
        return Marked(Entry(self.matrix, keys), "letter", self.tex)


Meaning = Expr | Dim | Index | Function | Slices | Word
EULER = call("exp", UNITY)
SYNONYMS = {
    "ln": "log",
    "sigma": "sigmoid expit",
    "abs": "absolute fabs",
    "sign": "sgn",
    "eye": "identity",
    "dot": "matmul",
    "ravel": "flatten",
    "trace": "tr Tr",
    "diag": "Diag",
    "power": "pow",
    "divide": "true_divide",
    "maximum": "max",
    "minimum": "min",
    "relu": "ReLU",
    "hess": "hessian",
    "jac": "jacobian",
}
_words: dict[str, Meaning] = {**FUNCTIONS, **WORDS, **DERIVATIVES, "e": EULER, "pi": Pi()}
_words |= {other: _words[name] for name, others in SYNONYMS.items() for other in others.split()}
VOCABULARY: Mapping[str, Meaning] = MappingProxyType(_words)


def variable(name: str, shape: Shape, domain: Domain = Domain.REAL) -> Variable:
    return Variable(name, symbol_tex(name, shape), symbol_tex(name, ()), shape, domain)


N = Dim("N", 0, "nml")
D = Dim("D", 0, "ijk")
BOOK_SYMBOLS: Mapping[str, Dim | Variable] = MappingProxyType(
    {
        "N": N,
        "D": D,
        "X": variable("X", (N, D)),
        "w": variable("w", (D,)),
        "y": variable("y", (N,), Domain.BINARY),
        "v": variable("v", (D,)),
        "lam": variable("lam", (), Domain.POSITIVE),
    }
)
BOOK_DEFINITIONS: Mapping[str, str] = MappingProxyType(
    {
        "z": "X @ w",
        "p": "sigmoid(z)",
        "L": "-sum(y*log(p) + (1 - y)*log(1 - p))",
        "r": "p*(1 - p)",
        "R": "diag(r)",
        "g": "grad(L, w)",
        "H": "hess(L, w)",
    }
)
"""They follow a reader's own X, w or y."""
