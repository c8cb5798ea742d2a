"""Runs a notebook from top to bottom, and takes each answer just after its cell."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from logitbook.classroom import probe
from logitbook.classroom.course.submissions import Cell
from logitbook.classroom.exercise import AnswerCell
from logitbook.classroom.function_calls import Recording
from logitbook.classroom.marking import is_blank

from .watched_kernel import Kernel, Limits, Stopped, kernel

START_SECONDS = 60


class StoppedInTrials(Stopped):
    """The cell itself is sound: a function too slow for our sizes may still serve later cells."""


@dataclass(frozen=True)
class Ran:
    """What came of one cell."""

    cell: Cell
    problem: str = ""
    value: object = None

    @property
    def is_blank(self) -> bool:
        if isinstance(self.value, Recording):
            return self.value.outcomes[0].fault == "blank"
        return is_blank(self.value)


def _call(function: str, *arguments: object) -> str:
    """Code that needs no name of the student's, and leaves none."""
    return f"__import__('sys').modules[{probe.__name__!r}].{function}(*{arguments!r})"


def _answered(
    running: Kernel, cell: Cell, asked: AnswerCell | None, file: Path, seconds: float, again: bool
) -> Ran:
    if asked is None:
        return Ran(cell, running.run(cell.source, seconds))
    running.run(_call("forget", asked.name), seconds)
    problem = running.run(cell.source, seconds)
    if again:
        return Ran(cell, problem)
    call = _call("send", str(file), asked.name, asked.parameters, list(map(astuple, asked.cases)))
    file.unlink(missing_ok=True)
    try:
        failed = running.run(call, seconds)
    except Stopped as reason:
        raise StoppedInTrials(f"{reason} while its answer was tried") from None
    if failed:
        return Ran(cell, problem or failed)
    return Ran(cell, problem, probe.receive(file))


def run_cells(cells: Sequence[Cell], asked: Mapping[str, AnswerCell], limits: Limits) -> list[Ran]:
    """When a cell ends its kernel, a new one runs the others again and carries on."""
    code = [cell for cell in cells if cell.is_code and cell.source.strip()]
    results: dict[int, Ran] = {}
    left_out: set[int] = set()
    spent = 0.0
    while len(results) < len(code) and spent < limits.seconds:
        with (
            TemporaryDirectory(prefix="logitbook-", ignore_cleanup_errors=True) as scratch,
            kernel(Path(scratch), limits.megabytes) as running,
        ):
            _start(running)
            file = Path(scratch, "answer.json")
            for k, cell in enumerate(code):
                if k in left_out or spent >= limits.seconds:
                    continue
                start, seconds = time.monotonic(), min(limits.cell_seconds, limits.seconds - spent)
                try:
                    ran = _answered(
                        running, cell, asked.get(cell.exercise), file, seconds, k in results
                    )
                    results.setdefault(k, ran)
                except Stopped as reason:
                    results.setdefault(k, Ran(cell, str(reason)))
                    if not isinstance(reason, StoppedInTrials):
                        left_out.add(k)
                    break
                finally:
                    spent += time.monotonic() - start
    late = f"was not run: the notebook had used its {limits.seconds:g} s"
    return [results.get(k, Ran(cell, late)) for k, cell in enumerate(code)]


def _start(running: Kernel) -> None:
    """No student's code has run yet, so a failure here is no student's, and ends the grading."""
    try:
        problem = running.run(f"__import__({probe.__name__!r})\n{_call('prepare')}", START_SECONDS)
    except Stopped as reason:
        problem = str(reason)
    if problem:
        raise ChildProcessError(f"An empty notebook {problem}, so nothing can be graded.")
