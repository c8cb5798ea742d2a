"""Sets an assignment and grades it. docs/classroom.md gives the formats and limits."""

from .assignment import read_assignment, write_assignment
from .gradebook import as_csv, as_xlsx, inert
from .grading import Grader
from .papers import chosen_exercises, drawn_papers
from .reports import feedback_page, summary_page, tally
from .roster import students_in
from .running import Limits
from .submissions import collect

__all__ = [
    "Grader",
    "Limits",
    "as_csv",
    "as_xlsx",
    "chosen_exercises",
    "collect",
    "drawn_papers",
    "feedback_page",
    "inert",
    "read_assignment",
    "students_in",
    "summary_page",
    "tally",
    "write_assignment",
]
