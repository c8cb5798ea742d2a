"""A file as a table of text cells: find the header, and set aside what is not data."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from .sheets import LOOK_AHEAD, Row, Sheet, read_sheets

NUMERAL = re.compile(r"[-+−]?[\d.,]*\d(e[-+]?\d+)?")
SUBTOTAL = re.compile(r"(sub-? ?total|小計|小计):?")
TOTAL = re.compile(
    r"((grand )?totals?|sum|mean|average|summe|gesamt|合計|合计|総計|总计|總計|計|平均值?)"
    r" ?(:|\(.*\))?"
)
REMARK = re.compile(r"[#*※]+ .|※|(notes?|sources?|注|出典|出所|備考|备注|来源|数据来源) ?:")


@dataclass(frozen=True, eq=False)
class Table:
    names: tuple[str, ...]
    """The header. A name may be blank or repeated, which matters only if its column is used."""
    cells: pd.DataFrame
    """Text, with spaces trimmed. Columns count from 0, and the index is the line in the file."""
    separator: str
    """Empty for a workbook."""
    notes: tuple[str, ...]
    """What was set aside, in sentences to show to the user."""

    def position(self, name: str) -> int:
        """Where the column of this name is. Case and width matter only to settle a tie."""
        found = [j for j, other in enumerate(self.names) if other == name] or [
            j for j, other in enumerate(self.names) if folded(other) == folded(name)
        ]
        if not (found and name.strip()):
            hint = " If these are not its columns, give --header or --separator."
            raise ValueError(
                f"There is no column {name!r}. The file has {listed(self.names)}.{hint}"
            )
        if len(found) > 1:
            raise ValueError(
                f"Columns {found[0] + 1} and {found[1] + 1} are both named {name!r}. Rename one."
            )
        return found[0]

    def column(self, name: str) -> "pd.Series[str]":
        return self.cells[self.position(name)]


def read_table(
    source: str | Path | bytes,
    *,
    expect: str | None = None,
    encoding: str = "utf-8",
    separator: str | None = None,
    sheet: str | None = None,
    header: int | None = None,
) -> Table:
    """Read a CSV, TSV or xlsx file, given its path or its bytes. Every cell stays text.

    `expect` names a column that should be there, which tells the header from a title and the data
    from other sheets. `header` is the header's line, counted from 1.
    """
    sheets = read_sheets(source, encoding, separator)
    chosen = _chosen(sheets, sheet, expect)
    at = _header(chosen.rows, expect, header)
    above, head, body = chosen.rows[:at], chosen.rows[at], chosen.rows[at + 1 :]
    body, below = _without_footer(body, head, padded=not chosen.separator)
    if not body:
        raise ValueError(f"There are no rows below the header on line {head.line}.")
    if chosen.separator:
        _require_even_rows(head, body, chosen.separator)
    names = [folded(name) for name in head.cells]
    for row in body:
        if folded(row.cells[0]) == names[0] and [folded(cell) for cell in row.cells] == names:
            raise ValueError(f"Line {row.line} repeats the header. Keep one table to a file.")

    width = max(len(row.cells) for row in [head, *body])
    grid = pd.DataFrame(
        [row.cells + [""] * (width - len(row.cells)) for row in [head, *body]],
        index=[row.line for row in [head, *body]],
        dtype=object,
    )
    grid = grid[[j for j in range(width) if any(grid[j])]]
    grid.columns = pd.RangeIndex(grid.shape[1])
    notes = [f"Read the sheet {chosen.name!r}."] if len(sheets) > 1 else []
    notes += chosen.notes
    notes += [
        f"Skipped {lines(row.line for row in rows)} {reason} ({_opening(rows[0])})."
        for rows, reason in [(above, "above the header"), (below, "as totals or notes")]
        if rows
    ]
    return Table(tuple(map(str, grid.iloc[0])), grid.iloc[1:], chosen.separator, tuple(notes))


def folded(text: str) -> str:
    """What is left of a word when letter case, width and spacing are ignored."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def listed(values: Iterable[object], most: int = 12) -> str:
    shown = [repr(value)[:80] for value in values]
    return ", ".join(shown[:most]) + (f" and {len(shown) - most} more" if shown[most:] else "")


