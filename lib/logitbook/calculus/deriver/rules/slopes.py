"""The derivative of each function of a number, written as a textbook's table has it."""

from logitbook.calculus.formula import (
    NOUGHT,
    TWO,
    UNITY,
    Expr,
    Function,
    Negative,
    call,
    minus,
    over,
    plus,
    power,
    times,
)

NAMES = {
    "ln": "the logarithm",
    "exp": "the exponential",
    "sqrt": "the square root",
    "abs": "the absolute value",
    "square": "the square",
    "softplus": "the softplus",
}


def slope(f: Function, a: Expr, value: Expr) -> Expr:
    """f′(a), in terms of `value`, which is f(a), where that is shorter."""
    return {
        "exp": value,
        "expm1": call("exp", a),
        "ln": over(UNITY, a),
        "log1p": over(UNITY, plus(UNITY, a)),
        "logit": over(UNITY, times(a, minus(UNITY, a))),
        "sqrt": over(UNITY, times(TWO, value)),
        "square": times(TWO, a),
        "abs": call("sign", a),
        "sign": NOUGHT,
        "sin": call("cos", a),
        "cos": Negative(call("sin", a)),
        "tan": plus(UNITY, power(value, TWO)),
        "sinh": call("cosh", a),
        "cosh": call("sinh", a),
        "tanh": minus(UNITY, power(value, TWO)),
        "sigma": times(value, minus(UNITY, value)),
        "softplus": call("sigma", a),
        "Phi": call("phi", a),
        "phi": times(Negative(a), value),
    }[f.name]
