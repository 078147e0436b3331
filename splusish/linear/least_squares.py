"""Least squares, with S's treatment of columns that depend on earlier ones.

Everything follows from the triangle R of [X Y] = QR. With an intercept the columns are first moved
to lie about zero, so that a large mean costs no accuracy. A large, well-conditioned problem gets R
from its sums of products, which is several times quicker; any other, from Householder reflections.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from splusish.base.columns import Floats
from splusish.errors import SplusError
from splusish.modeling.variables import Flags, Positions
from splusish.numerics.linalg import centred_blocks, projected

TOLERANCE = 1e-7  # a column is aliased if the earlier ones leave less than this share of its spread
ROUNDING = 1e-13  # or less than this share of its size, which is all that rounding can leave
FEWEST_ENTRIES_FOR_PRODUCTS = 50_000
# Sums of products lose about as many digits as the variance inflation factors have.
MOST_INFLATION = 1e5


@dataclass(frozen=True, eq=False)
class LeastSquares:
    """A solution for one response or several. Arrays have a column for each."""

    kept: Positions  # the columns that are not aliased
    center: Floats  # what was taken from each column; 0 for the intercept
    triangle: Floats  # R for the kept columns, less their centres
    slopes: Floats  # the coefficients of those columns
    effects: Floats  # Q'y: their squares are the sequential sums of squares
    aliases: Floats  # each aliased column as a combination of the kept ones
    residuals: Floats  # not weighted

    @property
    def rank(self) -> int:
        """The number of coefficients that were estimated."""
        return len(self.kept)

    @cached_property
    def coefficients(self) -> Floats:
        """A row for each column of the design, NA if it is aliased."""
        coefficients = np.full((len(self.center), self.slopes.shape[1]), np.nan)
        coefficients[self.kept] = self._uncentred(self.slopes)
        return coefficients

    @cached_property
    def inverse(self) -> Floats:
        """The inverse of `triangle`."""
        return np.linalg.inv(self.triangle)

    @cached_property
    def unscaled_covariance(self) -> Floats:
        """The inverse of X'WX, for the kept columns."""
        root = self._uncentred(self.inverse)
        return root @ root.T

    def predict(self, x: Floats) -> Floats:
        """The fitted values at rows of a design."""
        return projected(x, self.center, self._spread_out(self.slopes))

    def variance_factors(self, x: Floats) -> Floats:
        """x (X'WX)^-1 x' for each row x of a design."""
        factors, inverse = np.empty(len(x)), self._spread_out(self.inverse)
        for rows, block in centred_blocks(x, self.center):
            rotated = block @ inverse
            factors[rows] = np.einsum("ij,ij->i", rotated, rotated)
        return factors

    def inestimable(self, x: Floats) -> Flags:
        """The rows of a design that break the relations among the aliased columns."""
        if self.rank == len(self.center):
            return np.zeros(len(x), dtype=bool)
        moved = x - self.center
        kept, aliased = moved[:, self.kept], np.delete(moved, self.kept, axis=1)
        typical = np.abs(self.triangle).max(axis=0, initial=0) / np.sqrt(len(self.residuals))
        scale = (np.abs(kept) + typical) @ np.abs(self.aliases) + np.abs(aliased)
        allowed = 10 * TOLERANCE * scale + ROUNDING * np.abs(np.delete(self.center, self.kept))
        return (np.abs(aliased - kept @ self.aliases) > allowed).any(axis=1)

    def _uncentred(self, rows: Floats) -> Floats:
        moved = rows.copy()
        moved[:1] -= self.center[self.kept] @ rows
        return moved

    def _spread_out(self, rows: Floats) -> Floats:
        spread = np.zeros((len(self.center), rows.shape[1]))
        spread[self.kept] = rows
        return spread


def least_squares(x: Floats, y: Floats, weights: Floats | None = None) -> LeastSquares:
    """Regress `y`, a vector or a matrix, on an intercept and the columns of `x`.

    >>> least_squares(np.array([[0.0], [1], [2]]), np.array([1.0, 3, 5])).coefficients.round(9)
    array([[1.],
           [2.]])
    """
    return solve(np.column_stack([np.ones(len(x)), x, y]), x.shape[1] + 1, weights, True)


