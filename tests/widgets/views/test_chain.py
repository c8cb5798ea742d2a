"""The blocks are the Jacobians, and the marks are the changes that they predict."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from logitbook.data import blobs, tiny
from logitbook.solver import logistic, newton, sigmoid
from logitbook.widgets import NewtonWidget

from ..geometry import go_to_step


def block(page, name):
    """The numbers of a block, in the rows and columns in which they are laid out."""
    tiles = page.locator(f'[data-matrix="{name}"] [data-tile]').evaluate_all(
        "all => all.map(tile => [tile.getBoundingClientRect().top, tile.textContent])"
    )
    values = [float(text.replace("−", "-").replace("≈", "")) for _, text in tiles]
    return np.reshape(values, (len({top for top, _ in tiles}), -1))


def test_the_blocks_are_the_measured_jacobian_in_either_layout(show):
    X, widget = tiny().design, NewtonWidget(tiny(), views=["chain"], step=2)
    w = widget.trace[2].w
    J = np.column_stack([sigmoid(X @ (w + h)) - sigmoid(X @ (w - h)) for h in 1e-6 * np.eye(3)])
    J /= 2e-6
    page = show(widget)
    blocks = page.locator("[data-matrix]")
    assert np.allclose(block(page, "J"), J, atol=0.005)
    assert np.allclose(block(page, "R") @ block(page, "X"), J, atol=0.01)
    expect(blocks).to_contain_text(["6 × 3", "6 × 6", "6 × 3"])

    page.get_by_role("button", name="Denominator").click()
    expect(blocks).to_contain_text(["3 × 6", "3 × 6", "6 × 6"])
    assert np.allclose(block(page, "J"), J.T, atol=0.005)
    assert np.allclose(block(page, "X") @ block(page, "R"), J.T, atol=0.01)


def test_a_long_block_always_shows_the_chosen_row(show):
    data = blobs(9)
    page = show(NewtonWidget(data, views=["chain"]))
    for n, x in enumerate(data.design):
        page.get_by_role("slider", name="Sample n").fill(str(n + 1))
        expect(page.locator('[data-view="chain"] .lb-formula')).to_contain_text(f"Row {n + 1}:")
        lit = page.locator('[data-matrix="X"] [data-tile="lit"]').all_text_contents()
        assert [float(text.replace("−", "-")) for text in lit] == pytest.approx(x, abs=0.005)


def check_marks(page, X, y, iterate, part):
    z, move = X @ iterate.w, part * X @ iterate.d
    changes = np.column_stack([sigmoid(z) * sigmoid(-z) * move, sigmoid(z + move) - sigmoid(z)])
    error = np.linalg.norm(np.diff(changes)) / np.linalg.norm(changes[:, 0])
    expect(page.locator("[data-error]")).to_have_text(f"{error:.2g}")

    d = "".join(page.locator(f'[data-changes="{k}"]').get_attribute("d") for k in (0, 1))
    line = page.locator('[data-view="prediction"] .lb-band').get_attribute("d")
    low, high = np.array(re.findall(r"[\d.]+", line), dtype=float).reshape(2, 2)
    pixels = np.array(re.findall(r"M([\d.]+),([\d.]+)", d), dtype=float)
    drawn = 1.12 * np.abs(changes).max() * (2 * (pixels - low) / (high - low) - 1)
    assert np.allclose(drawn, changes[np.argsort(y, kind="stable")])


def test_the_marks_are_the_predicted_and_real_changes(show):
    data = blobs()
    widget = NewtonWidget(data, views=["data", "prediction"], step=1)
    page = show(widget)
    check_marks(page, data.design, data.y, widget.trace[1], 1)
    page.get_by_role("slider", name="Trial step").fill("-2")
    check_marks(page, data.design, data.y, widget.trace[1], 1 / 4)

    page.locator('[data-point="0"]').press("Enter")
    go_to_step(page, 1)
    y = np.r_[1 - data.y[0], data.y[1:]]
    check_marks(page, data.design, y, newton(logistic(data.design, y), np.zeros(3))[1], 1 / 4)
