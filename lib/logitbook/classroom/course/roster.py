"""Reads the list of students."""

from dataclasses import dataclass

from pathvalidate import is_valid_filename

from logitbook.data import Table, folded

MOST_STUDENTS = 2000
LONGEST_ID = 100
NAME_COLUMNS = ("name", "full name", "氏名", "名前", "姓名")
FORMULA_STARTS = ("=", "+", "-", "@")


@dataclass(frozen=True)
class Student:
    id: str
    name: str = ""


def require_usable(id: str, where: str) -> None:
    """An id is a file's name and a spreadsheet's cell, and is altered for neither."""
    if not id:
        raise ValueError(f"{where} has no id.")
    if not (id.isprintable() and is_valid_filename(id, "universal", max_len=LONGEST_ID)):
        raise ValueError(
            f"{where}: the id {id[:LONGEST_ID]!r} cannot be a file's name on every system. "
            f'Avoid / \\ : * ? " < > | and names such as CON, and keep to {LONGEST_ID} bytes.'
        )
    if folded(id).startswith((".", *FORMULA_STARTS)):
        raise ValueError(f"{where}: the id {id!r} may not start with any of . = + - @")


def students_in(table: Table) -> list[Student]:
    ids = table.column("id")
    if len(ids) > MOST_STUDENTS:
        raise ValueError(f"The roster has {len(ids)} rows. The limit is {MOST_STUDENTS}.")
    seen: dict[str, str] = {}
    for line, id in ids.items():
        require_usable(id, f"Line {line} of the roster")
        if earlier := seen.get(folded(id)):
            raise ValueError(
                f"The roster has {earlier} and {id!r} on line {line}. "
                "Ids must differ by more than letter case, width or spacing."
            )
        seen[folded(id)] = f"{id!r} on line {line}"
    column = next((name for name in table.names if folded(name) in NAME_COLUMNS), None)
    names = list(table.column(column)) if column else [""] * len(ids)
    return [Student(id, name) for id, name in zip(ids, names, strict=True)]
