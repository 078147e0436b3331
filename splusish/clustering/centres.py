"""What the k-means algorithms share: distances to centres, means and sums of squares.

Sums run over rows and columns in order, so that a tie between two centres falls as it does in R.
"""

from collections.abc import Callable
from itertools import pairwise
from typing import Literal, NamedTuple

import numpy as np

from splusish.numerics.jit import Returned, cores, in_threads, inlined, loop, run
from splusish.numerics.pairwise import Floats, Integers

Outcome = Literal["converged", "out of iterations", "out of transfers", "empty cluster"]

# A distance bound is trusted only beyond this share of the data's magnitude, far above rounding.
SLACK = 1e-10
CHUNK = 8192  # rows whose working arrays stay in the cache
TERMS_PER_THREAD = 5 * 10**6  # less work than this does not repay a thread


class Partition(NamedTuple):
    """Where one run of an algorithm ended. Clusters count from 0."""

    labels: Integers
    iterations: int
    outcome: Outcome
    centres: Floats | None = None  # if they are not the means as freshly added up


def slack_of(x: Floats, centres: Floats) -> float:
    """The margin within which two distances might be in either order after rounding."""
    return SLACK * x.shape[1] * float(max(x.max(), -x.min(), np.abs(centres).max()))


def means(x: Floats, labels: Integers, k: int, steps: float) -> tuple[Floats, Floats]:
    """The centres of `k` clusters, a column for each, and their sizes. An empty one is NaN."""
    sums, sizes = totals(x, labels, k, steps)
    with np.errstate(invalid="ignore"):
        return sums / sizes, sizes


def totals(x: Floats, labels: Integers, k: int, steps: float) -> tuple[Floats, Floats]:
    """The sums of each cluster's rows, a column for each cluster, and the sizes."""
    sums = np.zeros((k, x.shape[1]))
    if x.size < 10_000:
        np.add.at(sums, labels, x)
    else:
        run(_add_rows, x, labels, sums, steps=steps)
    return sums.T.copy(), np.bincount(labels, minlength=k).astype(np.float64)


def within_sums(x: Floats, labels: Integers, centres: Floats, by_column: bool) -> Floats:
    """Each cluster's sum of squares about its column of `centres`.

    The order of adding, by row or by column, decides between starts that end equally well.
    """
    sums = np.zeros(centres.shape[1])
    stride = max(2**15 // x.shape[1], 1)  # a block of rows that stays in the cache
    for first in range(0, len(x), stride):
        own = labels[first : first + stride]
        squares = np.square(x[first : first + stride] - np.take(centres.T, own, axis=0))
        owners = np.tile(own, x.shape[1]) if by_column else np.repeat(own, x.shape[1])
        sums += np.bincount(owners, (squares.T if by_column else squares).ravel(), len(sums))
    return sums


def nearest_centres(x: Floats, centres: Floats, steps: float) -> tuple[Integers, Integers]:
    """The nearest and the next nearest column of `centres` for each row; the first, on a tie."""
    ranked = np.empty((2, len(x)), np.int64)

    def rank(start: int, stop: int) -> None:
        for first in range(start, stop, CHUNK):
            rows = np.arange(first, min(first + CHUNK, stop))
            ranked[:, first : first + len(rows)], _ = run(
                rank_centres, x, rows, centres, steps=steps
            )

    in_parts(rank, len(x), centres.size)
    return ranked[0], ranked[1]


def in_parts(work: Callable[[int, int], Returned], rows: int, terms_per_row: int) -> list[Returned]:
    """`work` on runs of rows, each given by its start and stop: one for each core, if it pays."""
    parts = min(cores(), rows * terms_per_row // TERMS_PER_THREAD)
    if parts < 2:
        return [work(0, rows)]
    ends = [rows * part // parts for part in range(parts + 1)]
    return in_threads(lambda both: work(*both), pairwise(ends))


@loop
def _add_rows(x: Floats, labels: Integers, sums: Floats) -> None:
    for row in range(len(x)):
        label = labels[row]
        for column in range(x.shape[1]):
            sums[label, column] += x[row, column]


@loop
def rank_centres(x: Floats, rows: Integers, centres: Floats) -> tuple[Integers, Floats]:
    """The nearest two centres to each of `rows`, and the squared distances to them.

    Rows go a batch at a time, turned on their side, so that the inner loops are vectorised.
    """
    ranked, least = np.zeros((2, len(rows)), np.int64), np.full((2, len(rows)), np.inf)
    size = 128 if x.shape[1] < 256 else 32  # so that a batch stays in the cache
    batch, squares = np.empty((x.shape[1], size + 8)), np.empty(size)  # padded off the same lines
    for first in range(0, len(rows), size):
        part = slice(first, first + size)
        chosen = rows[part]
        for column in range((x.shape[1] + 1) // 2):  # from both ends, so that all rows load at once
            for at in range(len(chosen)):
                row, mirror = np.uint64(chosen[at]), x.shape[1] - 1 - column
                batch[column, at], batch[mirror, at] = x[row, column], x[row, mirror]
        best, second = ranked[0, part], ranked[1, part]
        to_best, to_second = least[0, part], least[1, part]
        for cluster in range(centres.shape[1]):
            squares[:] = 0.0
            for column in range(0, x.shape[1] - 1, 2):  # two at a time halves the stores
                a, b = centres[column, cluster], centres[column + 1, cluster]
                for at in range(len(chosen)):
                    to_a, to_b = batch[column, at] - a, batch[column + 1, at] - b
                    squares[at] = squares[at] + to_a * to_a + to_b * to_b
            if x.shape[1] % 2:
                a = centres[-1, cluster]
                for at in range(len(chosen)):
                    to_a = batch[-1, at] - a
                    squares[at] += to_a * to_a
            for at in range(len(chosen)):
                square, one, two = squares[at], to_best[at], to_second[at]
                leader, runner_up = best[at], second[at]
                runner_up = cluster if square < two else runner_up
                second[at] = leader if square < one else runner_up
                best[at] = cluster if square < one else leader
                to_best[at], to_second[at] = min(square, one), min(max(square, one), two)
    return ranked, least


@loop
def square_to(x: Floats, row: int, centres: Floats, cluster: int) -> float:
    """The squared distance from a row of `x` to a column of `centres`."""
    total = 0.0
    for column in range(x.shape[1]):
        gap = x[row, column] - centres[column, cluster]
        total += gap * gap
    return total


@inlined
def squares_to_all(x: Floats, row: int, centres: Floats, squares: Floats) -> None:
    """The squared distances from a row of `x` to every column of `centres`."""
    k = len(squares)
    for first in range(0, k - 3, 4):  # four at a time, so that no sum waits on its last addition
        a = b = c = d = 0.0
        at = np.uint64(first)
        for column in range(x.shape[1]):
            value = x[row, column]
            to_a, to_b = value - centres[column, at], value - centres[column, at + _ONE]
            to_c, to_d = value - centres[column, at + _TWO], value - centres[column, at + _THREE]
            a, b, c, d = a + to_a * to_a, b + to_b * to_b, c + to_c * to_c, d + to_d * to_d
        squares[first], squares[first + 1], squares[first + 2], squares[first + 3] = a, b, c, d
    for cluster in range(k - k % 4, k):
        squares[cluster] = square_to(x, row, centres, cluster)


_ONE, _TWO, _THREE = np.uint64(1), np.uint64(2), np.uint64(3)
