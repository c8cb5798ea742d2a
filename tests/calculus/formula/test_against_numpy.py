"""Random well-shaped formulas over the whole language, with NumPy's own reading as the judge.

Both passes of a proof start from one tree, so neither can notice that the tree is not the text.
"""

import random
import warnings
from functools import cache
from types import SimpleNamespace

import numpy as np
import pytest
from mpmath import mp
from scipy import special, stats

from logitbook.calculus.formula import VOCABULARY, Evaluator, Undefined, each, plain, read_claim

SIZES = {"m": 3, "n": 2}
SHAPES = {"c": "", "u": "m", "x": "n", "A": "mn", "B": "nn", "C": "mm"}
LETS = "".join(f"let {name}: {' x '.join(sizes) or 'real'}\n" for name, sizes in SHAPES.items())
ENTRYWISE = "exp abs absolute fabs sign sin cos tan tanh sinh cosh square expm1 negative sigmoid"
ENTRYWISE += " expit sigma softplus relu Phi phi ones_like zeros_like"
TWO = "add subtract multiply divide true_divide maximum minimum logaddexp dot matmul inner outer"
# {a} and {b} are smaller formulas, {k} an axis, {s} a size and {d} a truth value.
TEMPLATES = [
    *(f"{f}({{a}})" for f in ENTRYWISE.split()),
    *(f"{f}(0.5 + abs({{a}}))" for f in ("log", "ln", "sqrt", "log1p")),
    *(f"{f}({{a}}, {{b}})" for f in [*TWO.split(), "solve"]),
    *(f"{f}({{a}})" for f in ("diag", "trace", "inv", "det", "transpose", "squeeze", "len")),
    *(
        f"{f}({{a}}{options})"
        for f in ("sum", "mean", "prod", "norm", "logsumexp")
        for options in ("", ", axis={k}", ", axis={k}, keepdims={d}", ", keepdims={d}")
    ),
    *(f"{{a}} {op} {{b}}" for op in "+-*/@@@"),
    *(f"({{a}} {op} {{b}})*1.0" for op in ("<", "<=", ">", ">=")),
    *(f"({{a}})[{keys}]" for keys in ("0", "1", ":, 0", "None", ":, None", "None, :", "0, 1") * 2),
    *(f"({{a}}).reshape({to})" for to in ("-1", "-1, 1", "1, -1", "({s}, 1)", "1, {s}")),
    *(f"({{a}}).{m}" for m in ("T", "sum({k})", "mean()", "dot({b})", "ravel()", "shape[{k}]")),
    *(f'einsum("{r}", {{a}}, {{b}})' for r in ("ij,j", "i,i", "ij,kj->ki", "i,j->ji", "ij,ij->i")),
    *("einsum('ii->i', {a})", "einsum('ji', {a})", "sum({a}, {k})", "norm({a}, 1)"),
    *("-{a}", "{a}**2", "-({a})**-2", "2**-({a})", "power({a}, 3)", "e**({a})", "pi*{a}"),
    *("softmax({a}, axis={k})", "where({a} > 0, {b}, 2)", "logit(sigmoid({a})/2)", "{a}/{s}"),
    *("logdet({a} @ ({a}).T + eye({s}))", "matrix_power({a}, 3)", "{a} + identity({s})"),
    *("{a}*ones({s})", "{a} - zeros(({s}, 1))", "np.linalg.norm({a})", "np.e*{a}", "({a})"),
]
NAMES = {name: getattr(np, name) for name in VOCABULARY if hasattr(np, name)} | {
    **{name: getattr(np.linalg, name) for name in ("inv", "det", "solve", "norm", "matrix_power")},
    **{name: getattr(special, name) for name in ("expit", "logit", "softmax")},
    # Older versions of SciPy differ over the shape of a number.
    "logsumexp": lambda a, **options: special.logsumexp(np.atleast_1d(a), **options),
    **dict.fromkeys(("sigmoid", "sigma"), special.expit),
    "np": SimpleNamespace(linalg=np.linalg, e=np.e),
    "ln": np.log,
    "softplus": lambda a: np.logaddexp(0, a),
    "relu": lambda a: np.maximum(a, 0),
    "Phi": stats.norm.cdf,
    "phi": stats.norm.pdf,
    "logdet": lambda a: np.log(np.linalg.det(a)),
    **SIZES,
}


@cache
def values():
    rng = np.random.default_rng(0)
    return {name: rng.normal(size=[SIZES[k] for k in sizes]) for name, sizes in SHAPES.items()}


def by_numpy(text):
    with warnings.catch_warnings(action="error"):
        return np.asarray(eval(text, {**NAMES, **values()}), dtype=float)


def by_the_tree(text):
    step = read_claim(f"{LETS}{text} == 0")[0]
    e = step.steps[0].left
    if step.steps[0].clash:
        raise ValueError(step.steps[0].clash)
    sizes = {dim: SIZES[dim.name] for v in step.symbols for dim in v.shape}
    with mp.workdps(40):
        here = Evaluator(sizes, {v: each(mp.mpf, values()[v.name]) for v in step.symbols})
        return e, np.array(here.value(e, {}), dtype=float)


def grown(rng, pool):
    """A formula that NumPy can work out, from those that it already could."""
    while True:
        a, b = rng.choice(pool), rng.choice(pool)
        parts = {"k": rng.choice([0, 1, -1]), "s": rng.choice("mn"), "d": rng.random() < 0.5}
        text = rng.choice(TEMPLATES).format(a=a, b=b, **parts)
        try:
            value = by_numpy(text)
        except Exception:
            continue
        if len(text) < 150 and value.ndim < 3 and np.all(np.abs(value) < 1e4):
            return text, value


@pytest.mark.parametrize("seed", range(12))
def test_the_tree_has_numpys_value_and_reads_back_from_its_plain_text(seed):
    rng, pool, refused = random.Random(seed), list(SHAPES), []
    for _ in range(100):
        text, expected = grown(rng, pool)
        try:
            e, found = by_the_tree(text)
        except (ValueError, Undefined) as error:  # Such as a matrix laid flat. No verdict is given.
            refused.append((text, str(error)))
            continue
        assert found.shape == expected.shape, text
        np.testing.assert_allclose(found, expected, rtol=1e-7, atol=1e-9, err_msg=text)
        again = by_the_tree(plain(e))[1]
        assert again.shape == found.shape, text
        np.testing.assert_allclose(again, found, rtol=1e-12, atol=1e-30, err_msg=text)
        pool.append(text)
    assert len(refused) < 15, refused
