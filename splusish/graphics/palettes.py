"""Runs of colours, as "#RRGGBB" text."""

import colorsys
from typing import Any

import numpy as np

from splusish.arguments import checked, finite_numbers, number, whole
from splusish.errors import ArgumentError
from splusish.values import Array

MOST_COLOURS = 100_000


@checked
def gray(level: Any) -> Array:
    """Shades of grey, from 0 for black to 1 for white.

    Examples
    --------
    >>> gray([0, 0.5])
    [1] "#000000" "#808080"
    """
    levels = finite_numbers(level, "level")
    if ((levels < 0) | (levels > 1)).any():
        raise ArgumentError("each level of grey must be from 0 to 1")
    return _written([(each,) * 3 for each in levels])


grey = gray


@checked
def rainbow(
    n: int, s: float = 1, v: float = 1, start: float = 0, end: float | None = None
) -> Array:
    """`n` hues round the colour wheel, on which red is 0 and 1, at saturation `s` and value `v`.

    Examples
    --------
    >>> rainbow(3)
    [1] "#FF0000" "#00FF00" "#0000FF"
    """
    count, s, v = whole(n, "n", 0, MOST_COLOURS), number(s, "s", 0, 1), number(v, "v", 0, 1)
    first = number(start, "start", 0, 1)
    last = max(1, count - 1) / max(1, count) if end is None else number(end, "end", 0, 1)
    hues = np.linspace(first, last + (last < first), count) % 1
    return _written([colorsys.hsv_to_rgb(hue, s, v) for hue in hues])


@checked
def heat_colors(n: int) -> Array:
    """`n` colours from red, through yellow, towards white.

    Examples
    --------
    >>> heat_colors(4)
    [1] "#FF0000" "#FF8000" "#FFFF00" "#FFFF80"
    """
    count = whole(n, "n", 0, MOST_COLOURS)
    pale = count // 4
    shades = [(1, green, 0) for green in np.linspace(0, 1, count - pale)]
    return _written(shades + [(1, 1, (step + 0.5) / pale) for step in range(pale)])


def _written(shades: list[Any]) -> Array:
    texts = ["#" + bytes(int(255 * part + 0.5) for part in rgb).hex().upper() for rgb in shades]
    return Array(np.array(texts, dtype=object if texts else str))
