"""The figures that exercises quote from the chapters' live figures, computed afresh.

Each phrase is built from the computed number, so a change in the text fails as surely as one in
the data or the solver.
"""

import numpy as np
import pytest
from scipy.special import expit

from logitbook import fit
from logitbook.calculus import Loss
from logitbook.classroom import bank
from logitbook.data import blobs, gentoo, penguins, species, tiny
from logitbook.solver import existence, logistic, newton
from logitbook.solver.softmax import softmax

ZERO = np.zeros(3)


def assert_says(key, *phrases):
    exercise = bank.exercise(key)
    wrong = [wrong.hint for wrong in getattr(exercise.answer, "wrong", ())]
    text = " ".join(
        " ".join([exercise.statement, *exercise.hints, *wrong, exercise.worked]).split()
    )
    assert [phrase for phrase in phrases if phrase not in text] == []


def test_a_line_made_ever_steeper():
    birds, line = penguins(), np.array([-27, 1, 2.3])
    distances = (2 * birds.y - 1) * (birds.design @ line) / np.hypot(*line[1:])
    loss = {s: np.logaddexp(0, -s * distances).sum() for s in (10, 12, 14, 30)}
    wrong = distances[distances <= 0]
    assert_says(
        "penguins_ever_steeper",
        f"leaves {len(wrong)} of the {len(birds)} penguins",
        f"The {np.sum(distances > 0)} positive margins",
        f"of 10 its loss is {loss[10]:.1f}.",
        f"add up to {-wrong.sum():.1f}, so",
        f"adds about {(loss[14] - loss[12]) / 2:.0f} already",
        f"{loss[12]:.1f} at 12, and {loss[14]:.1f} at 14",
        f"At 30 it would be {loss[30]:.0f}, worse",
        f"with {np.mean(distances > 0):.0%} of the birds",
    )
    assert loss[30] > len(birds) * np.log(2)


def test_the_missing_residuals_are_those_of_the_minimum():
    six = tiny()
    residuals = fit(six.X, six.y).predict_proba(six.X) - six.y
    for seed in [None, *"abcdefgh"]:
        made = bank.exercise("two_hidden_residuals", seed)
        hidden = [made.values[name] - 1 for name in ("upper", "lower")]
        assert made.answer.solution == pytest.approx(residuals[hidden], abs=0.002)


def test_the_terms_of_a_confident_start():
    x = tiny().X[:, 0]
    r = expit(2 * x) * expit(-2 * x)
    terms = r * x**2
    assert np.flatnonzero(np.isclose(terms, terms.max())).tolist() == [0, 2]
    assert_says(
        "largest_discs_of_a_confident_start",
        rf"\sigma(2) = {expit(2):.3f}$ and $\sigma(4) = {expit(4):.3f}$",
        f"| 2 and 4 | 0 | {r[1]:.3f} | {terms[1]:g} |",
        f"| 1 and 3 | 1 | {r[0]:.3f} | {terms[0]:.3f} |",
        f"| 5 and 6 | 4 | {r[4]:.3f} | {terms[4]:.3f} |",
    )


def test_one_drag_changes_every_probability():
    twelve = blobs(12, seed=3)
    before, dragged = fit(twelve.X, twelve.y), twelve.X.copy()
    dragged[1] += before.coef[1:] / np.linalg.norm(before.coef[1:])
    after = fit(dragged, twelve.y)
    assert np.abs(after.predict_proba(dragged) - before.predict_proba(twelve.X)).min() > 1e-4


def test_the_error_of_a_halved_trial_step():
    birds = penguins()
    run = newton(logistic(birds.design, birds.y), ZERO, line_search=False)

    def error(k, part):
        z, move = birds.design @ run[k].w, birds.design @ run[k].d / part
        predicted = expit(z) * expit(-z) * move
        return np.linalg.norm(expit(z + move) - expit(z) - predicted) / np.linalg.norm(predicted)

    assert [round(error(k, 8) / error(k, 16)) for k in (0, 1)] == [4, 2]
    assert_says(
        "halving_the_trial_step",
        f"At step 1 it goes from {error(1, 8):.2g} to {error(1, 16):.2g}.",
        f"It goes from {error(0, 8):.2g} to {error(0, 16):.2g}.",
    )


def test_the_steps_of_the_faulty_route():
    def run(point, shift):
        X, y = tiny().design.copy(), tiny().y
        X[point, 1] += shift

        def faulty(w):
            L, g, _ = logistic(X, y)(w)
            return L, g, X.T @ (expit(X @ w)[:, None] * X)

        return newton(faulty, ZERO, line_search=False)

    still, left, right = run(0, 0), run(0, -0.5), run(5, 0.5)
    assert right.stop == "max_steps"
    assert_says(
        "which_point_slows_the_slip",
        f"from {still.steps} to about {left.steps}.",
        f"gives up after {right.steps}.",
    )


