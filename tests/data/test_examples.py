"""The named data sets have the properties that the book relies on."""

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st

from logitbook.data import Dataset, blobs, gentoo, penguins, tiny
from logitbook.solver import existence, logistic, newton


@pytest.mark.parametrize(
    ("data", "size", "ones", "verdict"),
    [
        (penguins(), 333, 168, "minimum"),
        (gentoo(), 342, 123, "complete_separation"),
        (blobs(), 40, 20, "minimum"),
        (tiny(), 6, 3, "minimum"),
    ],
)
def test_size_and_overlap(data, size, ones, verdict):
    assert (len(data), data.y.sum()) == (size, ones)
    trace = newton(logistic(data.design, data.y), np.zeros(3))
    assert existence(data.design, data.y, trace) == verdict


def test_the_first_penguin_is_in_the_units_of_the_axes():
    data = penguins()
    assert dict(zip(data.axes, data.X[0], strict=True)) == {
        "bill depth (mm)": 18.7,
        "body mass (kg)": 3.75,
    }
    assert data.classes[int(data.y[0])] == "male"


def test_tiny_can_be_done_by_hand():
    first = newton(logistic(tiny().design, tiny().y), np.zeros(3))[0]
    assert first.gradient.tolist() == [0, -2, -0.5]
    assert (4 * first.hessian).tolist() == [[6, 4, 3], [4, 10, 3], [3, 3, 3]]
    assert first.d == pytest.approx([-1, 1, 2 / 3])


def test_blobs_are_seeded_and_the_stated_distance_apart():
    data = blobs(20_000, distance=3)
    gap = data.X[data.y == 1].mean(axis=0) - data.X[data.y == 0].mean(axis=0)
    assert np.linalg.norm(gap) == pytest.approx(3, abs=0.05)
    assert np.array_equal(blobs(seed=1).X, blobs(seed=1).X)
    assert not np.array_equal(blobs(seed=1).X, blobs(seed=2).X)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.integers(2, 30), st.integers(1, 29), st.integers(0, 100))
def test_a_sample_keeps_rows_whole_and_classes_in_proportion(n, ones, seed):
    data = Dataset(np.arange(60).reshape(30, 2), np.arange(30) < ones)
    sample = data.sample(n, seed=seed)
    assert len(set(sample.X[:, 0])) == n
    assert np.array_equal(sample.y, sample.X[:, 0] < 2 * ones)
    assert set(sample.y) == {0, 1}
    assert abs(sample.y.sum() - n * ones / 30) < 1
    assert np.array_equal(sample.X, data.sample(n, seed=seed).X)


@pytest.mark.parametrize(
    ("attempt", "words"),
    [
        (lambda: Dataset([[1, 2, 3]], [0]), "N×2"),
        (lambda: Dataset([[1, np.nan]], [0]), "not finite"),
        (lambda: Dataset([[1, 2]], [-1]), "0 or 1"),
        (lambda: tiny().sample(7), "7 points from 6"),
        (lambda: tiny().X.fill(0), "read-only"),
    ],
)
def test_refusals(attempt, words):
    with pytest.raises(ValueError, match=words):
        attempt()
