"""The softmax family: its verdicts against an LP, its twin against Python, and what it draws."""

import json
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from playwright.sync_api import expect
from scipy.optimize import linprog

from logitbook.data import Dataset, species, tiny
from logitbook.widgets import NewtonWidget, SoftmaxWidget
from logitbook.widgets.core.run import FIELDS, as_json, solve
from logitbook.widgets.family import Settings
from logitbook.widgets.softmax import Softmax

NAMES = ("a", "b", "c")
PLAIN = Settings(None, True, 0.0, {})


@pytest.fixture(scope="module")
def twin(browser):
    page, widget = browser.new_page(), SoftmaxWidget(species())
    script = Path(__file__).with_name("twin.js").read_text()

    def twin(sets, settings):
        sent = [
            {"points": {"X": d.X.tolist(), "y": d.y.tolist()}, "settings": vars(settings)}
            | {"probes": []}
            for d in sets
        ]
        given = {"loader": widget._esm, "bundle": widget._bundle, "problems": json.dumps(sent)}
        return json.loads(page.evaluate(script, given))

    yield twin
    page.close()


def lattice(seed):
    """A few points on a small grid, where ties, separation and collinearity are all common."""
    rng = np.random.default_rng(seed)
    n = rng.integers(0, 16)
    X = rng.integers(-2, 3, (n, 2)).astype(float)
    if seed % 5 == 0:
        X[:, 1] = 2 * X[:, 0] + 1
    X = X * rng.choice([1, 0.25, 64], 2) + rng.choice([0, 3])
    return Dataset(X, rng.integers(0, 3, n), classes=NAMES)


def by_linear_program(data):
    if len(set(data.y)) < 3:
        return "missing_class" if len(data) else "empty"
    unit, rows = np.eye(3), zip(data.design, data.y.astype(int), strict=True)
    A = np.array([np.kron(unit[y] - unit[c], x) for x, y in rows for c in range(3) if c != y])
    M = len(A)
    # The greatest number of margins that can be positive while none is negative.
    bounds = [(None, None)] * 9 + [(0, 1)] * M
    best = linprog([0] * 9 + [-1] * M, np.hstack([-A, np.eye(M)]), np.zeros(M), bounds=bounds)
    if count := round(-best.fun):
        return "complete_separation" if count == M else "quasi_separation"
    return "trough" if np.linalg.matrix_rank(data.design) == 3 else "collinear"


def test_both_solvers_give_the_verdict_of_a_linear_program(twin):
    sets = [species(), *map(lattice, range(200))]
    expected = [by_linear_program(data) for data in sets]
    assert len(Counter(expected)) == 6
    assert min(Counter(expected).values()) >= 5
    assert [solve(Softmax(), data, PLAIN).outcome for data in sets] == expected
    assert [run["outcome"] for run in twin(sets, PLAIN)] == expected


@pytest.mark.parametrize(
    "settings",
    [
        PLAIN,
        Settings(None, False, 0.5, {}),
        Settings(None, True, 0.0, {"pin": True}),
        Settings([4, 0.1, 0, 4, 0, 0, 4, 0, -0.1], True, 0.01, {"pin": True}),
    ],
)
def test_every_iterate_of_the_twin_agrees(twin, settings):
    sets = [species(), *(d for d in map(lattice, range(40)) if by_linear_program(d) == "trough")]
    assert len(sets) > 5
    for data, theirs in zip(sets, twin(sets, settings), strict=True):
        ours = as_json(solve(Softmax(), data, settings))
        assert theirs["outcome"] == ours["outcome"] == "trough"
        for name in FIELDS:
            size = max(np.abs(ours[name]).max(), 1)
            np.testing.assert_allclose(theirs[name], ours[name], atol=1e-6 * size, err_msg=name)


