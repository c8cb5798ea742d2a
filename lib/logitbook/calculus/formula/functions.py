"""The functions of a number, which act on an array entry by entry."""

from collections.abc import Callable
from fractions import Fraction

from .expression import Binary, Call, Constant, Expr, Function, Negative, Variable

UNITY, TWO = Constant(Fraction(1)), Constant(Fraction(2))
FUNCTIONS = {
    name: Function(name, tex, primitive=True)
    for name, tex in {
        "exp": r"\exp",
        "ln": r"\ln",
        "abs": "",
        "sign": r"\operatorname{sign}",
        "sin": r"\sin",
        "cos": r"\cos",
        "Phi": r"\Phi",
        "phi": r"\varphi",
    }.items()
}


def call(name: str, *arguments: Expr) -> Expr:
    return Call(FUNCTIONS[name], arguments)


def plus(a: Expr, b: Expr) -> Expr:
    return Binary("+", a, b)


def minus(a: Expr, b: Expr) -> Expr:
    return Binary("-", a, b)


def times(a: Expr, b: Expr) -> Expr:
    return Binary("*", a, b)


def over(a: Expr, b: Expr) -> Expr:
    return Binary("/", a, b)


def power(a: Expr, b: Expr) -> Expr:
    return Binary("**", a, b)


def _define(name: str, body: Callable[..., Expr], tex: str = "", letters: str = "a") -> None:
    parameters = tuple(Variable(f"{name}.{a}", a, a, ()) for a in letters)
    tex = tex or rf"\operatorname{{{name}}}"
    FUNCTIONS[name] = Function(name, tex, len(letters), False, parameters, body(*parameters))


_define("sigma", lambda a: over(UNITY, plus(UNITY, call("exp", Negative(a)))), r"\sigma")
_define("sqrt", lambda a: power(a, over(UNITY, TWO)), r"\sqrt")
_define("cosh", lambda a: over(plus(call("exp", a), call("exp", Negative(a))), TWO), r"\cosh")
_define("sinh", lambda a: over(minus(call("exp", a), call("exp", Negative(a))), TWO), r"\sinh")
_define("tanh", lambda a: over(call("sinh", a), call("cosh", a)), r"\tanh")
_define("tan", lambda a: over(call("sin", a), call("cos", a)), r"\tan")
_define("log1p", lambda a: call("ln", plus(UNITY, a)))
_define("expm1", lambda a: minus(call("exp", a), UNITY))
_define("square", lambda a: power(a, TWO))
_define("logit", lambda a: call("ln", over(a, minus(UNITY, a))))
_define("softplus", lambda a: call("ln", plus(UNITY, call("exp", a))))
_define("logaddexp", lambda a, b: call("ln", plus(call("exp", a), call("exp", b))), letters="ab")
