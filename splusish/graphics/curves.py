"""The graph of a function."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from splusish.arguments import describe, flag, number, whole
from splusish.caller import unechoed
from splusish.drawing.canvas import adding
from splusish.errors import ArgumentError, SplusError
from splusish.graphics.coordinates import numbers
from splusish.graphics.frames import FRAME, MARGIN, SCALES
from splusish.graphics.scatter import lines_default, plot_default
from splusish.graphics.styles import LINE, POINT, graphical, limits
from splusish.values import Array, SList

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@graphical(*POINT, *LINE, *FRAME, *SCALES)
def curve(
    expr: Any,
    from_: float | None = None,
    to: float | None = None,
    n: int = 101,
    add: bool = False,
    type: str = "l",
    *,
    ax: Axes | None = None,
    **style: Any,
) -> SList:
    """Draw a function of a vector, at `n` points.

    Parameters
    ----------
    expr : the function; in a script, also an expression in `x`
    from_, to : the ends; by default `xlim`, or those of the plot that is added to, or 0 and 1
    add : whether to draw on the current plot

    Returns
    -------
    The coordinates `x` and `y`, which a prompt does not echo.

    Examples
    --------
    >>> curve(lambda x: x**2, 0, 2, n=3).y
    [1] 0 1 4
    """
    if not callable(expr):
        raise ArgumentError(f"curve() draws a function, not {describe(expr)}")
    ends, is_log = limits(style.get("xlim", (0, 1)), "xlim"), "x" in style.get("log", "")
    if add := flag(add, "add"):
        with adding(ax) as ax:
            scale, is_log = ax.xaxis.get_transform(), ax.get_xscale() != "linear"
            low, high = scale.transform(np.array(ax.get_xlim()))
            margin = (high - low) * MARGIN / (1 + 2 * MARGIN)
            ends = tuple(scale.inverted().transform(np.array([low + margin, high - margin])))
    first = ends[0] if from_ is None else number(from_, "from", -1e300, 1e300)
    last = ends[1] if to is None else number(to, "to", -1e300, 1e300)
    if is_log and min(first, last) <= 0:
        raise SplusError("from and to must be positive on a logarithmic axis")
    x = (np.geomspace if is_log else np.linspace)(first, last, whole(n, "n", 2, 1_000_000))
    with np.errstate(all="ignore"):  # what is not finite leaves a gap
        y = numbers(expr(Array(x.copy())), "what the function gives")
    if len(y) != len(x):
        raise SplusError(f"the function must give a value for each of {len(x)}, but gave {len(y)}")
    if add:
        lines_default(x, y, type, ax=ax, **{k: style[k] for k in style.keys() & {*POINT, *LINE}})
    else:
        name = getattr(expr, "__name__", "")
        usual = {"xlab": "x", "ylab": f"{name}(x)" if name.isidentifier() else "y"}
        plot_default(x, y, type, ax=ax, **usual | style)
    return unechoed(SList(x=Array(x), y=Array(y)))
