"""Lettering whose size is chosen when the figure is drawn, once the room for it is known."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.text import Text

from splusish.drawing.labels import Floats, text_sizes

LINE = 1.25  # the height of a line, in font sizes


class Lettering(Artist):
    """Draws nothing, but first multiplies the size of some texts by `scale()`."""

    def __init__(self, texts: Sequence[Text], scale: Callable[[], float]) -> None:
        super().__init__()
        self._sizes = [(text, text.get_fontproperties().get_size()) for text in texts]
        self._scale = scale
        self.set(zorder=-1, in_layout=False)

    def draw(self, renderer: Any) -> None:
        scale = self._scale()
        for text, size in self._sizes:
            text.get_fontproperties().set_size(size * scale)


def block_sizes(texts: Sequence[str], size: float) -> Floats:
    """The width and height, in points, of texts that may have several lines, or none."""
    lines = [text.splitlines() for text in texts]
    widths = iter(text_sizes([line for block in lines for line in block], size)[:, 0])
    return np.array(
        [(max([0, *(next(widths) for _ in block)]), LINE * size * len(block)) for block in lines]
    ).reshape(-1, 2)


def largest_clear_scale(ax: Axes, points: Floats, sizes: Floats, rises: Floats) -> float:
    """The largest scale, from 1 down to a half, at which no two labels overlap.

    A label's centre is above its point by `rises` times its height.
    """
    anchors = ax.transData.transform(points) * 72 / ax.figure.dpi
    for scale in np.linspace(1, 0.55, 10):
        halves = sizes * scale / 2 + (1, 0)
        centres = anchors + np.outer(rises * sizes[:, 1] * scale, (0, 1))
        clashes = (np.abs(centres[:, None] - centres) < halves[:, None] + halves).all(axis=2)
        if clashes.sum() <= len(points):
            return float(scale)
    return 0.5
