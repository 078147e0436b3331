"""S's arithmetic, comparison and logic, which recycle the shorter operand and carry NA along."""

import math
import operator
from collections.abc import Callable
from typing import Any

import numpy as np

from splusish.base.casting import (
    Mask,
    cast,
    logical_cells,
    marked,
    missing,
    numbers,
    recycled,
    whole_if_possible,
)
from splusish.base.cells import (
    Axes,
    Cells,
    Data,
    axis_of,
    codes_of,
    is_frame,
    pack,
    unpack,
)
from splusish.base.collation import text_ranks
from splusish.base.sheets import Sheet, own_rows, unpack_matrix
from splusish.errors import SplusError, warn

__all__ = [
    "add",
    "and_",
    "divide",
    "equal",
    "greater",
    "greater_equal",
    "int_divide",
    "less",
    "less_equal",
    "modulo",
    "multiply",
    "negate",
    "not_",
    "not_equal",
    "or_",
    "power",
    "subtract",
    "xor",
]

Operation = Callable[[str, Cells, Cells], Cells]

_NUMBERS = frozenset({int, float})
# From here up, an int and a double print differently, and a Python int stands for a double.
_PLAIN = 100000


def add(e1: Any, e2: Any) -> Any:
    """S's `+`.

    Examples
    --------
    >>> add([1, 2, 3, 4], [10, 20])
    [1] 11 22 13 24
    """
    if type(e1) in _NUMBERS and type(e2) in _NUMBERS and (total := e1 + e2) == total:
        return total if -_PLAIN < total < _PLAIN else float(total)
    return _binary("+", _arithmetic, e1, e2)


def subtract(e1: Any, e2: Any) -> Any:
    """S's `-`. Entries pair off by position, whatever their names.

    Examples
    --------
    >>> from splusish import c
    >>> subtract(c(a=5, b=7), c(b=1, a=2))
    a b
    4 5
    """
    if type(e1) in _NUMBERS and type(e2) in _NUMBERS and (difference := e1 - e2) == difference:
        return difference if -_PLAIN < difference < _PLAIN else float(difference)
    return _binary("-", _arithmetic, e1, e2)


def multiply(e1: Any, e2: Any) -> Any:
    """S's `*`.

    Examples
    --------
    >>> from splusish import NA
    >>> multiply([1, NA], 2)
    [1]  2 NA
    """
    if type(e1) in _NUMBERS and type(e2) in _NUMBERS and (product := e1 * e2) == product:
        return product if -_PLAIN < product < _PLAIN else float(product)
    return _binary("*", _arithmetic, e1, e2)


def divide(e1: Any, e2: Any) -> Any:
    """S's `/`.

    Examples
    --------
    >>> divide([1, 0], 0)
    [1] Inf NaN
    """
    if type(e1) in _NUMBERS and type(e2) in _NUMBERS and e2 and (ratio := e1 / e2) == ratio:
        return ratio
    return _binary("/", _arithmetic, e1, e2)


def power(e1: Any, e2: Any) -> Any:
    """S's `^`.

    Examples
    --------
    >>> power(2, [-1, 3])
    [1] 0.5 8.0
    """
    if type(e1) in _NUMBERS and type(e2) in _NUMBERS:
        if e2 == 2:
            return float(e1) * e1
        if 1e-9 < abs(e1) < 1e9 and -30 < e2 < 30 and (e1 > 0 or type(e2) is int):
            return math.pow(e1, e2)
    return _binary("^", _arithmetic, e1, e2)


def modulo(e1: Any, e2: Any) -> Any:
    """S's `%%`: the remainder, which has the sign of `e2`.

    Examples
    --------
    >>> modulo([7, -7], 3)
    [1] 1 2
    """
    if type(e1) in _NUMBERS and type(e2) in _NUMBERS and e2 and (rest := e1 % e2) == rest:
        return rest
    return _binary("%%", _arithmetic, e1, e2)


