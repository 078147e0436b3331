"""S's plotting symbols, and its ways of joining points."""

from __future__ import annotations

from functools import cache
from itertools import compress
from typing import TYPE_CHECKING, Any

import numpy as np

from splusish.arguments import describe
from splusish.base.columns import Floats
from splusish.errors import ArgumentError
from splusish.graphics.styles import (
    FONT_SIZE,
    Style,
    colours,
    dashes,
    distinct,
    is_clipped,
    line_style,
    sizes,
    symbol,
)

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# The shapes that make up each of S's symbols. From 15 they are solid; from 21, filled with `bg`.
SHAPES = (
    *("s", "o", "^", "+", "x", "D", "v", "sx", "+x", "d+", "o+", "^v", "s+", "ox", "s^"),
    *("s", "o", "^", "D", "o", "o", "o", "s", "D", "^", "v"),
)
TYPES = {
    "p": "points",
    "l": "lines",
    "b": "both",
    "c": "the lines of both",
    "o": "both, overplotted",
    "h": "vertical lines",
    "s": "steps",
    "S": "steps that rise first",
    "n": "nothing",
}
SYMBOL_SIZE = 5.5  # points across


def plot_type(kind: Any) -> str:
    """S's `type`, of which only the first letter counts."""
    if not isinstance(kind, str) or kind[:1] not in TYPES:
        known = ", ".join(f"'{letter}' ({meaning})" for letter, meaning in TYPES.items())
        raise ArgumentError(f"type must be one of {known}, not {describe(kind)}")
    return kind[0]


def draw_series(ax: Axes, x: Floats, y: Floats, kind: str, style: Style) -> None:
    """Draw points in one of S's `TYPES`. A missing value leaves a gap."""
    if kind == "n":
        ax.plot(x, y, linestyle="None")
    elif kind == "h":
        draw_segments(
            ax, x, np.full(len(x), 1e-300 if ax.get_yscale() == "log" else 0), x, y, style
        )
        ax.plot(x, y, linestyle="None")
    elif kind != "p":
        steps = {"s": "steps-post", "S": "steps-pre"}.get(kind, "default")
        ax.plot(x, y, drawstyle=steps, **line_style(style))
    if kind in "bc":  # the line stops short of each point
        ax.plot(x, y, "o", color=ax.get_facecolor(), markersize=2 * SYMBOL_SIZE)
    if kind in "pbo":
        draw_symbols(ax, x, y, style)


def draw_symbols(ax: Axes, x: Floats, y: Floats, style: Style) -> None:
    """Mark points, each with its own `pch`, `col`, `bg`, `cex` and `lwd`."""
    symbols, which = distinct(style.get("pch", 1), len(x), "pch")
    ink = colours(style.get("col", 1), len(x))
    paper = colours(style.get("bg", 0), len(x), "bg")
    scales = sizes(style.get("cex", 1), len(x), "cex")
    widths = 0.8 * sizes(style.get("lwd", 1), len(x), "lwd")
    for code in np.unique(which):
        if (pch := symbol(symbols[code])) is None:
            continue
        chosen, (path, size) = which == code, marker(pch)
        marks = ax.scatter(x[chosen], y[chosen], marker=path, plotnonfinite=True, zorder=2.5)
        marks.set(
            sizes=_condensed(size * scales[chosen]) ** 2,
            facecolor=_condensed(ink[chosen]) if is_solid(pch) else "none",
            edgecolor="none" if is_solid(pch) else _condensed(ink[chosen]),
            linewidth=_condensed(widths[chosen]),
            clip_on=is_clipped(style),
        )
        if not isinstance(pch, str) and pch > 20:
            marks.set_facecolor(_condensed(paper[chosen]))  # type: ignore[arg-type]


def draw_segments(ax: Axes, x0: Floats, y0: Floats, x1: Floats, y1: Floats, style: Style) -> None:
    """Draw separate lines, each with its own `col`, `lty` and `lwd`, and leave the limits."""
    from matplotlib.collections import LineCollection

    ends = np.stack([x0, y0, x1, y1], axis=1).reshape(-1, 2, 2)
    kinds, which = distinct(style.get("lty", 1), len(ends), "lty")
    ink = colours(style.get("col", 1), len(ends))
    widths = sizes(style.get("lwd", 1), len(ends), "lwd")
    for code in np.unique(which):
        chosen = (which == code) & np.isfinite(ends).all(axis=(1, 2))
        if (dash := dashes(kinds[code])) != "None" and chosen.any():
            look: dict[str, Any] = {"colors": ink[chosen], "linewidths": widths[chosen]}
            lines = LineCollection(list(ends[chosen]), clip_on=is_clipped(style), **look)
            lines.set_linestyle(dash)
            ax.add_collection(lines, autolim=False)


def draw_rectangles(ax: Axes, x0: Floats, x1: Floats, y0: Floats, y1: Floats, style: Style) -> Any:
    """Draw rectangles, each filled with its own `col` and edged with its own `border`."""
    corners = np.stack([x0, y0, x0, y1, x1, y1, x1, y0], axis=1).reshape(-1, 4, 2)
    return draw_shapes(ax, list(corners), style)


def draw_shapes(ax: Axes, outlines: list[Floats], style: Style) -> Any:
    """Draw polygons. One with a missing corner is left out."""
    from matplotlib.collections import PolyCollection

    count, dash = len(outlines), dashes(style.get("lty", 1))
    whole = np.array([np.isfinite(outline).all() for outline in outlines], dtype=bool)
    shapes = PolyCollection(
        list(compress(outlines, whole)),
        facecolors=colours(style.get("col", 0), count)[whole],
        edgecolors=colours(0 if dash == "None" else style.get("border", 1), count, "border")[whole],
        linewidths=0.8 * sizes(style.get("lwd", 1), count, "lwd")[whole],
        linestyles=["solid" if dash == "None" else dash],
        clip_on=is_clipped(style),
    )
    ax.add_collection(shapes)
    return shapes


def is_solid(pch: int | str) -> bool:
    """Whether a symbol is filled with `col`."""
    return isinstance(pch, str) or 15 <= pch <= 20


@cache
def marker(pch: int | str) -> tuple[Any, float]:
    """A symbol's outline, and its size in points."""
    from matplotlib.markers import MarkerStyle
    from matplotlib.path import Path
    from matplotlib.textpath import TextPath

    if pch == ".":
        return "s", 1.0
    if isinstance(pch, str):
        letter = TextPath((0, 0), pch, size=FONT_SIZE)
        box = letter.get_extents()
        return Path(letter.vertices - box.get_points().mean(axis=0), letter.codes), max(box.size)
    parts = [MarkerStyle("D" if shape == "d" else shape) for shape in SHAPES[pch]]
    paths = [part.get_path().transformed(part.get_transform()) for part in parts]
    outline = Path.make_compound_path(*paths)
    size = 2 * np.abs(outline.vertices).max() * SYMBOL_SIZE
    return outline, size * {18: 0.75, 19: 1.1, 20: 0.7}.get(pch, 1)


def _condensed(values: Floats) -> Floats:
    """One value for all, where they are alike: matplotlib draws such marks much faster."""
    return values[:1] if (values == values[:1]).all() else values
