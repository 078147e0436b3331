"""Box-and-whisker plots."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from splusish.arguments import flag, number
from splusish.base.columns import Floats, as_frame
from splusish.base.factors import as_categorical
from splusish.caller import unechoed
from splusish.errors import SplusError
from splusish.graphics.coordinates import (
    Coordinate,
    data_of,
    numbers,
    refuse_without_formula,
    variables_of,
)
from splusish.graphics.frames import FRAME, decorate_or_add, name_ticks
from splusish.graphics.marks import draw_segments, draw_symbols
from splusish.graphics.styles import (
    Style,
    colour,
    colours,
    graphical,
    listed,
    recycled,
    sizes,
    wording,
)
from splusish.modeling.formulas import is_formula
from splusish.values import Matrix, SList, Vector
from splusish.values.labelled import names_of

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Samples = list[tuple[str, Floats]]
MOST_BOXES = 1000


@graphical("col", "border", "pch", "cex", "lty", "lwd", "log", *FRAME)
def boxplot(
    x: Any,
    *more: Any,
    data: Any = None,
    subset: Any = None,
    range: float = 1.5,
    varwidth: bool = False,
    notch: bool = False,
    outline: bool = True,
    names: Any = None,
    plot: bool = True,
    horizontal: bool = False,
    add: bool = False,
    at: Any = None,
    boxwex: float = 0.7,
    ax: Axes | None = None,
    **style: Any,
) -> SList:
    """Draw a box from hinge to hinge for each sample, with its median, whiskers and outliers.

    Parameters
    ----------
    x, *more : vectors; or one list, dict, data frame or matrix; or a formula "y ~ group"
    range : whiskers reach to the last value within so many box lengths; 0 for the extremes
    varwidth : whether widths go as the root of the counts
    notch : whether to notch a rough 95% interval for comparing medians
    outline : whether to draw outliers
    names, at, boxwex : the labels, positions and width of the boxes
    plot : whether to draw

    Returns
    -------
    `stats`, `n`, `conf`, `out`, `group` and `names`, which a prompt does not echo if drawn.

    Examples
    --------
    >>> boxplot([1, 2, 3, 4, 5, 6, 30], plot=False).out
    [1] 30
    """
    if is_formula(x) and len(more) <= 1:
        response, groups = variables_of(x, data_of(more[0] if more else None, data), subset)
        if response is None or response.levels is not None:
            raise SplusError("the formula needs numbers on the left of ~, as in 'y ~ group'")
        samples = split_by(response.values, groups)
        titles = [" : ".join(group.label for group in groups), response.label]
        style = (
            dict(zip(("ylab", "xlab") if horizontal else ("xlab", "ylab"), titles, strict=True))
            | style
        )
    else:
        refuse_without_formula(data, subset)
        samples = _samples((x, *more) if more else x, bool(more))
    if names is not None:
        if len(labels := listed(names)) != len(samples):
            raise SplusError(f"names has {len(labels)} labels, for {len(samples)} boxes")
        samples = [(wording(label), own) for label, (_, own) in zip(labels, samples, strict=True)]
    reach = number(range, "range", 0)
    if not flag(plot, "plot"):
        return box_statistics(samples, reach)
    flags = {"varwidth": varwidth, "notch": notch, "outline": outline, "horizontal": horizontal}
    options = {name: flag(value, name) for name, value in (flags | {"add": add}).items()}
    width = number(boxwex, "boxwex", 0, 1e6)
    draw_boxplot(samples, ax, style, reach=reach, at=at, width=width, **options)
    return unechoed(box_statistics(samples, reach))


def split_by(values: Floats, groups: list[Coordinate]) -> Samples:
    """The values in each combination of groups, the first varying fastest."""
    codes, names = np.zeros(len(values)), [""]
    for group in groups:
        factor = as_categorical(group.values)
        levels = group.levels or list(factor.categories)
        own = group.values - 1 if group.levels else np.where(factor.codes < 0, np.nan, factor.codes)
        codes += len(names) * own
        _refuse_too_many(len(names) * len(levels))
        names = [f"{name}.{level}" if name else level for level in levels for name in names]
    return [(name, values[codes == code]) for code, name in enumerate(names)]


def box_statistics(samples: Samples, reach: float = 1.5) -> SList:
    """What S's `boxplot` returns."""
    present = [np.sort(values[~np.isnan(values)]) for _, values in samples]
    counts = np.array([len(values) for values in present], dtype=float)
    stats, outliers = np.full((5, len(samples)), np.nan), []
    for at, (_, values) in enumerate(samples):
        if counts[at]:
            stats[:, at] = _five_numbers(present[at], reach)
        outliers.append(values[(values < stats[0, at]) | (values > stats[4, at])])
    margin = 1.58 * (stats[3] - stats[1]) / np.sqrt(np.maximum(counts, 1))
    return SList(
        stats=Matrix(stats),
        n=Vector(counts),
        conf=Matrix([stats[2] - margin, stats[2] + margin]),
        out=Vector(np.concatenate(outliers)),
        group=Vector(np.repeat(np.arange(1.0, len(samples) + 1), list(map(len, outliers)))),
        names=Vector([name for name, _ in samples]),
    )


