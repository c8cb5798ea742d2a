"""The Python side: traits, messages from the page, the mimebundle and the still."""

import base64
import io

import ipywidgets
import numpy as np
import pytest
import statsmodels.api as sm
from matplotlib.figure import Figure
from matplotlib.image import imread

from logitbook.data import Dataset, blobs, gentoo, penguins, tiny
from logitbook.widgets import NewtonWidget, plot_points


def test_the_trace_ends_at_statsmodels_fit():
    data = penguins()
    expected = sm.Logit(data.y, data.design).fit(disp=0).params
    np.testing.assert_allclose(NewtonWidget(data).trace[-1].w, expected, rtol=1e-7)


def test_an_edit_from_the_page_is_solved_once_and_can_be_read():
    widget, edited, traces = NewtonWidget(tiny()), blobs(), []
    widget.observe(lambda change: traces.append(change.new), "trace")
    widget.set_state({"_points": {"X": edited.X.tolist(), "y": edited.y.tolist()}, "_edit": 1})
    assert traces == [widget.trace]
    np.testing.assert_array_equal(widget.X, edited.X)
    np.testing.assert_array_equal(widget.y, edited.y)
    expected = sm.Logit(edited.y, edited.design).fit(disp=0).params
    np.testing.assert_allclose(widget._run["w"][-1], expected, rtol=1e-7)
    assert widget._run["edit"] == 1


def test_traits_refit_and_link_to_plain_widgets():
    widget, slider = NewtonWidget(gentoo()), ipywidgets.FloatSlider()
    ipywidgets.link((slider, "value"), (widget, "ridge"))
    assert "separable" in repr(widget)
    slider.value = 1.0
    assert "Converged" in repr(widget)
    widget.start = np.array([1, 0, 0])
    assert widget.trace[0].w.tolist() == [1, 0, 0]
    widget.data = tiny()
    assert widget.data.axes == tiny().axes
    assert widget.trace[0].loss == pytest.approx(3 * np.log(2 + 2 * np.cosh(1)))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"data": np.ones((3, 2))}, "must be a Dataset"),
        ({"data": blobs(2001)}, "at most 2000"),
        ({"data": Dataset([(1e200, 0)], [1])}, "larger units"),
        ({"start": [0, 0]}, "3 numbers"),
        ({"start": [0, 0, np.nan]}, "3 numbers"),
        ({"ridge": -1}, "ridge"),
        ({"ridge": np.nan}, "ridge"),
        ({"views": ["data", "wieghts"]}, "no view 'wieghts'.*weights"),
    ],
)
def test_bad_input_is_refused(arguments, message):
    with pytest.raises(ValueError, match=message):
        NewtonWidget(**{"data": tiny(), **arguments})


@pytest.mark.parametrize(("name", "value"), [("ridge", -1.0), ("start", [1]), ("data", None)])
def test_a_refused_change_loses_nothing(name, value):
    widget = NewtonWidget(tiny(), ridge=1)
    trace = widget.trace
    with pytest.raises(ValueError, match="must be"):
        setattr(widget, name, value)
    assert (widget.trace, widget.ridge, widget.start, len(widget.y)) == (trace, 1, None, 6)


def test_only_the_modules_in_use_are_embedded():
    sources = NewtonWidget(tiny(), views=["loss"])._bundle["sources"]
    assert "views/loss.js" in sources
    assert not {"views/data.js", "parts/contours.js", "parts/points.js"} & set(sources)


def test_the_mimebundle_serves_every_viewer_and_the_still_follows_the_step():
    first, last = (NewtonWidget(tiny(), step=step)._repr_mimebundle_()[0] for step in (0, -1))
    assert {"application/vnd.jupyter.widget-view+json", "text/html"} < set(last)
    assert last["text/plain"] == "Newton's method on 6 points. Converged in 5 steps."
    blank, shaded = (imread(io.BytesIO(base64.b64decode(b["image/png"]))) for b in (first, last))
    assert (blank == 1).mean() > (shaded == 1).mean() + 0.1


def test_plot_points_draws_each_class_and_keeps_dollar_signs():
    data = Dataset(tiny().X, tiny().y, (r"$\oops$", "b"), (r"$\no$", "yes"))
    ax = Figure().add_subplot()
    plot_points(ax, data)
    ax.figure.savefig(io.BytesIO())
    literal = ax.text(0, 0, r"$\oops$", parse_math=False)
    assert ax.xaxis.label.get_window_extent().width == pytest.approx(
        literal.get_window_extent().width
    )
    ax.set_xlabel("$x_2$")  # A later label is still typeset.
    typeset = ax.text(0, 0, "$x_2$")
    assert ax.xaxis.label.get_window_extent().width == pytest.approx(
        typeset.get_window_extent().width
    )
    for k, marks in enumerate(ax.collections):
        np.testing.assert_array_equal(marks.get_offsets(), data.X[data.y == k])
