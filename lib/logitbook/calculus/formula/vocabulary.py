"""The words of the formula language: functions of a number, and the textbook's operators."""

from collections.abc import Mapping
from functools import partial
from types import MappingProxyType

from .expression import (
    At,
    Condition,
    Constant,
    Delta,
    Derivative,
    Diag,
    Expr,
    Filled,
    Function,
    Identity,
    Inverse,
    Marked,
    Product,
    Sum,
    Tabulated,
    Variable,
    free_indices,
    parts,
)
from .parser import Builder, Meaning, formula
from .shapes import ONE, Dim, Index


def define_function(
    name: str, tex: str, letters: list[str], body: str, names: Mapping[str, Meaning]
) -> Function:
    """The function that takes the numbers named by `letters` to `body`."""
    parameters = tuple(Variable(f"{name}.{a}", a, a, ()) for a in letters)
    value = formula(body, {**names, **dict(zip(letters, parameters, strict=True))})
    outside = [e for e in parts(value) if isinstance(e, Variable) and e not in parameters]
    if value.shape or outside or free_indices(value):
        raise ValueError(f"{name} must be a number that depends on its arguments alone")
    return Function(name, tex, len(letters), parameters=parameters, body=value)


def _functions() -> Mapping[str, Meaning]:
    primitives = {"exp": r"\exp", "ln": r"\ln", "abs": "", "Phi": r"\Phi", "phi": r"\varphi"}
    known: dict[str, Meaning] = {
        n: Function(n, tex, primitive=True) for n, tex in primitives.items()
    }
    for name, body in {
        "sigma": "1 / (1 + exp(-a))",
        "sqrt": "a ** (1/2)",
        "cosh": "(exp(a) + exp(-a)) / 2",
        "sinh": "(exp(a) - exp(-a)) / 2",
        "tanh": "sinh(a) / cosh(a)",
    }.items():
        known[name] = define_function(name, "\\" + name, ["a"], body, known)
    return MappingProxyType(known)


def _filled(value: int, rows: Dim, columns: Dim = ONE) -> Expr:
    return Filled(value, (rows, columns))


def _delta(i: Index, j: Index | Constant) -> Expr:
    return Delta(i, j if isinstance(j, Index) else int(j.value))


FUNCTIONS = _functions()

TEXTBOOK: Mapping[str, Meaning] = MappingProxyType(
    {
        **FUNCTIONS,
        "Sum": Builder(Sum, ((Index, Expr),), "Sum(n, term)"),
        "Product": Builder(Product, ((Index, Expr),), "Product(n, factor)"),
        "table": Builder(
            lambda *given: Tabulated(given[:-1], given[-1]),
            ((Index, Expr), (Index, Index, Expr)),
            "table(i, entry) or table(i, j, entry)",
        ),
        "delta": Builder(_delta, ((Index, Index | Constant),), "delta(i, j)"),
        "ones": Builder(partial(_filled, 1), ((Dim,), (Dim, Dim)), "ones(N) or ones(N, D)"),
        "zeros": Builder(partial(_filled, 0), ((Dim,), (Dim, Dim)), "zeros(N) or zeros(N, D)"),
        "eye": Builder(Identity, ((Dim,),), "eye(D)"),
        "diag": Builder(Diag, ((Expr,),), "diag(vector)"),
        "inv": Builder(Inverse, ((Expr,),), "inv(matrix)"),
        "partial": Builder(
            lambda top, *by: Derivative(top, by),
            ((Expr,) * 2, (Expr,) * 3, (Expr,) * 4),
            "partial(f, w) or partial(f, w, w.T)",
        ),
        "derivative": Builder(
            lambda top, *by: Derivative(top, by, ordinary=True),
            ((Expr,) * 2, (Expr,) * 3, (Expr,) * 4),
            "derivative(f, t) or derivative(f, t, t)",
        ),
        "at": Builder(At, ((Expr, Variable, Expr),), "at(formula, variable, value)"),
        "group": Builder(lambda e: Marked(e, "group"), ((Expr,),), "group(formula)"),
        "brace": Builder(
            lambda e, text: Marked(e, "brace", text), ((Expr, str),), 'brace(formula, "words")'
        ),
        **{
            kind: Builder(partial(Condition, kind), ((Expr,),), f"{kind}(formula)")
            for kind in ("positive", "nonnegative", "nonzero", "invertible")
        },
    }
)
