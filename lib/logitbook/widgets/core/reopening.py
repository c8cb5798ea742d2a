"""Lets a notebook show a widget as it was left, once its kernel has gone.

JupyterLab saves a widget's name and not its state. So a second output follows the widget, and holds
a copy that needs no kernel. It stays hidden for as long as the widget is alive.
"""

from typing import Any

from IPython.display import display, update_display

from .bundle import read


def display_with_copy(bundle: dict[str, Any], metadata: dict[str, Any], name: str) -> None:
    display(bundle, metadata=metadata, raw=True)
    display({"text/html": ""}, raw=True, display_id=name)


def update_copy(name: str, html: str) -> None:
    copy = f'<style>{read("kept.css")}</style><div class="lb-kept">{html}</div>'
    update_display({"text/html": copy}, raw=True, display_id=name)
