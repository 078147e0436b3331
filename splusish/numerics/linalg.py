"""Means, sums of squares and projections of a data matrix, with no centred copy of it.

The work goes through blocks of rows that fit the processor's cache. Centring each block before
multiplying keeps the accuracy that X'X - n mm' would lose on data with a large mean.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

_ENTRIES_IN_BLOCK = 2**16
_FEWEST_ROWS_IN_BLOCK = 1024
_LEAST_SAFE_EIGENVALUE = 1e-5  # of correlations: eleven digits are left after squaring


def centred_blocks(values: Floats, center: Floats) -> Iterator[tuple[slice, Floats]]:
    """Each block of rows, less `center`. A block is overwritten by the next."""
    n, p = values.shape
    size = max(_FEWEST_ROWS_IN_BLOCK, _ENTRIES_IN_BLOCK // max(p, 1))
    buffer = np.empty_like(values[:size], dtype=np.float64)
    for start in range(0, n, size):
        block = values[start : start + size]
        yield slice(start, start + size), np.subtract(block, center, out=buffer[: len(block)])


def mean_and_scatter(values: Floats) -> tuple[Floats, Floats]:
    """The column means, and the sums of squares and products about them.

    >>> mean_and_scatter(np.array([[1e9], [1e9 + 1], [1e9 + 2]]))[1]
    array([[2.]])
    """
    n, p = values.shape
    # Any point near the mean will do to centre on, since the offset is taken out afterwards.
    # A median of rows from all over is near it, and centres a constant column exactly.
    sample = values[:: max(1, n // 64)]
    near = np.sort(sample, axis=0)[len(sample) // 2]
    sums, products = np.zeros(p), np.zeros((p, p))
    for _, block in centred_blocks(values, near):
        sums += np.ones(len(block)) @ block
        products += block.T @ block
    offset = sums / n
    products -= n * np.outer(offset, offset)
    return near + offset, products


def condensed_rows(values: Floats) -> tuple[Floats, Floats] | None:
    """The means of a tall matrix, and 2p rows with the same QR and SVD as its centred self.

    The answer is None if the matrix is not tall, or if `rows_like` declines.
    """
    if not is_tall(values):
        return None
    with np.errstate(all="ignore"):
        means, scatter = mean_and_scatter(values)
        rows = rows_like(values[: len(means)] - means, scatter)
    return None if rows is None else (means, rows)


def is_tall(values: Floats) -> bool:
    """Whether it pays to decompose a matrix through its sums of squares."""
    return len(values) >= max(4 * values.shape[1], _FEWEST_ROWS_IN_BLOCK)


def rows_like(first: Floats, scatter: Floats) -> Floats | None:
    """2p rows that start with these p rows, and have these sums of squares and products.

    Householder steps take their signs from the first p rows, so a decomposition keeps the signs
    that LAPACK, and so R, finds in the whole matrix. The answer is None if the matrix is so
    ill-conditioned that squaring it has lost digits.
    """
    rest, deviations = scatter - first.T @ first, np.sqrt(scatter.diagonal())
    scaled = rest / deviations / deviations[:, None]
    if not np.isfinite(scaled).all() or np.linalg.eigvalsh(scaled)[0] < _LEAST_SAFE_EIGENVALUE:
        return None
    return np.vstack([first, np.linalg.cholesky(rest).T])


def column_means(values: Floats) -> Floats:
    """Means that round as R's do, and that are exact for a constant column."""
    if len(values) < _FEWEST_ROWS_IN_BLOCK:
        return (values.sum(axis=0, dtype=np.longdouble) / len(values)).astype(np.float64)
    means = values.mean(axis=0)
    return means + sum(block.sum(axis=0) for _, block in centred_blocks(values, means)) / len(
        values
    )


def projected(values: Floats, center: Floats, weights: Floats) -> Floats:
    """`(values - center) @ weights`."""
    scores = np.empty((len(values), weights.shape[1]))
    for rows, block in centred_blocks(values, center):
        np.matmul(block, weights, out=scores[rows])
    return scores


def to_correlations(covariances: Floats) -> Floats:
    """Scale a covariance matrix, whose diagonal is positive, to a unit diagonal."""
    deviations = np.sqrt(covariances.diagonal())
    correlations = covariances / deviations / deviations[:, None]
    np.fill_diagonal(correlations, 1.0)
    return correlations.clip(-1, 1)


def descending_eigenpairs(symmetric: Floats) -> tuple[Floats, Floats]:
    """The eigenvalues, largest first, and their eigenvectors as columns."""
    values, vectors = np.linalg.eigh(symmetric)
    return values[::-1], vectors[:, ::-1]