def solve(stacked: Floats, width: int, weights: Floats | None, intercept: bool) -> LeastSquares:
    """Regress the last columns of `stacked` on its first `width`, led by ones if `intercept`."""
    with np.errstate(all="ignore"):  # values too large to square are refused below
        center = _center(stacked, weights) if intercept else np.zeros(stacked.shape[1])
        triangle = _triangle_of_products(stacked, center, weights, width)
        is_rough = triangle is not None
        if triangle is None:
            triangle = _triangle_of_reflections(stacked, center, weights)
        spreads = np.hypot.reduce(triangle[int(intercept) :], axis=0, initial=0)
    sizes = np.abs(center * triangle[0, 0]) + spreads
    if not ((sizes == 0) | ((sizes > 1e-150) & (sizes < 1e150))).all():
        raise SplusError("the data are too large or too small to square; change their units")
    kept = _drop_aliased(triangle, np.maximum(TOLERANCE * spreads, ROUNDING * sizes)[:width])
    rows = triangle[: len(kept)]
    factor, effects = rows[:, kept], rows[:, width:].copy()
    solved = np.linalg.solve(factor, np.delete(rows, kept, axis=1))
    aliases, slopes = np.hsplit(solved, [width - len(kept)])
    residuals = _residuals(stacked, center, kept, slopes)
    if is_rough:  # one step of refinement wins back what the sums of products lost
        missed = np.linalg.solve(factor.T, _products(stacked, center, weights, residuals)[kept])
        effects, slopes = factor @ slopes + missed, slopes + np.linalg.solve(factor, missed)
        residuals = _residuals(stacked, center, kept, slopes)
    if len(kept) == (len(stacked) if weights is None else np.count_nonzero(weights)):
        residuals[slice(None) if weights is None else weights > 0] = 0  # all else is rounding
    slopes[:1] += center[width:]
    effects[:1] += center[width:] * triangle[0, 0]
    return LeastSquares(kept, center[:width], factor, slopes, effects, aliases, residuals)


def _center(stacked: Floats, weights: Floats | None) -> Floats:
    """A point near the mean. It need be no nearer, since the intercept takes up the rest."""
    if weights is None:
        center = stacked[:: max(1, len(stacked) // 500)].mean(axis=0)
    else:
        center = weights @ stacked / weights.sum()
    center[0] = 0
    return center


def _weighted_blocks(stacked: Floats, center: Floats, weights: Floats | None) -> Iterator[Floats]:
    for rows, block in centred_blocks(stacked, center):
        if weights is not None:
            block *= np.sqrt(weights[rows, None])
        yield block


def _triangle_of_products(
    stacked: Floats, center: Floats, weights: Floats | None, width: int
) -> Floats | None:
    """R by Cholesky's method, if the problem is large enough to gain, and sound enough."""
    if stacked.size < FEWEST_ENTRIES_FOR_PRODUCTS or not 0 < width < len(stacked):
        return None
    products = np.zeros((stacked.shape[1],) * 2)
    for block in _weighted_blocks(stacked, center, weights):
        products += block.T @ block
    try:
        lower = np.linalg.cholesky(products[:width, :width])
        inverse = np.linalg.inv(lower)
    except np.linalg.LinAlgError:
        return None
    inflation = (inverse**2).sum(axis=0) * products.diagonal()[:width]
    if not (inflation < MOST_INFLATION).all():
        return None
    triangle = np.zeros_like(products)
    triangle[:width] = np.hstack([lower.T, inverse @ products[:width, width:]])
    triangle[width, width:] = np.sqrt(products.diagonal()[width:])  # only its size is used
    return triangle


def _triangle_of_reflections(stacked: Floats, center: Floats, weights: Floats | None) -> Floats:
    columns = stacked.shape[1]
    triangle = np.empty((0, columns))
    for block in _weighted_blocks(stacked, center, weights):
        triangle = np.linalg.qr(np.vstack([triangle, block]) if len(triangle) else block, mode="r")
    return triangle


def _drop_aliased(triangle: Floats, least: Floats) -> Positions:
    """The columns that add something to those before them. `triangle` is made to fit them."""
    if len(triangle) >= len(least) and (np.abs(triangle.diagonal()[: len(least)]) > least).all():
        return np.arange(len(least))
    kept: list[int] = []
    for column, smallest in enumerate(least):
        # Each column that was dropped has left one more entry below the diagonal.
        band = triangle[len(kept) : column + 1, column:]
        length = np.linalg.norm(band[:, 0])
        if length <= smallest:
            band[:, 0] = 0
            continue
        kept.append(column)
        if len(band) > 1:
            mirror = band[:, 0].copy()
            mirror[0] += np.copysign(length, mirror[0])
            mirror /= np.linalg.norm(mirror)
            band -= np.outer(2 * mirror, mirror @ band)
            band[1:, 0] = 0
    return np.array(kept, dtype=np.intp)


def _residuals(stacked: Floats, center: Floats, kept: Positions, slopes: Floats) -> Floats:
    responses = slopes.shape[1]
    combination = np.zeros((stacked.shape[1], responses))
    combination[kept], combination[-responses:] = -slopes, np.eye(responses)
    return projected(stacked, center, combination)


def _products(stacked: Floats, center: Floats, weights: Floats | None, others: Floats) -> Floats:
    """`(stacked - center)' W others`."""
    weighted = others if weights is None else others * weights[:, None]
    return np.sum([block.T @ weighted[rows] for rows, block in centred_blocks(stacked, center)], 0)
