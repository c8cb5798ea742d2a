"""Uses every name that this release's docs and chapters show."""

import warnings
from importlib.resources import files

import matplotlib as mpl
import numpy as np
from matplotlib.figure import Figure

from logitbook import check, fit, solver
from logitbook.calculus import Blackboard, Loss
from logitbook.classroom import bank, mark
from logitbook.classroom.course.worksheet import Worksheet
from logitbook.classroom.draw import Draw
from logitbook.classroom.exercise import Choice, Code, Exercise, Formula, Number, Proof, Wrong
from logitbook.data import Dataset, blobs, gentoo, penguins, read_data, species, tiny
from logitbook.publishing.sheet import reference_sheet
from logitbook.solver import (
    Existence,
    Fit,
    FitWarning,
    Iterate,
    Objective,
    Status,
    Stop,
    Trace,
    existence,
    logistic,
    newton,
    sigmoid,
)
from logitbook.solver.softmax import log_probabilities, softmax
from logitbook.widgets import (
    COLOURS,
    DerivativesWidget,
    LossWidget,
    NewtonWidget,
    SoftmaxWidget,
    UploadWidget,
    plot_points,
    use_style,
)
from logitbook.widgets.family import Family, Run, Sentence, Settings
from logitbook.widgets.logistic import Logistic
from logitbook.widgets.softmax import draw_regions

# The solver
data, six = penguins(), tiny()
result = fit(data.X, data.y, intercept=True, weights=None, ridge=0.0, start=None)
assert solver.fit is fit
assert isinstance(result, Fit)
assert result.status == Status.CONVERGED == "converged"
assert "Converged" in result.message
assert result.names == ("intercept", "x1", "x2")
assert result.classes == (0, 1)
assert result.coef.shape == result.stderr.shape == (3,)
assert result.trace.steps == 7
assert np.allclose(result.predict_proba(data.X), sigmoid(data.design @ result.coef))
with warnings.catch_warnings(record=True) as caught:
    warnings.simplefilter("always")
    assert fit(gentoo().X, gentoo().y).status == "complete_separation"
assert [warning.category for warning in caught] == [FitWarning]

objective: Objective = logistic(data.design, data.y, weights=None, ridge=0.0)
trace = newton(objective, np.zeros(3), line_search=True, max_steps=100, tolerance=1e-8)
last = trace[-1]
assert isinstance(trace, Trace)
assert isinstance(last, Iterate)
assert trace.stop is Stop.SMALL_DECREMENT
assert np.isclose(trace.losses[-1], result.loss)
assert np.allclose(trace.path[-1], last.w)
assert np.allclose(last.hessian @ last.d, -last.gradient)
assert last.t == 0
assert last.decrement < 1e-8
assert existence(data.design, data.y, trace) is Existence.MINIMUM
three = species().sample(30)
weights = newton(softmax(three.design, three.y, 3, ridge=1.0), np.zeros(9))[-1].w
assert np.allclose(np.exp(log_probabilities(np.zeros((1, 4)))), 0.25)

# Data
assert len(blobs(n=12, distance=2.0, seed=0).y) == 12
mine = Dataset(six.X, six.y, ("a", "b"), ("no", "yes"))
assert mine.axes == ("a", "b")
assert mine.classes == ("no", "yes")
path = files("logitbook.data") / "penguins.csv"
layout = {"encoding": "utf-8", "separator": ",", "header": 1, "sheet": None, "decimal": "."}
table = read_data(
    path, "sex", ["species", "body_mass_g"], categorical=["species"], missing=["NA"], **layout
)
assert fit(table.X, table.y).names[1] == "species=Chinstrap"

# Formulas
assert check("hess(L) == X.T @ diag(p*(1 - p)) @ X").status == "proved"
verdict = check("grad(L)\n= X.T @ (p - y)\n= X.T @ (y - p)")
assert not verdict
assert (verdict.mistake, verdict.line) == ("sign", 3)
assert verdict.hint
point = verdict.counterexample
assert np.allclose(point.left, -point.right)
assert "X" in point.values

