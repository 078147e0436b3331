"""What S's `for`, `if` and `while` need, and assignment in place, which keeps a loop linear."""

import copy
import math
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
import pandas as pd

from splusish.base.casting import cast
from splusish.base.cells import NA, pack, unpack
from splusish.base.replacement import set_at, set_element
from splusish.base.sequences import colon
from splusish.base.shortcuts import PLAIN_ARRAYS, single_cell, single_line
from splusish.errors import SplusError
from splusish.values import Array, Matrix, SList, Vector

__all__ = [
    "and_then",
    "condition",
    "each",
    "fill_at",
    "fill_element",
    "or_else",
    "own",
    "span",
]

_DOUBLE = np.dtype(np.float64)
# The Python values that an array of each dtype takes with no change to its kind.
_FITTING = {"d": (float, int), "?": (bool,)}


def each(x: Any) -> Iterable[Any]:
    """What S's `for` runs over: the entries of a vector, the components or columns of the rest.

    Examples
    --------
    >>> from splusish import factor
    >>> list(each(factor(["b", "a"])))
    ['b', 'a']
    """
    cells = unpack(x)
    if cells.levels is not None:
        cells = unpack(cast(cells, "character"))
    return cast(cells, "list").tolist()


def span(from_: Any, to: Any) -> Iterable[Any]:
    """What `for (i in from:to)` runs over. It includes both ends, and counts down if it must.

    Examples
    --------
    >>> list(span(1, 3)), list(span(1, 0))
    ([1, 2, 3], [1, 0])
    """
    if type(from_) in (int, float) and type(to) in (int, float) and from_ % 1 == 0 == to % 1:
        step = 1 if from_ <= to else -1
        return range(int(from_), int(to) + step, step)
    return each(colon(from_, to))


def condition(x: Any) -> bool:
    """The test of an `if` or a `while`, which must be one value that is not NA.

    Examples
    --------
    >>> from splusish import c
    >>> condition(c(a=2))
    True
    """
    if type(x) is bool:
        return x
    truth = _truth(x, "a condition")
    if truth is NA:
        raise SplusError("the condition is NA, so neither TRUE nor FALSE; test with is.na() first")
    return truth


def and_then(x: Any, y: Callable[[], Any]) -> Any:
    """S's `x && y`. `y` is a function, which is called only if `x` does not settle the matter.

    Examples
    --------
    >>> and_then(False, lambda: 1 / 0)
    False
    """
    first = _truth(x, "each side of &&")
    return False if first is False else first & _truth(y() if callable(y) else y, "each side of &&")


def or_else(x: Any, y: Callable[[], Any]) -> Any:
    """S's `x || y`. `y` is a function, which is called only if `x` does not settle the matter.

    Examples
    --------
    >>> or_else(NA, lambda: True)
    True
    """
    first = _truth(x, "each side of ||")
    return True if first is True else first | _truth(y() if callable(y) else y, "each side of ||")


def own(x: Any) -> Any:
    """A copy of `x` that no other variable holds, so that `fill_at` may write into it.

    Examples
    --------
    >>> from splusish import numeric
    >>> zeros = numeric(2)
    >>> fill_at(own(zeros), 1, value=5), zeros
    ([1] 5 0, [1] 0 0)
    """
    if type(x) in PLAIN_ARRAYS:
        return Array(x.copy(order="K"))
    if type(x) in (Vector, Matrix) and all(type(axis) is pd.RangeIndex for axis in x.axes):
        return pack(unpack(x))
    if type(x) in (Vector, Matrix):
        return x.copy()
    return copy.copy(x) if type(x) is SList else x


