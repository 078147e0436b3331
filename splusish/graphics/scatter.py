"""Plots of y against x, and the points, lines and labels added to them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from splusish.arguments import describe, flag, number, whole
from splusish.base.columns import as_frame
from splusish.base.factors import from_codes
from splusish.console.cells import label_text
from splusish.drawing.canvas import DEVICES
from splusish.errors import ArgumentError, SplusError
from splusish.graphics.bars import barplot
from splusish.graphics.boxes import draw_boxplot, split_by
from splusish.graphics.coordinates import (
    Coordinate,
    check_drawable,
    columns_of,
    data_of,
    paired,
    recycled_together,
    refuse_without_formula,
    variables_of,
)
from splusish.graphics.frames import FRAME, SCALES, decorate, decorate_or_add, onto
from splusish.graphics.marks import draw_series, plot_type
from splusish.graphics.panels import draw_pairs
from splusish.graphics.styles import (
    FONT_SIZE,
    LINE,
    POINT,
    TEXT,
    Style,
    colours,
    graphical,
    is_clipped,
    listed,
    recycled,
    sizes,
    text_style,
)
from splusish.modeling.formulas import is_formula
from splusish.values import Matrix, OneWayTable, Table

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# The alignment of a label below, left of, above and right of its point, and the way it shifts.
POSITIONS = {
    1: ("center", "top", 0, -1),
    2: ("right", "center", -1, 0),
    3: ("center", "bottom", 0, 1),
    4: ("left", "center", 1, 0),
}
MOST_LABELS = 20_000


@graphical(*POINT, *LINE, *FRAME, *SCALES)
def plot_default(
    x: Any,
    y: Any = None,
    type: str | None = None,
    *,
    data: Any = None,
    subset: Any = None,
    ax: Axes | None = None,
    **style: Any,
) -> Axes:
    """What `plot` draws for data: a scatterplot, or what suits factors and tables.

    A factor gives a bar chart, numbers against a factor give boxplots, and a data frame of three
    or more columns gives `pairs`. A formula gives one plot for each variable on its right.

    Parameters
    ----------
    x, y : two vectors; or alone a vector, two columns, a table of counts or a formula
    type : "p" for points, "l" lines, "b" or "o" both, "h" spikes, "s" steps, "n" nothing
    data, subset : for a formula
    **style : graphical parameters, such as `main`, `xlab`, `xlim`, `log`, `col` and `pch`

    Examples
    --------
    >>> from splusish.datasets import trees
    >>> plot_default("Volume ~ Girth", trees, log="xy").get_ylabel()
    'Volume'
    """
    if is_formula(x):
        response, others = variables_of(x, data_of(y, data), subset)
        if response is None:
            return _plot_columns(others, type, ax, style)
        if ax is not None and len(others) > 1:
            raise ArgumentError(
                "ax holds one plot, so the formula may have one variable on its right"
            )
        return [_plot_pair(other, response, type, ax, style) for other in others][-1]
    refuse_without_formula(data, subset)
    if y is None and isinstance(x, OneWayTable | Table):
        return _plot_counts(x, type, ax, style)
    is_matrix = isinstance(x, Matrix) or not hasattr(x, "columns")
    if y is None and not is_matrix:
        return _plot_columns(columns_of(x, "x"), type, ax, style)
    first, second = paired(x, y)
    if y is None and first.label == "Index" and second.levels is not None:
        return _plot_columns([second], type, ax, style)
    return _plot_pair(first, second, type, ax, style)


@graphical(*POINT, *LINE, *FRAME)
def eqscplot(
    x: Any,
    y: Any = None,
    ratio: float = 1,
    *,
    type: str = "p",
    ax: Axes | None = None,
    **style: Any,
) -> Axes:
    """A scatterplot on which a unit of y is as long as `ratio` units of x.

    Examples
    --------
    >>> eqscplot([0, 10], [0, 1]).get_aspect()
    1.0
    """
    style["asp"] = number(ratio, "ratio", 1e-12, 1e12)
    return _scatterplot(*paired(x, y), type, ax, style)


@graphical(*POINT, *LINE, *FRAME, *SCALES)
def matplot(
    x: Any,
    y: Any = None,
    type: Any = "p",
    *,
    add: bool = False,
    ax: Axes | None = None,
    **style: Any,
) -> Axes:
    """Plot each column of `y` against the same column of `x`, or against the one that it has.

    `type`, `col`, `pch`, `lty`, `lwd` and `cex` go by column. A string gives a letter to each.

    Examples
    --------
    >>> len(matplot([1, 2, 3], [[1, 2], [2, 4], [3, 6]], type="l").lines)
    2
    """
    ys = columns_of(x if y is None else y, "y")
    xs = [paired(ys[0].values, None)[0]] if y is None and ys else columns_of(x, "x")
    count = max(len(xs), len(ys))
    if not (xs and ys) or len(xs[0].values) != len(ys[0].values) or {len(xs), len(ys)} - {1, count}:
        raise SplusError("x and y need the same rows, and the same columns unless one has only 1")
    series = list(zip(xs * (count // len(xs)), ys * (count // len(ys)), strict=True))
    every_x, every_y = np.hstack([(across.values, up.values) for across, up in series])
    check_drawable(every_x, every_y, style.get("log", ""))
    usual = {"col": range(1, 7), "lty": range(1, 6), "pch": "1234567890abcdefghijklmnopqrstuvwxyz"}
    by_column = {name: value for name, value in (usual | style).items() if name in (*POINT, "lty")}
    for name, value in (by_column | {"type": type}).items():
        is_letters = name in ("pch", "type") and isinstance(value, str)
        by_column[name] = recycled(list(value or " ") if is_letters else value, count)
    kinds = [plot_type(kind) for kind in by_column.pop("type")]
    style = {"xlab": getattr(x, "name", None) or "" if y is not None else ""} | style
    with decorate_or_add(ax, style, flag(add, "add")) as axes:
        for at, (across, up) in enumerate(series):
            own = {name: values[at] for name, values in by_column.items()}
            draw_series(axes, across.values, up.values, kinds[at], own)
    return axes


@graphical(*POINT, *LINE)
def points(
    x: Any,
    y: Any = None,
    type: str = "p",
    *,
    data: Any = None,
    subset: Any = None,
    ax: Axes | None = None,
    **style: Any,
) -> Axes:
    """Add points to the current plot. `x` and `y` are as for `plot`.

    Examples
    --------
    >>> ax = plot_default([1, 2, 3], type="n")
    >>> len(points(2, 2, pch=19, col="red").collections)
    1
    """
    kind, (across, up) = plot_type(type), paired(x, y, data, subset)
    with onto(ax) as ax:
        draw_series(ax, across.values, up.values, kind, style)
    return ax


@graphical(*POINT, *LINE)
def lines_default(
    x: Any,
    y: Any = None,
    type: str = "l",
    *,
    data: Any = None,
    subset: Any = None,
    ax: Axes | None = None,
    **style: Any,
) -> Axes:
    """What `lines` draws for data: the points joined in their order.

    Examples
    --------
    >>> ax = plot_default([1, 2, 3])
    >>> len(lines_default([1, 3], [1, 3], lty=2).lines)
    1
    """
    return points(x, y, type, data=data, subset=subset, ax=ax, **style)


@graphical(*TEXT, "srt", "xpd")
def text_default(
    x: Any,
    y: Any = None,
    labels: Any = None,
    adj: Any = None,
    pos: Any = None,
    offset: float = 0.5,
    *,
    data: Any = None,
    subset: Any = None,
    ax: Axes | None = None,
    **style: Any,
) -> Axes:
    """What `text` draws for data: a label at each point.

    Parameters
    ----------
    x, y : as for `plot`
    labels : the labels; by default the points' numbers
    adj : where the point is along the label, from 0 (left) to 1; a second number goes upward
    pos : instead, put labels below (1), left of (2), above (3) or right of (4) their points
    offset : the gap that `pos` leaves, in characters

    Examples
    --------
    >>> ax = plot_default([1, 2], type="n")
    >>> [label.get_text() for label in text_default([1, 2], [1, 2], ["a", "b"]).texts]
    ['a', 'b']
    """
    if labels is None and y is not None and not is_formula(x) and _are_labels(x, y):
        y, labels = None, y
    if y is None or is_formula(x):
        x, y = (each.values for each in paired(x, y, data, subset))
    else:
        refuse_without_formula(data, subset)
    across, up = recycled_together(x=x, y=y)
    texts = listed(range(1, len(across) + 1) if labels is None else labels)
    count = max(len(across), len(texts)) if len(across) and texts else 0
    if count > MOST_LABELS:
        raise SplusError(f"{count:,} labels cannot be read; label {MOST_LABELS:,} points at most")
    places = _alignments(adj, pos, number(offset, "offset", -100, 100), count)
    shades, scales = colours(style.get("col", 1), count), sizes(style.get("cex", 1), count, "cex")
    fonts = recycled(style.get("font", 1), count)
    looks = {font: text_style({"font": font}) | {"rotation": style.get("srt", 0)} for font in fonts}
    with onto(ax) as ax:
        for at in range(count):
            point, label = (across[at % len(across)], up[at % len(up)]), texts[at % len(texts)]
            if np.isfinite(point).all() and pd.isna(label) is not True and scales[at]:
                look = looks[fonts[at]] | {"color": shades[at], "fontsize": FONT_SIZE * scales[at]}
                _write(ax, point, label_text(label), places[at], look, is_clipped(style))
    return ax


def _write(
    ax: Axes, point: Any, label: str, place: Any, look: dict[str, Any], clipped: bool
) -> None:
    ha, va, *shift = place
    written = ax.annotate(
        label,
        point,
        (shift[0] * look["fontsize"], shift[1] * look["fontsize"]),
        textcoords="offset points",
        annotation_clip=clipped,
        **{"ha": ha, "va": va, "rotation_mode": "anchor"} | look,
    )
    written.set_in_layout(not clipped)


def _alignments(adj: Any, pos: Any, offset: float, count: int) -> list[Any]:
    if pos is not None:
        if adj is not None:
            raise ArgumentError("give adj or pos, not both")
        sides = [POSITIONS[whole(side, "pos", 1, 4)] for side in recycled(pos, count)]
        return [(ha, va, offset * across, offset * up) for ha, va, across, up in sides]
    shares = [number(share, "adj", -10, 10) for share in listed(0.5 if adj is None else adj)]
    if len(shares) not in (1, 2):
        raise ArgumentError(f"adj must be one or two numbers, not {describe(adj)}")
    across, up = np.array([*shares, 0.5][:2])
    # matplotlib knows 0, 0.5 and 1. Beyond them, the label shifts as one of usual length would.
    nearest = np.rint(2 * np.clip([across, up], 0, 1)).astype(int)
    ha, va = ("left", "center", "right")[nearest[0]], ("bottom", "center", "top")[nearest[1]]
    return [(ha, va, 3 * (nearest[0] / 2 - across), nearest[1] / 2 - up)] * count


def _are_labels(x: Any, y: Any) -> bool:
    """Whether the second argument of `text` is its labels, as in `text(scores, names)`."""
    has_both = not pd.api.types.is_scalar(x) and as_frame(x, "x").shape[1] > 1
    return has_both or any(isinstance(each, str) for each in listed(y)[:1])


def _plot_columns(columns: list[Coordinate], kind: Any, ax: Axes | None, style: Style) -> Axes:
    if len(columns) > 2:
        return draw_pairs(columns, plot_type(kind or "p"), ax, style)
    if len(columns) == 2:
        return _plot_pair(columns[0], columns[1], kind, ax, style)
    if not columns:
        raise SplusError("there is nothing to plot: x has no columns")
    values, label, levels = columns[0]
    if levels is None:
        return _scatterplot(paired(values, None)[0], columns[0], kind, ax, style)
    counts = np.bincount(np.nan_to_num(values).astype(int), minlength=len(levels) + 1)[1:]
    return _plot_counts(pd.Series(counts, pd.Index(levels, name=label)), kind, ax, style)


def _plot_pair(x: Coordinate, y: Coordinate, kind: Any, ax: Axes | None, style: Style) -> Axes:
    if x.levels is None or kind is not None:
        return _scatterplot(x, y, kind, ax, style)
    style = {"xlab": x.label, "ylab": y.label, **style}
    if y.levels is None:
        return draw_boxplot(split_by(y.values, [x]), ax, style)
    up, across = (from_codes(np.nan_to_num(v).astype(int) - 1, own or []) for v, _, own in (y, x))
    shares = pd.crosstab(up, across, normalize="columns", dropna=False)
    return _plot_bars(shares, ax, style)


def _plot_counts(counts: Any, kind: Any, ax: Axes | None, style: Style) -> Axes:
    if kind not in (None, "h"):
        raise ArgumentError("counts are drawn as bars, so they take no type")
    style = {"xlab": counts.index.name or "", "ylab": "Count", **style}
    return _plot_bars(counts.T, ax, style)


def _plot_bars(heights: Any, ax: Axes | None, style: Style) -> Any:
    barplot(heights, legend_text=heights.ndim == 2, ax=ax, **style)
    return DEVICES[-1].axes


def _scatterplot(x: Coordinate, y: Coordinate, kind: Any, ax: Axes | None, style: Style) -> Axes:
    kind = plot_type("p" if kind is None else kind)
    if not ("xlim" in style and "ylim" in style):  # with both, S allows an empty frame
        check_drawable(x.values, y.values, style.get("log", ""))
    with decorate(ax, {"xlab": x.label, "ylab": y.label, **style}) as ax:
        draw_series(ax, x.values, y.values, kind, style)
        for axis, levels in ((ax.xaxis, x.levels), (ax.yaxis, y.levels)):
            if levels is not None and len(levels) <= 50:
                axis.set_ticks(range(1, len(levels) + 1), levels)
    return ax
