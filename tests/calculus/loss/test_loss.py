"""`Loss` against mpmath, autograd and statsmodels."""

import tracemalloc
from functools import cache

import autograd
import autograd.numpy as anp
import mpmath as mp
import numpy as np
import pytest
import statsmodels.api as sm

from logitbook.calculus import Loss
from logitbook.calculus.formula import Domain
from logitbook.calculus.loss import analysis, loss as module, primitives
from logitbook.data import penguins, tiny
from logitbook.solver import logistic, newton

loss = cache(Loss)
PROBIT, POISSON, SQUARED = "-ln(Phi((2*y - 1)*z))", "exp(z) - y*z", "(sigma(z) - y)**2"


def sigma(m):
    return 1 / (1 + mp.exp(-m))


def probit(m):
    h = mp.npdf(m) / mp.ncdf(m)
    return -mp.log1p(-mp.ncdf(-m)) if m > 0 else -mp.log(mp.ncdf(m)), -h, h * (m + h)


def cross_entropy(m):
    return mp.log1p(mp.exp(-m)), -sigma(-m), sigma(m) * sigma(-m)


def squared(m):
    p, q = sigma(m), sigma(-m)
    return q * q, -2 * p * q * q, 2 * p * q * q * (2 * p - q)


def exponential(m):
    return mp.exp(-m), -mp.exp(-m), mp.exp(-m)


def scaled(cost, k, weight=1):
    return lambda m: [weight * k**order * v for order, v in enumerate(cost(k * m))]


# Each loss is spelt in several ways, since the rewriting must go by rule.
MARGIN_LOSSES = [
    (PROBIT, probit),
    ("-y*log(Phi(z)) - (1 - y)*log(1 - Phi(z))", probit),
    ("-ln(Phi(z)**y * Phi(-z)**(1 - y))", probit),
    ("-3*ln(1 - Phi((1 - 2*y)*z/2))", scaled(probit, 0.5, 3)),
    ("-y*ln(sigma(z)) - (1 - y)*ln(1 - sigma(z))", cross_entropy),
    ("log(1 + exp(z)) - y*z", cross_entropy),
    ("-ln(exp(y*z) / (1 + exp(z)))", cross_entropy),
    ("ln(exp(z) + exp(-z)) - (2*y - 1)*z", scaled(cross_entropy, 2)),
    ("exp(-(2*y - 1)*z)", exponential),
    ("y*exp(-z) + (1 - y)*exp(z)", exponential),
    (SQUARED, squared),
    ("(y - exp(z)/(1 + exp(z)))^2", squared),
    ("(y - 1/(1 + np.exp(-z)))²", squared),
]
SIZES = [0, 1e-9, 0.3, 1, 2.5, 5, 7.9, 8.1, 20, 37, 40, 100, 350, 700, 750, 1e4, 1e8]
SCORES = np.array([sign * size for size in SIZES for sign in (1, -1)])


@pytest.mark.parametrize(("text", "cost"), MARGIN_LOSSES)
def test_every_digit_survives_in_the_tails(text, cost):
    assert loss(text).proved
    for y, sign in ((0, -1), (1, 1)):
        with mp.workdps(80):
            exact = np.array([list(map(float, cost(mp.mpf(sign * z)))) for z in SCORES]).T
        exact[1] *= sign
        np.testing.assert_allclose(loss(text)(SCORES, y), exact, rtol=1e-12, atol=1e-300)


@pytest.mark.parametrize("y", [0, 3, 1000])
def test_poisson_in_the_tails(y):
    with mp.workdps(80):
        exact = [[float(mp.exp(z) - rest) for rest in (y * z, y, 0)] for z in SCORES]
    got = loss(POISSON, labels="real")(SCORES, y)
    np.testing.assert_allclose(got.T, exact, rtol=1e-13, atol=1e-300)


CLOGLOG = "(1 - y)*exp(z) - y*ln(1 - exp(-exp(z)))"


