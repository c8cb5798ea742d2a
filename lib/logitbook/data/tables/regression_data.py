"""A reader's own table as X and y. Whatever is decided on the way is written into the notes."""

import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from . import columns
from .columns import NotAFeature
from .number_formats import Numerals, decimal_mark, first
from .table import Table, folded, lines, listed, read_table

MISSING = ("NA", "na", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "null", "?", ".")
"""Not "None", which is a common category, nor "-", which in accounts means zero."""
MAX_FEATURES = 1000
MAX_ENTRIES = 20_000_000


@dataclass(frozen=True, eq=False, repr=False)
class RegressionData:
    """What `fit(data.X, data.y)` takes. Both are indexed by the line in the file."""

    X: pd.DataFrame
    y: "pd.Series[Any]"
    rows_dropped: int
    """How many rows had a missing value in a column that is used."""
    notes: tuple[str, ...]

    def __repr__(self) -> str:
        notes = (textwrap.fill(note, 88, subsequent_indent="  ") for note in self.notes)
        return "\n".join([f"Target {self.y.name!r}, {len(self.y)} rows used.", *notes])


def read_data(
    source: str | Path | bytes,
    target: str,
    features: Sequence[str] | None = None,
    *,
    categorical: Sequence[str] = (),
    missing: Sequence[str] = MISSING,
    decimal: str | None = None,
    encoding: str = "utf-8",
    separator: str | None = None,
    sheet: str | None = None,
    header: int | None = None,
) -> RegressionData:
    """Read a CSV, TSV or xlsx file, given its path or its bytes, for a fit of the column `target`.

    The features are all the other columns unless named. Text columns, and those named in
    `categorical`, become dummies. A row is dropped if a cell that it needs is empty or is one of
    the words in `missing`. A file that could be read in two ways raises a ValueError that names
    the option of `logitbook fit` that settles it; each keyword here is the option of that name.
    """
    if decimal not in (None, ".", ","):
        raise ValueError(f"--decimal must be '.' or ','; it is {decimal!r}.")
    table = read_table(
        source, expect=target, encoding=encoding, separator=separator, sheet=sheet, header=header
    )
    reading = _Reading(table, target, features, categorical, missing)
    return reading.data(decimal)


def _words(words: Sequence[str]) -> list[str]:
    return [words] if isinstance(words, str) else [str(word) for word in words]


