import pytest

from logitbook.calculus.formula import restriction_tex
from logitbook.calculus.prover import verdict
from logitbook.calculus.prover.proof import NoProof, prove
from logitbook.calculus.prover.verdict import verify

TRUE = [
    "sigma'(t) = sigma(t)*(1 - sigma(t))",
    "ln(sigma(t)/(1 - sigma(t))) = t",
    "sigma(ln(s/(1 - s))) = s",
    "Phi(-t) = 1 - Phi(t)",
    "derivative(-ln(Phi(t)), t, t) = phi(t)/Phi(t)*(t + phi(t)/Phi(t))",
    "sqrt(t**2) = abs(t)",
    "sqrt(b)*sqrt(b) = b",
    "exp(p)*exp(1 - p) = exp(1)*ones(N)",
    "partial(w[k], w[j]) = delta(k, j)",
    "partial(Sum(j, w[j]**2), w[j]) = 2*w[j]",  # the bound index is also the free one
    "Sum(j, (1 - delta(j, 0))*w[j]) = Sum(j, w[j]) - w[0]",
    "delta(i, j)*delta(j, k) = delta(i, k)*delta(j, k)",
    "exp(diag(z)) @ ones(N) = exp(z) + N - 1",
    "exp(X @ (A @ v)) = exp(X @ A @ v)",
    "Sum(n, Sum(m, (z[n] - z[m])**2)) = 2*N*z.T @ z - 2*Sum(n, z[n])**2",
    "-ln(Product(n, p[n]**y[n]*(1 - p[n])**(1 - y[n]))) = L",
    "L = Sum(n, ln(1 + exp(-(2*y[n] - 1)*z[n])))",
    "L = Sum(n, ln(1 + exp(z[n]))) - (X.T @ y).T @ w",
    "partial(L, w[j]) = Sum(n, partial(L, p[n])*partial(p[n], z[n])*partial(z[n], w[j]))",
    "g = X.T @ (p - y)",
    "H = Sum(n, r[n]*x[n] @ x[n].T)",
    "H = (diag(sqrt(r)) @ X).T @ (diag(sqrt(r)) @ X)",
    "H = X.T @ diag(1/(4*cosh(z/2)**2)) @ X",
    "at(H, w, zeros(D)) = X.T @ X/4",
    "derivative(at(L, w, w + t*v), t, t) = v.T @ at(H, w, w + t*v) @ v",
    "partial(v.T @ S @ v, v) = 2*S @ v",
    "partial(Sum(n, f(z[n], y[n])), w, w.T) = X.T @ diag(f''(z, y)) @ X",
    "partial(M, W[j, c]) = Sum(n, (P[n, c] - Y[n, c])*X[n, j])",
    "inv(diag(a)) = diag(1/a)",
    "inv(diag(z)) = diag(1/z); nonzero(z)",
    "ln(exp(t) - 1) = t + ln(1 - exp(-t)); positive(exp(t) - 1); positive(1 - exp(-t))",
    "ln(1 - exp(-exp(t))) = ln(exp(exp(t)) - 1) - exp(t)",
    "H @ d = -g; invertible(H)",
    "g.T @ d + 1/2*d.T @ H @ d = -1/2*g.T @ inv(H) @ g; invertible(H)",
    "at(g.T @ u + 1/2*u.T @ H @ u, u, d) = 1/2*g.T @ d; invertible(H)",
    "group(S @ A) @ group(inv(A) @ v) = S @ v; invertible(A)",
    "inv(2*A) = inv(A)/2; invertible(A); invertible(2*A)",
    "inv(A.T @ S @ A) @ A.T @ v = inv(A) @ inv(S) @ v"
    "; invertible(A); invertible(S); invertible(A.T @ S @ A)",
]