def gumbel(z):
    if z > 20:  # All three are below 1e-300.
        return 0, 0, 0
    u = mp.exp(z)
    slope = u / mp.expm1(u)
    return -mp.log(-mp.expm1(-u)), -slope, slope * (u / 2 if z < -400 else slope + u - 1)


@pytest.mark.parametrize(
    ("text", "sign"),
    [(CLOGLOG, 1), ("exp(z) - y*ln(expm1(exp(z)))", 1), ("-ln(1 - e^(-e^(-z)))", -1)],
)
def test_complementary_log_log_is_right_in_both_tails(text, sign):
    assert loss(text).proved
    assert loss(text).convex
    scores = np.r_[SCORES, -1.5, -1.3, 6]
    with mp.workdps(500):
        exact = np.array([list(map(float, gumbel(mp.mpf(z)))) for z in scores]).T
    exact[1] *= sign
    np.testing.assert_allclose(loss(text)(sign * scores, 1), exact, rtol=1e-12, atol=1e-300)


def test_one_far_sample_does_not_stop_newton_short():
    x = np.r_[np.linspace(-2, 2, 30), 2000.0]
    y = np.r_[np.random.default_rng(0).random(30) < 1 - np.exp(-np.exp(x[:30])), 1]
    X = np.column_stack([np.ones(31), x])
    far, near = (newton(loss(CLOGLOG).objective(X[:n], y[:n]), np.zeros(2)) for n in (31, 30))
    np.testing.assert_allclose(far[-1].w, near[-1].w, rtol=1e-6)


def test_a_longer_sum_of_exponentials_does_not_overflow():
    found = loss("ln(1 + exp(z) + exp(2*z)) - y*z")
    np.testing.assert_allclose(
        found([-800, 0, 800], 1), [[800, np.log(3), 800], [-1, 0, 1], [0, 2 / 3, 0]], atol=1e-15
    )


def test_the_negative_binomial_with_a_named_constant_fits_as_statsmodels_does():
    import statsmodels.api as sm

    found = Loss("(y + c)*ln(c + exp(z)) - y*z", labels="count", constants={"c": 2.5})
    assert (found.proved, found.convex, "c" in found.derivatives[0]) == (True, True, True)
    rng = np.random.default_rng(0)
    X = np.column_stack([np.ones(200), rng.normal(size=200)])
    y = rng.negative_binomial(2.5, 2.5 / (2.5 + np.exp(X @ [0.5, 0.7])))
    expected = sm.GLM(y, X, sm.families.NegativeBinomial(alpha=0.4)).fit(tol=1e-13).params
    np.testing.assert_allclose(newton(found.objective(X, y), np.zeros(2))[-1].w, expected, 1e-6)


def test_the_negative_binomial_is_not_convex_for_labels_that_are_not_counts():
    found = loss("(y + 2)*ln(2 + exp(z)) - y*z", labels="real")
    assert (found.proved, found.convex) == (True, False)
    assert found.witness[1] < -2


def test_a_constant_may_be_an_exponent_or_a_greek_letter():
    found = Loss(r"\lambda (z - y)^q", labels="real", constants={"λ": 0.5, "q": 4})
    np.testing.assert_allclose(found(3, 1), [8, 16, 24])


def test_a_search_for_negative_curvature_survives_an_underflow():
    assert loss("softplus(z) - y*ln(softplus(z))", labels="count").convex is not False


def test_signs_as_labels_give_the_fit_of_zeros_and_ones():
    data, signed = tiny(), loss("softplus(-yz)", labels="sign")
    assert (signed.proved, signed.convex) == (True, True)
    w = np.array([0.3, -1, 2])
    ours = signed.objective(data.design, 2 * data.y - 1)(w)
    for got, expected in zip(ours, logistic(data.design, data.y)(w), strict=True):
        np.testing.assert_allclose(got, expected)


@pytest.mark.parametrize(
    ("labels", "y", "advice"),
    [("sign", [0, 1], "binary"), ("binary", [-1, 1], "sign"), ("count", [1, 2.5], "real")],
)
def test_labels_of_another_kind_are_refused(labels, y, advice):
    with pytest.raises(ValueError, match=f'labels="{advice}"'):
        loss(POISSON, labels=labels)([0, 0], y)