def fill_at(x: Any, *subscripts: Any, value: Any) -> Any:
    """`set_at` for loops: it writes into `x` when it can, so `x` must come from `own`.

    Examples
    --------
    >>> squares = own(None)
    >>> for i in span(1, 4):
    ...     squares = fill_at(squares, i, value=i * i)
    >>> squares
    [1]  1  4  9 16
    """
    if type(x) is Array:
        is_number = type(value) is float and x.dtype is _DOUBLE
        if (
            is_number
            and len(subscripts) == 1 == x.ndim
            and type(i := subscripts[0]) is int
            and 0 < i <= x.size
        ):
            x[i - 1] = value  # the commonest case of all, which one more call would slow by half
            return x
        if type(value) in _FITTING.get(x.dtype.char, ()) or _fits(x, value):
            place = single_cell(subscripts, x.shape)
            if place is not None:
                x[place] = value
                return x
            if x.shape == (x.size,) and _is_next(subscripts, x.size):
                return _extended(x, value)
        if _wrote_line(x, subscripts, value):
            return x
    elif type(x) in (Vector, Matrix) and type(value) in (float, int):
        place = single_cell(subscripts, x.shape)
        if place is not None and isinstance(x.iat[place], np.float64):
            x.iat[place if len(place) > 1 else place[0]] = value
            return x
    return set_at(x, *subscripts, value=value)


def fill_element(x: Any, *subscripts: Any, value: Any) -> Any:
    """`set_element` for loops: it writes into `x` when it can, so `x` must come from `own`.

    Examples
    --------
    >>> from splusish import length, list_
    >>> length(fill_element(own(list_()), 1, value=[1, 2]))
    1
    """
    if type(x) is SList and value is not None and len(subscripts) == 1:
        i = subscripts[0]
        if type(i) in (int, float) and 1 <= i <= len(x) + 1:
            x[int(i) - 1] = value
            return x
    if type(x) is Array and type(value) in (float, int) and len(subscripts) == 1:
        i = subscripts[0]
        if type(i) in (int, float) and i >= 1:
            return fill_at(x, i, value=value)
    return set_element(x, *subscripts, value=value)


def _truth(x: Any, what: str) -> Any:
    if type(x) is bool:
        return x
    cells = unpack(x)
    if cells.size != 1:
        way_out = "; use any() or all()" if cells.size else ""
        raise SplusError(f"{what} must be one value, but this has {cells.size}{way_out}")
    truth = cast(cells, "logical")[0]
    return NA if math.isnan(truth) else bool(truth)


def _fits(x: Array, value: Any) -> bool:
    """Whether `value` goes into `x` with no change of kind, where the dtype alone cannot say."""
    if x.dtype == object:  # text, or logicals with NAs, which is what `rep(NA, n)` starts as
        if "entry_type" not in vars(x):  # looked for once, since it may take a whole pass
            vars(x)["entry_type"] = next((type(v) for v in x.flat if v is not None), bool)
        return type(value) in (str, bool) and vars(x)["entry_type"] is type(value)
    if x.dtype == np.int64:
        return type(value) is int and abs(value) < 2**31
    return x.dtype == np.float64 and type(value) in (bool, np.float64)


def _is_next(subscripts: tuple[Any, ...], size: int) -> bool:
    return (
        len(subscripts) == 1 and type(subscripts[0]) in (int, float) and subscripts[0] == size + 1
    )


def _extended(x: Array, value: Any) -> Array:
    """`x` and one more entry. It is the front of a longer array, so most calls copy nothing."""
    size, room = x.size, vars(x).get("room")
    if room is None or size == room.size:
        room = np.empty(2 * size + 1, dtype=x.dtype).view(Array)
        room[:size] = x
    room[size] = value
    longer: Any = room[: size + 1]
    vars(longer).update(vars(x), room=room)
    return longer


def _wrote_line(x: Array, subscripts: tuple[Any, ...], value: Any) -> bool:
    """Write a whole row or column of a matrix of doubles, if that is what is asked."""
    if x.dtype != np.float64 or not (line := single_line(subscripts, x.shape)):
        return False
    new = unpack(value)
    fits = new.kind in ("integer", "double") and new.size in (1, x[line].size)
    if fits:
        x[line] = new.flat
    return fits
