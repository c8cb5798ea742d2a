"""A student's notebook, and the marks in it by which the grader finds the answers."""

import re
from collections.abc import Sequence

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from logitbook.classroom import markdown
from logitbook.classroom.exercise import Exercise
from logitbook.runtime import KERNEL

# Each mark is both a line of text and metadata: editors drop the one, and students the other.
# Notebooks already handed out hold these, so they are part of the format.
STUDENT_LINE = re.compile(r"^# Student: (.+?)\s*$", re.MULTILINE)
ANSWER_LINE = re.compile(r"^(?:# |\*\*)Answer to exercise (\d+\.\d+)", re.MULTILINE)
METADATA = "logitbook"
# A proof runs on until a cell starts with one of these.
QUESTION_START = "**Exercise "
SOLUTION_START = "**Solution."

INTRODUCTION = """\
# Assignment

The numbers in this notebook are your own. Numbers such as (2.9) are the book's equations.

- Put each answer in the cell that starts with `# Answer to exercise`, and keep that line. Add as
  many other cells as you like above it.
- Write a formula in quotes, as in NumPy: `"X.T @ diag(p) @ X"`. Any equivalent form counts. `X` is
  N×D with the ones first, `y` holds labels of 0 or 1, `z = X @ w`, `p = sigmoid(z)`, and the loss L
  is a sum over the samples.
- Before you hand it in, choose **Kernel ▸ Restart Kernel and Run All Cells**, and save. It is
  marked by running it from top to bottom, without your other files."""
SETUP = "import numpy as np\n\nfrom logitbook.solver import sigmoid"


def _answer_cell(exercise: Exercise, solved: bool) -> NotebookNode:
    asked, label = exercise.answer.describe().cell, f"Answer to exercise {exercise.number}"
    cell: NotebookNode
    if asked:
        cell = new_code_cell(f"# {label}\n{asked.solved if solved else asked.blank}{asked.comment}")
    else:
        cell = new_markdown_cell(f"**{label}**\n\n{exercise.worked if solved else ''}")
    cell.metadata.update({METADATA: {"exercise": exercise.number}, "deletable": False})
    return cell


def notebook(id: str, exercises: Sequence[Exercise], *, solved: bool) -> str:
    cells = [new_markdown_cell(INTRODUCTION), new_code_cell(f"# Student: {id}\n{SETUP}")]
    for exercise in exercises:
        heading = markdown.heading(exercise, QUESTION_START)
        cells.append(new_markdown_cell(f"{heading}\n\n{markdown.question(exercise)}"))
        cells.append(_answer_cell(exercise, solved))
        if solved:
            cells.append(new_markdown_cell(f"{SOLUTION_START}** {markdown.solution(exercise)}"))
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"  # not random, so that the same id gives the same file
    metadata = {"kernelspec": KERNEL, METADATA: {"student": id}}
    return f"{nbformat.writes(new_notebook(cells=cells, metadata=metadata))}\n"
