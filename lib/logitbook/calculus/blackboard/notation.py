"""What a page adds to the language: vectors as N×1 columns, and words that shape its display."""

from collections.abc import Callable, Mapping
from functools import partial, reduce
from types import MappingProxyType

from logitbook.calculus.formula import (
    ONE,
    VOCABULARY,
    Applied,
    At,
    Binary,
    Call,
    Condition,
    Constant,
    Delta,
    Derivative,
    Determinant,
    Diag,
    Dim,
    Entry,
    Expr,
    Filled,
    Index,
    Marked,
    Meaning,
    Named,
    ShapeError,
    Sum,
    Symbol,
    Tabulated,
    Variable,
    Word,
    bracketed,
    formula,
    latex,
    parts,
    plain,
)


def read(text: str, names: Mapping[str, Meaning]) -> Expr:
    """Unless the page has its own `d`, d(f) is the differential of f."""
    d = _word("d", partial(_differential, names), ((Expr,),), "d(formula)")
    return formula(text, {"d": d, **names}, columns=True)


def _paired(a: Expr, b: Expr, term: Callable[[Expr, Expr], Expr]) -> Expr:
    """The sum, over the places of two arrays of one shape, of a term in their two entries."""
    if a.shape != b.shape:
        raise ShapeError(f"{plain(a)} and {plain(b)} must have the same shape")
    # No page can spell these indices, so they capture none of its own.
    keys = tuple(0 if dim == ONE else Index(f"#{axis}", dim) for axis, dim in enumerate(a.shape))
    total = term(Entry(a, keys), Entry(b, keys)) if keys else term(a, b)
    for key in keys:
        total = Sum(key, total) if isinstance(key, Index) else total
    return total


def _differential(names: Mapping[str, Meaning], f: Expr) -> Expr:
    """Σ ∂f/∂a · da, over every entry a of each variable A for which the page has declared dA."""
    moves: dict[Expr, Variable] = {
        v: move
        for v in parts(f)
        if isinstance(v, Variable) and isinstance(move := names.get(f"d{v.name}"), Variable)
    }
    if f in moves:
        return moves[f]
    terms = [
        _paired(v, move, lambda a, da: Binary("*", Derivative(f, (a,)), da))
        for v, move in moves.items()
    ]
    value = reduce(partial(Binary, "+"), terms) if terms else Binary("-", f, f)
    if isinstance(f, Symbol):
        return Named(f"d{f.name}", rf"\mathrm{{d}}{f.tex}", rf"\mathrm{{d}}{f.entry_tex}", value)
    tex = latex(f)
    if not isinstance(f, Applied | Call | Determinant):  # These have brackets, as in d ln det(A).
        tex = bracketed(tex)
    tex = r"\mathrm{d}" + r"\," * tex[0].isalpha() + tex
    return Named(f"d({plain(f)})", tex, bracketed(tex, "[", "]"), value)


def _inner(a: Expr, b: Expr) -> Expr:
    inside = rf"{latex(a)},\, {latex(b)}"
    left, right = (r"\biggl", r"\biggr") if r"\frac" in inside else ("", "")
    tex = rf"{left}\langle {inside}{right}\rangle"
    return Named(f"inner({plain(a)}, {plain(b)})", tex, tex, _paired(a, b, partial(Binary, "*")))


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
    _word("inner", _inner, ((Expr, Expr),), "inner(A, B)"),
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
