"""What the k-means algorithms share: distances to centres, means and sums of squares.

Sums run over rows and columns in order, so that a tie between two centres falls as it does in R.
"""

import os
from collections.abc import Callable
from functools import cache
from itertools import pairwise
from typing import Any, Literal, NamedTuple

import numpy as np

from splusish.numerics.jit import Returned, cores, inlined, is_compiled, loop, run
from splusish.numerics.pairwise import Floats, Integers, squares_from

Outcome = Literal["converged", "out of iterations", "out of transfers", "empty cluster"]

# A distance bound is trusted only beyond this share of the data's magnitude, far above rounding.
SLACK = 1e-10
ENTRIES_IN_BLOCK = 2**16  # so many stay in the cache
TERMS_PER_THREAD = 2 * 10**6  # less work than this does not repay a thread


class Task(NamedTuple):
    """What every start of one call has in common."""

    x: Floats
    magnitude: float  # no value of the data or of a centre is larger
    iter_max: int
    steps: float  # as `jit.run` counts them

    @property
    def slack(self) -> float:
        """The margin within which two distances might be in either order after rounding."""
        return SLACK * self.x.shape[1] * self.magnitude


class Partition(NamedTuple):
    """Where one run of an algorithm ended. Clusters count from 0."""

    labels: Integers
    iterations: int
    outcome: Outcome
    centres: Floats | None = None  # if they are not the means as freshly added up


class Ranking(NamedTuple):
    """Each row's nearest centre and its next nearest; the first, on a tie."""

    nearest: Integers
    next_nearest: Integers
    squares: Floats  # of the distance to the nearest; not finite if the row has a gap


def beats_arrays(function: Callable[..., Any], steps: float) -> bool:
    """Whether to run a loop compiled where numpy, far quicker than interpreting, can stand in."""
    return is_compiled(function, steps=steps / 5)


def means(x: Floats, labels: Integers, k: int, steps: float) -> tuple[Floats, Floats]:
    """The centres of `k` clusters and their sizes. An empty one is NaN."""
    sums, sizes = totals(x, labels, k, steps)
    return sums / np.where(sizes, sizes, np.nan)[:, None], sizes


def totals(x: Floats, labels: Integers, k: int, steps: float) -> tuple[Floats, Floats]:
    """The sum of each cluster's rows, and their number."""
    sums = np.zeros((k, x.shape[1]))
    if beats_arrays(_add_rows, steps):
        run(_add_rows, x, labels, sums, steps=steps)
    else:
        np.add.at(sums, labels, x)
    return sums, np.bincount(labels, minlength=k).astype(np.float64)


def within_sums(x: Floats, labels: Integers, centres: Floats, by_column: bool) -> Floats:
    """Each cluster's sum of squares about its centre.

    Few rows can be split in several ways that are equally good. The order of adding, by row or
    by column, then decides between starts.
    """
    if x.size <= ENTRIES_IN_BLOCK:
        squares = np.square(x - centres[labels])
        owners = np.repeat(labels, x.shape[1]).reshape(x.shape)
        order: Any = "F" if by_column else "C"
        return np.bincount(owners.ravel(order), squares.ravel(order), len(centres))  # type: ignore[return-value]
    squares = np.empty(len(x))

    def measure(rows: slice) -> None:
        gaps = centres.take(labels[rows], axis=0)
        gaps -= x[rows]
        np.einsum("ij,ij->i", gaps, gaps, out=squares[rows])

    in_blocks(measure, x)
    return np.bincount(labels, squares, len(centres))  # type: ignore[return-value]


def nearest_centres(x: Floats, centres: Floats, steps: float) -> Ranking:
    """Rank the centres for every row."""
    ranked, squares = np.empty((2, len(x)), np.int64), np.empty(len(x))
    compiled = beats_arrays(rank_centres, steps)

    def rank(rows: slice) -> None:
        if compiled:
            block = np.ascontiguousarray(x[rows])
            best, least = run(rank_centres, block, np.arange(len(block)), centres, steps=steps)
        else:
            best, least = _rank_by_arrays(x[rows], centres)
        ranked[:, rows], squares[rows] = best, least[0]

    in_blocks(rank, x, terms_per_entry=len(centres))
    return Ranking(ranked[0], ranked[1], squares)