FALSE = [
    "g = X.T @ (y - p)",
    "H = X.T @ diag(r + 1e-12) @ X",
    "H = X.T @ diag(r + 1e-40) @ X",
    "H = X.T @ diag(y*(1 - y)) @ X",
    "A = A.T",
    "partial(v.T @ A @ v, v) = 2*A @ v",
    "Sum(n, z[n]*y[n]) = Sum(n, z[n])*Sum(n, y[n])",
    "Sum(n, 1) = D",
    "(N - 1)*(N - 2)*(N - 3)*(N - 4) = 0",
    "exp(diag(z)) = diag(exp(z))",
    "sqrt(t**2) = t",
    "abs(z + 50) = z + 50",
    "delta(i, j)*delta(j, k) = delta(i, k)",
    "f'(t, 0) = f'(t, 1)",
    "exp(Sum(j, u[j]*v[j])) = exp(Sum(j, u[j]*u[j]))",
    "inv(at(H, w, 2*w)) = inv(H); invertible(H); invertible(at(H, w, 2*w))",
    "inv(A).T = inv(A); invertible(A)",
    "inv(A @ S) = inv(A) @ inv(S); invertible(A); invertible(S); invertible(A @ S)",
]

UNDEFINED = [
    "y/y = ones(N)",
    "exp(ln(z)) = z",
    "sqrt(t)**2 = t",
    "0*ln(exp(t) - 1) = 0",
    "0*ln(exp(t**2) - 1) = 0",
    "0*ln(exp(exp(t)) - 3) = 0",
    "0*(1/t) = 0",
    "inv(diag(z)) @ z = ones(N)",
    "inv(A) @ A = eye(D)",
    "at(t/t, t, t - 1) = 1; nonzero(t)",  # the stated condition is about another t
    "at(ln(s), s, t) = at(ln(s), s, t)",
]


@pytest.mark.parametrize("claim", TRUE)
def test_true_claims_are_proved(desk, claim):
    assert verify(*desk.claim(claim)).status == "proved"


@pytest.mark.parametrize("claim", FALSE)
def test_false_claims_get_a_counterexample(desk, claim):
    found = verify(*desk.claim(claim))
    assert found.status == "refuted"
    assert "but the right side is" in str(found.counterexample)


@pytest.mark.parametrize("claim", UNDEFINED)
def test_a_side_with_no_value_is_not_proved(desk, claim):
    assert verify(*desk.claim(claim)).status == "undefined"


@pytest.mark.parametrize("claim", FALSE + UNDEFINED)
def test_the_symbolic_pass_alone_rejects_them(desk, claim):
    assert isinstance(prove(*desk.claim(claim)), NoProof)


def test_a_faulty_proof_is_caught_by_the_numbers(desk, monkeypatch):
    proof = prove(*desk.claim("g = g"))
    monkeypatch.setattr(verdict, "prove", lambda *_: proof)
    assert verify(*desk.claim("g = -g")).status == "refuted"


def test_agreement_in_numbers_is_not_a_proof(desk):
    assert verify(*desk.claim("abs(t + 1000000) = t + 1000000")).status == "unproved"


def test_conditions_that_nothing_meets_prove_nothing(desk):
    assert verify(*desk.claim("t = t; positive(-exp(t))")).status == "unproved"


def test_sides_of_different_shapes(desk):
    found = verify(*desk.claim("g = (p - y).T @ X"))
    assert (found.status, found.hint) == (
        "shape_error",
        "The left side is D×1 and the right is 1×D.",
    )


def test_the_counterexample_is_as_small_as_the_mistake_allows(desk):
    found = verify(*desk.claim("Sum(n, z[n]**2) = Sum(n, z[n])**2")).counterexample
    assert (found.values["N"], found.values["D"]) == (2, 1)
    z = (found.values["X"] @ found.values["w"]).ravel()
    assert (found.left, found.right) == (sum(z**2), sum(z) ** 2)


@pytest.mark.parametrize(
    ("claim", "conditions"),
    [
        ("g = X.T @ (p - y)", []),
        ("y*y = y", [r"y_{n} \in \{0, 1\}"]),
        ("a/a = ones(N)", [r"a_{n} \ne 0"]),
    ],
)
def test_a_proof_names_the_domains_that_it_used(desk, claim, conditions):
    proof = verify(*desk.claim(claim)).proof
    assert [restriction_tex(v) for v in proof.restricted] == conditions