@pytest.mark.parametrize("constants", [{"z": 1}, {"c": "2"}, {"c": np.nan}, {"a b": 1}, [2]])
def test_a_bad_constant_is_refused(constants):
    with pytest.raises(ValueError, match="constant"):
        Loss("c*z**2", constants=constants)


@pytest.mark.parametrize("text", ["sqrt((z - y)**2)", "((z - y)**2)**1.5", "maximum(0, 1 - z)**2"])
def test_a_corner_is_refused_however_it_is_written(text):
    with pytest.raises(ValueError, match="corner"):
        Loss(text, labels="real")


def generated(rng, depth):
    """A smooth formula, as text and as a function that autograd can follow."""
    if not depth:
        a, b = (int(k) for k in rng.integers(1, 4, 2) * rng.choice([-1, 1], 2))
        return f"({a}*z/2 + {b}*y)", lambda z, y: a * z / 2 + b * y
    (s, f), (t, g) = generated(rng, depth - 1), generated(rng, 0)
    return [
        (f"(1 - sigma({s}))", lambda z, y: 1 / (1 + anp.exp(f(z, y)))),
        (f"ln(2 + 3*exp({s}))", lambda z, y: anp.log(2 + 3 * anp.exp(f(z, y)))),
        (f"ln(cosh({s}))", lambda z, y: anp.log(anp.cosh(f(z, y)))),
        (f"tanh({s})", lambda z, y: anp.tanh(f(z, y))),
        (f"(exp({s}) - exp({t}))", lambda z, y: anp.exp(f(z, y)) - anp.exp(g(z, y))),
        (f"(exp({t})*sigma({s})**2)", lambda z, y: anp.exp(g(z, y)) / (1 + anp.exp(-f(z, y))) ** 2),
        (f"({s}*{t})", lambda z, y: f(z, y) * g(z, y)),
    ][rng.integers(7)]


@pytest.mark.parametrize("seed", range(40))
def test_rewriting_keeps_the_value_and_derivatives_of_generated_formulas(seed):
    text, f = generated(np.random.default_rng(seed), 2)
    formula = primitives.symbolic(analysis.formula(text, analysis.scalars(Domain.REAL, {})))
    program = analysis.compiled(analysis.derivatives(formula))
    z, y, slope = np.linspace(-1, 1, 7), 0.4, autograd.elementwise_grad(f)
    expected = f(z, y), slope(z, y), autograd.elementwise_grad(slope)(z, y)
    for got, wanted in zip(program(z, y), expected, strict=True):
        np.testing.assert_allclose(got, wanted, rtol=1e-9, atol=1e-11)


@pytest.mark.parametrize(
    ("text", "labels", "derivatives"),
    [
        (POISSON, "real", ("exp(z) - y", "exp(z)")),
        ("log(1 + exp(z)) - y*z", "binary", ("sigma(z) - y", "sigma(z)*(1 - sigma(z))")),
        ("(z - y)**2 / 2", "real", ("z - y", "1")),
    ],
)
def test_derivatives_are_written_as_a_person_would(text, labels, derivatives):
    found = loss(text, labels=labels)
    assert found.derivatives == derivatives
    assert found._repr_html_().count('data-verdict="proved"') == 4


@pytest.mark.parametrize(
    ("text", "labels", "convex"),
    [
        (PROBIT, "binary", True),
        (POISSON, "real", True),
        ("ln(cosh(z - y))", "real", True),
        ("sqrt(1 + (z - y)**2)", "real", True),
        ("z**4 - 2*z**3 + 3*z**2", "real", True),
        ("z + y*exp(-z)", "binary", True),
        ("z + y*exp(-z)", "real", False),
        (SQUARED, "binary", False),
        ("ln(1 + (z - y)**2)", "real", False),
        ("(z - 1/3)**4 - z**2/1000000", "real", None),  # It bends down only within 0.001 of ⅓.
    ],
)
def test_convexity(text, labels, convex):
    found = loss(text, labels=labels)
    assert found.proved
    assert found.convex is convex
    assert (found.witness is not None) == (convex is False)
    if found.witness:
        z, y = found.witness
        assert found([z - 0.01, z, z + 0.01], y)[0] @ [1, -2, 1] < 0


