"""A rough copy of wide data, which shows cheaply that most rows are in the right cluster.

With many columns all centres are almost equally far from a row, so bounds on their travel rule out
little. One product of matrices in single precision, with room for its worst rounding, does.
"""

import numpy as np

from splusish.clustering.centres import SLACK, in_blocks
from splusish.numerics.pairwise import Floats, Integers

SINGLE = np.finfo(np.float32)


class Sketch:
    """Rows moved to about the origin and scaled, so that single precision can hold them."""

    def __init__(self, x: Floats, magnitude: float) -> None:
        self._origin, self._unit = x[:: max(len(x) // 64, 1)].mean(axis=0), max(magnitude, 1e-300)
        self._rows, self._squares = np.empty(x.shape, np.float32), np.empty(len(x))

        def fill(rows: slice) -> None:
            block = x[rows] - self._origin
            block *= 1 / self._unit
            self._rows[rows], self._squares[rows] = block, np.einsum("ij,ij->i", block, block)

        in_blocks(fill, x)

    def leads(self, labels: Integers, centres: Floats) -> Floats:
        """For each row, a lower bound on how much nearer its own centre is than any other."""
        centres = (centres - self._origin) / self._unit
        lengths = np.einsum("ij,ij->i", centres, centres)
        products = (self._rows @ centres.T.astype(np.float32)).T
        squares = np.subtract(lengths[:, None], 2 * products, order="C") + self._squares
        rounding = SINGLE.eps * np.sqrt(self._squares * lengths.max()) + SINGLE.tiny
        error = 2 * (centres.shape[1] + 3) * rounding + SLACK * (self._squares + lengths.max())
        own = labels, np.arange(len(labels))
        farthest = np.sqrt(np.maximum(squares[own] + error, 0))
        squares[own] = np.inf
        nearest = np.sqrt(np.maximum(squares.min(axis=0) - error, 0))
        return (nearest - farthest) * self._unit
