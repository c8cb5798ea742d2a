"""What a page adds to the language: vectors as N×1 columns, and words that shape its display."""

from collections.abc import Mapping
from functools import partial
from types import MappingProxyType

from logitbook.calculus.formula import (
    ONE,
    VOCABULARY,
    At,
    Condition,
    Constant,
    Delta,
    Derivative,
    Diag,
    Dim,
    Expr,
    Filled,
    Index,
    Marked,
    Meaning,
    Tabulated,
    Variable,
    Word,
    formula,
)


def read(text: str, names: Mapping[str, Meaning]) -> Expr:
    return formula(text, names, columns=True)


def _filled(value: int, rows: Dim, columns: Dim = ONE) -> Expr:
    return Filled(value, (rows, columns))


def _delta(i: Index, j: Index | Constant) -> Expr:
    return Delta(i, j if isinstance(j, Index) else int(j.value))


_word = partial(Word, kept=False)
_orders = ((Expr,) * 2, (Expr,) * 3, (Expr,) * 4)
_words = [
    _word("ones", partial(_filled, 1), ((Dim,), (Dim, Dim)), "ones(N) or ones(N, D)"),
    _word("zeros", partial(_filled, 0), ((Dim,), (Dim, Dim)), "zeros(N) or zeros(N, D)"),
    _word("diag", Diag, ((Expr,),), "diag(vector)"),
    _word("delta", _delta, ((Index, Index | Constant),), "delta(i, j)"),
    _word(
        "table",
        lambda *given: Tabulated(given[:-1], given[-1]),
        ((Index, Expr), (Index, Index, Expr)),
        "table(i, entry) or table(i, j, entry)",
    ),
    _word(
        "partial",
        lambda top, *by: Derivative(top, by),
        _orders,
        "partial(f, w) or partial(f, w, w.T)",
    ),
    _word(
        "derivative",
        lambda top, *by: Derivative(top, by, ordinary=True),
        _orders,
        "derivative(f, t) or derivative(f, t, t)",
    ),
    _word("at", At, ((Expr, Variable, Expr),), "at(formula, variable, value)"),
    _word("group", lambda e: Marked(e, "group"), ((Expr,),), "group(formula)"),
    _word(
        "brace", lambda e, text: Marked(e, "brace", text), ((Expr, str),), 'brace(formula, "words")'
    ),
    *(
        _word(kind, partial(Condition, kind), ((Expr,),), f"{kind}(formula)")
        for kind in ("positive", "nonnegative", "nonzero", "invertible")
    ),
]
TEXTBOOK: Mapping[str, Meaning] = MappingProxyType(
    {**VOCABULARY, **{word.name: word for word in _words}}
)
