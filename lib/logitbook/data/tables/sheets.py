"""A file's bytes as rows of text, before anything is known about headers or types."""

import csv
import io
import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

MAX_BYTES = 50_000_000
MAX_CELLS = 5_000_000
MAX_COLUMNS = 1000
SEPARATORS = "\t;|,"
"""In order of preference: a comma is the likeliest to stand inside a cell."""
LOOK_AHEAD = 200


class StoredNumber(str):
    """A cell that a workbook stores as a number, so its point is a decimal point for certain."""

    __slots__ = ()


class Row(NamedTuple):
    line: int
    cells: list[str]


@dataclass(frozen=True)
class Sheet:
    rows: list[Row]
    """Those that are not empty."""
    name: str = ""
    separator: str = ""
    """Empty for a workbook."""
    notes: tuple[str, ...] = ()


def read_sheets(source: str | Path | bytes, encoding: str, separator: str | None) -> list[Sheet]:
    """The one sheet of a text file, or those of a workbook that hold anything."""
    if not isinstance(source, bytes):
        with Path(source).expanduser().open("rb") as file:
            source = file.read(MAX_BYTES + 1)
    if len(source) > MAX_BYTES:
        raise _too_big(f"is over {MAX_BYTES / 1e6:g} MB")
    if source.startswith(b"\xd0\xcf\x11\xe0"):
        raise ValueError("This is an old .xls file, or has a password. Save it as xlsx or CSV.")
    if source.startswith(b"PK\x03\x04"):
        sheets = _workbook(source)
    else:
        sheets = [_delimited(_decoded(source, encoding), separator)]
    if not any(sheet.rows for sheet in sheets):
        raise ValueError("The file is empty.")
    return [sheet for sheet in sheets if sheet.rows]


def _too_big(fact: str) -> ValueError:
    return ValueError(f"The file {fact}, which is the limit. Save only the part that you need.")


def _kept(rows: Iterable[Row], room: int) -> list[Row]:
    kept = []
    for row in rows:
        room -= len(row.cells) or 1
        if room < 0:
            raise _too_big(f"has more than {MAX_CELLS:,} cells")
        if any(row.cells[MAX_COLUMNS:]):
            raise _too_big(f"has more than {MAX_COLUMNS} columns")
        if any(row.cells):
            kept.append(row)
    return kept


def _decoded(content: bytes, encoding: str) -> str:
    cure = (
        "Give its encoding with --encoding (such as cp932 for Japanese, gb18030 for Chinese, "
        "cp1252 for western European, or utf-16), or save it as CSV UTF-8."
    )
    try:
        text = content.decode(encoding)
    except LookupError:
        raise ValueError(f"There is no encoding {encoding!r}. {cure}") from None
    except UnicodeError:
        raise ValueError(f"The file is not {encoding.upper()} text. {cure}") from None
    if "\0" in text:
        raise ValueError(f"The file is not {encoding.upper()} text: it has zero bytes. {cure}")
    return text.removeprefix("\ufeff")


def _delimited(text: str, separator: str | None) -> Sheet:
    if declared := re.match(r'"?sep=(.)"?(?=[\r\n])', text, flags=re.IGNORECASE):
        text, separator = text[declared.end() :], separator or declared[1]
    separator = "\t" if separator in ("tab", r"\t") else separator
    separator = separator or max(SEPARATORS, key=lambda mark: _regularity(text[:500_000], mark))
    if len(separator) != 1 or separator in '"\r\n':
        raise ValueError(f"--separator must be one character, or 'tab'; it is {separator!r}.")
    # Strict parsing catches a quote that swallows rows, but would also refuse a space after one.
    text = re.sub(rf'" +(?=[{re.escape(separator)}\r\n]|$)', '"', text)
    return Sheet(_kept(_records(text, separator, strict=True), MAX_CELLS), separator=separator)


def _records(text: str, separator: str, *, strict: bool) -> Iterator[Row]:
    # pandas.read_csv would pad a short row in silence, and forget the line numbers.
    lines = io.StringIO(text, newline="")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    line = 1
    try:
        for cells in reader:
            yield Row(line, [_tidy(cell) for cell in cells])
            line = reader.line_num + 1
    except csv.Error as error:
        if strict:
            raise ValueError(
                f"Line {line} cannot be split into cells ({error}). Look for a stray quote there."
            ) from None


def _regularity(text: str, separator: str) -> int:
    """How many of the first rows this separator cuts into the same number of cells."""
    rows = islice(_records(text, separator, strict=False), LOOK_AHEAD)
    widths = Counter(len(row.cells) for row in rows if any(row.cells))
    single = widths.pop(1, 0)
    most = max(widths.values(), default=0)
    # A table of one column may have a title with a separator in it.
    return most if 2 * most > single else -sum(widths.values())


def _tidy(cell: str) -> str:
    return " ".join(cell.replace("\u200b", "").split())


def _workbook(content: bytes) -> list[Sheet]:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            # zipfile never unpacks more than a member declares, so this sum cannot be cheated.
            unpacked = sum(member.file_size for member in archive.infolist())
    except (zipfile.BadZipFile, NotImplementedError, UnicodeError) as error:
        raise _damaged(error) from None
    if unpacked > MAX_BYTES:
        raise _too_big(f"unpacks to over {MAX_BYTES / 1e6:g} MB")

    import openpyxl

    sheets, room = [], MAX_CELLS
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # They concern styles and extensions, never values.
        try:
            typed, saved = (
                openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=flag)
                for flag in (False, True)
            )
        except Exception as error:  # A damaged part can raise nearly anything.
            raise _damaged(error) from None
        with closing(typed), closing(saved):
            for page in typed.worksheets:
                formulas: list[str] = []
                rows = _kept(_values(page, saved[page.title], formulas), room)
                room -= sum(len(row.cells) for row in rows)
                note = (
                    f"Formulas (the first is in {''.join(formulas[:1])}) were read as last saved."
                )
                sheets.append(Sheet(rows, page.title, notes=(note,) if formulas else ()))
    return sheets


def _damaged(error: Exception) -> ValueError:
    return ValueError(f"The file is not a readable xlsx workbook ({error}). Save it again.")


def _values(typed: Any, saved: Any, formulas: list[str]) -> Iterator[Row]:
    """A worksheet's rows. The addresses of its formulas are added to `formulas`."""
    results = enumerate(_cells(saved), 1)  # Parsed only as far as there are formulas.
    for line, cells in enumerate(_cells(typed), 1):
        if places := [j for j, cell in enumerate(cells) if cell.data_type == "f"]:
            cells = next(row for number, row in results if number == line)
            formulas += [cells[j].coordinate for j in places]
            for cell in (cells[j] for j in places):
                if cell.value is None and cell.data_type == "n":
                    raise ValueError(
                        f"The formula in cell {cell.coordinate} of sheet {typed.title!r} has no "
                        "saved result. Open the file in a spreadsheet program and save it."
                    )
        yield Row(line, [_shown(cell) for cell in cells])


def _cells(page: Any) -> Iterator[Any]:
    page.reset_dimensions()  # Some programs declare too small a range, which would lose rows.
    try:
        yield from page.iter_rows()
    except Exception as error:
        raise _damaged(error) from None


def _shown(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).upper()
    if not isinstance(value, int | float):
        return _tidy(str(value))
    text = repr(value).removesuffix(".0")
    if text.isdigit() and re.fullmatch("00+", cell.number_format or ""):
        text = text.zfill(len(cell.number_format))  # The sheet shows 7 as 007.
    return StoredNumber(text)
