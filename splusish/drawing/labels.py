"""Put labels beside points so that they collide neither with each other nor with the points."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from splusish.drawing.canvas import FAINT, INK

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Floats = NDArray[np.float64]

# The sides to try, best first, and the distances to try, in points.
_SIDES = np.array([(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)], float)
_DISTANCES = np.array([4.0, 10, 18, 28, 40, 55])
_MARKER_RADIUS = 3.0
_MOST_POINTS_TO_AVOID = 1000


def place_labels(
    ax: Axes,
    points: Floats,
    labels: Sequence[object],
    *,
    colors: str | Sequence[str] = INK,
    size: float | None = None,
    avoiding: Floats | None = None,
) -> None:
    """Label the n x 2 `points`. Call it last: it needs the plot's final limits and titles.

    `avoiding` holds other points that labels should leave uncovered.
    """
    texts = [str(label) for label in labels]
    size = size or (9 if len(texts) <= 25 else 7.5 if len(texts) <= 60 else 6)
    _settle_layout(ax)
    per_pixel = 72 / ax.figure.dpi
    anchors = ax.transData.transform(points) * per_pixel
    others = np.empty((0, 2)) if avoiding is None else avoiding[:_MOST_POINTS_TO_AVOID]
    marks = np.vstack([anchors, ax.transData.transform(others) * per_pixel])
    sizes = text_sizes(texts, size)
    offsets, distances = arrange(anchors, sizes, marks, ax.bbox.get_points() * per_pixel)
    colors = [colors] * len(texts) if isinstance(colors, str) else colors
    for text, point, offset, color in zip(texts, points, offsets, colors, strict=True):
        ax.annotate(
            text,
            tuple(point),
            tuple(offset),
            textcoords="offset points",
            ha="center",
            va="center",
            fontsize=size,
            color=color,
        ).set_in_layout(False)
    if (is_far := distances > _DISTANCES[0]).any():
        edges = offsets - np.sign(offsets.round(6)) * sizes / 2
        _draw_leaders(ax, points[is_far], edges[is_far])


def _draw_leaders(ax: Axes, points: Floats, reaches: Floats) -> None:
    """Lines from points to their labels: one collection, since an arrow each takes far longer."""
    from matplotlib.collections import LineCollection
    from matplotlib.transforms import Affine2D

    lines = LineCollection(
        [[(0, 0), tuple(reach)] for reach in reaches],
        offsets=points,
        offset_transform=ax.transData,
        transform=Affine2D().scale(1 / 72) + ax.figure.figure.dpi_scale_trans,
        color=FAINT,
        linewidth=0.6,
        zorder=1.5,
        clip_on=False,
    )
    ax.add_collection(lines, autolim=False).set_in_layout(False)


def text_sizes(texts: Sequence[str], size: float) -> Floats:
    """The width and height of each one-line text, in points."""
    from matplotlib.font_manager import FontProperties
    from matplotlib.textpath import text_to_path

    font = FontProperties(size=size)
    widths = {
        character: text_to_path.get_text_width_height_descent(f"|{character}|", font, False)[0]
        for character in {"", *"".join(texts)}
    }
    return np.array(
        [(sum(widths[c] - widths[""] for c in text) + 1, size + 1) for text in texts]
    ).reshape(-1, 2)


def arrange(anchors: Floats, sizes: Floats, marks: Floats, frame: Floats) -> tuple[Floats, Floats]:
    """The offset of each label's centre from its anchor, and the gap between the two.

    The most crowded label chooses first, and takes the nearest place that covers least.
    """
    sides = np.tile(_SIDES, (len(_DISTANCES), 1))
    gaps = np.repeat(_DISTANCES, len(_SIDES))
    steps = sides / np.linalg.norm(sides, axis=1, keepdims=True) * gaps[:, None]
    centres = np.vstack([marks, anchors])
    halves = np.vstack([np.full_like(marks, _MARKER_RADIUS), np.zeros_like(anchors)])
    crowding = [np.count_nonzero(np.hypot(*(anchors - anchor).T) < 30) for anchor in anchors]
    chosen_gaps = np.zeros(len(anchors))
    for i in np.argsort(crowding, kind="stable")[::-1]:
        half = sizes[i] / 2
        places = anchors[i] + steps + sides * half
        near = (np.abs(centres - anchors[i]) < _DISTANCES[-1] + sizes[i] + halves).all(axis=1)
        reach = half + halves[near] - np.abs(places[:, None] - centres[near])
        overlaps = np.clip(reach, 0, 2 * np.minimum(half, halves[near]))
        covered = (overlaps[..., 0] * overlaps[..., 1]).sum(axis=1)
        outside = np.maximum(frame[0] - places + half, places + half - frame[1]).clip(0)
        best = np.argmin(covered + outside @ sizes[i, ::-1] + 1e-3 * np.arange(len(places)))
        centres[len(marks) + i], halves[len(marks) + i] = places[best], half
        chosen_gaps[i] = gaps[best]
    return centres[len(marks) :] - anchors, chosen_gaps


def _settle_layout(ax: Axes) -> None:
    figure: Any = ax.figure.figure
    ax.autoscale_view()
    if (engine := figure.get_layout_engine()) is not None:
        engine.execute(figure)
    ax.apply_aspect()
