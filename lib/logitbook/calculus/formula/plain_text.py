"""Writes a tree in the plain language, which reads back as the same formula."""

import re
from decimal import Decimal, localcontext
from fractions import Fraction
from typing import Any

from .expression import (
    Applied,
    At,
    Binary,
    Call,
    Constant,
    Delta,
    Derivative,
    Determinant,
    Diag,
    Domain,
    Entry,
    Expr,
    Filled,
    Identity,
    Inverse,
    Marked,
    MatMul,
    Named,
    Negative,
    Pi,
    Product,
    Size,
    Sum,
    Symbol,
    Tabulated,
    Transpose,
    Variable,
    Word,
    children,
)
from .shapes import Index
from .words import COMPARISONS

SUM, TERM, SIGNED, POWER, ATOM = range(5)
USUAL = {"ln": "log", "sigma": "sigmoid"}


def plain(e: Expr) -> str:
    return _written(e)[0]


def let_line(symbol: Symbol) -> str:
    if isinstance(symbol, Named):
        return f"let {symbol.name} = {plain(symbol.definition)}"
    assert isinstance(symbol, Variable)
    sizes = " x ".join(dim.name for dim in symbol.dims)
    domain = "" if sizes and symbol.domain == Domain.REAL else symbol.domain
    return f"let {symbol.name}: " + f"{sizes} {domain}".strip()


def _at_least(binds: int, e: Expr) -> str:
    text, own = _written(e)
    return text if own >= binds else f"({text})"


def _is_array(e: Expr) -> bool:
    """Where * between arrays meets @, the brackets are written though Python needs none."""
    try:
        return bool(e.shape)
    except ValueError:
        return True


def _argument(value: Any) -> str:
    if isinstance(value, Expr):
        return plain(value)
    if isinstance(value, Index):
        return value.name
    return f'"{value}"' if isinstance(value, str) else repr(value)


def _call(name: str, *arguments: Any, **options: Any) -> tuple[str, int]:
    written = [*map(_argument, arguments), *(f"{k}={_argument(v)}" for k, v in options.items())]
    return f"{name}({', '.join(written)})", ATOM


def _number(value: Fraction) -> str:
    with localcontext(prec=200):
        return (
            str(value)
            if value.denominator == 1
            else str(value.numerator / Decimal(value.denominator)).lower()
        )


def _written(e: Expr) -> tuple[str, int]:
    match e:
        case Constant(value):
            return _number(value), ATOM if value >= 0 else SIGNED
        case Pi():
            return "pi", ATOM
        case Size(dim):
            return dim.name, ATOM
        case Symbol(name):
            return name, ATOM
        case Filled(value, dims):
            sizes = ", ".join(dim.name for dim in dims)
            return f"{'ones' if value else 'zeros'}({f'({sizes})' if dims[1:] else sizes})", ATOM
        case Identity(dim):
            return _call("eye", Size(dim))
        case Negative(operand):
            return "-" + _at_least(SIGNED, operand), SIGNED
        case Binary("+" | "-" as op, left, right):
            return f"{plain(left)} {op} {_at_least(TERM, right)}", SUM
        case Binary("**", left, right):
            return f"{_at_least(ATOM, left)}**{_at_least(SIGNED, right)}", POWER
        case Binary(op, left, right):
            before = _at_least(
                POWER if isinstance(left, MatMul) and _is_array(right) else TERM, left
            )
            gap = " " if " " in re.split(r"[)\]]", before)[-1] else ""
            return f"{before}{gap}{op}{gap}{_at_least(POWER, right)}", TERM
        case MatMul(left, right):
            is_entrywise = isinstance(left, Binary) and all(map(_is_array, children(left)))
            before = _at_least(POWER if is_entrywise else TERM, left)
            return f"{before} @ {_at_least(POWER, right)}", TERM
        case Transpose(operand):
            return _at_least(ATOM + isinstance(operand, Constant), operand) + ".T", ATOM
        case Inverse(operand):
            return _call("inv", operand)
        case Determinant(operand):
            return _call("det", operand)
        case Diag(operand):
            return _call("diag", operand)
        case Call(f, arguments):
            return _call(USUAL.get(f.name, f.name) + "'" * f.order, *arguments)
        case Entry(array, keys):
            inside = ", ".join(":" if key == ":" else _argument(key) for key in keys)
            return f"{_at_least(ATOM, array)}[{inside}]", ATOM
        case Applied(word, (a, b)) if word.name in COMPARISONS:
            return f"({plain(a)} {word.name} {plain(b)})", ATOM
        case Applied(Word("d"), (operand, _)):
            return _call("d", operand)
        case Applied(word, arguments, options):
            return _call(word.name, *arguments, **dict(options))
        case Sum(index, body) | Product(index, body):
            return _call(type(e).__name__, index, body)
        case Tabulated(indices, body):
            return _call("table", *indices, body)
        case Delta(i, j):
            return _call("delta", i, j)
        case Derivative(top, by):
            return _call("partial", top, *by)
        case At(body, variable, value):
            return _call("at", body, variable, value)
        case Marked(operand):
            return _written(operand)
    raise TypeError(e)