def draw_boxplot(
    samples: Samples,
    ax: Axes | None,
    style: Style,
    *,
    reach: float = 1.5,
    at: Any = None,
    width: float = 0.7,
    varwidth: bool = False,
    notch: bool = False,
    outline: bool = True,
    horizontal: bool = False,
    add: bool = False,
) -> Axes:
    """Draw named samples side by side."""
    found, count = box_statistics(samples, reach), len(samples)
    if not found.n.any():
        raise SplusError("there is nothing to plot: every value is missing")
    places = np.arange(1.0, count + 1) if at is None else numbers(at, "at")
    if len(places) != count or np.isnan(places).any():
        raise SplusError(f"at must hold one position for each of the {count} boxes")
    halves = width / 2 * np.sqrt(found.n.to_numpy() / found.n.max() if varwidth else np.ones(count))
    fills = colours(style.get("col", "lightgray"), count)
    borders, way = recycled(style.get("border", 1), count), -1 if horizontal else 1
    with decorate_or_add(ax, style, add) as axes:
        for box in np.flatnonzero(found.n):
            pen = {"col": borders[box], "lwd": sizes(style.get("lwd", 1), count, "lwd")[box]}
            five, waist = found.stats[box].to_numpy(), found.conf[box].to_numpy() if notch else None
            pen["lty"] = recycled(style.get("lty", 2), count)[box]
            _draw_box(axes, places[box], halves[box], five, waist, fills[box], pen, way)
            far = found.out[found.group == box + 1].to_numpy() if outline else np.empty(0)
            marks = {name: recycled(style.get(name, 1), count)[box] for name in ("pch", "cex")}
            across, up = (np.full(len(far), places[box]), far)[::way]
            draw_symbols(axes, across, up, pen | marks)
        if not add:
            axis = axes.yaxis if horizontal else axes.xaxis
            axes.set(**{f"{axis.axis_name}lim": (places.min() - 0.6, places.max() + 0.6)})
            name_ticks(axis, places, list(found.names))
    return axes


def _draw_box(
    ax: Axes, place: float, half: float, five: Floats, waist: Any, fill: Any, pen: Style, way: int
) -> None:
    low, lower, median, upper, high = five
    below, above = (median, median) if waist is None else waist
    narrow = half if waist is None else half / 2
    out, up = np.array([half, half, narrow, half, half]), [lower, below, median, above, upper]
    outline = np.concatenate([place + out, place - out]), np.concatenate([up, up[::-1]])
    ax.fill(*outline[::way], fc=tuple(fill), ec=colour(pen["col"]), lw=pen["lwd"])
    ax.plot(*([place, place], [low, high])[::way], linestyle="None")  # for the limits
    for ends, look in (
        ([(0, lower, 0, low), (0, upper, 0, high)], {}),
        ([(-half / 2, end, half / 2, end) for end in (low, high)], {"lty": 1}),
        ([(-narrow, median, narrow, median)], {"lty": 1, "lwd": 2.5 * pen["lwd"]}),
    ):
        x0, y0, x1, y1 = np.array(ends).T
        (x0, y0), (x1, y1) = (x0 + place, y0)[::way], (x1 + place, y1)[::way]
        draw_segments(ax, x0, y0, x1, y1, {**pen, **look})


def _five_numbers(ordered: Floats, reach: float) -> list[float]:
    """The whisker ends, Tukey's hinges and the median."""
    half = math.ceil(len(ordered) / 2)
    lower, median, upper = (np.median(part) for part in (ordered[:half], ordered, ordered[-half:]))
    fence = reach * (upper - lower) if 0 < reach < math.inf else math.inf
    inside = ordered[(ordered >= lower - fence) & (ordered <= upper + fence)]
    return [inside[0], lower, median, upper, inside[-1]]


def _samples(x: Any, several: bool) -> Samples:
    is_list = (
        isinstance(x, list | tuple)
        and len(x) > 0
        and not np.isscalar(x[0] if x[0] is not None else 0)
    )
    if isinstance(x, Mapping | SList):
        named = list(x.items())
    elif several or is_list:
        named = [(getattr(values, "name", None), values) for values in x]
    else:
        table = as_frame(x, "x")
        has_names = names_of(table.columns) is not None and np.ndim(x) != 1
        named = [(name if has_names else None, column) for name, column in table.items()]
    if not named:
        raise SplusError("there is nothing to plot: x is empty")
    _refuse_too_many(len(named))
    unnamed = [str(at + 1) if len(named) > 1 else "" for at in range(len(named))]
    return [
        (unnamed[at] if name in (None, "") else wording(name), numbers(values, "x"))
        for at, (name, values) in enumerate(named)
    ]


def _refuse_too_many(count: int) -> None:
    if count > MOST_BOXES:
        raise SplusError(f"{count:,} boxes cannot be read; make {MOST_BOXES:,} groups at most")
