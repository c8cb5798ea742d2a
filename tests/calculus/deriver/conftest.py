"""Problems for `derive`, and autograd as the oracle for their answers."""

import random
import re
from dataclasses import dataclass

import autograd
import autograd.numpy as anp
import numpy as np
import pytest

SIZES = {"m": 5, "n": 3, "k": 2, "h": 4, "N": 5, "D": 3, "1": 1}


def logsumexp(a, axis=None, keepdims=False):
    return anp.log(anp.sum(anp.exp(a), axis=axis, keepdims=keepdims))


WORDS = {
    **{name: getattr(anp, name) for name in dir(anp) if name.islower()},
    **{name: getattr(anp.linalg, name) for name in ("inv", "det", "solve", "norm")},
    "sigmoid": lambda a: 1 / (1 + anp.exp(-a)),
    "softplus": lambda a: anp.log(1 + anp.exp(a)),
    "logsumexp": logsumexp,
    "softmax": lambda a, axis=None: anp.exp(a - logsumexp(a, axis, True)),
    "logdet": lambda a: anp.log(anp.linalg.det(a)),
    **{name: size for name, size in SIZES.items() if name != "1"},
}


def drawn(shape, domain, rng):
    a = rng.uniform(-1, 1, shape)
    return {
        "": lambda: a,
        "real": lambda: a,
        "positive": lambda: 0.3 + abs(a),
        "unit": lambda: 0.1 + 0.8 * abs(a),
        "binary": lambda: 1.0 * (a > 0),
        "sign": lambda: np.sign(a),
        "count": lambda: np.round(3 * abs(a)),
        "one-hot": lambda: 1.0 * (a == a.max(axis=-1, keepdims=True)),
        "symmetric": lambda: a + a.T,
        "invertible": lambda: a + 3 * np.eye(len(a)),
        "positive definite": lambda: a @ a.T + np.eye(len(a)),
    }[domain]()


@dataclass
class Problem:
    """`let` lines and a question in NumPy's spelling, which Python itself can run."""

    lets: list
    ask: str

    @property
    def text(self):
        return "\n".join([*self.lets, self.ask])

    def point(self, seed=0):
        rng, values = np.random.default_rng(seed), {}
        for let in self.lets:
            if found := re.fullmatch(r"let ([\w, ]+): (\w(?: x \w)?\b)? ?(.*)", let):
                shape = [SIZES[size] for size in (found[2] or "").split()[::2]]
                values |= {name: drawn(shape, found[3], rng) for name in found[1].split(", ")}
        return values

    def value(self, text, point):
        names = WORDS | point
        for let in self.lets:
            if found := re.fullmatch(r"let (\w+) = (.*)", let):
                names[found[1]] = eval(found[2], names)
        return eval(text, names)

    def expected(self, point):
        kind, f, x = re.fullmatch(r"(\w+)\((.*), (\w+)\)", self.ask).groups()
        operator = autograd.hessian if kind == "hess" else autograd.jacobian
        return operator(lambda a: self.value(f, point | {x: a}))(point[x])

    def assert_right(self, worked):
        """The result as text, and as code."""
        point, program = self.point(), {}
        exec(worked.code, program)
        for found in (self.value(worked.result, point), program["derivative"](**point)):
            expected = self.expected(point)
            assert np.shape(found) == np.shape(expected)
            np.testing.assert_allclose(found, expected, rtol=1e-7, atol=1e-9)


LEAVES = {
    "": ["c", "lam"],
    "n": ["x", "x", "u"],
    "m": ["b", "y"],
    "nn": ["X", "X", "B", "S"],
    "mn": ["A"],
    "nm": ["A.T"],
}
LETS = [
    "let A: m x n",
    "let B, X: n x n",
    "let S: n x n positive definite",
    "let x, u: n",
    "let b: m",
    "let y: m binary",
    "let c: real",
    "let lam: positive",
]
ENTRYWISE = [
    "sigmoid({0})",
    "tanh({0})",
    "exp({0}/3)",
    "sin({0})",
    "{0}**2",
    "{0}**3",
    "log(1 + exp({0}))",
    "sqrt(1 + {0}**2)",
    "1/(2 + cos({0}))",
    "-{0}",
    "{0} - 1",
]
MADE = {
    "": "sum([n])|mean([m])|[n] @ [n]|[m] @ [m]|trace([nn])|logsumexp([m])|norm([m])**2|sum([mn])|"
    "[n] @ [nn] @ [n]|det([nn])|logdet(S + outer([n], u) @ outer(u, [n])/99)|norm([nn])**2",
    "n": "[nn] @ [n]|[m] @ [mn]|[nm] @ [m]|softmax([n])|diag([nn])|sum([mn], axis=0)|solve(S, [n])",
    "m": "[mn] @ [n]|softmax([m])|sum([mn], axis=1)|logsumexp([mn], axis=1)",
    "nn": "[nn] @ [nn]|[nn].T|outer([n], [n])|diag([n])|[nm] @ [mn]|inv(S + diag(exp([n])))",
    "mn": "[mn] @ [nn]|outer([m], [n])|[mn] + [n]|[m][:, None]*[mn]|softmax([mn], axis=1)",
    "nm": "[mn].T",
}


def random_formula(shape, depth, rng):
    if not depth:
        return rng.choice(LEAVES[shape])
    own = f"[{shape}]"
    pattern = rng.choice(
        [
            *[rng.choice(MADE[shape].split("|"))] * 4,
            *[rng.choice(ENTRYWISE).format(own)] * 2,
            rng.choice([f"{own} + {own}", f"{own} - {own}", f"{own}*{own}", f"[]*{own}"]),
        ]
    )

    def part(found):
        return f"({random_formula(found[1], rng.choice([depth - 1, depth - 1, 0]), rng)})"

    return re.sub(r"\[([mn]*)\]", part, pattern)


def random_problem(seed, depth=3):
    rng = random.Random(seed)
    kind, shape, by = rng.choice(
        [
            ("grad", "", "x"),
            ("grad", "", "X"),
            ("hess", "", "x"),
            ("jac", "m", "x"),
            ("grad", "", "c"),
        ]
    )
    while not re.search(rf"\b{by}\b", f := random_formula(shape, depth, rng)):
        pass
    return Problem(LETS, f"{kind}({f}, {by})")


@pytest.fixture(scope="session")
def problem():
    return Problem


@pytest.fixture(scope="session")
def problem_from_seed():
    return random_problem
