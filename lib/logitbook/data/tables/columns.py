"""What kind of thing a column holds: numbers, categories, or something unfit to be a feature."""

import re
from collections import Counter

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .number_formats import are_plain, first, is_number
from .table import folded

MAX_LEVELS = 50
MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
DATE = re.compile(
    rf"\d{{1,4}}[-/.年]\d\d?[-/.月]\d|\d\d?:\d\d|\d\d?[- ]{MONTH}([-, ]|$)|{MONTH}[- ]\d"
)
ERROR = re.compile(r"#(DIV/0!|VALUE!|REF!|NAME\?|NUM!|NULL!|SPILL!|CALC!|##+)")
MEASURE = re.compile(r"[-+(<>~]?\D{0,4}\d[\d.,]* ?\D{0,8}")
IDENTIFIER = re.compile(
    r"(?i:(^|[\W_])(id|uid|uuid|zip|zipcode|postcode|phone)$|^id[\W_]|^(no|nr|#|row|index)\.?$"
    r"|^unnamed: \d+$|^(student|patient|subject|case|serial|row)[\W_]?(no\.?|number|id)$)"
    r"|[a-z]I[Dd]$|[^\x00-\x7f]ID$|番号$|[编編序学學工][号號]$"
)


class NotAFeature(ValueError):
    """A column that is best left out. The caller knows which others to suggest."""


def holds_numbers(name: str, cells: "pd.Series[str]") -> bool:
    """True for numbers and False for text. A mixture is refused: either may be wrong."""
    distinct = cells.unique().tolist()
    words = [] if are_plain(distinct) else [cell for cell in distinct if not is_number(cell)]
    if not words:
        return True
    is_word = cells.isin(words)
    if 2 * len(words) <= len(distinct) or 2 * is_word.sum() <= len(cells):
        raise ValueError(
            f"Column {name!r} holds numbers, but has {first(cells[is_word])}. Correct it or empty "
            "the cell. If it means that the value is missing, list it with --missing; if the "
            "column holds categories, name it with --categorical."
        )
    if errors := [word for word in words if ERROR.fullmatch(word)]:
        where = first(cells[cells.isin(errors)])
        raise ValueError(f"Column {name!r} has the spreadsheet error {where}. Correct it.")
    return False


def require_categories(name: str, cells: "pd.Series[str]", *, chosen: bool) -> None:
    """Refuse text that would make meaningless dummies. `chosen` means the user asked for them."""
    words = {folded(cell) for cell in cells.unique()}
    if not chosen and 2 * sum(bool(DATE.match(word)) for word in words) > len(words):
        raise NotAFeature(
            f"Column {name!r} holds dates or times, such as {first(cells)}. Turn them into "
            "numbers, such as days since the start."
        )
    measures = 2 * sum(bool(MEASURE.fullmatch(word)) for word in words) > len(words)
    crowded = len(words) > 3 and 2 * len(words) > len(cells)
    if len(words) > MAX_LEVELS or (not chosen and (crowded or (measures and len(words) > 12))):
        cure = "If they are measurements, remove the units. " * measures
        raise NotAFeature(
            f"Column {name!r} looks like an identifier or free text: it has {len(words)} different "
            f"values in {len(cells)} rows, such as {first(cells)}. {cure}To make dummies of up to "
            f"{MAX_LEVELS} values, name it with --categorical."
        )


def require_quantity(
    name: str, cells: "pd.Series[str]", values: NDArray[np.float64], *, alone: bool
) -> None:
    """Refuse numbers that only label the rows. A feature that stands `alone` may count 1, 2, 3."""
    if np.any(values % 1):
        return
    padded = cells[cells.str.fullmatch(r"0\d\d+")]
    counts = len(values) >= 10 and len(np.unique(values)) == len(values) == np.ptp(values) + 1
    if IDENTIFIER.search(name):
        reason = "going by its name"
    elif len(padded):
        reason = f"with a leading zero in {first(padded)}"
    elif counts and not alone:
        reason = "since it numbers the rows"
    else:
        return
    raise NotAFeature(
        f"Column {name!r} looks like an identifier, {reason}. If it is a quantity, name it with "
        "--features."
    )


def caution(name: str, values: NDArray[np.float64]) -> str | None:
    """A doubt about a numeric column that is too weak for a refusal."""
    distinct = np.unique(values)
    for code, rest in [(distinct[0], distinct[1:]), (distinct[-1], distinct[:-1])]:
        if abs(code) in (99, 999, 9999, 99999) and len(rest) and abs(code) > 3 * np.abs(rest).max():
            return (
                f"{name!r} has the value {code:g}. If that means missing, list it with --missing."
            )
    whole = len(distinct) == len(values) >= 10 and not np.any(values % 1)
    if whole and distinct[0] >= 1000 and distinct[-1] < 1.5 * distinct[0]:
        return f"{name!r} is a different whole number in every row. If an identifier, leave it out."
    return None


def one_spelling(cells: "pd.Series[str]") -> dict[str, str]:
    """Maps each word to its commonest spelling, among those that differ only in case or width."""
    counts = Counter(map(str, cells.tolist()))
    commonest: dict[str, str] = {}
    for word in sorted(counts, key=lambda word: (-counts[word], word)):
        commonest.setdefault(folded(word), word)
    return {word: commonest[folded(word)] for word in counts}
