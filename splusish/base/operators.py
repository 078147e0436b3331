"""S's arithmetic, comparison and logic, which recycle the shorter operand and carry NA along."""

import math
from typing import Any

import numpy as np

from splusish.base.recycling import (
    arithmetic,
    binary,
    comparison,
    logic,
)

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
    return binary("+", arithmetic, e1, e2)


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
    return binary("-", arithmetic, e1, e2)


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
    return binary("*", arithmetic, e1, e2)


def divide(e1: Any, e2: Any) -> Any:
    """S's `/`.

    Examples
    --------
    >>> divide([1, 0], 0)
    [1] Inf NaN
    """
    if type(e1) in _NUMBERS and type(e2) in _NUMBERS and e2 and (ratio := e1 / e2) == ratio:
        return ratio
    return binary("/", arithmetic, e1, e2)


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
    return binary("^", arithmetic, e1, e2)


def modulo(e1: Any, e2: Any) -> Any:
    """S's `%%`: the remainder, which has the sign of `e2`.

    Examples
    --------
    >>> modulo([7, -7], 3)
    [1] 1 2
    """
    if type(e1) in _NUMBERS and type(e2) in _NUMBERS and e2 and (rest := e1 % e2) == rest:
        return rest
    return binary("%%", arithmetic, e1, e2)


def int_divide(e1: Any, e2: Any) -> Any:
    """S's `%/%`: the quotient, rounded down.

    Examples
    --------
    >>> int_divide([7, -7], 3)
    [1]  2 -3
    """
    if type(e1) in _NUMBERS and type(e2) in _NUMBERS and e2 and (times := e1 // e2) == times:
        return times
    return binary("%/%", arithmetic, e1, e2)


def negate(x: Any) -> Any:
    """S's unary `-`.

    Examples
    --------
    >>> negate([1, -2])
    [1] -1  2
    """
    return -x if type(x) in _NUMBERS else binary("*", arithmetic, x, np.int64(-1))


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
    return binary("==", comparison, e1, e2)


def not_equal(e1: Any, e2: Any) -> Any:
    """S's `!=`.

    Examples
    --------
    >>> not_equal([1, 2], 1)
    [1] FALSE  TRUE
    """
    if type(e1) in _SCALARS and _SCALARS[type(e1)] is _SCALARS.get(type(e2)) and _known(e1, e2):
        return e1 != e2
    return binary("!=", comparison, e1, e2)


def less(e1: Any, e2: Any) -> Any:
    """S's `<`. Text is compared in the dialect's order.

    Examples
    --------
    >>> less(["a", "C"], "B")
    [1]  TRUE FALSE
    """
    if type(e1) in _NUMBERS and type(e2) in _NUMBERS and e1 == e1 and e2 == e2:
        return e1 < e2
    return binary("<", comparison, e1, e2)


def less_equal(e1: Any, e2: Any) -> Any:
    """S's `<=`.

    Examples
    --------
    >>> less_equal([1, 2, 3], 2)
    [1]  TRUE  TRUE FALSE
    """
    if type(e1) in _NUMBERS and type(e2) in _NUMBERS and e1 == e1 and e2 == e2:
        return e1 <= e2
    return binary("<=", comparison, e1, e2)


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
    return binary(">", comparison, e1, e2)


def greater_equal(e1: Any, e2: Any) -> Any:
    """S's `>=`.

    Examples
    --------
    >>> greater_equal([1, 2, 3], 2)
    [1] FALSE  TRUE  TRUE
    """
    if type(e1) in _NUMBERS and type(e2) in _NUMBERS and e1 == e1 and e2 == e2:
        return e1 >= e2
    return binary(">=", comparison, e1, e2)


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
    return binary("&", logic, e1, e2)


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
    return binary("|", logic, e1, e2)


def xor(x: Any, y: Any) -> Any:
    """Whether one of `x` and `y` is TRUE, and not both.

    Examples
    --------
    >>> xor([True, False], True)
    [1] FALSE  TRUE
    """
    return binary("xor", logic, x, y)


def not_(x: Any) -> Any:
    """S's `!`.

    Examples
    --------
    >>> from splusish import NA
    >>> not_([True, NA, 0])
    [1] FALSE    NA  TRUE
    """
    return not x if type(x) is bool else binary("!", logic, x, True)


_SCALARS: dict[type, type] = {int: float, float: float, bool: float, str: str}


def _known(e1: Any, e2: Any) -> bool:
    return e1 == e1 and e2 == e2
