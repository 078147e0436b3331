"""Sums of squares that lie half way between two printed values.

Textbook data have few digits, so an exact sum of squares such as 33.135 is common, and rounding
error decides whether it prints as 33.13 or 33.14. Plain Householder reflections of the design,
column by column, are seen to make the same errors as R, so they are used to break such ties.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from splusish.base.columns import Floats
from splusish.base.precision import long_sum
from splusish.modeling.variables import Positions

if TYPE_CHECKING:
    from splusish.linear.lm import LinearModel

MOST_ROWS, MOST_COLUMNS = 1000, 60
ROUNDING = 1e-12


def has_tie(values: Floats) -> bool:
    """Whether any value ends in a 5, within its first eight digits.

    >>> has_tie(np.array([33.135])), has_tie(np.array([1 / 3, 12.0]))
    (True, False)
    """
    digits = (f"{value:.11e}".partition("e")[0].rstrip("0") for value in values.tolist())
    return any(len(text) <= 9 and text.endswith("5") for text in digits)


def as_r_rounds(fit: LinearModel, column: int, rows: list[Positions], squares: Floats) -> Floats:
    """The sums of squares of these `rows` of the effects, and of the residuals.

    They stay as they are where the reflections are the less accurate by more than rounding.
    """
    frame, stratum = fit._frame, getattr(fit, "_stratum", None)
    weights = np.ones(len(frame)) if frame.weights is None else frame.weights
    if len(frame) > MOST_ROWS or fit.rank > MOST_COLUMNS or not weights.all():
        return squares
    y = frame.response.values.reshape(len(frame), -1)[:, column]
    y = y if frame.offset is None else y - frame.offset
    root = np.sqrt(weights)
    work = [one * root for one in (*fit._design.matrix(frame).T[fit._solution.kept], y)]
    if stratum is not None:
        if stratum.errors is None:
            return squares
        _triangulate([*stratum.errors.T.copy(), *work], stratum.errors.shape[1])
        work = [one[stratum.rows] for one in work]
        weights = root = root[stratum.rows]
    normals = _triangulate(work, fit.rank)
    effects, residuals = work[-1][: fit.rank].copy(), work[-1]
    residuals[: fit.rank] = 0
    for normal in reversed(normals):
        _reflect(normal, residuals)
    parts = [*(effects[each] ** 2 for each in rows), (residuals / root) ** 2 * weights]
    again = np.array([float(long_sum(part)) for part in parts])
    return np.where(np.abs(again - squares) <= ROUNDING * squares, again, squares)


def _triangulate(columns: list[Floats], rank: int) -> list[Floats]:
    """Reflect the later columns, in place, by what would clear each of the first `rank`."""
    from scipy.linalg.blas import dnrm2

    normals = []
    for k in range(min(rank, len(columns[0]) - 1)):
        own = columns[k][k:]
        normals.append(own * (1 / np.copysign(dnrm2(own), own[0])))
        normals[-1][0] += 1
        for later in columns[k + 1 :]:
            _reflect(normals[-1], later)
    return normals


def _reflect(normal: Floats, vector: Floats) -> None:
    from scipy.linalg.blas import daxpy, ddot

    tail = vector[-len(normal) :]
    tail[:] = daxpy(normal, tail, a=-ddot(normal, tail) / normal[0])
