"""Turns a student's files into marks. All judging is here, outside the student's kernel."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from logitbook.classroom.exercise import Answer, Feedback
from logitbook.classroom.function_calls import Recording
from logitbook.classroom.marking import marked
from logitbook.data import folded

from .assignment import Question
from .handout import ANSWER_LINE, QUESTION_START, SOLUTION_START
from .roster import Student
from .running import Limits, Ran, run_cells
from .submissions import Cell, Submission

MOST_FAILURES_NOTED = 3


@dataclass(frozen=True)
class Mark:
    question: Question
    status: str
    """A status of `Feedback`, or else "failed", "missing" or "proof"."""
    message: str = ""
    mistake: str = ""
    source: str = ""


@dataclass(frozen=True)
class Result:
    student: Student
    status: str
    marks: Sequence[Mark]
    file: str = ""
    notes: Sequence[str] = ()
    """The student reads these."""
    private: Sequence[str] = ()
    """These may name other students, so only the teacher reads them."""

    @property
    def automatic(self) -> list[Mark]:
        return [mark for mark in self.marks if mark.question.cell]

    @property
    def score(self) -> int:
        return sum(mark.status == "right" for mark in self.marks)

    @property
    def max_score(self) -> int:
        return len(self.automatic)


class Grader:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._judged: dict[str, Feedback] = {}  # A class gives the same formula many times.

    def grade(
        self, student: Student, questions: Sequence[Question], files: Sequence[Submission]
    ) -> Result:
        unmarked = [Mark(question, "missing") for question in questions]
        if not files:
            return Result(student, "missing", unmarked, notes=["No submission was found."])
        file, *others = files
        private = [f"Also handed in, and not graded: {other.path.as_posix()}." for other in others]
        result = Result(student, "unreadable", unmarked, file.path.as_posix(), private=private)
        if file.problem:
            return replace(result, notes=[f"The file {file.problem}."])
        if not any(cell.exercise == q.number for cell in file.cells for q in questions):
            return replace(result, notes=["The notebook has no answer cell of this assignment."])
        if file.issued_to and folded(file.issued_to) != folded(student.id):
            private.append(
                f"This notebook was issued to {file.issued_to[:100]}. "
                f"It was marked against the numbers of {student.id}."
            )
        asked = {q.number: q.cell for q in questions if q.cell}
        try:
            ran = run_cells(file.cells, asked, self._limits)
        except ChildProcessError:
            raise
        except Exception as error:  # Whatever a notebook does to its kernel, the batch goes on.
            return replace(result, notes=[f"The notebook could not be run: {error!r:.200}."])
        marks = [self._mark(question, file.cells, ran) for question in questions]
        notes = _remarks(marks, file.cells, ran)
        private += [
            f"Read answer {mark.question.number}: it could not be marked."
            for mark in marks
            if mark.status in ("undecided", "unreadable")
        ]
        if file.path.stem != student.id and not file.issued_to:
            private.append("The notebook holds no id, so it was matched by its file's name.")
        status = "flagged" if notes or private else "graded"
        return Result(student, status, marks, result.file, notes, private)

    def _mark(self, question: Question, cells: Sequence[Cell], ran: Sequence[Ran]) -> Mark:
        if (asked := question.cell) is None:
            return _proof(question, cells)
        tries = [each for each in ran if each.cell.exercise == question.number]
        if not tries:
            return Mark(question, "missing", "Its answer cell is gone, empty or no longer code.")
        # The last, and not the best, or copies of a cell could try every option.
        last = ([each for each in tries if each.problem or not each.is_blank] or tries)[-1]
        source = _without_label(last.cell)
        if last.is_blank and last.problem:
            return Mark(question, "failed", f"The cell {last.problem}.", source=source)
        if source == asked.blank and not last.is_blank:
            return Mark(question, "blank")  # The bug that was handed out is not the student's.
        name = asked.name
        if source and last.is_blank and not re.search(rf"\b{name}\b", source):
            return Mark(question, "unreadable", f"The cell does not define {name}.", source=source)
        feedback = self._feedback(question.answer, last)
        return Mark(question, feedback.status, feedback.message, feedback.mistake, source)

    def _feedback(self, spec: Answer, ran: Ran) -> Feedback:
        try:
            if isinstance(ran.value, Recording):  # Its arrays are too large to be remembered.
                return marked(spec, ran.value)
            if (key := repr((spec, ran.value))) not in self._judged:
                self._judged[key] = marked(spec, ran.value)
            return self._judged[key]
        except Exception as error:  # One answer that trips the checker goes to the teacher.
            return Feedback("undecided", f"The checker failed with {type(error).__name__}.")


def _without_label(cell: Cell) -> str:
    return "\n".join(x for x in cell.source.splitlines() if not ANSWER_LINE.match(x)).strip()


def _proof(question: Question, cells: Sequence[Cell]) -> Mark:
    """From its answer cell up to the next exercise, since a proof may run over several cells."""
    parts, inside = [], False
    for cell in cells:
        if cell.exercise or cell.source.startswith((QUESTION_START, SOLUTION_START)):
            inside = cell.exercise == question.number
        if inside:
            parts.append(ANSWER_LINE.sub("", cell.source).removeprefix("**").strip())
    source = "\n\n".join(filter(None, parts))
    return Mark(question, "proof" if source else "blank", source=source)


def _remarks(marks: Sequence[Mark], cells: Sequence[Cell], ran: Sequence[Ran]) -> list[str]:
    notes = [f"Cell {each.cell.place} {each.problem}." for each in ran if each.problem]
    if more := notes[MOST_FAILURES_NOTED:]:
        notes[MOST_FAILURES_NOTED:] = [f"Cells that also failed: {len(more)}."]
    for mark in marks:
        number = mark.question.number
        copies = sum(each.cell.exercise == number for each in ran)
        if mark.status == "missing" or not any(cell.exercise == number for cell in cells):
            notes.append(f"The answer cell of {number} is missing.")
        elif copies > 1 and mark.question.cell:
            notes.append(f"{number} has {copies} answer cells. The last one filled in counts.")
    return notes