def test_a_wrong_derivative_is_never_shown(monkeypatch):
    monkeypatch.setattr(analysis, "readable", lambda *_: ["exp(z)"])
    with pytest.raises(ValueError, match="failed their check"):
        analysis.analyse(POISSON, Domain.REAL, {})


def test_what_is_not_proved_says_so():
    found = loss("ln(exp(z) - z) - y*z")  # True, since exp(z) > z, but beyond the rules of signs.
    assert not found.proved
    assert "Not proved" in found._repr_html_()
    assert "data-verdict" not in found._repr_html_()


def test_probit_and_poisson_match_statsmodels():
    data = penguins()
    X = data.design
    counts = np.random.default_rng(0).poisson(np.exp(X @ [-2, 0.1, 0.4]))
    for ours, y, model in (
        (loss(PROBIT), data.y, sm.Probit),
        (loss(POISSON, labels="real"), counts, sm.Poisson),
    ):
        end, theirs = newton(ours.objective(X, y), np.zeros(3))[-1], model(y, X).fit(disp=False)
        np.testing.assert_allclose(end.w, theirs.params, rtol=1e-7)
        np.testing.assert_allclose(np.linalg.inv(end.hessian), theirs.cov_params(), rtol=1e-6)


def test_many_rows_agree_with_the_solver_in_little_memory():
    rng = np.random.default_rng(0)
    X, y, w = rng.normal(size=(200_000, 8)), rng.integers(0, 2, 200_000), rng.normal(size=8)
    objective = loss("log(1 + exp(z)) - y*z").objective(X, y, ridge=2)
    tracemalloc.start()
    got = objective(w)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < X.nbytes / 3
    for ours, theirs in zip(got, logistic(X, y, ridge=2)(w), strict=True):
        np.testing.assert_allclose(ours, theirs, rtol=1e-10)


def test_an_indefinite_hessian_still_leads_downhill():
    trace = newton(loss(SQUARED).objective(tiny().design, tiny().y), [1, -1, 0])
    assert np.linalg.eigvalsh(trace[0].hessian)[0] < 0 < np.linalg.eigvalsh(trace[-1].hessian)[0]
    assert np.diff(trace.losses).max() < 1e-12


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "read|empty"),
        (3, "as text"),
        ("exp(x)", "“x”"),
        ("open(z)", "“open”"),
        ("y**2", "does not depend"),
        ("abs(z - y)", "corner"),
        ("ln(z)", "every z"),
        ("z + 1/y", "infinite"),
        ("z**1000", "exponent"),
        ("z" + "+z" * 2000, "limit"),
    ],
)
def test_bad_text_is_refused(text, message):
    with pytest.raises(ValueError, match=message):
        Loss(text)


def test_slow_text_is_stopped(monkeypatch):
    monkeypatch.setattr(module, "SECONDS", 0.2)
    with pytest.raises(ValueError, match="Simplify"):
        Loss("((z + y + sigma(z) + Phi(z))**50 + exp(z))**50")


@pytest.mark.parametrize(
    ("X", "y", "ridge", "message"),
    [
        ([[1], [1]], [0, 2], 0, 'labels="count"'),
        ([[1], [1]], [0, np.nan], 0, "finite"),
        ([[1], [np.inf]], [0, 1], 0, r"X\[1\]"),
        ([[1], [1]], [[0], [1]], 0, "shapes"),
        ([[1], [1]], [0, 1], -1, "ridge"),
    ],
)
def test_bad_data_are_refused(X, y, ridge, message):
    with pytest.raises(ValueError, match=message):
        loss(PROBIT).objective(X, y, ridge=ridge)