def lines(numbers: Iterable[int]) -> str:
    found = [int(number) for number in numbers]
    return f"line{'s' * (len(found) > 1)} {listed(found, 5)}"


def _filled(row: Row) -> list[str]:
    return [cell for cell in row.cells if cell]


def _opening(row: Row) -> str:
    return repr(_filled(row)[0][:40])


def _holding(rows: list[Row], name: str | None) -> list[int]:
    wanted = folded(name or "")
    return [k for k, row in enumerate(rows[:LOOK_AHEAD]) if wanted in map(folded, _filled(row))]


def _chosen(sheets: list[Sheet], name: str | None, expect: str | None) -> Sheet:
    if name is not None:
        found = [sheet for sheet in sheets if folded(sheet.name) == folded(name)]
    else:
        found = [sheet for sheet in sheets if _holding(sheet.rows, expect)] or sheets
    if len(found) == 1:
        return found[0]
    if sheets[0].separator:
        raise ValueError("A text file has no sheets. Leave out --sheet.")
    names = listed(sheet.name for sheet in sheets)
    raise ValueError(f"The workbook has data on the sheets {names}. Choose one with --sheet.")


def _header(rows: list[Row], expect: str | None, line: int | None) -> int:
    if line is not None:
        for k, row in enumerate(rows):
            if row.line == line:
                return k
        raise ValueError(f"--header is {line}, but that line is empty or past the end.")
    counts = [len(_filled(row)) for row in rows[:LOOK_AHEAD]]
    usual = max(Counter(counts).most_common(), key=lambda pair: pair[::-1])[0]
    if holding := _holding(rows, expect):
        # A title may mention the column too, but in a shorter row.
        at = max(holding, key=lambda k: min(counts[k], usual))
    else:
        # The header of a column of row labels is often blank.
        at = next(k for k, n in enumerate(counts) if n + (n > 1 and not rows[k].cells[0]) >= usual)
    numeric = [bool(NUMERAL.fullmatch(cell)) for cell in _filled(rows[at])]
    # With no header at all, `expect` may be one of the values.
    if all(numeric) or (any(numeric) and len(holding) > 2):
        raise ValueError(
            f"Line {rows[at].line} holds numbers, not names. Add a header that names the columns, "
            "or give its line with --header."
        )
    return at


def _without_footer(body: list[Row], head: Row, *, padded: bool) -> tuple[list[Row], list[Row]]:
    """The data, and the rows of totals and notes."""
    labels = [folded(next(filter(None, row.cells))) for row in body]
    uses = Counter(labels)
    end = len(body)
    while end:
        row, label = body[end - 1], labels[end - 1]
        total = TOTAL.fullmatch(label) and uses[label] == 1  # A repeated word is a category.
        # A data row that was cut short is neither a lone phrase nor set apart by an empty line.
        apart = end > 1 and row.line > body[end - 2].line + 1
        short = not padded and len(row.cells) < len(head.cells)
        words = not any(NUMERAL.fullmatch(cell) for cell in row.cells)
        phrase = len(row.cells) == 1 and (" " in label or len(label) > 12)
        if not (total or REMARK.match(label) or (short and words and (apart or phrase))):
            break
        end -= 1
    aside = [k >= end or bool(SUBTOTAL.fullmatch(label)) for k, label in enumerate(labels)]
    return (
        [row for row, out in zip(body, aside, strict=True) if not out],
        [row for row, out in zip(body, aside, strict=True) if out],
    )


def _require_even_rows(head: Row, body: list[Row], separator: str) -> None:
    """In a row with a cell too many or too few, no one can say which values have shifted."""
    width = len(head.cells)
    named = max(j for j, name in enumerate(head.cells, 1) if name)
    # Some programs end only the header, or only the data rows, with a separator.
    usual = Counter(len(row.cells) for row in body).most_common(1)[0][0]
    for row in body:
        if len(row.cells) != (usual if usual >= named else width) or any(row.cells[width:]):
            expected = width if len(row.cells) != width else usual
            raise ValueError(
                f"Line {row.line} has {len(row.cells)} cells where {expected} are expected (the "
                f"header is on line {head.line}). Put quotes round any value that holds "
                f"{separator!r}, and keep an empty cell for each missing one. If the file was "
                "split wrongly, give --separator or --header."
            )
