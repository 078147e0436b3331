"""Bar charts."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from splusish.arguments import either, flag, number
from splusish.base.columns import Floats, numeric_matrix
from splusish.caller import unechoed
from splusish.console.cells import label_cells
from splusish.errors import SplusError
from splusish.graphics.coordinates import numbers
from splusish.graphics.frames import FRAME, decorate_or_add, name_ticks
from splusish.graphics.marks import draw_rectangles
from splusish.graphics.styles import FONT_SIZE, colours, graphical, listed, recycled, wording
from splusish.values import Matrix, Vector
from splusish.values.labelled import names_of

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@graphical("col", "border", "log", *FRAME)
def barplot(
    height: Any,
    width: Any = 1,
    space: Any = None,
    names_arg: Any = None,
    legend_text: Any = None,
    beside: bool = False,
    horiz: bool = False,
    *,
    names: Any = None,
    cex_names: float | None = None,
    plot: bool = True,
    add: bool = False,
    ax: Axes | None = None,
    **style: Any,
) -> Vector | Matrix:
    """Draw a bar for each value of a vector, or a stack for each column of a matrix.

    Parameters
    ----------
    height : a vector, a matrix or a table of counts
    width : the width of each bar
    space : the gap before each bar, in mean widths; with `beside`, within and between groups
    names_arg : the labels under the bars; S-PLUS calls it `names`
    legend_text : labels for the rows of a matrix, or True for its row names
    beside : whether a column's values stand side by side
    horiz : whether the bars lie flat
    plot : whether to draw

    Returns
    -------
    The bars' midpoints, which a prompt does not echo if they are drawn.

    Examples
    --------
    >>> barplot([[3, 1, 2], [1, 1, 1]], plot=False)
    [1] 0.7 1.9 3.1
    """
    values, rows, columns = numeric_matrix(
        listed(height) if np.isscalar(height) else height, "height", allow_na=True
    )
    if is_vector := values.shape[1] == 1 and np.ndim(height) < 2:
        values, rows, columns = values.T, columns, rows
    beside, horiz = flag(beside, "beside") and not is_vector, flag(horiz, "horiz")
    lefts, widths = _positions(values.shape, width, space, beside)
    middles = lefts + widths / 2
    found = Matrix(middles.T) if is_vector else Matrix(middles) if beside else Vector(middles[0])
    if not flag(plot, "plot"):
        return found
    places, labels = _names(either(names_arg=names_arg, names=names), columns, middles, beside)
    key = _key(legend_text, columns if is_vector else rows)
    tops = values if beside or is_vector else np.nancumsum(values, axis=0)
    feet = np.where(np.isnan(values), np.nan, tops - values)
    if ("x" if horiz else "y") in style.get("log", ""):
        if not (values[~np.isnan(values)] > 0).all():
            raise SplusError("on a logarithmic axis every height must be positive")
        feet = np.maximum(feet, 0.9 * np.nanmin(values))
    greys = [f"gray{round(level)}" for level in np.linspace(30, 90, len(values))]
    fills = style.get("col", "gray75" if len(values) == 1 else greys)
    fills = fills if beside or is_vector else recycled(fills, len(values))
    edges = [np.broadcast_to(each, values.shape).ravel("F") for each in (lefts, lefts + widths)]
    (x0, x1), (y0, y1) = [edges, [feet.ravel("F"), tops.ravel("F")]][:: -1 if horiz else 1]
    with decorate_or_add(ax, {"bty": "n"} | style, flag(add, "add")) as axes:
        bars = draw_rectangles(axes, x0, x1, y0, y1, {**style, "col": fills})
        (bars.sticky_edges.x if horiz else bars.sticky_edges.y).append(0)
        if not add:
            axis = axes.yaxis if horiz else axes.xaxis
            name_ticks(axis, places, labels)
            axis.set_tick_params(length=0)
            if cex_names is not None:
                axis.set_tick_params(labelsize=FONT_SIZE * number(cex_names, "cex_names", 0.1, 100))
        if key:
            _draw_key(
                axes, key, colours(fills, len(key)), upward=not (beside or horiz or is_vector)
            )
    return unechoed(found)


def _positions(shape: Any, width: Any, space: Any, beside: bool) -> tuple[Floats, Floats]:
    """The left edge and the width of each bar, with a column for each group."""
    shape = shape if beside else (1, shape[1])
    widths = numbers(width, "width")
    gaps = numbers(((0, 1) if beside else 0.2) if space is None else space, "space")
    if not (len(widths) and len(gaps) and (widths >= 0).all() and np.isfinite(gaps).all()):
        raise SplusError("width and space must be numbers, and no width may be negative")
    if beside and len(gaps) == 2:
        gaps = np.array([gaps[1], *[gaps[0]] * (shape[0] - 1)])
    gaps, widths = (np.resize(each, shape[0] * shape[1]) for each in (gaps * widths.mean(), widths))
    lefts = np.cumsum(gaps + widths) - widths
    return lefts.reshape(shape, order="F"), widths.reshape(shape, order="F")


def _names(given: Any, columns: Any, middles: Floats, beside: bool) -> tuple[Floats, list[str]]:
    """The labels along the foot, for each group or for each bar, and where they go."""
    if given is None:
        has_names = names_of(columns) is not None
        return middles.mean(axis=0), label_cells(columns) if has_names else []
    labels = [wording(label) for label in listed(given)]
    if len(labels) not in (middles.size, middles.shape[1]):
        raise SplusError(f"names_arg has {len(labels)} labels, for {middles.size} bars")
    by_bar = beside and len(labels) == middles.size
    return middles.ravel("F") if by_bar else middles.mean(axis=0), labels


def _key(legend_text: Any, rows: Any) -> list[str]:
    if isinstance(legend_text, bool) or legend_text is None:
        return label_cells(rows) if legend_text and names_of(rows) is not None else []
    return [wording(label) for label in listed(legend_text)]


def _draw_key(ax: Axes, labels: list[str], fills: Floats, upward: bool) -> None:
    from matplotlib.patches import Patch

    way = -1 if upward else 1  # a stack's key reads in the stack's order
    handles = [Patch(facecolor=tuple(fill), edgecolor="black") for fill in fills]
    ax.legend(handles[::way], labels[::way], loc="upper left", bbox_to_anchor=(1, 1))
