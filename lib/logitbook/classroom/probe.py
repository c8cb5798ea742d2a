"""Carries an answer out of a student's kernel as JSON. It is told the trials, never the key.

`prepare`, `forget` and `send` run in the kernel, and `receive` in the grader.
"""

import base64
import json
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from IPython.core.interactiveshell import InteractiveShell

from .function_calls import Case, Outcome, Recording, outcomes

MOST_ENTRIES = 2_000_000
LONGEST = 10_000
"""Characters or entries, of an answer that is not a function."""
MAX_BYTES = 100_000_000


def prepare() -> None:
    """Output is never read, so none is sent, and a flood of it costs the grader nothing."""
    shell: Any = InteractiveShell.instance()
    sys.stdout = sys.stderr = open(os.devnull, "w", encoding="utf-8")  # noqa: SIM115
    shell.display_pub.publish = lambda *arguments, **options: None
    shell.ast_node_interactivity = "none"
    shell.InteractiveTB.set_mode("Minimal")
    shell.ask_exit = sys.exit  # Or exit() would end the kernel during the next cell.


def forget(name: str) -> None:
    InteractiveShell.instance().user_ns.pop(name, None)


def _packed(found: Outcome) -> dict[str, Any]:
    if found.fault:
        return {"fault": found.fault, "message": found.message}
    if found.value.size > MOST_ENTRIES:
        return {"fault": "shape", "message": f"it returns the shape {found.value.shape}"}
    return {"shape": found.value.shape, "data": base64.b64encode(found.value.tobytes()).decode()}


def _unpacked(fields: dict[str, Any]) -> Outcome:
    if "fault" in fields:
        return Outcome(None, str(fields["fault"])[:100] or "error", str(fields["message"])[:500])
    return Outcome(np.frombuffer(base64.b64decode(fields["data"])).reshape(fields["shape"]))


def _plain(value: object) -> object:
    """Text or numbers. Anything else becomes {}, which no kind of exercise can read."""
    if value is None or value is Ellipsis:
        return None
    if isinstance(value, str):
        return value.encode(errors="replace").decode() if len(value) <= LONGEST else {}
    try:
        array = np.array(value, dtype=float)
    except (TypeError, ValueError, OverflowError):
        return {}
    return array.tolist() if array.size <= LONGEST else {}


def send(file: str, name: str, parameters: Sequence[str], trials: Sequence[Any]) -> None:
    value = InteractiveShell.instance().user_ns.get(name)
    if trials and callable(value):
        found = outcomes(value, parameters, [Case(*trial) for trial in trials])
        sent: dict[str, object] = {"outcomes": list(map(_packed, found))}
    else:
        sent = {"value": _plain(value)}
    Path(file).write_text(json.dumps(sent), encoding="utf-8")


def receive(file: Path) -> object:
    """A value, or a function's `Recording`. Trust neither: a student's code ran there."""
    try:
        if file.is_file() and file.stat().st_size <= MAX_BYTES:
            sent = json.loads(file.read_bytes())
            found = list(map(_unpacked, sent.get("outcomes", [])))
            return Recording(found) if found else sent.get("value")
    except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        pass
    return {}