board = Blackboard()
board.size("K", indices="c e", first=1)
board.let("W", "D", "K")
board.let("t", domain="positive", tex=r"\tau")
board.rows("row", "X")
board.columns("column", "W")
board.define("m[n]", "(2*y[n] - 1)*z[n]")
board.function("s(a)", "ln(1 + exp(a))")
assert "eq-2-1" in board.show("2.1", "z", "m")._repr_html_()
steps = board.derive(
    "2.2", "(1 - t)/(1 - t) = 1  # cancel", given=["positive(1 - t)"], result="One"
)
assert 'data-verdict="proved"' in steps._repr_html_()

poisson = Loss("exp(z) - y*z", labels="real")
assert poisson.proved
assert poisson.convex
assert poisson.witness is None
assert len(poisson.derivatives) == 2
assert poisson(0, 2).tolist() == [1, -1, 1]
assert newton(poisson.objective(six.design, six.y + 1, ridge=0.0), np.zeros(3)).steps > 0

# Widgets
with mpl.rc_context():
    use_style()
left, right = Figure().subplots(1, 2)
plot_points(left, six)
draw_regions(right, three, weights)
assert COLOURS["newton"].startswith("#")
assert left.collections
assert right.images

widget = NewtonWidget(
    six,
    start=(0, 0, 0),
    line_search=True,
    ridge=0.0,
    views=("data", "settings"),
    step=-1,
    memory={},
)
refits = []
widget.observe(refits.append, "trace")
widget.data = mine
widget.ridge = 1.0
assert len(refits) == 2
assert widget.X.shape == (6, 2)
assert len(widget.y) == 6
widget.save("run.gif")
widget.save("step.png")
assert SoftmaxWidget(three, pin=True).trace[-1].w.shape == (9,)
assert LossWidget(six, {"Poisson": poisson}, options={"loss": "Poisson"}).trace.steps > 0
assert "wrong sign" in str(DerivativesWidget(six, lambda X, y, w: X.T @ (y - sigmoid(X @ w)), None))
assert UploadWidget().result is None


class Level(Logistic):
    sentences = {"level": Sentence("plain", "All level.", "")}  # noqa: RUF012

    def terrain(self, data: Dataset, settings: Settings, careful: Trace) -> str:
        return "level"

    def draw(self, figure: Figure, run: Run, step: int) -> None:
        figure.subplots().plot(run.trace.losses)


family: Family = Level()
assert "All level." in repr(NewtonWidget(six, family=family, options={}))

# Exercises
feedback = mark("gradient_with_ridge", "X.T @ (y - p) + 6*w", seed=None)
assert (feedback.status, feedback.mistake) == ("wrong", "sign")
assert feedback.message
draw = Draw(None)
draw.require(draw.pick(3, [1, 2]) == draw.integers(3, 0, 9) == 3 * draw.labels([0, 1]).sum())
wrong = [Wrong("0", "zero", "It is not zero.")]
for answer in [
    Formula(
        target="g", solution="X.T @ (p - y)", using=["X", "p", "y"], without=["sum"], wrong=wrong
    ),
    Number(solution=1, tolerance=0.01, wrong=wrong),
    Choice(solution="1", wrong=wrong),
    Code(solution="def f(w): return w", starter="", extreme=False, large=False),
    Proof(guide=["Says why."]),
]:
    texts = {"title": "T", "statement": "<<a>>", "hints": ["H"], "worked": "W"}
    assert Exercise(kind="derive", level="hard", answer=answer, values={"a": 1}, **texts).answer

exercise = bank.exercise("worksheet", seed=None)
sheet = Worksheet(
    exercise, given={"n": [1]}, asked={"z_n": [0]}, table="Fill.", steps=[("A", "<<g>>")]
)
assert "Key: " in sheet._repr_html_()
assert "0 identities" in repr(reference_sheet(leave_out=[], chapters=[], notes={}, in_words={}))
