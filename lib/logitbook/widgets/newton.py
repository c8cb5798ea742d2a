"""Newton's method as a live figure."""

import base64
from collections.abc import Mapping, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

import anywidget
import numpy as np
import traitlets
from numpy.typing import ArrayLike

from logitbook.data import Dataset
from logitbook.runtime import InTheWay, save_file
from logitbook.solver import Array, Trace

from .core import (
    SHARED,
    as_json,
    bundled,
    display_with_copy,
    frame,
    gif,
    link_key,
    png,
    read,
    solve,
    standalone,
    update_copy,
    verdict,
)
from .family import Family, Run, Settings
from .logistic import Logistic

MAX_POINTS = 2000
LARGEST = 1e50
"""Features, starts and ridges up to this size keep the objective finite at the start."""
INPUTS = ("_source", "_points", "_edit", "start", "line_search", "ridge", "options")
AS_LEFT = (
    '<p class="lb-kept-note">This is the figure as you left it. Running the cell starts it afresh, '
    "so to go on from here, first press “Copy points as Python”.</p>"
)


class NewtonWidget(anywidget.AnyWidget):
    """Newton's method on points that the reader can drag, in Jupyter or on a static page.

    `start` is (w₀, w₁, w₂), zero by default. A `ridge` λ adds λ/2·(w₁² + w₂²) to the loss.
    `views` names the panels, overlays and controls; "settings" adds switches for the line search
    and the ridge. `step` is the iterate on show, counted from the end if negative. A widget that
    opens at step 0 hides the later steps and the verdict until the reader reaches them, or edits
    the points.

    `data`, `X`, `y` and `trace` follow the reader's edits. `start`, `line_search`, `ridge` and
    `step` are traits: set them, observe them, or link them to other widgets.
    """

    _esm = read("loader.js")

    start = traitlets.Any(None, allow_none=True).tag(sync=True)
    line_search = traitlets.Bool(True).tag(sync=True)
    ridge = traitlets.Float(0.0).tag(sync=True)
    step = traitlets.CInt(-1).tag(sync=True)
    options = traitlets.Dict().tag(sync=True)
    """The family's own settings. A change refits."""
    memory = traitlets.Dict().tag(sync=True)
    """Each view's own state, under its name. A change only redraws."""
    trace = traitlets.Instance(Trace, read_only=True)

    _bundle = traitlets.Dict().tag(sync=True)
    _source = traitlets.Dict().tag(sync=True)  # what Reset goes back to, and the labels
    _points = traitlets.Dict().tag(sync=True)
    _run = traitlets.Dict().tag(sync=True)
    _edit = traitlets.Int(0).tag(sync=True)  # counts edits, so the page can tell a stale run

    def __init__(
        self,
        data: Dataset,
        *,
        start: ArrayLike | None = None,
        line_search: bool = True,
        ridge: float = 0.0,
        views: Sequence[str] = ("data", "weights", "loss"),
        step: int = -1,
        family: Family | None = None,
        options: Mapping[str, Any] | None = None,
        memory: Mapping[str, Any] | None = None,
    ) -> None:
        self._family = family or Logistic()
        self._solved: list[object] = []
        self._drawn: tuple[Run | None, int, bytes] = (None, 0, b"")
        self._views = [views] if isinstance(views, str) else list(views)
        source = _described(data, self._family)
        sentences = {**SHARED, **self._family.sentences}
        super().__init__(
            start=self._checked_start(start),
            line_search=bool(line_search),
            ridge=_checked_ridge(ridge),
            step=int(step),
            options=dict(options or {}),
            memory=dict(memory or {}),
            _source=source,
            _points={"X": source["X"], "y": source["y"]},
            _bundle={
                **bundled(self._family.script, self._views),
                "names": list(self._family.names),
                "letter": getattr(self._family, "letter", "L"),
                "infinite": list(getattr(self._family, "infinite", ())),
                "sentences": {key: sentence._asdict() for key, sentence in sentences.items()},
            },
        )
        self._original = data
        self._refit()
        self.observe(self._refit, names=INPUTS)
        self.on_msg(self._at_rest)

    @property
    def data(self) -> Dataset:
        """The points as they now stand. Assign a Dataset to show another."""
        return replace(self._original, X=self._points["X"], y=self._points["y"])

    @data.setter
    def data(self, data: Dataset) -> None:
        source = _described(data, self._family)
        self._original = data
        with self.hold_sync(), self.hold_trait_notifications():
            self._source, self._points = source, {"X": source["X"], "y": source["y"]}

    @property
    def X(self) -> Array:
        """The features as they now stand, N×2."""
        return self.data.X

    @property
    def y(self) -> Array:
        """The labels as they now stand."""
        return self.data.y

    def save(self, path: str | PathLike[str], *, overwrite: bool = False) -> None:
        """Write the whole run as an animated .gif, or the step on show as a .png.

        It replaces a picture that it saved before. Any other file needs `overwrite`.
        """
        file = Path(path)
        kind = file.suffix.lower()
        if kind not in (".gif", ".png"):
            raise ValueError(f"The name must end in .gif or .png; it is {file.name!r}.")
        if not file.parent.is_dir():
            raise ValueError(f"There is no folder {str(file.parent)!r} to save in.")
        family, run = self._family, self._latest
        picture = gif(family, run) if kind == ".gif" else png(family, run, self._step_on_show())
        try:
            save_file(file, picture, overwrite=overwrite)
        except InTheWay as error:
            raise ValueError(f"{error} Choose another name, or add overwrite=True.") from None

    def _step_on_show(self) -> int:
        last = self.trace.steps
        return min(max(self.step + (last + 1 if self.step < 0 else 0), 0), last)

    def _checked_start(self, start: ArrayLike | None) -> list[float] | None:
        if start is None:
            return None
        w, names = np.asarray(start, dtype=float), self._family.names
        if w.shape != (len(names),) or not np.all(np.abs(w) <= LARGEST):
            raise ValueError(
                f"The start must be {len(names)} numbers ({', '.join(names)}), "
                f"none beyond ±{LARGEST:g}; it is {start!r}."
            )
        return [float(weight) for weight in w]

    @traitlets.validate("start", "ridge")
    def _validate_setting(self, proposal: traitlets.Bunch) -> object:
        check = self._checked_start if proposal.trait.name == "start" else _checked_ridge
        return check(proposal.value)

    def _refit(self, change: object = None) -> None:
        # One message from the page changes several traits, and each of them calls this.
        inputs = [getattr(self, name) for name in INPUTS]
        if inputs == self._solved:
            return
        settings = Settings(self.start, self.line_search, self.ridge, self.options)
        self._latest = solve(self._family, self.data, settings)
        self._solved = inputs
        self._run = {**as_json(self._latest), "edit": self._edit}
        self.set_trait("trace", self._latest.trace)

    def __repr__(self) -> str:
        headline = verdict(self._family, self._latest).headline
        return f"Newton's method on {len(self.y)} points. {headline}"

    def _still(self) -> bytes:
        run, step = self._latest, self._step_on_show()
        if self._drawn[0] is not run or self._drawn[1] != step:
            self._drawn = run, step, png(self._family, run, step, small=True)
        return self._drawn[2]

    def _standalone(self, **more: object) -> str:
        state = self.get_state(["_esm", "_bundle", "_run", "step", "memory", *INPUTS]) | more
        return standalone(state, link_key(state, self._views), self._still(), repr(self))

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """Jupyter shows the widget, a static page the HTML, and anything else the still."""
        shown, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        shown["text/html"] = self._standalone()
        shown["image/png"] = base64.b64encode(self._still()).decode()
        return shown, metadata

    def _ipython_display_(self) -> None:
        display_with_copy(*self._repr_mimebundle_(), self.model_id)

    def _at_rest(self, widget: object, message: dict[str, Any], buffers: object) -> None:
        if message.get("type") == "rest":
            update_copy(self.model_id, self._standalone(_veiled=message["veiled"]) + AS_LEFT)


