"""Knows the usual functions when they are spelt out, as the sigmoid is in 1/(1 + exp(−z))."""

from logitbook.calculus.deriver.tensors import unsigned
from logitbook.calculus.formula import (
    TWO,
    UNITY,
    Applied,
    Binary,
    Call,
    Determinant,
    Entry,
    Expr,
    Function,
    MatMul,
    Negative,
    Transpose,
    Word,
    apply,
    call,
    power,
    rational,
    rebuilt,
    times,
)


def negated(e: Expr) -> Expr:
    return unsigned(e) or Negative(e)


def _exponent(e: Expr) -> Expr | None:
    match e:
        case Call(Function("exp", order=0), (u,)):
            return u
        case Binary("**", base, u) if base == call("exp", UNITY):
            return u
    return None


def _in_one_plus_exp(e: Expr) -> Expr | None:
    if isinstance(e, Binary) and e.op == "+":
        for one, other in ((e.left, e.right), (e.right, e.left)):
            if rational(one) == 1:
                return _exponent(other)
    return None


def _softmax(top: Expr, bottom: Expr) -> Expr | None:
    match top, bottom:
        case Binary("*", factor, rest), _ if shares := _softmax(rest, bottom):
            return times(factor, shares)
        case _, Entry(Applied(Word("sum"), (a,), (("axis", 1 | -1),)), (":", None)) if a == top:
            along = {"axis": 1}
        case _, Applied(Word("sum"), (a,), options) if a == top:
            along = {key: value for key, value in options if key == "axis" and value is not None}
            if a.shape[1:] and not (along and (bottom.shape[1:] or along["axis"] == 0)):
                return None
        case _:
            return None
    return apply("softmax", u, **along) if (u := _exponent(top)) else None


def squared(e: Expr) -> Expr | None:
    """The array whose squares `e` adds up."""
    match e:
        case Applied(Word("sum"), (Binary("**", a, k),), ()) if rational(k) == 2:
            return a
        case Applied(Word("sum"), (Call(Function("square"), (a,)),), ()):
            return a
        case MatMul(a, b) if not e.shape and a in (b, Transpose(b)):
            return b
        case Applied(Word("trace"), (MatMul(a, b),)) if a == Transpose(b) or b == Transpose(a):
            return a if b == Transpose(a) else b
    return None


def idiom(e: Expr) -> Expr:
    """The same value, by the name of the function that stands outermost in it."""
    found: Expr = e
    match e:
        case Binary("**") if u := _exponent(e):
            found = call("exp", u)
        case Binary("**", Applied(Word("norm"), (a,), options), k) if rational(k) == 2:
            if dict(options).get("ord") != 1:
                along = {key: value for key, value in options if key != "ord"}
                found = apply("sum", power(a, TWO), **along)
        case Binary("**", base, k) if rational(k) == -1 and (u := _in_one_plus_exp(base)):
            found = call("sigma", negated(u))
        case Binary("/", top, bottom) if u := _in_one_plus_exp(bottom):
            found = call("sigma", u if _exponent(top) == u else negated(u))
            found = found if _exponent(top) == u or rational(top) == 1 else times(top, found)
        case Binary("/", top, bottom) if shares := _softmax(top, bottom):
            found = shares
        case Call(Function("ln", order=0), (a,)) if u := _in_one_plus_exp(a):
            found = call("softplus", u)
        case Call(Function("log1p", order=0), (a,)) if u := _exponent(a):
            found = call("softplus", u)
        case Call(Function("logaddexp", order=0), (a, b)) if 0 in (rational(a), rational(b)):
            found = call("softplus", b if rational(a) == 0 else a)
        case Call(Function("ln", order=0), (Determinant(a),)):
            found = apply("logdet", a)
        case Call(Function("ln", order=0), (Applied(Word("sum"), (a,), options),)) if _exponent(a):
            found = apply("logsumexp", _exponent(a), **dict(options))
        case Call(Function("sqrt", order=0), (a,)) if u := squared(a):
            found = apply("norm", u)
    return found


def with_idioms(e: Expr) -> Expr:
    """As `idiom`, in every part."""
    return idiom(rebuilt(e, with_idioms))
