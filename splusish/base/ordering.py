"""Sorting, ranking, and the two ends of a value."""

from typing import Any

import numpy as np

from splusish.arguments import checked, choice, flag
from splusish.base.casting import cast, floats, missing
from splusish.base.cells import NA, Cells, Data, axis_of, is_frame, pack, unpack
from splusish.base.collation import text_ranks
from splusish.base.dots import unnamed
from splusish.base.positions import ALL, Positions
from splusish.base.random import session_stream
from splusish.base.sizes import length, shape_of
from splusish.base.subscripts import at, taken
from splusish.errors import ArgumentError, SplusError
from splusish.values import SList

__all__ = ["head", "is_unsorted", "order", "rank", "rev", "sort", "sort_list", "tail"]


@checked
def sort(x: Any, decreasing: bool = False, na_last: Any = NA, *, index_return: bool = False) -> Any:
    """The entries in order, with their names. NAs are left out, unless `na_last` places them.

    `index_return` gives a list of them, `x`, and of their old positions, `ix`.

    Examples
    --------
    >>> from splusish import c
    >>> sort(c(a=3, b=NA, c=1))
    c a
    1 3
    """
    cells = unpack(x)
    if flag(index_return, "index_return"):
        places = sorting_order([cells], decreasing, na_last)
        return SList(x=pack(taken(cells, places)), ix=pack(Cells(places + 1, "integer")))
    if cells.kind == "double" and cells.names is None and na_last is NA:
        ascending = np.sort(cells.flat)
        ascending = ascending[: np.searchsorted(ascending, np.nan)]
        return pack(cells.vector(ascending[:: -1 if flag(decreasing, "decreasing") else 1]))
    return pack(taken(cells, sorting_order([cells], decreasing, na_last)))


@checked
def order(*keys: Any, na_last: Any = True, decreasing: Any = False) -> Any:
    """The positions, from 1, that sort the first key; later keys break its ties.

    Examples
    --------
    >>> order([2, 1, 2], ["b", "z", "a"])
    [1] 2 3 1
    """
    chosen = sorting_order([unpack(key) for key in unnamed(keys)], decreasing, na_last)
    return pack(Cells(chosen + 1, "integer"))


@checked
def sort_list(x: Any, na_last: Any = True, decreasing: bool = False) -> Any:
    """`order` of one vector.

    Examples
    --------
    >>> sort_list([30, 10, 20])
    [1] 2 3 1
    """
    return order(x, na_last=na_last, decreasing=decreasing)


@checked
def rank(x: Any, na_last: Any = True, ties_method: str = "average") -> Any:
    """The place of each entry in order.

    `ties_method` is "average", "first", "last", "random", "max" or "min".
    `na_last="keep"` leaves NA as it is.

    Examples
    --------
    >>> rank([20, 10, 20])
    [1] 2.5 1.0 2.5
    """
    ties = choice(ties_method, "ties_method", ["average", "first", "last", "random", "max", "min"])
    cells = unpack(x)
    if na_last is NA:
        cells = taken(cells, np.flatnonzero(~missing(cells)))
    keeps_na = isinstance(na_last, str) and choice(na_last, "na_last", ["keep"])
    tie_breakers = []
    if ties == "random":
        draws, is_known = np.zeros(cells.size), ~missing(cells)
        with session_stream() as stream:
            draws[is_known] = stream.uniform(int(is_known.sum()))
        tie_breakers, ties = [unpack(draws)], "first"
    chosen = sorting_order([cells, *tie_breakers], False, True if keeps_na else na_last)
    keys = _sort_key(cells)[chosen]
    starts = np.flatnonzero(np.append(True, keys[1:] != keys[:-1]))
    sizes = np.diff(np.append(starts, keys.size))
    low, high, own = (
        (starts + 1).repeat(sizes),
        (starts + sizes).repeat(sizes),
        np.arange(keys.size),
    )
    ranks = np.empty(keys.size)
    rules = {"min": low, "max": high, "first": own + 1, "last": low + high - own - 1}
    ranks[chosen] = (low + high) / 2 if ties == "average" else rules[ties]
    if keeps_na:
        ranks[missing(cells)] = np.nan
    return pack(Cells(ranks, "double" if ties == "average" else "integer", (cells.names,)))


