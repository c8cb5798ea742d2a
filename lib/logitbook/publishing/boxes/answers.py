"""What the page's Python is asked. It runs in WebAssembly, and takes and gives JSON."""

from dataclasses import asdict
from typing import Any

from logitbook import check, derive
from logitbook.calculus.formula import asks_derivative
from logitbook.classroom import mark_text

Reply = dict[str, Any]
"""Only `html` is markup. All else is shown as text."""


def warm_up(is_idle: bool) -> None:
    """While the reader types, so that the first verdict is as quick as the rest."""
    if is_idle:
        check("grad(w @ w) == 2*w")


def marked(kind: str, stored: dict[str, Any], text: str) -> Reply:
    return asdict(mark_text(kind, stored, text))


def worked(text: str, by: str) -> Reply:
    try:
        if not asks_derivative(text):
            verdict = check(text)
            return {"status": verdict.status, "html": verdict._repr_html_()}
        found = derive(text, by)
        return {
            "status": "derived",
            "html": found._repr_html_().replace(".ipynb#eq-", ".html#eq-"),
            "LaTeX": f"\\begin{{align*}}\n{found.latex}\n\\end{{align*}}",
            "NumPy": found.code,
        }
    except ValueError as error:
        return {"status": "unreadable", "message": str(error)}


def loss(text: str, labels: Any) -> Reply:
    from logitbook.calculus.loss import Loss, family_script

    try:
        found = Loss(text, labels=labels)
    except ValueError as error:
        return {"status": "unreadable", "message": str(error)}
    script = family_script({"Your loss": found})
    return {"status": "derived", "html": found._repr_html_(), "script": script}