def test_the_race_at_twice_the_stretch():
    def steps(stretch):
        X = blobs().design * [1, 1, stretch]
        objective = logistic(X, blobs().y)
        losses = newton(objective, ZERO, line_search=False).losses
        t, w, k = 4 / np.linalg.eigvalsh(X.T @ X)[-1], ZERO, 0
        while (here := objective(w))[0] - losses[-1] >= 1e-8:
            w, k = w - t * here[1], k + 1
        return k, np.argmax(losses - losses[-1] < 1e-8)

    (five, _), (ten, by_newton) = steps(5), steps(10)
    assert round(ten / five) == 4
    assert_says("race_at_twice_the_stretch", f"from {five} to {ten}.", f"still takes {by_newton}.")


@pytest.mark.parametrize("seed", [None, *"abcd"])
def test_the_height_at_which_the_minimum_goes(seed):
    made = bank.exercise("raise_point_five_until_separated", seed)

    def verdict(offset):
        X, y = tiny().design.copy(), tiny().y
        X[2, 2], X[4, 2] = made.values["h"], made.answer.solution + offset
        return existence(X, y, newton(logistic(X, y), ZERO))

    assert [verdict(-0.01), verdict(0.01)] == ["minimum", "complete_separation"]


def test_the_nine_points_under_a_strong_ridge():
    X = [(107.6, -2.7), (-1.8, 0.3), (-4.4, 1.9), (-1.6, -0.2), (1.9, 59.8)]
    X += [(-10.9, 0.8), (3.9, 0.7), (-3.4, 3.2), (-3.9, 3.0)]
    y = [1, 1, 0, 0, 0, 0, 1, 0, 0]
    chapter = (bank.FOLDER.parent / "09-failures.md").read_text("utf-8")
    assert all(str(part) in chapter for part in [*X, y])
    assert_says(
        "intercept_under_a_strong_ridge",
        f"$w_0 = {fit(X, y).coef[0]:.2f}$",
        "ends at $({:.2f}, {:.2f}, {:.2f})$".format(*fit(X, y, ridge=100).coef),
    )


def test_the_heaviest_bird_dragged_up():
    forty = penguins().sample(40, seed=2)
    before, n = fit(forty.X, forty.y), forty.X[:, 1].argmax()
    score = forty.design[n] @ before.coef
    assert forty.y[n] == 1
    assert expit(-score) < 0.0002
    for rise in 0.2, 1, 10:
        dragged = forty.X.copy()
        dragged[n, 1] += rise
        after = fit(dragged, forty.y).stderr[2]
        assert after == pytest.approx(before.stderr[2], rel=0.01)
        assert_says("far_bird_and_standard_error", f"stays at {after:.2f}.")
    assert_says(
        "far_bird_and_standard_error",
        f"a male of {forty.X[n, 1]:g} kg",
        f"score is {score:.1f}, so its $r_n$ and its residual are both below $0.0002$",
        f"stays at {before.stderr[2]:.2f}.",
    )


def test_the_outlier_dragged_home_under_squared_error():
    clouds, loss = blobs(40, seed=3), Loss("(sigma(z) - y)**2")
    places = np.arange(60, -21, -1) / 10

    def fitted(x):
        X, y = np.vstack([clouds.design, [1, x, 0]]), np.append(clouds.y, 0)
        return newton(loss.objective(X, y), ZERO)[-1].w

    w = np.array([fitted(x) for x in places])
    scores, lowest = w[:, 0] + w[:, 1] * places, w[:, 0].argmin()
    assert abs(places[scores > np.log(2)].min() - places[lowest]) < 0.25  # where the ring leaves
    least, most = np.floor(10 * w[:, 1].min()) / 10, np.ceil(10 * w[:, 1].max()) / 10
    assert_says(
        "squared_error_strongest_pull",
        f"starts at ${w[0, 0]:.2f}$, falls to about ${w[lowest, 0]:.2f}$",
        f"near $x_1 = {places[lowest]:.1f}$",
        f"stays between {least} and {most}.",
        f"With $w_1$ near {w[lowest, 1]:.1f},",
        f"probability is about {expit(scores[places == 3][0]):.2f} there",
    )


def test_a_softmax_ridge_centres_the_weights_but_not_the_intercepts():
    ridge = bank.exercise("softmax_ridge_picks_weights").values["lam"]
    run = newton(softmax(gentoo().design, species().y, 3, ridge=ridge), np.zeros(9))
    intercepts, *others = run[-1].w.reshape(3, 3).sum(axis=0)
    assert others == pytest.approx([0, 0], abs=1e-6)
    assert abs(intercepts) > 0.1


def test_the_numbers_in_the_written_proofs():
    r = expit(1) * expit(-1)
    assert_says("curvature_lost_since_zero", f"from $-0.25$ to ${-r:.3f}$")
    penalised = logistic([[1], [1]], [0, 1], ridge=[0.1])
    one, five = (-newton(penalised, [w], line_search=False)[0].d[0] for w in (1, 5))
    assert_says(
        "ridge_strong_enough_for_full_steps",
        rf"s(1) \approx {one:.2f} < 2",
        rf"s(5) \approx {five:.1f} > 10",
    )