@checked
def is_unsorted(x: Any, na_rm: bool = False, strictly: bool = False) -> Any:
    """Whether some entry is less than the one before it; or `strictly`, no more than it.

    Examples
    --------
    >>> is_unsorted([1, 1, 2])
    False
    """
    keys = _sort_key(unpack(x))
    if keys.size > 1 and np.isnan(keys).any() and not flag(na_rm, "na_rm"):
        return NA
    keys = keys[~np.isnan(keys)]
    falls = np.less_equal if flag(strictly, "strictly") else np.less
    return bool(falls(keys[1:], keys[:-1]).any())


@checked
def rev(x: Any) -> Any:
    """The entries, components or columns in reverse.

    Examples
    --------
    >>> rev([1, 2, 3])
    [1] 3 2 1
    """
    return at(x, np.arange(length(x), 0, -1))


@checked
def head(x: Any, n: Any = 6) -> Any:
    """The first `n` entries or rows; if `n` is negative, all but the last so many.

    Examples
    --------
    >>> from splusish import letters
    >>> head(letters, 2)
    [1] "a" "b"
    """
    return _end(x, n, is_last=False)


@checked
def tail(x: Any, n: Any = 6) -> Any:
    """The last `n` entries or rows; if `n` is negative, all but the first so many.

    Examples
    --------
    >>> from splusish import diag
    >>> tail(diag(3), 1)
         [,1] [,2] [,3]
    [3,]    0    0    1
    """
    return _end(x, n, is_last=True)


def sorting_order(keys: list[Cells], decreasing: Any, na_last: Any) -> Positions:
    """The positions, from 0, that sort by these keys. Ties keep their order."""
    if len({key.size for key in keys}) > 1:
        raise SplusError(f"the keys differ in length: {', '.join(str(key.size) for key in keys)}")
    if not keys:
        return np.arange(0)
    downs = [flag(x, "decreasing") for x in cast(unpack(decreasing), "list")]
    if len(downs) not in (1, len(keys)):
        raise ArgumentError("decreasing must be one logical, or one for each key")
    columns, is_incomplete = [], np.zeros(keys[0].size, dtype=bool)
    for key, is_down in zip(keys, downs * len(keys), strict=False):
        values = -_sort_key(key) if is_down else _sort_key(key)
        if (is_missing := np.isnan(values)).any():
            is_incomplete |= is_missing
            if na_last is not NA and not flag(na_last, "na_last"):
                columns.append(~is_missing)
        columns.append(values)
    chosen = np.lexsort(columns[::-1]) if len(columns) > 1 else _stable_order(columns[0])
    return chosen[~is_incomplete[chosen]] if na_last is NA else chosen


def _stable_order(values: Data) -> Positions:
    """numpy's sort that keeps ties in order is several times slower, so it is kept for ties."""
    chosen = np.argsort(values)
    ascending = values[chosen]
    rises = (ascending[1:] != ascending[:-1]) & ~np.isnan(ascending[:-1])
    if rises.all():
        return chosen
    return np.sort(np.append(0, rises.cumsum()) * values.size + chosen) % values.size


def _sort_key(cells: Cells) -> Data:
    if cells.kind == "list":
        raise SplusError("a list or data frame has no order; sort by its columns with order()")
    return text_ranks(cells.flat) if cells.kind == "character" else cast(cells, "double")


def _end(x: Any, n: Any, *, is_last: bool) -> Any:
    shape, wanted = shape_of(x) or (length(x),), floats(n, "n")
    if not 0 < wanted.size <= len(shape) or np.isnan(wanted).all():
        raise ArgumentError(f"n must be a number, or up to {len(shape)}: one for each dimension")
    subscripts: list[Any] = [ALL] * len(shape)
    for axis in np.flatnonzero(~np.isnan(wanted)).tolist():
        extent = shape[axis]
        size = int(np.clip(wanted[axis] + (extent if wanted[axis] < 0 else 0), 0, extent))
        subscripts[axis] = np.arange(1, size + 1) + (extent - size if is_last else 0)
    part = at(x, *subscripts, drop=False)
    if not is_last or len(shape) != 2 or is_frame(x):
        return part
    cells = unpack(part)  # the last rows of a matrix keep their numbers
    axes = list(cells.all_axes)
    for axis, form in enumerate(("[{},]", "[,{}]")):
        if axes[axis] is None and subscripts[axis] is not ALL and subscripts[axis].size:
            labels = [form.format(place) for place in subscripts[axis]]
            axes[axis] = axis_of([label.rjust(len(labels[-1])) for label in labels])
    cells.axes = tuple(axes)
    return pack(cells)
