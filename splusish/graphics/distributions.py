"""Histograms and normal quantile plots."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

import numpy as np

from splusish.arguments import choice, either, flag, number, whole
from splusish.base.columns import Floats
from splusish.caller import unechoed
from splusish.console.numbers import format_number, signif
from splusish.drawing.canvas import adding
from splusish.errors import ArgumentError, SplusError
from splusish.graphics.coordinates import coordinate, numbers
from splusish.graphics.frames import FRAME, decorate_or_add
from splusish.graphics.marks import draw_rectangles
from splusish.graphics.scatter import plot_default
from splusish.graphics.shapes import abline
from splusish.graphics.styles import LINE, POINT, graphical, line_style
from splusish.values import SList, Vector

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MOST_BINS = 1_000_000


@graphical("col", "border", "lty", "lwd", *FRAME)
def hist(
    x: Any,
    breaks: Any = None,
    freq: bool | None = None,
    probability: bool | None = None,
    include_lowest: bool = True,
    right: bool = True,
    *,
    nclass: Any = None,
    labels: bool = False,
    plot: bool = True,
    add: bool = False,
    ax: Axes | None = None,
    **style: Any,
) -> SList:
    """Draw a histogram, with R's bins.

    Parameters
    ----------
    x : numbers; missing values are left out
    breaks : the edges of the bins, a rough number of them (also `nclass`), or the rule
        "Sturges" (the default), "Scott" or "FD"
    freq, probability : whether heights are counts, or densities; counts if bins are equal
    right : whether a bin holds its right edge, or its left
    include_lowest : whether the outermost edge that would be left open is closed
    labels : whether to write its height on each bar
    plot : whether to draw

    Returns
    -------
    `breaks`, `counts`, `density` and `mids`, which a prompt does not echo if they are drawn.

    Examples
    --------
    >>> hist([1, 2, 2, 3, 7], plot=False).counts
    [1] 3 1 0 1
    """
    values, name = _present(x, "x"), coordinate(x, "x").label
    edges = _edges(values, either(breaks=breaks, nclass=nclass))
    counts = _counts(values, edges, flag(right, "right"), flag(include_lowest, "include_lowest"))
    widths, mids = np.diff(edges), (edges[:-1] + edges[1:]) / 2
    density, is_even = counts / (len(values) * widths), np.ptp(widths) < 1e-7 * np.ptp(edges)
    parts = {"breaks": edges, "counts": counts, "density": density, "mids": mids}
    found = SList(map(Vector, parts.values()), parts, xname=name, equidist=bool(is_even))
    if not flag(plot, "plot"):
        return found
    if probability is not None:
        if freq is not None and flag(freq, "freq") == flag(probability, "probability"):
            raise ArgumentError("freq and probability are opposites: give only one")
        freq = not flag(probability, "probability")
    in_counts = is_even if freq is None else flag(freq, "freq")
    heights, measure = (counts, "Frequency") if in_counts else (density, "Density")
    usual = {"main": f"Histogram of {name}", "xlab": name, "ylab": measure, "bty": "n"}
    style, labels = usual | {"col": "lightgray"} | style, flag(labels, "labels")
    with decorate_or_add(ax, style, flag(add, "add")) as axes:
        bars = draw_rectangles(axes, edges[:-1], edges[1:], np.zeros(len(mids)), heights, style)
        bars.sticky_edges.y.append(0)
        if in_counts and not add:
            axes.locator_params("y", integer=True)
        for mid, height in zip(mids, heights, strict=True) if labels else ():
            axes.text(mid, height, format_number(round(height, 3)), ha="center", va="bottom")
    return unechoed(found)


@graphical(*POINT, *LINE, *FRAME)
def qqnorm(
    y: Any,
    *,
    datax: bool = False,
    plot_it: bool = True,
    type: str = "p",
    ax: Axes | None = None,
    **style: Any,
) -> SList:
    """Plot a sample against the quantiles of the normal distribution.

    Parameters
    ----------
    y : numbers
    datax : whether the sample goes on the horizontal axis
    plot_it : whether to draw

    Returns
    -------
    The coordinates `x` and `y`, which a prompt does not echo if they are drawn.

    Examples
    --------
    >>> qqnorm([3, 1, 2], plot_it=False).x
    [1]  0.8694238 -0.8694238  0.0000000
    """
    from scipy.special import ndtri

    sample, count = numbers(y, "y"), len(_present(y, "y"))
    shift = 3 / 8 if count <= 10 else 1 / 2
    expected = np.full(len(sample), np.nan)
    shares = (np.arange(1, count + 1) - shift) / (count + 1 - 2 * shift)
    expected[np.argsort(sample, kind="stable")[:count]] = ndtri(shares)
    way = -1 if flag(datax, "datax") else 1
    across, up = (expected, sample)[::way]
    found = SList(x=Vector(across), y=Vector(up))
    if not flag(plot_it, "plot_it"):
        return found
    xlab, ylab = ("Theoretical Quantiles", "Sample Quantiles")[::way]
    usual = {"main": "Normal Q-Q Plot", "xlab": xlab, "ylab": ylab}
    plot_default(across, up, type, ax=ax, **usual | style)
    return unechoed(found)


@graphical(*POINT, *LINE, *FRAME)
def qqplot(
    x: Any, y: Any, plot_it: bool = True, *, type: str = "p", ax: Axes | None = None, **style: Any
) -> SList:
    """Plot the quantiles of one sample against those of another.

    Returns
    -------
    The coordinates `x` and `y`, which a prompt does not echo if they are drawn.

    Examples
    --------
    >>> qqplot([3, 1, 2], [10, 40, 20, 30], plot_it=False).y
    [1] 10 25 40
    """
    samples = np.sort(_present(x, "x")), np.sort(_present(y, "y"))
    count = min(map(len, samples))
    across, up = (
        np.interp(np.linspace(0, len(one) - 1, count), np.arange(len(one)), one) for one in samples
    )
    found = SList(x=Vector(across), y=Vector(up))
    if not flag(plot_it, "plot_it"):
        return found
    usual = {"xlab": coordinate(x, "x").label, "ylab": coordinate(y, "y").label}
    plot_default(across, up, type, ax=ax, **usual | style)
    return unechoed(found)


@graphical("col", "lty", "lwd")
def rug(
    x: Any, ticksize: float = 0.03, side: int = 1, *, ax: Axes | None = None, **style: Any
) -> Axes:
    """Mark each value with a tick inside one side of the plot: 1 below, 2 left, 3 above, 4 right.

    Examples
    --------
    >>> hist([1, 2, 2, 3, 7])
    >>> len(rug([1, 2, 2, 3, 7]).lines)
    1
    """
    values, size = _present(x, "x"), number(ticksize, "ticksize", -1, 1)
    side = whole(side, "side", 1, 4)
    ends = [0, size, np.nan] if side < 3 else [1, 1 - size, np.nan]
    along, inward = np.repeat(values, 3), np.tile(ends, len(values))
    with adding(ax) as axes:
        ticks = (along, inward) if side % 2 else (inward, along)
        scales = axes.get_xaxis_transform() if side % 2 else axes.get_yaxis_transform()
        line: dict[str, Any] = line_style({"lwd": 0.5} | style) | {"clip_on": size > 0}
        axes.plot(*ticks, transform=scales, scalex=False, scaley=False, **line)
    return axes


@graphical(*LINE)
def qqline(
    y: Any, datax: bool = False, *, probs: Any = (0.25, 0.75), ax: Axes | None = None, **style: Any
) -> Axes:
    """Add to a normal quantile plot the line through the quartiles, or through other `probs`.

    Examples
    --------
    >>> qqnorm([3, 1, 2])
    >>> len(qqline([3, 1, 2]).lines)
    1
    """
    from scipy.special import ndtri

    shares = numbers(probs, "probs")
    if len(shares) != 2 or shares[0] == shares[1] or not ((shares > 0) & (shares < 1)).all():
        raise ArgumentError("probs must be two different probabilities, between 0 and 1")
    expected, sample = ndtri(shares), np.quantile(_present(y, "y"), shares)
    slope = (sample[1] - sample[0]) / (expected[1] - expected[0])
    intercept = sample[0] - slope * expected[0]
    if not flag(datax, "datax"):
        return abline(intercept, slope, ax=ax, **style)
    if slope == 0:
        return abline(v=intercept, ax=ax, **style)
    return abline(-intercept / slope, 1 / slope, ax=ax, **style)


def round_edges(low: float, high: float, count: float) -> Floats:
    """About `count` equal bins that cover a range, each 1, 2 or 5 times a power of ten wide.

    >>> round_edges(1, 7, 4).tolist()
    [0.0, 2.0, 4.0, 6.0, 8.0]
    """
    is_point = high - low <= 1e-14 * max(abs(low), abs(high))
    wanted = (high - low) / count
    if is_point:  # R's bin for a single value grows with its size, and more slowly past 10
        wanted = 0.75 * (min(abs(low), 9 + abs(low) / 10) or 1)
    power = 10.0 ** math.floor(math.log10(wanted))
    # The thresholds at which R is seen to move on to the next width.
    unit = power * (1, 2, 5, 10)[np.searchsorted([1.4, 2.8, 7], wanted / power, side="left")]
    first, last = math.floor(low / unit + 1e-7), math.ceil(high / unit - 1e-7)
    if first == last:
        first, last = (first - 1, last) if first >= 0 else (first, last + 1)
    return np.multiply(np.arange(first, last + 1), unit)


def _present(x: Any, name: str) -> Floats:
    values = numbers(x, name)
    if np.isnan(values).all():
        raise SplusError(f"there is nothing to plot: {name} has no finite values")
    return values[~np.isnan(values)]


def _edges(values: Floats, breaks: Any) -> Floats:
    if breaks is None or isinstance(breaks, str):
        breaks = _bins_by_rule(values, "sturges" if breaks is None else breaks.lower())
    edges = np.sort(numbers(breaks, "breaks"))
    if len(edges) == 1:
        count = math.floor(number(edges[0], "the number of bins", 1, MOST_BINS))
        return round_edges(values.min(), values.max(), count)
    if not (len(edges) and (np.diff(edges) > 0).all()):
        raise SplusError("breaks must be distinct finite numbers, a count, or the name of a rule")
    return edges


def _bins_by_rule(values: Floats, rule: str) -> int:
    rule = choice(rule, "breaks", ["sturges", "scott", "fd", "freedman-diaconis"])
    if rule == "sturges" or np.ptp(values) == 0:
        return math.ceil(math.log2(len(values)) + 1)
    spread = 0.0 if rule == "scott" else 2 * np.ptp(np.quantile(signif(values, 5), [0.25, 0.75]))
    width = (spread or 3.5 * values.std(ddof=1)) / len(values) ** (1 / 3)
    return int(np.clip(np.ceil(np.ptp(values) / width), 1, MOST_BINS))


def _counts(values: Floats, edges: Floats, right: bool, include_lowest: bool) -> Any:
    """Count by bin. A value within rounding of an edge counts as on it."""
    nudges = np.full(len(edges), 1e-7 * np.median(np.diff(edges)) * (1 if right else -1))
    if include_lowest:
        nudges[0 if right else -1] *= -1
    counts = np.bincount(np.searchsorted(edges + nudges, values), minlength=len(edges) + 1)
    if outside := counts[0] + counts[-1]:
        raise SplusError(
            f"breaks leave out {outside} of the values, which go from "
            f"{format_number(values.min())} to {format_number(values.max())}"
        )
    return counts[1:-1]