class _Reading:
    """The columns that one fit uses, by name, and the notes made while converting them."""

    def __init__(
        self,
        table: Table,
        target: str,
        features: Sequence[str] | None,
        categorical: Sequence[str],
        missing: Sequence[str],
    ) -> None:
        def spelt(names: Iterable[str]) -> list[str]:
            return [table.names[table.position(name)] for name in names]

        self.separator, self.notes = table.separator, list(table.notes)
        (self.target,) = spelt([target])
        self.named, self.categorical = features is not None, spelt(_words(categorical))
        others = [name for name in table.names if name != self.target]
        used = {name for j, name in enumerate(table.names) if any(table.cells[j])}
        vacant = [name for name in others if name not in used]
        if features is None and vacant:
            others = [name for name in others if name not in vacant]
            self.notes.append(f"Left out {listed(vacant)}, with no values.")
        if features is None and "" in others:
            raise ValueError(
                f"Column {table.names.index('') + 1} has values but no name; it may be an "
                f"identifier or a row index. Give it a name. {_leaving_out(others, [''])}"
            )
        self.features = spelt(others if features is None else _words(features))
        if self.target in self.features:
            raise ValueError(f"{self.target!r} is the target, so it cannot be a feature too.")
        if len(set(self.features)) < len(self.features):
            raise ValueError("--features names a column twice.")

        self.all = pd.DataFrame(
            {name: table.column(name) for name in [self.target, *self.features]}, dtype=object
        )
        self.absent = self.all.isin(["", *_words(missing)])
        self.kept = self.all.index[~self.absent.any(axis=1)]

    def cells(self, name: str) -> "pd.Series[str]":
        """A column's values. A row with no label is not data, so it has no say in their type."""
        return self.all[name][~(self.absent[name] | self.absent[self.target])]

    def data(self, decimal: str | None) -> RegressionData:
        self.count_missing()
        numbers = self.numbers(decimal)
        y = self.labels(numbers.get(self.target))
        blocks, unfit = [], {}
        for name in self.features:
            try:
                blocks.append(
                    self.quantity(name, numbers) if name in numbers else self.dummies(name)
                )
            except NotAFeature as error:
                unfit[name] = str(error)
            width = sum(block.shape[1] for block in blocks)
            if width > MAX_FEATURES or width * len(y) > MAX_ENTRIES:
                raise ValueError(
                    f"With its dummies, X would pass the limit of {MAX_FEATURES} columns or "
                    f"{MAX_ENTRIES:,} entries. Choose fewer columns with --features."
                )
        if unfit:
            raise ValueError(
                " ".join([*list(unfit.values())[:3], _leaving_out(self.features, unfit)])
            )
        X = pd.concat([pd.DataFrame(index=self.kept), *blocks], axis=1)
        if X.columns.has_duplicates:
            name = X.columns[X.columns.duplicated()][0]
            raise ValueError(f"A dummy and a column are both named {name!r}. Rename the column.")
        return RegressionData(X, y, len(self.all) - len(y), tuple(self.notes))

    def count_missing(self) -> None:
        facts = []
        for name, count in self.absent.sum().sort_values(ascending=False, kind="stable").items():
            if count:
                words = self.all[name][self.absent[name]].unique()
                shown = " or ".join(repr(word) if word else "empty" for word in words)
                facts.append(f"{name!r} is {shown} in {count}")
        if not len(self.kept):
            raise ValueError(
                f"Every row has a missing value: of {len(self.all)} rows, {'; '.join(facts[:5])}. "
                "Choose the columns with --features."
            )
        if facts:
            dropped = self.all.index.difference(self.kept)
            self.notes.append(
                f"Dropped {len(dropped)} of {len(self.all)} rows with missing values "
                f"({lines(dropped)}): {'; '.join(facts)}."
            )

    def numbers(self, decimal: str | None) -> "dict[str, pd.Series[float]]":
        numerals = [
            Numerals(name, cells)
            for name in self.all.columns
            if name not in self.categorical
            and columns.holds_numbers(name, cells := self.cells(name))
        ]
        numbers = {}
        for column in numerals:
            mark = decimal or decimal_mark(column, numerals, self.separator)
            index = self.cells(column.name).index
            numbers[column.name] = pd.Series(column.values(mark), index, name=column.name)
            if column.doubt and not decimal:
                self.notes.append(
                    f"{column.name!r} has {column.doubt}. Going by the rest of the file, the "
                    f"decimal mark is {mark!r}; --decimal overrides that."
                )
            if column.unit == "%":
                self.notes.append(f"{column.name!r} was read as a fraction: 50% is 0.5.")
        return numbers

    def labels(self, numbers: "pd.Series[float] | None") -> "pd.Series[Any]":
        cells = self.cells(self.target)
        y: pd.Series[Any]
        if numbers is None:
            y = self.respelt(self.target, cells)
            # Class 1 is the later in sort order, where "Yes" would come before "no".
            if sorted(set(y)) != sorted(set(y), key=folded):
                y = y.map(folded)
        else:
            y = (
                numbers
                if (numbers % 1).any() or numbers.abs().max() > 1e15
                else numbers.astype(int)
            )
        counts = y.value_counts()
        if len(counts) > 2:
            raise ValueError(
                f"The target {self.target!r} must have two values but has {len(counts)}: besides "
                f"{listed(counts.index[:2].tolist()).replace(', ', ' and ')} there is "
                f"{first(cells[~y.isin(counts.index[:2])])}. Correct it, delete it if it is a "
                "total, or list it with --missing."
            )
        y = y.loc[self.kept].rename(self.target)
        if y.nunique() < 2:
            raise ValueError(
                f"The target {self.target!r} is {y.tolist()[0]!r} in every complete row. A fit "
                "needs both classes."
            )
        return y

    def quantity(self, name: str, numbers: "dict[str, pd.Series[float]]") -> pd.DataFrame:
        if not self.named:
            # Rows without a label count here, or they would leave gaps in a run of row numbers.
            cells = self.all[name][~self.absent[name]]
            values = pd.to_numeric(cells, errors="coerce")
            values = numbers[name] if values.isna().any() or (numbers[name] % 1).any() else values
            alone = len(self.features) == 1
            columns.require_quantity(name, cells, np.asarray(values, np.float64), alone=alone)
        column = numbers[name].loc[self.kept]
        if caution := columns.caution(name, np.asarray(column, np.float64)):
            self.notes.append(caution)
        return column.to_frame()

    def dummies(self, name: str) -> pd.DataFrame:
        cells = self.cells(name)
        columns.require_categories(name, cells, chosen=name in self.categorical)
        words = self.respelt(name, cells).loc[self.kept]
        base, *levels = sorted(set(words), key=lambda word: (folded(word), word))
        if levels:
            self.notes.append(f"{name!r} became dummies: {listed(levels)} against {base!r}.")
        else:
            self.notes.append(f"{name!r} was left out, since it is always {base!r}.")
        dummies = {f"{name}={level}": words == level for level in levels}
        return pd.DataFrame(dummies, index=self.kept, dtype=np.float64)

    def respelt(self, name: str, cells: "pd.Series[str]") -> "pd.Series[str]":
        if name in self.categorical:
            return cells.map(str)
        spelling = columns.one_spelling(cells)
        if merged := [f"{old!r} as {new!r}" for old, new in spelling.items() if old != new]:
            self.notes.append(
                f"In {name!r}, read {', '.join(merged[:5])}. --categorical keeps such words apart."
            )
        return cells.map(spelling)


def _leaving_out(names: Iterable[str], unfit: Iterable[str]) -> str:
    rest = [name for name in names if name not in unfit]
    choice = f" (the others are {listed(rest)})" if rest else ""
    return f"Or leave such columns out, by choosing the rest with --features{choice}."
