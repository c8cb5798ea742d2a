"""Generated claims about derivatives, with autograd as the judge of what is true."""

import random
import re

import autograd
import autograd.numpy as np
import pytest

from logitbook.calculus.formula import book_names, formula
from logitbook.calculus.prover.proof import SymbolicProof, prove
from logitbook.calculus.prover.verdict import verify

LEAVES = [("z", "1"), ("p", "p*(1 - p)"), ("y", "0"), ("2", "0"), ("z", "1")]
# Each builds a formula, and its derivative in z, from smaller ones: a and b, with slopes A and B.
SHAPES = [
    ("({a} + {b})", "({A} + {B})"),
    ("({a} - {b})", "({A} - {B})"),
    ("({a}*{b})", "({A}*{b} + {a}*{B})"),
    ("({a}**2)", "(2*{a}*{A})"),
    ("exp(-{a})", "(-exp(-{a})*{A})"),
    ("sigmoid({a})", "(sigmoid({a})*sigmoid(-{a})*{A})"),
    ("tanh({a})", "({A}/cosh({a})**2)"),
    ("log(1 + {a}**2)", "(2*{a}*{A}/(1 + {a}**2))"),
    ("sqrt(1 + exp({a}))", "(exp({a})*{A}/2/sqrt(1 + exp({a})))"),
]
SPOILERS = [("p", "(1 - p)"), ("y", "(y*y)"), ("y", "p"), ("z", "abs(z)"), ("2", "3"), ("1", "y")]


def read(text):
    return formula(text, book_names())


def generated(rng, depth):
    if not depth:
        return rng.choice(LEAVES)
    (a, A), (b, B) = generated(rng, depth - 1), generated(rng, rng.randrange(depth))
    return tuple(text.format(a=a, b=b, A=f"({A})", B=f"({B})") for text in rng.choice(SHAPES))


def true_by_autograd(f, claimed):
    def value(text, X, y, w):
        names = {name: getattr(np, name) for name in ("exp", "log", "tanh", "cosh", "sqrt", "abs")}
        names["sigmoid"] = lambda a: 1 / (1 + np.exp(-a))
        names |= {"X": X, "y": y, "z": X @ w, "p": names["sigmoid"](X @ w), "sum": np.sum}
        return eval(text, names)

    rng = np.random.default_rng(0)
    X, y, w = rng.normal(size=(9, 4)) / 2, np.arange(9.0) % 2, rng.normal(size=4) / 2
    gradient = autograd.grad(lambda w: value(f, X, y, w))(w)
    return np.allclose(gradient, value(claimed, X, y, w), rtol=1e-9, atol=1e-12)


@pytest.mark.parametrize("seed", range(40))
def test_true_gradients_are_proved_and_spoilt_ones_only_if_still_true(seed):
    rng = random.Random(seed)
    term, slope = generated(rng, 2)
    f, claimed = f"sum(z + {term})", f"X.T @ (1 + 0*z + {slope})"
    assert true_by_autograd(f, claimed)
    assert verify(read(f"grad({f})"), read(claimed)).status == "proved"

    for old, new in SPOILERS:
        if places := list(re.finditer(rf"\b{old}\b", claimed)):
            place = rng.choice(places)
            spoilt = claimed[: place.start()] + new + claimed[place.end() :]
            # The symbolic pass alone, so that the numeric pass cannot cover for it.
            if isinstance(prove(read(f"grad({f})"), read(spoilt)), SymbolicProof):
                assert true_by_autograd(f, spoilt), spoilt
