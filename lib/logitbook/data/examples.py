"""The book's named data sets. The penguins' credit is in penguins.LICENCE.md."""

import csv
from importlib.resources import files

import numpy as np

from .dataset import Dataset


def penguins() -> Dataset:
    """The sex of 333 Palmer penguins, from bill depth and body mass. The classes overlap."""
    return _palmer("sex", "male", classes=("female", "male"))


def gentoo() -> Dataset:
    """Gentoo against the other species, for 342 penguins. A line separates the classes."""
    return _palmer("species", "Gentoo", classes=("Adélie or Chinstrap", "Gentoo"))


def species() -> Dataset:
    """The three species of 342 penguins, from bill length and depth. No line cuts one off."""
    rows = _palmer_rows("bill_length_mm", "bill_depth_mm")
    X = np.array([(float(row["bill_length_mm"]), float(row["bill_depth_mm"])) for row in rows])
    y = np.array([("Adelie", "Chinstrap", "Gentoo").index(row["species"]) for row in rows])
    return Dataset(X, y, ("bill length (mm)", "bill depth (mm)"), ("Adélie", "Chinstrap", "Gentoo"))


def blobs(n: int = 40, *, distance: float = 2.0, seed: int = 0) -> Dataset:
    """Two round Gaussian clouds of unit spread, their centres `distance` apart on the diagonal."""
    if n < 0:
        raise ValueError(f"Cannot make {n} points.")
    y = np.arange(n, dtype=float) % 2
    centres = (y[:, None] - 0.5) * distance / np.sqrt(2)
    # RandomState's stream is frozen, so the book's numbers survive a new NumPy.
    return Dataset(centres + np.random.RandomState(seed).standard_normal((n, 2)), y)


def tiny() -> Dataset:
    """Six overlapping points, for arithmetic by hand.

    At w = 0 the gradient is (0, −2, −½), 4H is [[6, 4, 3], [4, 10, 3], [3, 3, 3]], and the Newton
    step is (−1, 1, ⅔).
    """
    X = np.array([(-1, 0), (0, 0), (1, 1), (0, 1), (2, 0), (2, 1)])
    return Dataset(X, np.array([0, 0, 0, 1, 1, 1]))


def _palmer_rows(*needed: str) -> list[dict[str, str]]:
    text = files("logitbook.data").joinpath("penguins.csv").read_text(encoding="utf-8")
    return [row for row in csv.DictReader(text.splitlines()) if "NA" not in map(row.get, needed)]


def _palmer(target: str, positive: str, classes: tuple[str, str]) -> Dataset:
    rows = _palmer_rows("bill_depth_mm", "body_mass_g", target)
    X = np.array([(float(row["bill_depth_mm"]), float(row["body_mass_g"]) / 1000) for row in rows])
    y = np.array([row[target] == positive for row in rows], dtype=float)
    return Dataset(X, y, ("bill depth (mm)", "body mass (kg)"), classes)
