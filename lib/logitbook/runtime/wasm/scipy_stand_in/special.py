"""From `scipy.special`."""

import math
from typing import Any

import numpy as np

ROOT_2 = math.sqrt(2)
TERMS = 60
erf = np.vectorize(math.erf, otypes=[float])
erfc = np.vectorize(math.erfc, otypes=[float])


def log_expit(x: Any) -> Any:
    return -np.logaddexp(0, np.negative(x))


def expit(x: Any) -> Any:
    small = np.exp(-np.abs(x))
    return np.where(np.less(x, 0), small, 1.0) / (1 + small)


def logit(p: Any) -> Any:
    return np.log(p) - np.log1p(np.negative(p))


@np.errstate(all="ignore")
def xlogy(x: Any, y: Any) -> Any:
    return np.where(np.equal(x, 0) & ~np.isnan(y), 0.0, x * np.log(y))[()]


def logsumexp(a: Any, axis: Any = None, *, keepdims: Any = False) -> Any:
    return np.logaddexp.reduce(np.asarray(a, dtype=float), axis=axis, keepdims=keepdims)


def log_softmax(x: Any, axis: Any = None) -> Any:
    shifted = x - np.max(x, axis=axis, keepdims=True)
    return shifted - logsumexp(shifted, axis, keepdims=True)


def softmax(x: Any, axis: Any = None) -> Any:
    return np.exp(log_softmax(x, axis))


@np.errstate(all="ignore")
def erfcx(x: Any) -> Any:
    """exp(x²)·erfc(x), from Laplace's continued fraction where erfc is tiny."""
    x = tail = np.asarray(x, dtype=float)
    for k in range(TERMS, 0, -1):
        tail = x + k / 2 / tail
    return np.where(x > 4, 1 / (math.sqrt(math.pi) * tail), np.exp(x * x) * erfc(x))[()]


def ndtr(x: Any) -> Any:
    return erfc(np.divide(x, -ROOT_2)) / 2


@np.errstate(all="ignore")
def log_ndtr(x: Any) -> Any:
    x = np.asarray(x, dtype=float)
    return np.where(x < 0, np.log(erfcx(-x / ROOT_2) / 2) - x * x / 2, np.log1p(-ndtr(-x)))[()]
