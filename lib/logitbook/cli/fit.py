"""`logitbook fit`: a regression table, or JSON, from a file."""

import argparse
import csv
import json
import math
import sys
import warnings
from pathlib import Path
from typing import TYPE_CHECKING

from . import table_options

if TYPE_CHECKING:
    from logitbook.data import RegressionData
    from logitbook.solver import Fit

HELP = "fit a logistic regression to your own file"
NOT_CONVERGED = 3
"""The exit code of a fit with any other status. Bad input is 1, and a bad command line 2."""
PICTURES = (".png", ".svg", ".pdf")


def configure(command: argparse.ArgumentParser) -> None:
    command.epilog = (
        f"Exit code: 0 if the fit converged, {NOT_CONVERGED} for any other status (the result is "
        "still printed), 1 for bad input."
    )
    add = command.add_argument
    add("file", type=Path, metavar="FILE", help="CSV, TSV or xlsx, up to 50 MB")
    add("--target", required=True, metavar="COLUMN", help="the column with the two classes")
    add("--features", type=_names, metavar="A,B", help="default: every other column")
    add("--ridge", type=float, default=0.0, metavar="LAMBDA", help="a penalty on the weights")
    add("--json", action="store_true", help="print the result as JSON")
    add("--plot", type=Path, metavar="FILE", help="save a picture: .png, .svg or .pdf")
    add("--overwrite", action="store_true", help="let --plot replace a file of your own")
    add = command.add_argument_group("reading the file").add_argument
    add("--categorical", type=_names, metavar="A,B", help="make dummies of these, as spelt")
    add("--missing", type=_names, metavar="WORD,WORD", help="instead of NA, N/A, NaN and the like")
    add("--decimal", metavar="MARK", help="the decimal mark, '.' or ','")
    table_options.add_layout(add)


def _names(text: str) -> list[str]:
    """Split as a CSV row, so that a name with a comma can be given in double quotes."""
    rows = csv.reader(text.splitlines(), skipinitialspace=True)
    return [name.strip() for row in rows for name in row if name.strip()]


def run(options: argparse.Namespace) -> int:
    from logitbook.data import read_data
    from logitbook.solver import FitWarning, Status, fit

    if options.plot and options.plot.suffix.lower() not in PICTURES:
        raise ValueError(f"The name after --plot must end in one of {', '.join(PICTURES)}.")
    given = table_options.keywords(options, "categorical", "missing", "decimal")
    data = read_data(options.file, options.target, options.features, **given)
    with warnings.catch_warnings(action="ignore", category=FitWarning):
        result = fit(data.X, data.y, ridge=options.ridge)
    if options.plot:
        _save_plot(data, result, options.plot, options.overwrite)

    print(_as_json(data, result) if options.json else f"{data!r}\n\n{result!r}")
    if result.status is Status.CONVERGED:
        return 0
    detail = f" {result.message}" if options.json else ""
    print(f"logitbook: warning: the status is {result.status}.{detail}", file=sys.stderr)
    return NOT_CONVERGED


def _save_plot(data: "RegressionData", result: "Fit", file: Path, overwrite: bool) -> None:
    from logitbook.runtime import InTheWay, save_file
    from logitbook.widgets import fit_picture

    picture, remark = fit_picture(data, result, file.suffix[1:].lower())
    try:
        save_file(file, picture, overwrite=overwrite)
    except InTheWay as error:
        raise ValueError(f"{error} Choose another name, or add --overwrite.") from None
    if remark:
        print(f"logitbook: {remark}", file=sys.stderr)


def _as_json(data: "RegressionData", result: "Fit") -> str:
    def number(value: float) -> float | None:
        return float(value) if math.isfinite(value) else None

    report = {
        "status": str(result.status),
        "message": result.message,
        "classes": list(result.classes),
        "names": list(result.names),
        "coef": [number(w) for w in result.coef],
        "stderr": None if result.stderr is None else [number(s) for s in result.stderr],
        "loss": number(result.loss),
        "rows_used": len(data.y),
        "rows_dropped": data.rows_dropped,
        "notes": list(data.notes),
    }
    return json.dumps(report, allow_nan=False, indent=2)
