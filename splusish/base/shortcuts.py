"""Quick ways through the subscripts that loops use most. Each gives what the long way gives."""

from typing import Any

import numpy as np
import pandas as pd

from splusish.base.cells import NA
from splusish.base.factors import as_categorical
from splusish.base.positions import ALL
from splusish.values import Array, Matrix, Vector

PLAIN_ARRAYS = frozenset({Array, np.ndarray})
PLAIN_ENTRIES = frozenset({float, int, bool, str})
PLAIN_NUMBERS = frozenset({float, int})
_PLAIN_DTYPES = frozenset(map(np.dtype, (np.float64, np.int64, np.bool_)))


def quick_part(x: Any, subscripts: tuple[Any, ...]) -> Any:
    """`x[...]`, if it is one cell, one line or some positions of plain values; otherwise None."""
    kind = type(x)
    if kind is Vector and type(x.index) is pd.RangeIndex:
        x = x.values
        kind = type(x)
    if kind in PLAIN_ARRAYS:
        if (place := single_cell(subscripts, x.shape)) is None:
            return _several(x, subscripts) if x.dtype in _PLAIN_DTYPES else None
        entry = x.item(place)
        return entry if type(entry) in PLAIN_ENTRIES else NA if entry is None else None
    if kind is pd.Categorical and (place := single_cell(subscripts, x.shape)):
        return as_categorical(x[place[0] : place[0] + 1])
    if kind in (pd.DataFrame, Matrix) and (place := single_cell(subscripts, x.shape)):
        # A matrix with labels on one side only would give its cell a name.
        if kind is Matrix and isinstance(x.index, pd.RangeIndex) != isinstance(
            x.columns, pd.RangeIndex
        ):
            return None
        entry = x.iat[place]
        is_number = type(entry) is np.float64 and (
            kind is Matrix or x.dtypes.iat[place[1]].kind == "f"
        )
        return float(entry) if is_number else None
    return None


def single_cell(subscripts: tuple[Any, ...], shape: tuple[int, ...]) -> tuple[int, ...] | None:
    """numpy's index for one or two plain numbers within the `shape`; otherwise None."""
    if len(subscripts) == 1 == len(shape):
        (i,) = subscripts
        if type(i) in PLAIN_NUMBERS and 1 <= i <= shape[0]:
            return (int(i) - 1,)
    elif len(subscripts) == 2 == len(shape):
        i, j = subscripts
        are_plain = type(i) in PLAIN_NUMBERS and type(j) in PLAIN_NUMBERS
        if are_plain and 1 <= i <= shape[0] and 1 <= j <= shape[1]:
            return int(i) - 1, int(j) - 1
    return None


def single_line(subscripts: tuple[Any, ...], shape: tuple[int, ...]) -> tuple[Any, Any] | None:
    """numpy's index for one whole row or column of a matrix; otherwise None."""
    if len(subscripts) == 2 == len(shape):
        if subscripts[1] is ALL and (row := single_cell(subscripts[:1], shape[:1])):
            return row[0], slice(None)
        if subscripts[0] is ALL and (column := single_cell(subscripts[1:], shape[1:])):
            return slice(None), column[0]
    return None


def _several(x: Any, subscripts: tuple[Any, ...]) -> Array | None:
    if line := single_line(subscripts, x.shape):
        part = x[line].copy()
    elif x.ndim == 1 == len(subscripts) and type(chosen := subscripts[0]) in PLAIN_ARRAYS:
        chosen = np.asarray(chosen)
        if chosen.dtype == bool and chosen.shape == x.shape:
            part = x[chosen]
        elif chosen.dtype == np.int64 and chosen.ndim == 1 and _are_within(chosen, x.size):
            part = x[chosen - 1]
        else:
            return None
    else:
        return None
    return part.view(Array) if part.size > 1 else None


def _are_within(chosen: Any, extent: int) -> bool:
    return bool(chosen.size and chosen.min() >= 1 and chosen.max() <= extent)
