"""One evaluation of (L, g, H) by `Loss`, beside hand-written NumPy, interleaved in one run."""

import time

import numpy as np
from scipy.special import expit, log_ndtr

from logitbook.calculus import Loss

N, ROUNDS = 200_000, 15


def probit(z, y):
    sign = 2 * y - 1
    m = sign * z
    log_cdf = log_ndtr(m)
    h = np.exp(-m * m / 2 - log_cdf) / np.sqrt(2 * np.pi)
    return -log_cdf, -sign * h, h * (m + h)


def poisson(z, y):
    mean = np.exp(z)
    return mean - y * z, mean - y, mean


def exponential(z, y):
    sign = 2 * y - 1
    cost = np.exp(-sign * z)
    return cost, -sign * cost, cost


def squared(z, y):
    p = expit(z)
    error, r = p - y, p * (1 - p)
    return error * error, 2 * error * r, 2 * r * (r + error * (1 - 2 * p))


def by_hand(terms, X, y):
    def objective(w):
        value, slope, bend = terms(X @ w, y)
        return value.sum(), X.T @ slope, (X.T * bend) @ X

    return objective


def seconds(objective, w):
    start = time.perf_counter()
    objective(w)
    return time.perf_counter() - start


def main():
    losses = {
        probit: Loss("-ln(Phi((2*y - 1)*z))"),
        poisson: Loss("exp(z) - y*z", labels="real"),
        exponential: Loss("exp(-(2*y - 1)*z)"),
        squared: Loss("(sigma(z) - y)**2"),
    }
    rng = np.random.default_rng(0)
    print(f"N = {N}, best of {ROUNDS}\n{'loss':12}  D   Loss ms  NumPy ms  ratio")
    for D in (3, 20):
        X, w = rng.normal(size=(N, D)), rng.normal(size=D) / np.sqrt(D)
        y = rng.integers(0, 2, N).astype(float)
        for terms, loss in losses.items():
            pair = loss.objective(X, y), by_hand(terms, X, y)
            for ours, theirs in zip(pair[0](w), pair[1](w), strict=True):
                np.testing.assert_allclose(ours, theirs, rtol=1e-8)
            a, b = np.min([[seconds(f, w) for f in pair] for _ in range(ROUNDS)], axis=0)
            print(f"{terms.__name__:12}{D:3}{1e3 * a:10.1f}{1e3 * b:10.1f}{a / b:7.2f}")


if __name__ == "__main__":
    main()
