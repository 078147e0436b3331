"""Titles, axes, boxes, marginal text and legends, added to the current plot."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from splusish.arguments import choice, either, flag, number, whole
from splusish.drawing.canvas import adding
from splusish.errors import ArgumentError, SplusError
from splusish.graphics.coordinates import numbers, paired
from splusish.graphics.frames import SIDES, draw_box, turn_labels, write_titles
from splusish.graphics.marks import is_solid, marker
from splusish.graphics.styles import (
    FONT_SIZE,
    TEXT,
    check_parameter,
    colour,
    colours,
    dashes,
    graphical,
    line_style,
    listed,
    recycled,
    sizes,
    symbol,
    text_style,
    wording,
)

if TYPE_CHECKING:
    from matplotlib.axes import Axes

LINE_HEIGHT = 1.3 * FONT_SIZE
CORNERS = {
    "topleft": "upper left",
    "top": "upper center",
    "topright": "upper right",
    "left": "center left",
    "center": "center",
    "right": "center right",
    "bottomleft": "lower left",
    "bottom": "lower center",
    "bottomright": "lower right",
}


@graphical("cex_main", "cex_lab")
def title(
    main: Any = None,
    sub: Any = None,
    xlab: Any = None,
    ylab: Any = None,
    *,
    outer: bool = False,
    ax: Axes | None = None,
    **style: Any,
) -> Axes:
    """Give the current plot titles, or with `outer` its whole page.

    Examples
    --------
    >>> from splusish import plot
    >>> ax = plot([1, 2])
    >>> title("Costs in $").get_title()
    'Costs in $'
    """
    titles = {"main": main, "sub": sub, "xlab": xlab, "ylab": ylab}
    given = {name: wording(text) for name, text in titles.items() if text is not None}
    outer = flag(outer, "outer")
    with adding(ax) as ax:
        if not outer:
            write_titles(ax, style | given)
            return ax
        foot = "\n".join(given[name] for name in ("xlab", "sub") if name in given)
        for side, text in ((1, foot), (2, given.get("ylab")), (3, given.get("main"))):
            if text:
                scale = 1.3 * style.get("cex_main", 1) if side == 3 else style.get("cex_lab", 1)
                _write_on_page(ax, side, text, {"fontsize": FONT_SIZE * scale})
    return ax


@graphical(*TEXT, "las")
def mtext(
    text: Any,
    side: int = 3,
    line: float = 0,
    outer: bool = False,
    at: Any = None,
    adj: float = 0.5,
    *,
    ax: Axes | None = None,
    **style: Any,
) -> Axes:
    """Write in a margin of the current plot, or with `outer` in the middle of the page's margin.

    Parameters
    ----------
    side : 1 below, 2 left, 3 above, 4 right
    line : how far out, in lines of text
    at : positions along the axis, one for each text
    adj : 0 for the left or lower end of the margin, 1 for the other

    Examples
    --------
    >>> from splusish import plot
    >>> ax = plot([1, 2])
    >>> mtext("n = 2", adj=1).texts[0].get_text()
    'n = 2'
    """
    side, adj, outer = whole(side, "side", 1, 4), number(adj, "adj", 0, 1), flag(outer, "outer")
    gap = (3 + LINE_HEIGHT * number(line, "line", -100, 100)) * (1 if side > 2 else -1)
    places = [adj] if at is None else numbers(at, "at")
    texts = [wording(text)] if at is None else list(map(wording, recycled(text, len(places))))
    way, look = 1 if side % 2 else -1, text_style(style)
    with adding(ax) as ax:
        if outer:
            _write_on_page(ax, side, wording(text), look)
            return ax
        frames: Any = ("axes fraction" if at is None else "data", "axes fraction")[::way]
        look |= _alignment(side, adj, style.get("las", 0))
        for place, words in zip(places, texts, strict=True):
            point: Any = (place, float(side > 2))[::way]
            shift: Any = (0, gap)[::way]
            ax.annotate(words, point, shift, frames, "offset points", annotation_clip=False, **look)
    return ax


@graphical("las", "cex_axis", "col", "lty", "lwd")
def axis(
    side: int,
    at: Any = None,
    labels: Any = True,
    tick: bool = True,
    *,
    ax: Axes | None = None,
    **style: Any,
) -> Axes:
    """Put a scale on one side of the current plot: 1 below, 2 left, 3 above, 4 right.

    Parameters
    ----------
    at : where the ticks go
    labels : a label for each of `at`, or False for none
    tick : whether to draw the line and its ticks

    Examples
    --------
    >>> from splusish import plot
    >>> ax = plot([1, 2], xaxt="n")
    >>> axis(1, at=[1, 2], labels=["low", "high"]).get_xticklabels()[1].get_text()
    'high'
    """
    name, tick = SIDES[whole(side, "side", 1, 4) - 1], flag(tick, "tick")
    places = None if at is None else numbers(at, "at")
    texts = None if isinstance(labels, bool) else [wording(label) for label in listed(labels)]
    if texts is not None and (places is None or len(places) != len(texts)):
        raise SplusError(f"{len(texts)} labels need as many positions in at")
    with adding(ax) as ax:
        others: Any = {"top": ax.secondary_xaxis, "right": ax.secondary_yaxis}
        host = others[name](name) if name in others else ax
        ruler = host.xaxis if side % 2 else host.yaxis
        if places is not None:
            low, high = sorted(ax.get_xlim() if side % 2 else ax.get_ylim())
            inside = (low <= places) & (places <= high)  # or matplotlib would widen the plot
            ruler.set_ticks(places[inside], texts and np.array(texts)[inside])
        pen, size = line_style(style), FONT_SIZE * style.get("cex_axis", 1)
        shown: dict[str, Any] = {name: tick, f"label{name}": labels is not False}
        ruler.set_tick_params(color=pen["color"], labelsize=size, **shown)
        turn_labels(ruler, style.get("las", 0))
        if tick:
            host.spines[name].set(visible=True, **pen | {"linewidth": 0.8 * pen["linewidth"]})
    return ax


@graphical("bty", "col", "lty", "lwd")
def box(which: str = "plot", *, ax: Axes | None = None, **style: Any) -> Axes:
    """Draw a box round the current plot. `bty` chooses the sides, by their shape: "l", "u"...

    With `which="figure"` it goes round the titles and scales too.

    Examples
    --------
    >>> from splusish import plot
    >>> ax = plot([1, 2], axes=False)
    >>> box().spines["top"].get_visible()
    True
    """
    pen, which = line_style(style), choice(which, "which", ("plot", "figure"))
    with adding(ax) as ax:
        if which == "figure":
            _frame_all(ax, pen)
            return ax
        draw_box(ax, style.get("bty", "o"))
        for spine in ax.spines.values():
            spine.set(**pen | {"linewidth": 0.8 * pen["linewidth"], "clip_on": False})
    return ax


@graphical("cex", "xpd")
def legend(
    x: Any,
    y: Any = None,
    legend: Any = None,
    fill: Any = None,
    col: Any = 1,
    border: Any = 1,
    lty: Any = None,
    lwd: Any = None,
    pch: Any = None,
    *,
    marks: Any = None,
    bty: str = "o",
    bg: Any = "white",
    pt_bg: Any = 0,
    pt_cex: Any = None,
    xjust: float = 0,
    yjust: float = 1,
    text_col: Any = 1,
    ncol: int = 1,
    horiz: bool = False,
    title: Any = None,
    inset: Any = 0,
    ax: Axes | None = None,
    **style: Any,
) -> Axes:
    """Add a legend to the current plot.

    Parameters
    ----------
    x, y : its top left corner; or `x` is a place such as "topright", "bottom" or "center"
    legend : the labels
    fill : colours for filled boxes beside them
    col, lty, lwd, pch : the lines and symbols beside them; S-PLUS calls `pch` `marks`
    bty : "n" for no frame
    xjust, yjust : which part of the legend is at x and y, from 0 (left, bottom) to 1
    inset : how far a named place is moved in, as a share of the plot

    Examples
    --------
    >>> from splusish import plot
    >>> ax = plot([1, 2])
    >>> len(legend("topleft", legend=["a", "b"], pch=[1, 2]).artists[0].get_texts())
    2
    """
    from matplotlib.legend import Legend

    if legend is None:
        y, legend = None, y
    if legend is None or not (labels := [wording(label) for label in listed(legend)]):
        raise ArgumentError("legend() needs labels, as legend=")
    scale = max(sizes(style.get("cex", 1), 1, "cex")[0], 0.1)
    pch = either(pch=pch, marks=marks)
    given = {"fill": fill, "border": border, "lty": lty, "lwd": lwd, "bg": pt_bg}
    given |= {
        "col": 1 if col is None else col,
        "pch": list(pch) if isinstance(pch, str) else pch,
        "cex": scale if pt_cex is None else pt_cex,
    }
    looks = {
        name: recycled(value, len(labels)) for name, value in given.items() if value is not None
    }
    handles = [_sample({name: looks[name][at] for name in looks}) for at in range(len(labels))]
    shades = colours(text_col, len(labels), "text_col")
    options: dict[str, Any] = {
        "frameon": check_parameter("bty", bty) != "n",
        "facecolor": colour(bg, "bg"),
        "framealpha": colour(bg, "bg")[3],
        "fontsize": FONT_SIZE * scale,
        "ncols": len(labels) if flag(horiz, "horiz") else min(whole(ncol, "ncol", 1), len(labels)),
        "title": None if title is None else wording(title),
        "handlelength": 1 if lty is None and lwd is None else 2.5,
    }
    with adding(ax) as ax:
        options |= _placement(ax, x, y, xjust, yjust, inset)
        # The labels are set afterwards, since matplotlib drops any that begins with "_".
        key = Legend(ax, handles, ["?"] * len(labels), edgecolor="black", fancybox=False, **options)
        for text, label, shade in zip(key.get_texts(), labels, shades, strict=True):
            text.set(text=label, color=tuple(shade))
        ax.add_artist(key).set_clip_on(False)
    return ax


def _frame_all(ax: Axes, pen: dict[str, Any]) -> None:
    """A box that follows the plot and its labels, wherever the layout puts them."""
    from matplotlib.patches import Rectangle
    from matplotlib.transforms import IdentityTransform

    class Frame(Rectangle):
        def draw(self, renderer: Any) -> None:
            if extent := ax.get_tightbbox(renderer):
                self.set_bounds(*extent.padded(2).bounds)
            super().draw(renderer)

    frame = Frame((0, 0), 0, 0, fill=False, in_layout=False, transform=IdentityTransform())
    ax.add_artist(frame).set(**pen | {"clip_on": False})


def _sample(look: dict[str, Any]) -> Any:
    """What stands beside one label of a legend."""
    from matplotlib.lines import Line2D
    from matplotlib.patches import Patch

    if "fill" in look:
        return Patch(facecolor=colour(look["fill"], "fill"), edgecolor=colour(look["border"]))
    sample = Line2D([], [], **line_style(look))
    sample.set_linestyle(dashes(look.get("lty", int("lwd" in look))))
    if (pch := symbol(look.get("pch"))) is not None:
        shape, size = marker(pch)
        inside = look["col"] if is_solid(pch) else look["bg"] if int(pch) > 20 else 0
        sample.set(
            marker=shape,
            markersize=size * sizes(look["cex"], 1, "pt_cex")[0],
            markerfacecolor=colour(inside),
            markeredgecolor=colour(look["col"]),
            markeredgewidth=0 if is_solid(pch) else 0.8,
        )
    return sample


def _placement(ax: Axes, x: Any, y: Any, xjust: Any, yjust: Any, inset: Any) -> dict[str, Any]:
    if isinstance(x, str):
        if y is not None:
            raise ArgumentError("a named place, such as 'topleft', takes no y")
        across, up = (number(share, "inset", -2, 2) for share in recycled(inset, 2))
        area = (across, up, 1 - 2 * across, 1 - 2 * up)
        return {"loc": CORNERS[choice(x, "x", CORNERS)], "bbox_to_anchor": area}
    xs, ys = (each.values for each in paired(x, y))
    if not len(xs) or np.isnan([xs, ys]).any():
        raise SplusError("a legend needs a finite x and y, or a place such as 'topleft'")
    row = 2 - round(2 * number(yjust, "yjust", 0, 1))
    corner = list(CORNERS.values())[3 * row + round(2 * number(xjust, "xjust", 0, 1))]
    anchor = {"bbox_to_anchor": (xs.min(), ys.max()), "bbox_transform": ax.transData}
    return {"loc": corner, "borderaxespad": 0, **anchor}


def _alignment(side: int, adj: float, las: int) -> dict[str, Any]:
    """Marginal text runs along its side, unless `las` turns it."""
    is_upright = (side % 2 == 0, False, side % 2 == 1, True)[las]
    along = round(2 * adj)
    if side % 2:
        ha, va = ("left", "center", "right")[along], "top" if side == 1 else "bottom"
    else:
        ha, va = "right" if side == 2 else "left", ("bottom", "center", "top")[along]
    return {"ha": ha, "va": va, "rotation": 90 if is_upright else 0}


def _write_on_page(ax: Axes, side: int, text: str, look: dict[str, Any]) -> None:
    page: Any = ax.figure
    if side == 4:
        page.text(0.995, 0.5, text, rotation=90, ha="right", va="center", **look)
    else:
        (page.supxlabel, page.supylabel, page.suptitle)[side - 1](text, **look)
