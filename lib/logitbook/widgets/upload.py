"""Upload a file in Jupyter, choose its columns, and see the fit."""

import base64
import io
import warnings
from html import escape
from typing import TYPE_CHECKING, Any

import ipywidgets as ui

from logitbook.solver import Fit, FitWarning, fit

from .core import save_plot

if TYPE_CHECKING:
    from logitbook.data import RegressionData

INVITATION = "Choose a CSV, TSV or xlsx file of up to 10 MB. Read a larger one with read_data."
WITHOUT_KERNEL = (
    "In Jupyter, an upload button appears here, with menus for the target and the features. "
    "It needs a running Python, which this page does not have."
)
# Messages name the command's options, so the boxes carry the same names.
OPTIONS = {
    "encoding": "utf-8",
    "sheet": "its name",
    "separator": "one character, or tab",
    "header": "its line number",
    "decimal": ". or ,",
    "missing": "words, with commas between",
    "categorical": "columns, with commas between",
}
TABLE_OPTIONS = ("encoding", "sheet", "separator", "header")


class UploadWidget(ui.VBox):  # type: ignore[misc]
    """A form around `read_data` and `fit`. `data` and `result` are None until a fit is on show."""

    def __init__(self) -> None:
        self.data: RegressionData | None = None
        self.result: Fit | None = None
        self._busy = False
        wide = {"style": {"description_width": "7em"}, "layout": {"width": "min(28em, 95%)"}}
        self._file = ui.FileUpload(accept=".csv,.tsv,.txt,.xlsx", description="Upload")
        self._target = ui.Dropdown(description="Target", **wide)
        self._features = ui.SelectMultiple(description="Features", rows=6, **wide)
        self._options = {
            name: ui.Text(
                description=f"--{name}", placeholder=hint, continuous_update=False, **wide
            )
            for name, hint in OPTIONS.items()
        }
        self._report = ui.HTML(_paragraphs(INVITATION))
        options = ui.Accordion([ui.VBox(list(self._options.values()))], titles=["Reading options"])
        super().__init__([self._file, self._target, self._features, options, self._report])
        for control in (self._file, self._target, self._features, *self._options.values()):
            control.observe(self._update, names="value")

    def _update(self, change: Any) -> None:
        if self._busy or not self._file.value:
            return
        self._busy, self.data, self.result = True, None, None
        try:
            self._report.value = _paragraphs("Reading…")
            content = bytes(self._file.value[0]["content"])
            if change.owner in (self._file, *(self._options[name] for name in TABLE_OPTIONS)):
                self._list_columns(content)
            self._report.value = self._fitted(content)
        except ValueError as error:
            self._report.value = _paragraphs(str(error), role="alert")
        finally:
            self._busy = False

    def _given(self) -> dict[str, Any]:
        given = {name: text for name, box in self._options.items() if (text := box.value.strip())}
        for name in given.keys() & {"missing", "categorical"}:
            given[name] = [word.strip() for word in given[name].split(",") if word.strip()]
        if "header" in given:
            if not given["header"].isdecimal():
                raise ValueError("--header must be a line number.")
            given["header"] = int(given["header"])
        return given

    def _list_columns(self, content: bytes) -> None:
        from logitbook.data import read_table

        self._target.options = self._features.options = ()
        given = {name: value for name, value in self._given().items() if name in TABLE_OPTIONS}
        names = list(dict.fromkeys(filter(None, read_table(content, **given).names)))
        self._target.options = self._features.options = names
        self._target.value = None

    def _fitted(self, content: bytes) -> str:
        from logitbook.data import read_data

        if not self._target.options:
            self._list_columns(content)
        target = self._target.value
        if target is None:
            return _paragraphs(
                f"Read {self._file.value[0]['name']}. Choose the target: the column with two "
                "classes. All the others are used unless you choose features (Ctrl or ⌘ and click)."
            )
        features = [name for name in self._features.value if name != target] or None
        data = read_data(content, target, features, **self._given())
        with warnings.catch_warnings(action="ignore", category=FitWarning):  # The table says it.
            result = fit(data.X, data.y)
        picture = io.BytesIO()
        remark = save_plot(data, result, picture)
        self.data, self.result = data, result
        return (
            _paragraphs(f"{len(data.y)} rows used.", *data.notes, *filter(None, [remark]))
            + f'<div class="jp-RenderedHTMLCommon">{result._repr_html_()}</div>'
            + '<img style="max-width:100%" alt="The data with the fit, and each feature’s effect" '
            + f'src="data:image/png;base64,{base64.b64encode(picture.getvalue()).decode()}">'
        )

    def __repr__(self) -> str:
        return WITHOUT_KERNEL

    def _repr_mimebundle_(self, **kwargs: Any) -> dict[str, Any]:
        html = f"<p><em>{WITHOUT_KERNEL}</em></p>"
        return {**super()._repr_mimebundle_(**kwargs), "text/html": html}


def _paragraphs(*texts: str, role: str = "note") -> str:
    # The two classes keep MathJax off a "$" in the reader's text.
    body = "<br>".join(escape(text) for text in texts)
    return (
        f'<p role="{role}" class="tex2jax_ignore mathjax_ignore" style="line-height:1.5">{body}</p>'
    )
