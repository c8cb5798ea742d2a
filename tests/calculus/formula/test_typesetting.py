import pytest

from logitbook.calculus.formula.typesetting import latex


def bare(tex):
    for markup in (" ", r"\,", r"\bigl", r"\bigr", r"\biggl", r"\biggr"):
        tex = tex.replace(markup, "")
    return tex


@pytest.mark.parametrize(
    ("text", "tex"),
    [
        ("X.T @ R @ X", r"\mathbf{X}^{\top}\mathbf{R}\mathbf{X}"),
        ("-X.T @ (y - p)", r"-\mathbf{X}^{\top}(\mathbf{y}-\mathbf{p})"),
        ("1 - p", r"\mathbf{1}-\mathbf{p}"),
        ("p + t", r"\mathbf{p}+t\mathbf{1}"),
        ("p*(1 - p)", r"\mathbf{p}\odot(\mathbf{1}-\mathbf{p})"),
        ("X.T @ (p*y)", r"\mathbf{X}^{\top}(\mathbf{p}\odot\mathbf{y})"),
        ("(-p*y).T @ X", r"(-\mathbf{p}\odot\mathbf{y})^{\top}\mathbf{X}"),
        ("t - (s - t)", "t-(s-t)"),
        ("t*(-s)", "t(-s)"),
        ("(-t)**2", "(-t)^{2}"),
        ("-t**2", "-t^{2}"),
        ("t*2", r"t\cdot2"),
        ("ln(s)*t", r"(\ln s)t"),
        ("t*ln(s)", r"t\ln s"),
        ("ln((1 - s)**t)", r"\ln((1-s)^{t})"),
        ("ln(s)**2", r"(\ln s)^{2}"),
        ("Sum(n, z[n])*t", r"(\sum_{n=1}^{N}z_{n})t"),
        ("Sum(j, w[j] + 1)", r"\sum_{j=0}^{D-1}(w_{j}+1)"),
        ("r[n]*x[n] @ x[n].T", r"r_{n}\mathbf{x}_{n}\mathbf{x}_{n}^{\top}"),
        ("(X @ w)[n]", r"[\mathbf{X}\mathbf{w}]_{n}"),
        ("exp(-z[n])", "e^{-z_{n}}"),
        ("partial(L, w[i], w[j])", r"\frac{\partial^{2}L}{\partial w_{i}\partial w_{j}}"),
        ("1/2*t", r"\tfrac{1}{2}t"),
        ("at(H, w, zeros(D))", r"\mathbf{H}(\mathbf{0})"),
    ],
)
def test_typesetting(desk, text, tex):
    assert bare(latex(desk.read(text))) == bare(tex)