def _checked_ridge(ridge: float) -> float:
    if not 0 <= float(ridge) <= LARGEST:
        raise ValueError(f"The ridge must be between 0 and {LARGEST:g}; it is {ridge}.")
    return float(ridge)


def _described(data: Dataset, family: Family) -> dict[str, Any]:
    if not isinstance(data, Dataset):
        raise ValueError("The data must be a Dataset: try logitbook.data.Dataset(X, y).")
    if len(data.classes) != (classes := getattr(family, "classes", 2)):
        other = "SoftmaxWidget" if classes == 2 else "NewtonWidget"
        raise ValueError(
            f"This widget takes {classes} classes, and the data have {len(data.classes)}. "
            f"Try {other}(data)."
        )
    if len(data) > MAX_POINTS:
        raise ValueError(
            f"A widget holds at most {MAX_POINTS} points, and these are {len(data)}. "
            "Try data.sample(300)."
        )
    if np.any(np.abs(data.X) > LARGEST):
        raise ValueError(f"A feature is beyond ±{LARGEST:g}. Measure it in larger units.")
    return {
        "X": data.X.tolist(),
        "y": data.y.astype(int).tolist(),
        "axes": [str(name) for name in data.axes],
        "classes": [str(name) for name in data.classes],
        "frame": frame(data).tolist(),
        "limit": MAX_POINTS,
    }
