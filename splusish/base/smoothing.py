"""Cleveland's (1979) robust locally weighted regression, which draws a curve through a scatter."""

from typing import Any

import numpy as np

from splusish.arguments import checked, number, whole
from splusish.base.casting import floats
from splusish.base.columns import Floats
from splusish.base.sheets import full_matrix
from splusish.base.subscripts import component, is_list_like
from splusish.errors import SplusError
from splusish.values import Array, SList

__all__ = ["lowess"]


@checked
def lowess(x: Any, y: Any = None, f: float = 2 / 3, iter_: int = 3, delta: Any = None) -> SList:
    """A smooth curve: a list of the sorted `x`, and of the fitted `y`, to give to `lines`.

    Parameters
    ----------
    x, y : the points; or `x` alone, with two columns
    f : the share of the points that each local line is fitted to
    iter_ : how often outliers are weighted down and the curve is fitted again
    delta : the curve is straight between points this close; by default, 1% of the range of `x`

    Examples
    --------
    >>> lowess([1, 2, 3, 4], [2, 4, 6, 8]).y
    [1] 2 4 6 8
    """
    xs, ys = _points(x, y)
    order = np.argsort(xs, kind="stable")
    xs, ys = xs[order], ys[order]
    n_near = min(max(int(number(f, "f", 0, 1e9) * xs.size + 1e-7), 2), xs.size)
    knots = _knots(xs, 0.01 * np.ptp(xs) if delta is None else number(delta, "delta", 0))
    trust = np.ones(xs.size)
    for _ in range(whole(iter_, "iter", 0, 1000) + 1):
        fitted = np.interp(xs, xs[knots], [_local_fit(xs, ys, k, n_near, trust) for k in knots])
        sizes = np.abs(ys - fitted)
        limit = 6 * np.median(sizes)
        if limit <= 1e-7 * sizes.mean():  # the fit is exact, so no point is an outlier
            break
        trust = _weights(sizes / limit, 2)
    return SList(x=Array(xs), y=Array(fitted))


def _points(x: Any, y: Any) -> tuple[Floats, Floats]:
    if y is None:
        table = full_matrix(x)
        if len(table.data.T) > 1:
            x, y = (table.vector(column) for column in table.data.T[:2])
        elif is_list_like(x):
            x, y = component(x, "x"), component(x, "y")
        else:
            x, y = range(1, table.size + 1), x
    xs, ys = floats(x, "lowess()"), floats(y, "lowess()")
    if xs.size != ys.size or not xs.size:
        raise SplusError(f"lowess() needs pairs, but x has {xs.size} values and y has {ys.size}")
    if not (np.abs([xs, ys]) < 1e150).all():
        raise SplusError("lowess() needs finite points; leave out those that are missing or huge")
    return xs, ys


def _knots(xs: Floats, delta: float) -> list[int]:
    """The points to fit at: each the last within `delta` of the one before, or else the next."""
    knots = [0]
    while xs[knots[-1]] < xs[-1]:
        untied, beyond = np.searchsorted(xs, [xs[knots[-1]], xs[knots[-1]] + delta], side="right")
        knots.append(max(untied, beyond - 1))
    return knots


def _weights(shares: Floats, power: int) -> Floats:
    """The bisquare or tricube, taken as exactly 1 and 0 within a thousandth of its two ends."""
    return np.select([shares <= 0.001, shares <= 0.999], [1, (1 - shares**power) ** power], 0)


def _local_fit(xs: Floats, ys: Floats, at: int, n_near: int, trust: Floats) -> float:
    distances = np.abs(xs - xs[at])
    reach = np.partition(distances, n_near - 1)[n_near - 1]
    weights = trust * (_weights(np.minimum(distances / reach, 1), 3) if reach else distances == 0)
    if not weights.any():
        return float(ys[at])
    weights /= weights.sum()
    offsets = xs - weights @ xs
    spread = weights @ offsets**2
    if reach and np.sqrt(spread) > 0.001 * (xs[-1] - xs[0]):  # or else a slope would be noise
        weights *= 1 + offsets[at] * offsets / spread
    return float(weights @ ys)
