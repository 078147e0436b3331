"""Kernel density estimates (Silverman, 1986)."""

import math
from typing import Any

import numpy as np

from splusish.arguments import checked, choice, flag, number, whole
from splusish.base.casting import floats
from splusish.base.columns import Floats
from splusish.base.frames import data_frame
from splusish.base.summaries import summarize
from splusish.console.numbers import format_number
from splusish.errors import SplusError
from splusish.values import Array, SList
from splusish.values.display import report_of
from splusish.values.printable import Report

__all__ = ["density"]

RULES = {"nrd0": 0.9, "nrd": 1.06}


class Density(SList):
    """A list of the points `x`, the density `y` at them, the bandwidth `bw`, and `n`."""

    def report(self, digits: int | None = None, quote: bool | None = None) -> Report:
        yield from [f"Density of {self.n} obs.;\tBandwidth 'bw' = {format_number(self.bw, 4)}", ""]
        yield from report_of(summarize(data_frame(x=self.x, y=self.y)), digits=digits)


@checked
def density(
    x: Any,
    bw: float | str = "nrd0",
    adjust: float = 1,
    *,
    n: int = 512,
    from_: float | None = None,
    to: float | None = None,
    cut: float = 3,
    na_rm: bool = False,
) -> Density:
    """A smooth estimate of a density, by a normal kernel. Draw it with `plot` or `lines`.

    Parameters
    ----------
    x : numbers
    bw : the kernel's standard deviation; or Silverman's rule "nrd0", or Scott's "nrd"
    adjust : a multiple of that
    n, from_, to : the points to estimate at; by default, to `cut` bandwidths beyond the data
    na_rm : whether to leave out missing values

    Examples
    --------
    >>> density([1, 2, 4, 8], n=3).y
    [1] 0.0007623474 0.0897112082 0.0006706679
    """
    values = floats(x, "density()").ravel()
    values = values[~np.isnan(values)] if flag(na_rm, "na_rm") else values
    if not values.size or not (np.abs(values) < 1e150).all():
        raise SplusError("density() needs finite numbers; leave out missing ones with na_rm=True")
    width = _by_rule(values, bw) if isinstance(bw, str) else number(bw, "bw", 1e-150, 1e150)
    width = number(width * number(adjust, "adjust", 0, 1e100), "the bandwidth", 1e-150, 1e150)
    reach = number(cut, "cut", 0, 1e6) * width
    low = values.min() - reach if from_ is None else number(from_, "from", -1e150, 1e150)
    high = values.max() + reach if to is None else number(to, "to", low, 1e150)
    points = np.linspace(low, high, whole(n, "n", 1, 2**16))
    size = max(512, 2 ** math.ceil(math.log2(len(points))))
    grid = np.linspace(low - 4 * width, high + 4 * width, size)
    if not grid[1] > grid[0]:
        raise SplusError("the bandwidth is too small for numbers of this size; give a larger bw")
    heights = np.interp(points, grid, _smoothed(values, grid, width))
    return Density(x=Array(points), y=Array(heights), bw=float(width), n=values.size)


def _by_rule(values: Floats, rule: str) -> float:
    factor = RULES[choice(rule, "bw", RULES)]
    if np.ptp(values) == 0:
        raise SplusError("a rule needs two different values; give bw a number")
    sd, between = values.std(ddof=1), np.ptp(np.quantile(values, [0.25, 0.75]))
    return float(factor * (min(sd, between / 1.34) or sd) * values.size**-0.2)


def _smoothed(values: Floats, grid: Floats, width: float) -> Floats:
    """Share each value between the two nearest points of the grid, and spread it by the kernel."""
    size, step = len(grid), (grid[-1] - grid[0]) / (len(grid) - 1)
    places = (values - grid[0]) / step + 1
    places = places[(places >= 0) & (places < size + 1)]
    below, shares = places.astype(np.intp), places % 1
    mass = np.bincount(below, 1 - shares, size + 2) + np.bincount(below + 1, shares, size + 2)
    kernel = np.exp(-0.5 * (np.arange(1 - size, size) * step / width) ** 2)
    total = values.size * width * math.sqrt(2 * math.pi)
    return np.convolve(kernel, mass[1:-1], "valid") / total