def in_blocks(
    work: Callable[[slice], Returned], x: Floats, terms_per_entry: int = 8
) -> list[Returned]:
    """`work` on each block of the rows of `x`, while it is in the cache."""
    stride = max(ENTRIES_IN_BLOCK // x.shape[1], 32)

    def part(start: int, stop: int) -> list[Returned]:
        return [work(slice(at, min(at + stride, stop))) for at in range(start, stop, stride)]

    return [each for done in in_parts(part, len(x), x.shape[1] * terms_per_entry) for each in done]


def in_parts(work: Callable[[int, int], Returned], rows: int, terms_per_row: int) -> list[Returned]:
    """`work` on runs of rows, each given by its start and stop, over the cores if that pays.

    Parts are brief, so this thread waits for no other to start: it takes them from the far end.
    """
    parts = rows * terms_per_row // TERMS_PER_THREAD
    if parts < 2 or cores() < 2:
        return [work(0, rows)]
    parts = min(parts, 2 * cores())
    spans = pairwise(rows * part // parts for part in range(parts + 1))
    offers = [(span, _helpers(os.getpid()).submit(work, *span)) for span in spans]
    done = [work(*span) if offer.cancel() else offer.result() for span, offer in offers[::-1]]
    return done[::-1]


@cache
def _helpers(process: int) -> Any:
    """Threads that stay for the next iteration. A forked process needs its own."""
    from concurrent.futures import ThreadPoolExecutor

    return ThreadPoolExecutor(cores() - 1)


@loop
def _add_rows(x: Floats, labels: Integers, sums: Floats) -> None:
    for row in range(len(x)):
        label = np.uint64(labels[row])
        for column in range(x.shape[1]):
            sums[label, column] += x[row, column]


def _rank_by_arrays(x: Floats, centres: Floats) -> tuple[Integers, Floats]:
    """What `rank_centres` does, for jobs not worth compiling."""
    squares = np.zeros((len(centres), len(x)))
    with np.errstate(over="ignore"):
        for column, of_centres in zip(x.T, centres.T, strict=True):
            squares += np.square(column - of_centres[:, None])
    least, best = squares.min(axis=0), squares.argmin(axis=0)
    squares[best, np.arange(len(x))] = np.inf
    return np.array([best, squares.argmin(axis=0)]), np.array([least, squares.min(axis=0)])


@loop
def rank_centres(x: Floats, rows: Integers, centres: Floats) -> tuple[Integers, Floats]:
    """The nearest two centres to each of `rows`, and the squared distances to them.

    Rows go a batch at a time, turned on their side, so that the inner loops are vectorised.
    """
    ranked, least = np.zeros((2, len(rows)), np.int64), np.full((2, len(rows)), np.inf)
    size = 192 if x.shape[1] < 128 else 32  # so that a batch stays in the cache
    batch, spare = np.empty((x.shape[1], size + 8)), np.empty(size)  # padded off the same lines
    for first in range(0, len(rows), size):
        part = slice(first, first + size)
        chosen = rows[part]
        for column in range((x.shape[1] + 1) // 2):  # from both ends, so that all rows load at once
            mirror = np.uint64(x.shape[1] - 1 - column)
            for at in range(len(chosen)):
                row = np.uint64(chosen[at])
                batch[column, at], batch[mirror, at] = x[row, column], x[row, mirror]
        best, second = ranked[0, part], ranked[1, part]
        to_best, to_second, squares = least[0, part], least[1, part], spare[: len(chosen)]
        for cluster in range(len(centres)):
            squares_from(centres[cluster], batch, 0, squares)
            for at in range(len(chosen)):
                square, one, two = squares[at], to_best[at], to_second[at]
                leader, runner_up = best[at], second[at]
                runner_up = cluster if square < two else runner_up
                second[at] = leader if square < one else runner_up
                best[at] = cluster if square < one else leader
                to_best[at], to_second[at] = min(one, square), min(two, max(square, one))
    return ranked, least


@loop
def square_between(point: Floats, centre: Floats) -> float:
    """The squared distance between two points."""
    total = 0.0
    for column in range(len(point)):
        gap = point[column] - centre[column]
        total += gap * gap
    return total


@inlined
def squares_to_all(point: Floats, centres: Floats, squares: Floats) -> None:
    """The squared distances from a point to every centre."""
    k = len(squares)
    for first in range(0, k - 3, 4):  # four at a time, so that no sum waits on its last addition
        one, two = centres[first], centres[first + 1]
        three, four = centres[first + 2], centres[first + 3]
        a = b = c = d = 0.0
        for column in range(len(point)):
            value = point[column]
            to_a, to_b = value - one[column], value - two[column]
            to_c, to_d = value - three[column], value - four[column]
            a, b, c, d = a + to_a * to_a, b + to_b * to_b, c + to_c * to_c, d + to_d * to_d
        squares[first], squares[first + 1], squares[first + 2], squares[first + 3] = a, b, c, d
    for cluster in range(k - k % 4, k):
        squares[cluster] = square_between(point, centres[cluster])
