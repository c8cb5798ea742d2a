"""The words `grad`, `hess` and `jac`, and the differential."""

from .expression import (
    Applied,
    Derivative,
    Entry,
    Expr,
    Named,
    Sum,
    Symbol,
    Variable,
    Word,
    underlying,
)
from .functions import times
from .shapes import ONE, Index, ShapeError, describe, long_axes
from .walks import made_of, parts
from .words import TWO_ARRAYS, squeezed


def _reached_without(name: Named, f: Expr) -> set[Expr]:
    seen, waiting = set[Expr](), [f]
    while waiting:
        if (e := waiting.pop()) != name and e not in seen:
            seen.add(e)
            waiting += made_of(e)
    return seen


def _derivative(f: Expr, by: Expr) -> Expr:
    if isinstance(name := underlying(by), Named):
        # If f repeats the definition, or moves with the weights by another road, it is unclear
        # what stays fixed.
        inputs = {e for e in parts(name) if isinstance(e, Variable)}
        shared = inputs & _reached_without(name, f)
        if shared and (shared == inputs or name not in parts(f) or "w" in {v.name for v in shared}):
            raise ValueError(
                f"to differentiate by {name.name}, write the formula in terms of {name.name}"
            )
    return Derivative(f, (by,))


def _grad(f: Expr, by: Expr) -> Expr:
    if long_axes(f.shape) and by.shape:
        raise ShapeError(f"grad and hess need a number, not {describe(f.shape)}; see sum and jac")
    return _derivative(f if long_axes(f.shape) else squeezed(f), by)


def _jac(f: Expr, by: Expr) -> Expr:
    if not (long_axes(f.shape) and by.shape):
        return _grad(f, by)
    if len(long_axes(f.shape)) > 1 or len(long_axes(by.shape)) > 1:
        raise ShapeError(
            f"the derivative of {describe(f.shape)} by {describe(by.shape)} is not a matrix; "
            "jac takes a vector by a vector"
        )
    return _derivative(Entry(squeezed(f), (":", None)), squeezed(by))


def _hess(f: Expr, by: Expr) -> Expr:
    if len(long_axes(by.shape)) > 1:
        raise ValueError(
            "A Hessian by a matrix has four axes. Take one direction V at a time, "
            "as grad(sum(grad(f, X) * V), X)."
        )
    return _jac(_grad(f, by), by)


DERIVATIVES = {
    name: Word(name, make, TWO_ARRAYS, f"{name}(f, x)")
    for name, make in {"grad": _grad, "hess": _hess, "jac": _jac}.items()
}


def is_derivative(e: Expr) -> bool:
    return isinstance(e, Applied) and e.word.name in DERIVATIVES


def _differential(u: Expr, x: Symbol) -> Expr:
    """The change in u, to first order, when x changes by any dx."""
    dx = Variable(f"d({x.name})", rf"\mathrm{{d}}{x.tex}", rf"\mathrm{{d}}{x.entry_tex}", x.shape)
    if u == x:
        return dx
    keys = tuple(0 if dim == ONE else Index(f"d{k}*", dim) for k, dim in enumerate(x.shape))
    by, step = (Entry(e, keys) if keys else e for e in (x, dx))
    e = times(Derivative(u, (by,)), step)
    for k in keys:
        e = Sum(k, e) if isinstance(k, Index) else e
    return e


DIFFERENTIAL = Word("d", _differential, TWO_ARRAYS, "")
"""Derivations are written with it. It is shown without its x, and is not a word that is read."""
