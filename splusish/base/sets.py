"""Distinct values, and values in common."""

from typing import Any

import numpy as np
import pandas as pd

from splusish.arguments import checked, flag
from splusish.base.building import c
from splusish.base.casting import Mask, cast, common_kind, single
from splusish.base.cells import NA, Cells, is_frame, pack, unpack
from splusish.base.positions import ALL, Positions, is_two_way
from splusish.base.sheets import Sheet
from splusish.base.subscripts import at
from splusish.errors import SplusError
from splusish.numerics.missing import is_undefined

__all__ = [
    "anyDuplicated",
    "duplicated",
    "intersect",
    "is_element",
    "is_in",
    "match",
    "setdiff",
    "setequal",
    "union",
    "unique",
]


@checked
def unique(x: Any, *, fromLast: bool = False) -> Any:
    """The distinct entries, or rows, in the order that they first occur.

    Examples
    --------
    >>> unique([2, 1, 2])
    [1] 2 1
    """
    is_first = ~_repeats(x, fromLast)
    if is_two_way(x):
        return at(x, is_first, ALL, drop=False)
    cells = unpack(x)
    return pack(cells.vector(cells.flat[is_first]))


@checked
def duplicated(x: Any, *, fromLast: bool = False) -> Any:
    """Which entries, or rows, repeat an earlier one.

    Examples
    --------
    >>> duplicated([2, 1, 2])
    [1] FALSE FALSE  TRUE
    """
    return pack(Cells(_repeats(x, fromLast), "logical"))


@checked
def anyDuplicated(x: Any, *, fromLast: bool = False) -> int:
    """The position of the first entry or row that repeats an earlier one; 0 if none does.

    Examples
    --------
    >>> anyDuplicated([2, 1, 2])
    3
    """
    places = np.flatnonzero(_repeats(x, fromLast))
    return int(places[-1 if fromLast else 0]) + 1 if places.size else 0


@checked
def match(x: Any, table: Any, nomatch: Any = NA) -> Any:
    """The position, from 1, at which each entry of `x` first occurs in `table`.

    Examples
    --------
    >>> from splusish import letters
    >>> match(["b", "z"], letters[:3])
    [1]  2 NA
    """
    found = places_in(unpack(x), unpack(table))
    otherwise = cast(unpack(single(nomatch, "nomatch")), "integer")
    return pack(Cells(np.where(found < 0, otherwise, found + 1), "integer"))


@checked
def is_in(x: Any, table: Any) -> Any:
    """S's `x %in% table`, which is never NA.

    Examples
    --------
    >>> is_in([1, NA, 5], [1, 2])
    [1]  TRUE FALSE FALSE
    """
    return pack(Cells(places_in(unpack(x), unpack(table)) >= 0, "logical"))


is_element = is_in


@checked
def union(x: Any, y: Any) -> Any:
    """The distinct entries of either.

    Examples
    --------
    >>> union([1, 2], [2, 3])
    [1] 1 2 3
    """
    return unique(c(*_comparable(x, y)))


@checked
def intersect(x: Any, y: Any) -> Any:
    """The distinct entries of both.

    Examples
    --------
    >>> intersect([1, 2, 3], [3, 2])
    [1] 2 3
    """
    first, second = _comparable(x, y)
    shared = first.vector(first.data[places_in(first, second) >= 0])
    return None if x is None or y is None else unique(c(shared, second.vector(second.data[:0])))


@checked
def setdiff(x: Any, y: Any) -> Any:
    """The distinct entries of `x` that `y` lacks.

    Examples
    --------
    >>> setdiff([1, 2, 3], 2)
    [1] 1 3
    """
    first, second = _comparable(x, y)
    return unique(first.vector(first.data[places_in(first, second) < 0]))


@checked
def setequal(x: Any, y: Any) -> bool:
    """Whether each has every entry of the other.

    Examples
    --------
    >>> setequal([1, 2, 2], [2, 1])
    True
    """
    return bool(np.all(is_in(x, y)) and np.all(is_in(y, x)))


def places_in(wanted: Cells, table: Cells) -> Positions:
    """Where, from 0, each of the `wanted` entries first stands in `table`; -1 for nowhere."""
    parts = [unpack(x.data.tolist()) if x.kind == "list" else x for x in (table, wanted)]
    kind = "character" if any(x.levels is not None for x in parts) else common_kind(parts)
    codes = value_codes(Cells(np.concatenate([cast(x, kind) for x in parts]), kind))
    first = np.full(codes.max(initial=0) + 1, -1)
    first[codes[: table.size][::-1]] = np.arange(table.size)[::-1]
    return first[codes[table.size :]]


def value_codes(cells: Cells) -> Positions:
    """A number, from 0, for each entry, which equal entries share. NA and NaN are two values."""
    if cells.kind == "list":
        raise SplusError("the components of a list cannot be matched; unlist() them first")
    codes = pd.factorize(cells.flat)[0] + 2
    if cells.kind == "double":
        codes[is_undefined(cells.flat)] = 0
    return codes


def row_codes(columns: list[Cells], size: int) -> Positions:
    """A number for each row of these columns, which equal rows share."""
    codes = np.zeros(size, dtype=np.intp)
    for column in columns:
        codes = pd.factorize(codes * (size + 2) + value_codes(column))[0]
    return codes


def _repeats(x: Any, from_last: Any) -> Mask:
    if is_frame(x):
        codes = row_codes(Sheet.of(x).all_cells(), len(x))
    elif (cells := unpack(x)).data.ndim == 2:
        codes = row_codes([cells.vector(column) for column in cells.data.T], len(cells.data))
    else:
        codes = value_codes(cells)
    return pd.Index(codes).duplicated("last" if flag(from_last, "fromLast") else "first")


def _comparable(x: Any, y: Any) -> list[Cells]:
    """Two vectors without names. A factor is its labels, unless both are factors."""
    parts = [unpack(x), unpack(y)]
    is_mixed = (parts[0].levels is None) != (parts[1].levels is None)
    return [
        Cells(cast(part, "character"), "character")
        if is_mixed and part.levels is not None
        else part.vector(part.flat)
        for part in parts
    ]
