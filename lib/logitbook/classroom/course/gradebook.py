"""The table of scores, for a spreadsheet."""

import csv
import io
from collections.abc import Sequence

from openpyxl import Workbook

from logitbook.data import folded

from .grading import Result
from .roster import FORMULA_STARTS

Row = list[str | int]


def inert(text: str) -> str:
    """One printable line, which a spreadsheet will not take for a formula."""
    text = "".join(c if c.isprintable() or c == "\u3000" else " " for c in text).strip()
    return f"'{text}" if folded(text).startswith(FORMULA_STARTS) else text


def rows(results: Sequence[Result]) -> list[Row]:
    # A bare 2.10 would be read as a number, and shown as 2.1.
    numbers = [f"ex_{mark.question.number}" for mark in results[0].automatic]
    table: list[Row] = [["id", "name", "score", "max_score", "status", "notes", "file", *numbers]]
    for result in results:
        notes = " ".join([*result.notes, *result.private])
        row: Row = [result.student.id, result.student.name, result.score, result.max_score]
        row += [result.status, notes, result.file]
        row += [int(mark.status == "right") for mark in result.automatic]
        table.append([inert(cell) if isinstance(cell, str) else cell for cell in row])
    return table


def as_csv(results: Sequence[Result]) -> bytes:
    """Excel reads UTF-8 only after a byte-order mark."""
    text = io.StringIO()
    # Quoted, so that no cell is split where Excel parts columns at semicolons.
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(rows(results))
    return text.getvalue().encode("utf-8-sig")


def as_xlsx(results: Sequence[Result]) -> bytes:
    """Only a workbook can tell Excel that 007 is text."""
    workbook, file = Workbook(), io.BytesIO()
    for row in rows(results):
        workbook.worksheets[0].append(row)
    workbook.save(file)
    return file.getvalue()
