"""From arrays and DataFrames to the core's tables."""

import dataclasses
import numbers
from collections.abc import Collection, Iterable
from typing import Any

import lehr._core as _core
import numpy as np
import pandas as pd
from sklearn.utils import check_array

from lehr._messages import warn

_MISSING_WORDS = ["", "na", "n/a", "nan", "null", "none", "?", "-"]
_MOST_STRAY_WORDS = 0.1  # A column of numbers with fewer words than this share has typing errors, and is no category.


class MixedColumnError(ValueError, TypeError):
    """scikit-learn's estimators raise a TypeError for a cell that is neither a number nor text."""


@dataclasses.dataclass
class Columns:
    """Views of the caller's data, by name. Those of an array are x1, x2 and so on."""

    values: dict[str, Any]
    are_named: bool

    @staticmethod
    def of(X: Any) -> "Columns":
        if not isinstance(X, pd.DataFrame) and hasattr(X, "columns") and hasattr(X, "to_dict"):  # Such as Polars'.
            X = {name: np.asarray(X[name]) for name in X.columns}
        if type(X) is dict:  # One kind of sparse matrix is a dict too.
            X = pd.DataFrame(X)
        if not isinstance(X, pd.DataFrame):
            array = check_array(X, dtype=None, ensure_all_finite=False, input_name="X")
            return Columns({f"x{index + 1}": column for index, column in enumerate(array.T)}, False)
        if X.empty:
            raise ValueError(f"X has {X.shape[0]} rows and {X.shape[1]} columns; it needs at least one of each.")
        are_named = any(isinstance(name, str) for name in X.columns)
        names = [str(name) for name in X.columns]
        for name in pd.Index(names)[pd.Index(names).duplicated()]:
            raise ValueError(f'Two columns are called "{name}". Each needs a name of its own.')
        return Columns(dict(zip(names, (column for _, column in X.items()))), are_named)

    def add(self, wanted_name: str, values: Any) -> str:
        """Gives the name that the column got, which no other has."""
        while wanted_name in self.values:
            wanted_name += "_"
        self.values[wanted_name] = values
        return wanted_name

    def add_targets(self, y: Any, names: Iterable[str] = ()) -> list[str]:
        if isinstance(y, pd.Series | pd.DataFrame):
            columns = [(name, values) for name, values in pd.DataFrame(y).items()]
            own_index = getattr(next(iter(self.values.values())), "index", y.index)
            if not own_index.equals(y.index) and len(own_index) == len(y) and own_index.isin(y.index).all():
                warn("X and y have the same index in another order. Their rows are paired by position.", "row-order")
        else:
            array = check_array(y, dtype=None, ensure_2d=False, ensure_all_finite=False, input_name="y")
            columns = [(None, values) for values in array.reshape(len(array), -1).T]
        numbered = ["y"] if len(columns) == 1 else [f"y{index + 1}" for index in range(len(columns))]
        own = [name if isinstance(name, str) else number for (name, _), number in zip(columns, numbered)]
        return [self.add(name, values) for name, (_, values) in zip(list(names) or own, columns, strict=True)]

    def table(self, categories: Collection[str] = (), amounts: Collection[str] = (), *, has_header: bool = True) -> Any:
        """The columns in `categories` are labels and those in `amounts` numbers, whatever they look like."""
        table = _core.Table("DataFrame" if self.are_named else "array", has_header)
        for name, values in self.values.items():
            _add_column(table, name, values, name in categories, name in amounts)
        return table


def _seconds_of(times: pd.Series) -> Any:
    if times.dtype.kind == "M":
        times = pd.to_datetime(times, utc=True) - pd.Timestamp(0, tz="UTC")
    return times.dt.total_seconds().to_numpy(float, na_value=np.nan)


def _numbers_in(name: str, cells: pd.Series, codes: Any, must_be_numbers: bool) -> Any:
    """For the distinct cells of a column of objects: their numbers, or None if they are labels."""
    is_missing = cells.astype(str).str.strip().str.lower().isin(_MISSING_WORDS).to_numpy()
    values = pd.to_numeric(cells, errors="coerce").to_numpy(float, na_value=np.nan)
    is_word = np.append(np.isnan(values) & ~is_missing, False)[codes]
    if not is_word.any():
        return np.append(values, np.nan)[codes]
    looks_like_amounts = (
        len(cells) > 20 and cells.astype(str).str.fullmatch(r"\s*[-+]?\d[\d.,/:]*\s*\S{0,8}\s*").mean() > 0.9
    )
    must_be_numbers = must_be_numbers or (looks_like_amounts and 2 * len(cells) > len(codes))
    if must_be_numbers or is_word.mean() < _MOST_STRAY_WORDS * np.append(~np.isnan(values), False)[codes].mean():
        row = is_word.argmax()
        advice = " Convert the column to numbers or dates. If it holds labels, give it the dtype category."
        raise ValueError(
            f'The column "{name}" is of numbers, but row {row + 1} has {cells.iloc[codes[row]]!r}.{advice}'
        )
    return None


def _add_column(table: Any, name: str, values: Any, is_category: bool, is_amount: bool) -> None:
    column = pd.Series(values, copy=False)
    if column.dtype == object:
        column = column.infer_objects()
    if column.dtype == object and pd.api.types.infer_dtype(column) in ("date", "datetime"):
        column = pd.to_datetime(column, utc=True)
    kind = column.dtype.kind
    if kind == "c":
        raise ValueError(f'Complex data not supported: the column "{name}" holds complex numbers.')
    if kind in "mM":
        return table.add_numbers(name, np.ascontiguousarray(_seconds_of(column)), True)
    if kind in "fiu" or (kind == "b" and is_amount):
        return table.add_numbers(name, np.ascontiguousarray(column.to_numpy(float, na_value=np.nan)), False)

    is_declared = is_category or kind == "b" or isinstance(column.dtype, pd.CategoricalDtype)
    if column.dtype == object and pd.api.types.infer_dtype(column).startswith("mixed"):
        for row, cell in enumerate(column):
            if not isinstance(cell, str | numbers.Number | np.bool_) and cell is not None and cell is not pd.NA:
                raise MixedColumnError(
                    f'In the column "{name}", each argument must be a string or a number, but row {row + 1} has {cell!r}.'
                )
    codes, distinct = pd.factorize(column)
    cells = pd.Series(np.asarray(distinct, dtype=object))
    texts = cells.astype(str)
    if (is_amount or not is_declared) and len(cells) and texts.str.match(r"\d{4}-\d\d-\d\d").all():
        times = pd.to_datetime(texts, format="ISO8601", utc=True, errors="coerce")
        if times.notna().all():
            return table.add_numbers(name, np.append(_seconds_of(times), np.nan)[codes], True)
    amounts = _numbers_in(name, cells, codes, is_amount) if is_amount or not is_declared else None
    if amounts is not None:
        return table.add_numbers(name, amounts, False)
    table.add_labels(name, [label_of(cell) for cell in cells], codes.astype(np.int64), not is_declared)


def label_of(value: Any) -> str:
    """A gap turns a column of whole numbers into floats, which must keep their labels."""
    return str(int(value)) if isinstance(value, float | np.floating) and float(value).is_integer() else str(value)