def test_each_widget_refuses_the_others_data():
    with pytest.raises(ValueError, match=r"takes 2 classes.*SoftmaxWidget"):
        NewtonWidget(species())
    with pytest.raises(ValueError, match=r"takes 3 classes.*NewtonWidget"):
        SoftmaxWidget(tiny())
    with pytest.raises(ValueError, match="show two classes"):
        SoftmaxWidget(species(), views=("data", "loss"))
    widget = NewtonWidget(tiny())
    with pytest.raises(ValueError, match="takes 2 classes"):
        widget.data = species()
    assert len(widget.data) == 6


def test_a_third_class_must_be_named_and_a_sample_keeps_all_three():
    with pytest.raises(ValueError, match="unless three classes are named"):
        Dataset(np.zeros((3, 2)), [0, 1, 2])
    assert Counter(species().y) == {0: 151, 1: 68, 2: 123}
    assert Counter(species().sample(3).y) == {0: 1, 1: 1, 2: 1}
    assert Counter(species().sample(100).y) == {0: 44, 1: 20, 2: 36}


@pytest.mark.parametrize("step", [1, 11])
def test_the_views_draw_pythons_regions_and_hessian(show, step):
    widget = SoftmaxWidget(species(), step=step)
    page, iterate = show(widget), widget.trace[step]
    regions = page.locator("[data-point]").evaluate_all(
        """points => points.map(point => {
            const {e, f} = point.transform.baseVal[0].matrix;
            return [...document.querySelectorAll("[data-region]")]
                .filter(region => region.isPointInFill(new DOMPoint(e, f)))
                .map(region => +region.dataset.region);
        })"""
    )
    likeliest = (species().design @ iterate.w.reshape(3, 3).T).argmax(axis=1)
    assert regions == likeliest[:, None].tolist()

    def drawn(name):
        cells = page.locator(f"[data-block='{name}'] [data-value]")
        return np.reshape(cells.evaluate_all("all => all.map(c => +c.dataset.value)"), (3, 3))

    H = np.block([[drawn(f"{c}{e}") for e in range(3)] for c in range(3)])
    np.testing.assert_allclose(H, iterate.hessian)
    assert page.locator("[data-block^='sum'] text").all_text_contents() == ["0"] * 3
    own, one, two = np.abs(iterate.hessian[0, ::3])
    expect(page.locator(".lb-formula")).to_contain_text(f"{own:.3g} − {one:.3g} − {two:.3g} = 0")
    assert page.locator("[data-block='01'] .lb-minus").count() == 9
    assert [page.locator(mark).count() for mark in (".lb-curved", ".lb-null")] == [6, 3]


def test_shifting_and_pinning_change_the_weights_but_not_the_loss(show):
    widget = SoftmaxWidget(species(), views=("regions", "blocks", "settings"))
    page, last = show(widget), widget.trace[-1]
    readout, loss = page.get_by_role("status"), f"L = {last.loss:.6g}"
    page.get_by_label("Shift all intercepts").fill("5")
    expect(readout).to_contain_text(f"{loss} w₀₀ = {last.w[0] + 5:.4g}")
    page.get_by_label("Pin class 0").check()
    expect(readout).to_contain_text(f"{loss} w₀₀ = 5 w₁₀ = 0")
    expect(page.locator(".lb-null")).to_have_count(0)
    page.get_by_label("Pin class 0").uncheck()
    page.get_by_label("Ridge").fill("7")
    expect(page.locator(".lb-null")).to_have_count(1)


def test_removing_the_points_one_by_one_gets_honest_sentences(show):
    page = show(SoftmaxWidget(Dataset([(0, 0), (1, 0), (0, 1)], [0, 1, 2], classes=NAMES)))
    readout = page.get_by_role("status")
    for words in ["The classes are separable", "A class has no points", "A class has no points"]:
        expect(readout).to_contain_text(words)
        page.locator("[data-point]").first.press("Delete")
    expect(readout).to_contain_text("There are no points")
    expect(page.locator(".lb-null")).to_have_count(9)
    assert "NaN" not in page.locator("[data-widget]").inner_html()
    nothing = SoftmaxWidget(Dataset([], [], classes=NAMES))
    assert "no points" in nothing._repr_mimebundle_()[0]["text/plain"]
