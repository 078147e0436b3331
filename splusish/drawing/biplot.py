"""The biplot: observations as points and variables as arrows, on one picture."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from splusish.drawing.canvas import INK, PALETTE, plotting
from splusish.drawing.labels import Floats, place_labels
from splusish.drawing.maps import MOST_LABELS, draw_origin, draw_points

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def draw_biplot(
    points: Floats,
    labels: Sequence[object] | None,
    arrows: Floats,
    names: Sequence[object],
    *,
    axis_labels: Sequence[str] = ("", ""),
    title: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """As in S, the points use the bottom and left axes, and the arrows the top and right."""
    shown = ~np.isnan(points).any(axis=1)
    points = points[shown]
    reach = np.abs(points).max() or 1.0
    ratio = np.abs(arrows).max() / (0.85 * reach) or 1.0
    tips, color = arrows / ratio, PALETTE[1]
    with plotting(ax, size=(7.5, 7.5)) as ax:
        draw_points(ax, points)
        draw_origin(ax, points)
        # With no patchA, matplotlib spends long clipping each arrow by its empty text.
        style = {"arrowstyle": "->", "color": color, "shrinkA": 0, "shrinkB": 0, "patchA": None}
        for tip in tips:
            ax.annotate("", tuple(tip), (0, 0), arrowprops=style).set_in_layout(False)
        limits = (-1.15 * reach, 1.15 * reach)
        ax.set(xlim=limits, ylim=limits, aspect="equal", title=title or "")
        ax.set(xlabel=axis_labels[0], ylabel=axis_labels[1])
        to_arrows = (lambda x: x * ratio, lambda x: x / ratio)
        ax.secondary_xaxis("top", functions=to_arrows).tick_params(colors=color)
        ax.secondary_yaxis("right", functions=to_arrows).tick_params(colors=color)
        longest = np.argsort(-np.hypot(*tips.T))[:MOST_LABELS]
        row_names = [] if labels is None else np.asarray(labels, dtype=object)[shown].tolist()
        place_labels(
            ax,
            np.vstack([tips[longest], points[: len(row_names)]]),
            [names[i] for i in longest] + row_names,
            colors=[color] * len(longest) + [INK] * len(row_names),
            avoiding=points[len(row_names) :],
        )
    return ax