def int_divide(e1: Any, e2: Any) -> Any:
    """S's `%/%`: the quotient, rounded down.

    Examples
    --------
    >>> int_divide([7, -7], 3)
    [1]  2 -3
    """
    if type(e1) in _NUMBERS and type(e2) in _NUMBERS and e2 and (times := e1 // e2) == times:
        return times
    return _binary("%/%", _arithmetic, e1, e2)


def negate(x: Any) -> Any:
    """S's unary `-`.

    Examples
    --------
    >>> negate([1, -2])
    [1] -1  2
    """
    return -x if type(x) in _NUMBERS else _binary("*", _arithmetic, x, np.int64(-1))


def equal(e1: Any, e2: Any) -> Any:
    """S's `==`. A factor is compared by its labels.

    Examples
    --------
    >>> from splusish import NA
    >>> equal(["a", "b", NA], "a")
    [1]  TRUE FALSE    NA
    """
    if type(e1) in _SCALARS and _SCALARS[type(e1)] is _SCALARS.get(type(e2)) and _known(e1, e2):
        return e1 == e2
    return _binary("==", _comparison, e1, e2)


def not_equal(e1: Any, e2: Any) -> Any:
    """S's `!=`.

    Examples
    --------
    >>> not_equal([1, 2], 1)
    [1] FALSE  TRUE
    """
    if type(e1) in _SCALARS and _SCALARS[type(e1)] is _SCALARS.get(type(e2)) and _known(e1, e2):
        return e1 != e2
    return _binary("!=", _comparison, e1, e2)


def less(e1: Any, e2: Any) -> Any:
    """S's `<`. Text is compared in the dialect's order.

    Examples
    --------
    >>> less(["a", "C"], "B")
    [1]  TRUE FALSE
    """
    if type(e1) in _NUMBERS and type(e2) in _NUMBERS and e1 == e1 and e2 == e2:
        return e1 < e2
    return _binary("<", _comparison, e1, e2)


def less_equal(e1: Any, e2: Any) -> Any:
    """S's `<=`.

    Examples
    --------
    >>> less_equal([1, 2, 3], 2)
    [1]  TRUE  TRUE FALSE
    """
    if type(e1) in _NUMBERS and type(e2) in _NUMBERS and e1 == e1 and e2 == e2:
        return e1 <= e2
    return _binary("<=", _comparison, e1, e2)


def greater(e1: Any, e2: Any) -> Any:
    """S's `>`.

    Examples
    --------
    >>> from splusish import NA
    >>> greater([1, NA, 3], 2)
    [1] FALSE    NA  TRUE
    """
    if type(e1) in _NUMBERS and type(e2) in _NUMBERS and e1 == e1 and e2 == e2:
        return e1 > e2
    return _binary(">", _comparison, e1, e2)


def greater_equal(e1: Any, e2: Any) -> Any:
    """S's `>=`.

    Examples
    --------
    >>> greater_equal([1, 2, 3], 2)
    [1] FALSE  TRUE  TRUE
    """
    if type(e1) in _NUMBERS and type(e2) in _NUMBERS and e1 == e1 and e2 == e2:
        return e1 >= e2
    return _binary(">=", _comparison, e1, e2)


def and_(e1: Any, e2: Any) -> Any:
    """S's `&`. It is FALSE if either operand is, even if the other is NA.

    Examples
    --------
    >>> from splusish import NA
    >>> and_([True, False], NA)
    [1]    NA FALSE
    """
    if type(e1) is bool and type(e2) is bool:
        return e1 and e2
    return _binary("&", _logic, e1, e2)


def or_(e1: Any, e2: Any) -> Any:
    """S's `|`. It is TRUE if either operand is, even if the other is NA.

    Examples
    --------
    >>> from splusish import NA
    >>> or_([True, False], NA)
    [1] TRUE   NA
    """
    if type(e1) is bool and type(e2) is bool:
        return e1 or e2
    return _binary("|", _logic, e1, e2)


def xor(x: Any, y: Any) -> Any:
    """Whether one of `x` and `y` is TRUE, and not both.

    Examples
    --------
    >>> xor([True, False], True)
    [1] FALSE  TRUE
    """
    return _binary("xor", _logic, x, y)


def not_(x: Any) -> Any:
    """S's `!`.

    Examples
    --------
    >>> from splusish import NA
    >>> not_([True, NA, 0])
    [1] FALSE    NA  TRUE
    """
    return not x if type(x) is bool else _binary("!", _logic, x, True)


_SCALARS: dict[type, type] = {int: float, float: float, bool: float, str: str}


def _known(e1: Any, e2: Any) -> bool:
    return e1 == e1 and e2 == e2


def _binary(symbol: str, operation: Operation, e1: Any, e2: Any) -> Any:
    if is_frame(e1) or is_frame(e2):
        return _on_frames(symbol, operation, e1, e2)
    left, right = unpack(e1), unpack(e2)
    frame = _frame_of_result(symbol, left, right)
    size = frame.size
    # One entry is left to numpy to repeat.
    left, right = (
        x.vector(x.flat if x.size == 1 and size else recycled(x.flat, size)) for x in (left, right)
    )
    result = operation(symbol, left, right)
    shaped = frame.like(result.data, result.kind)
    shaped.is_table &= operation is _arithmetic or frame.data.ndim == 1
    return pack(shaped)


def _frame_of_result(symbol: str, left: Cells, right: Cells) -> Cells:
    """The shape and labels of the result: the first operand's, where both have some."""
    short, long = sorted((left.size, right.size))
    arrays = [x for x in (left, right) if x.data.ndim > 1]
    if len(arrays) == 2 and left.data.shape != right.data.shape:
        raise SplusError(
            f"the two sides of '{symbol}' differ in shape: "
            f"{shape_text(left.data.shape)} and {shape_text(right.data.shape)}"
        )
    size = long if short else 0
    for x in (left, right):
        if (x.data.ndim > 1 or x.is_table) and 1 < x.size < size:
            raise SplusError(
                f"one side of '{symbol}' has {size} entries, more than the {x.size} "
                f"of the {'table' if x.is_table else 'matrix'} on the other"
            )
    if size and long % short:
        warn(f"'{symbol}' recycled {short} values to {long}, which is no multiple of {short}")
    fitting = [x for x in arrays if x.size == size] or [x for x in (left, right) if x.size == size]
    axes: Axes = next((x.axes for x in fitting if any(a is not None for a in x.axes)), ())
    dist = next((x.dist for x in fitting if x.dist is not None and not arrays), None)
    is_table = any(x.is_table for x in fitting)
    return Cells(fitting[0].data, "double", axes, is_table=is_table, dist=dist)


def shape_text(shape: tuple[int, ...]) -> str:
    """Dimensions as a message gives them."""
    return " x ".join(map(str, shape))


def _on_frames(symbol: str, operation: Operation, e1: Any, e2: Any) -> Any:
    """Column by column. Arithmetic gives a data frame, and anything else a matrix."""
    frames = [x for x in (e1, e2) if is_frame(x)]
    if frames[0].shape != frames[-1].shape:
        shapes = " and ".join(shape_text(frame.shape) for frame in frames)
        raise SplusError(f"the data frames on the two sides of '{symbol}' differ in size: {shapes}")
    sheet = Sheet.of(frames[0])
    if own_rows(sheet.rows) is None:
        sheet.rows = frames[-1].index
    sides = [_columns_of(x, frames[0].shape, symbol) for x in (e1, e2)]
    for position, (left, right) in enumerate(zip(*sides, strict=True)):
        try:
            sheet.columns[position] = operation(symbol, left, right)
        except SplusError as error:
            raise SplusError(f"column '{sheet.names[position]}': {error}") from None
    if operation is _arithmetic:
        return sheet.frame()
    data = np.array([x.data for x in sheet.columns]).reshape(frames[0].shape[::-1]).T
    return pack(Cells(data, "logical", (own_rows(sheet.rows), axis_of(sheet.names))))


def _columns_of(x: Any, shape: tuple[int, int], symbol: str) -> list[Cells]:
    if is_frame(x):
        return Sheet.of(x).all_cells()
    cells, (n_rows, n_columns) = unpack_matrix(x), shape
    if cells.size == 0 or (cells.kind == "list" and cells.size not in (1, n_columns)):
        raise SplusError(f"'{symbol}' cannot pair {cells.size} values with {n_columns} columns")
    if cells.kind == "list":
        parts = map(unpack, recycled(cells.data, n_columns))
        return [part.vector(recycled(part.flat, n_rows)) for part in parts]
    columns = recycled(cells.flat, n_rows * n_columns).reshape(n_columns, n_rows)
    return [cells.vector(column) for column in columns]


def _power(base: Data, exponent: Data) -> Data:
    return base * base if exponent.size == 1 and exponent[0] == 2 else np.power(base, exponent)


def _quotient(top: Data, bottom: Data) -> Data:
    return np.where(np.isinf(top), top / bottom, top // bottom)


_ARITHMETIC: dict[str, Callable[[Data, Data], Data]] = {
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": np.divide,
    "^": _power,
    "%%": np.mod,
    "%/%": _quotient,
}
_COMPARISONS: dict[str, Callable[[Data, Data], Mask]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def _arithmetic(symbol: str, left: Cells, right: Cells) -> Cells:
    a, b = numbers(left, f"'{symbol}'"), numbers(right, f"'{symbol}'")
    with np.errstate(all="ignore"):
        result = _ARITHMETIC[symbol](a, b)
    if symbol in "/^" or "double" in (left.kind, right.kind):
        return Cells(marked(result, a, b), "double")
    if symbol.startswith("%"):  # there is no infinite integer
        result = np.where(b == 0, np.nan, result)
    return Cells(*whole_if_possible(result))


def _comparison(symbol: str, left: Cells, right: Cells) -> Cells:
    is_equality = symbol in ("==", "!=")
    left, right = (unpack(x.data.tolist()) if x.kind == "list" else x for x in (left, right))
    if "list" in (left.kind, right.kind):
        raise SplusError(f"'{symbol}' compares single values, not lists; unlist() them first")
    unknown = missing(left) | missing(right)
    if left.levels is not None or right.levels is not None:
        a, b = _places_among_levels(symbol, left, right)
        unknown = unknown if is_equality else unknown | (a < 0) | (b < 0)
    elif "character" in (left.kind, right.kind):
        a, b = cast(left, "character"), cast(right, "character")
        if not is_equality:
            a, b = np.split(text_ranks(np.concatenate([a, b])), [a.size])
    else:
        a, b = left.data, right.data
    return logical_cells(_COMPARISONS[symbol](a, b), unknown)


def _places_among_levels(symbol: str, left: Cells, right: Cells) -> list[Data]:
    factor = left if left.levels is not None else right
    if symbol not in ("==", "!=") and not factor.ordered:
        raise SplusError(f"'{symbol}' has no meaning for a factor whose levels are not ordered")
    levels = axis_of(factor.levels)
    return [
        codes_of(x) if x is factor else levels.get_indexer(axis_of(cast(x, "character")))
        for x in (left, right)
    ]


def _logic(symbol: str, left: Cells, right: Cells) -> Cells:
    if left.data.dtype == bool and right.data.dtype == bool:
        return Cells(_CONNECTIVES[symbol](left.data, right.data), "logical")
    a, b = numbers(left, f"'{symbol}'"), numbers(right, f"'{symbol}'")
    # The result is known if it is the same whichever way each NA might go.
    low, high = (
        _CONNECTIVES[symbol](np.nan_to_num(a, nan=guess) != 0, np.nan_to_num(b, nan=guess) != 0)
        for guess in (0, 1)
    )
    return logical_cells(low, low != high if symbol in "&|" else np.isnan(a) | np.isnan(b))


_CONNECTIVES: dict[str, np.ufunc] = {
    "&": np.logical_and,
    "|": np.logical_or,
    "xor": np.logical_xor,
    "!": np.logical_xor,  # with TRUE
}
