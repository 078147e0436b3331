"""Mathematical functions, which work on each entry and keep names and dimensions."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from splusish.arguments import checked, whole
from splusish.base.casting import floats, marked, numbers, recycled, single, whole_if_possible
from splusish.base.cells import Cells, is_frame, pack, unpack
from splusish.base.columns import Floats
from splusish.base.sheets import by_column
from splusish.console import numbers as printed
from splusish.errors import SplusError, warn
from splusish.values import Loadings

__all__ = [
    "abs_",
    "acos",
    "asin",
    "atan",
    "atan2",
    "atanh",
    "ceiling",
    "choose",
    "cos",
    "cosh",
    "exp",
    "expm1",
    "factorial",
    "floor",
    "gamma",
    "lgamma",
    "log",
    "log1p",
    "log2",
    "log10",
    "round_",
    "sign",
    "signif",
    "sin",
    "sinh",
    "sqrt",
    "tan",
    "tanh",
    "trunc",
    "zapsmall",
]


def entrywise(
    name: str, function: Callable[..., Floats], x: Any, *others: Any, keeps_integers: bool = False
) -> Any:
    """`function` of the entries of `x` and of `others`, all recycled to one length."""
    more = [floats(other, f"{name}()") for other in others]

    def changed(cells: Cells, user: str = f"{name}()") -> Cells:
        operands = [numbers(cells, user).ravel(order="F"), *more]
        sizes = [operand.size for operand in operands]
        size = max(sizes) if all(sizes) else 0
        operands = [recycled(operand, size) for operand in operands]
        with np.errstate(all="ignore"):
            result = function(*operands)
        if (is_nan := np.isnan(result)).any():
            if (is_nan & ~np.isnan(operands).any(axis=0)).any():
                warn(f"{name}() is not defined for some of these numbers, which gave NaN")
            result = marked(result, *operands)
        is_whole = keeps_integers and cells.kind != "double"
        data, kind = whole_if_possible(result) if is_whole else (result, "double")
        return cells.like(data, kind) if size == cells.size else Cells(data, kind)  # type: ignore[arg-type]

    if is_frame(x):
        if any(other.size not in (1, len(x)) for other in more):
            raise SplusError(f"beside a data frame, {name}() takes one number, or one for each row")
        return by_column(x, lambda cells, column: changed(cells, f"{name}() of column '{column}'"))
    return pack(changed(unpack(x)))


def _function(
    name: str, summary: str, example: str, vectorised: Any, plain: Any = None
) -> Callable[[Any], Any]:
    """An S function of one argument. `plain` is quicker for one number, where it is defined."""
    plain = plain or getattr(math, name)

    def function(x: Any) -> Any:
        if type(x) in (int, float) and -700 < x < 1e15:
            try:
                return float(plain(x))
            except (ValueError, OverflowError):
                pass
        return entrywise(name, vectorised, x)

    function.__name__ = function.__qualname__ = name
    argument, _, result = example.partition(" gives ")
    function.__doc__ = f"{summary}\n\nExamples\n--------\n>>> {name}({argument})\n[1] {result}\n"
    return checked(function)


def _special(name: str) -> Callable[..., Floats]:
    def function(*values: Floats) -> Floats:
        from scipy import special

        return getattr(special, name)(*values)

    return function


def _gamma(values: Floats) -> Floats:
    return np.where((values <= 0) & (values % 1 == 0), np.nan, _special("gamma")(values))


sqrt = _function("sqrt", "The square root.", "[4, 9] gives 2 3", np.sqrt)
exp = _function("exp", "The exponential.", "[0, 1] gives 1.000000 2.718282", np.exp)
expm1 = _function("expm1", "exp(x) - 1, exact near 0.", "[0, 1e-20] gives 0e+00 1e-20", np.expm1)
log2 = _function("log2", "The logarithm to base 2.", "[1, 8] gives 0 3", np.log2)
log10 = _function("log10", "The logarithm to base 10.", "[1, 100] gives 0 2", np.log10)
log1p = _function("log1p", "log(1 + x), exact near 0.", "[0, 1e-20] gives 0e+00 1e-20", np.log1p)
sin = _function("sin", "The sine of radians.", "[0, 1] gives 0.000000 0.841471", np.sin)
cos = _function("cos", "The cosine of radians.", "[0, 1] gives 1.0000000 0.5403023", np.cos)
tan = _function("tan", "The tangent of radians.", "[0, 1] gives 0.000000 1.557408", np.tan)
asin = _function("asin", "The arc sine.", "[0, 1] gives 0.000000 1.570796", np.arcsin)
acos = _function("acos", "The arc cosine.", "[0, 1] gives 1.570796 0.000000", np.arccos)
atan = _function("atan", "The arc tangent.", "[0, 1] gives 0.0000000 0.7853982", np.arctan)
sinh = _function("sinh", "The hyperbolic sine.", "[0, 1] gives 0.000000 1.175201", np.sinh)
cosh = _function("cosh", "The hyperbolic cosine.", "[0, 1] gives 1.000000 1.543081", np.cosh)
tanh = _function("tanh", "The hyperbolic tangent.", "[0, 1] gives 0.0000000 0.7615942", np.tanh)
atanh = _function("atanh", "Fisher's z: the inverse of tanh.", "[0, 1] gives 0 Inf", np.arctanh)
floor = _function("floor", "Round down.", "[1.5, -1.5] gives 1 -2", np.floor)
ceiling = _function("ceiling", "Round up.", "[1.5, -1.5] gives 2 -1", np.ceil, math.ceil)
trunc = _function("trunc", "Round toward zero.", "[1.5, -1.5] gives 1 -1", np.trunc)
sign = _function("sign", "-1, 0 or 1.", "[-2, 0, 3] gives -1 0 1", np.sign, np.sign)
gamma = _function("gamma", "The gamma function.", "[1, 5] gives 1 24", _gamma)
lgamma = _function("lgamma", "log(abs(gamma(x))).", "[1, 2] gives 0 0", _special("gammaln"))


@checked
def abs_(x: Any) -> Any:
    """The absolute value.

    Examples
    --------
    >>> abs_([-1, 2])
    [1] 1 2
    """
    return abs(x) if type(x) in (int, float) else entrywise("abs", np.abs, x, keeps_integers=True)


@checked
def log(x: Any, base: Any = None) -> Any:
    """The natural logarithm, or that to another `base`.

    Examples
    --------
    >>> log([1, 8], 2)
    [1] 0 3
    """
    if base is None:
        return math.log(x) if type(x) in (int, float) and x > 0 else entrywise("log", np.log, x)
    return entrywise("log", _log_to_base, x, base)


@checked
def atan2(y: Any, x: Any) -> Any:
    """The angle of the point (x, y), in radians.

    Examples
    --------
    >>> atan2([0, 1], 1)
    [1] 0.0000000 0.7853982
    """
    return entrywise("atan2", np.arctan2, y, x)


@checked
def factorial(x: Any) -> Any:
    """1 * 2 * ... * x.

    Examples
    --------
    >>> factorial([0, 5])
    [1]   1 120
    """
    return entrywise("factorial", lambda values: _gamma(values + 1), x)


@checked
def choose(n: Any, k: Any) -> Any:
    """The number of ways to choose `k` things from `n`.

    Examples
    --------
    >>> choose(4, [0, 1, 2])
    [1] 1 4 6
    """
    return entrywise("choose", _choose, n, k)


@checked
def round_(x: Any, digits: Any = 0) -> Any:
    """Round to decimal places; a half goes to the even neighbour.

    Examples
    --------
    >>> round_([0.5, 1.5, 2.567], [0, 0, 2])
    [1] 0.00 2.00 2.57
    """
    return _rounded("round", printed.round_decimal, x, digits)


@checked
def signif(x: Any, digits: Any = 6) -> Any:
    """Round to significant digits.

    Examples
    --------
    >>> signif([123456, 0.01234], 2)
    [1] 1.2e+05 1.2e-02
    """
    return _rounded("signif", printed.signif, x, digits)


@checked
def zapsmall(x: Any, digits: Any = None) -> Any:
    """Round so that numbers that are tiny beside the largest become zero.

    Examples
    --------
    >>> zapsmall([1, 1e-20])
    [1] 1 0
    """
    places = None if digits is None else whole(single(digits, "digits"), "digits")
    return entrywise("zapsmall", lambda values: printed.zapsmall(values, places), x)


def _rounded(name: str, rounding: Callable[[Floats, int], Floats], x: Any, digits: Any) -> Any:
    def function(values: Floats, places: Floats) -> Floats:
        places = np.floor(np.clip(places, -400, 400) + 0.5)
        if places.size and (places == places[0]).all():
            return rounding(values, int(places[0]))
        result = np.full(values.size, np.nan)
        for place in np.unique(places[~np.isnan(places)]):
            result[places == place] = rounding(values[places == place], int(place))
        return result

    result = entrywise(name, function, x, digits, keeps_integers=True)
    return Loadings(result) if isinstance(x, Loadings) else result


def _log_to_base(values: Floats, base: Floats) -> Floats:
    exact = [np.log10(values), np.log2(values)]
    return np.select([base == 10, base == 2], exact, np.log(values) / np.log(base))


def _choose(n: Floats, k: Floats) -> Floats:
    k = np.rint(k)
    signs = np.where((n < 0) & (k % 2 == 1), -1, 1)
    ways = signs * _special("binom")(np.where(n < 0, k - n - 1, n), k)
    return np.where(k < 0, 0.0, np.where(n % 1 == 0, np.rint(ways), ways)) + 0.0  # and not -0
