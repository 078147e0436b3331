"""k-means by moving each row to its nearest centre: all at once (Lloyd), or in turn (MacQueen)."""

import numpy as np

from splusish.clustering.centres import (
    CHUNK,
    Partition,
    in_parts,
    means,
    nearest_centres,
    rank_centres,
    slack_of,
    squares_to_all,
    totals,
)
from splusish.numerics.jit import loop, run
from splusish.numerics.pairwise import Floats, Integers


def lloyd(x: Floats, centres: Floats, iter_max: int, steps: float) -> Partition:
    """Assign every row to its nearest centre and take the means, until no row moves.

    Two short cuts leave the answer unchanged. A row is not looked at until the centres have
    travelled far enough to use up its lead over the next nearest (Hamerly, 2010). And sums are
    adjusted for the rows that move; they are added up afresh whenever rounding might matter.
    """
    k, slack = centres.shape[1], slack_of(x, centres)
    labels, leads = np.full(len(x), -1), np.full(len(x), -np.inf)
    travel, adjustments = np.zeros(k), np.zeros(k)
    sums, sizes = np.zeros_like(centres), np.zeros(k)
    for iteration in range(1, iter_max + 1):
        moves, is_close = _moves(x, centres, labels, leads, travel, slack, steps)
        if is_close and adjustments.any():
            leads[moves[:, 0]] = -np.inf  # they were reckoned for moves that are not made
            centres, adjustments[:] = means(x, labels, k, steps)[0], 0
            moves, _ = _moves(x, centres, labels, leads, travel, slack, steps)
        if len(moves) == 0:
            return Partition(labels, iteration, "converged")
        if len(moves) > len(x) // 8:
            labels[moves[:, 0]], adjustments[:] = moves[:, 1], np.inf
        else:
            run(_make_moves, x, moves, labels, sums, sizes, adjustments, steps=steps)
        if (adjustments > sizes).any():
            (sums, sizes), adjustments[:] = totals(x, labels, k, steps), 0
        if not sizes.all():
            return Partition(labels, iteration, "empty cluster")
        former, centres = centres, sums / sizes
        travel += _lead_lost(np.linalg.norm(centres - former, axis=0)) + slack
    return Partition(labels, iter_max + 1, "out of iterations")


def macqueen(x: Floats, centres: Floats, iter_max: int, steps: float) -> Partition:
    """Move each row in turn to its nearest centre, and the two centres with it."""
    labels, _ = nearest_centres(x, centres, steps)
    centres, sizes = means(x, labels, centres.shape[1], steps)
    for iteration in range(1, iter_max + 1):
        moved = run(_move_in_turn, x, centres, labels, sizes, steps=steps) if sizes.all() else False
        if not sizes.all():
            return Partition(labels, iteration, "empty cluster")
        if not moved:
            return Partition(labels, iteration, "converged", centres)
    return Partition(labels, iter_max + 1, "out of iterations", centres)


def _lead_lost(shifts: Floats) -> Floats:
    """For each centre, its own shift and the largest of any other."""
    *_, second, largest = np.sort(np.append(shifts, 0.0))
    return shifts + np.where(shifts == largest, second, largest)


def _moves(
    x: Floats,
    centres: Floats,
    labels: Integers,
    leads: Floats,
    travel: Floats,
    slack: float,
    steps: float,
) -> tuple[Integers, bool]:
    """Each row that should move, with its new cluster. Also: was any call too close?"""

    def find(start: int, stop: int) -> tuple[Integers, bool]:
        return run(_find_moves, x, start, stop, centres, labels, leads, travel, slack, steps=steps)

    moves, are_close = zip(*in_parts(find, len(x), centres.size), strict=True)
    return np.concatenate(moves), any(are_close)


@loop
def _find_moves(
    x: Floats,
    start: int,
    stop: int,
    centres: Floats,
    labels: Integers,
    leads: Floats,
    travel: Floats,
    slack: float,
) -> tuple[Integers, bool]:
    moves, count, is_close = np.empty((stop - start, 2), np.int64), 0, False
    due = np.empty(CHUNK, np.int64)
    for first in range(start, stop, CHUNK):
        waiting = 0
        for row in range(first, min(first + CHUNK, stop)):  # no branch to mispredict
            due[waiting] = row
            waiting += int(leads[row] <= travel[labels[row]])
        ranked, least = rank_centres(x, due[:waiting], centres)
        for at in range(waiting):
            row, best = due[at], ranked[0, at]
            lead = np.sqrt(least[1, at]) - np.sqrt(least[0, at]) - slack
            leads[row] = lead + travel[best]
            is_close |= lead <= 0
            if best != labels[row]:
                moves[count, 0], moves[count, 1] = row, best
                count += 1
    return moves[:count], is_close


@loop
def _make_moves(
    x: Floats, moves: Integers, labels: Integers, sums: Floats, sizes: Floats, adjustments: Floats
) -> None:
    for move in range(len(moves)):
        row, new = moves[move, 0], moves[move, 1]
        for cluster, sign in ((labels[row], -1.0), (new, 1.0)):
            sizes[cluster] += sign
            adjustments[cluster] += 1
            for column in range(x.shape[1]):
                sums[column, cluster] += sign * x[row, column]
        labels[row] = new


@loop
def _move_in_turn(x: Floats, centres: Floats, labels: Integers, sizes: Floats) -> bool:
    """One pass over the rows. Returns whether any moved."""
    squares, moved = np.empty(len(sizes)), False
    for row in range(len(x)):
        squares_to_all(x, row, centres, squares)
        old, new = labels[row], np.argmin(squares)
        if new != old:
            labels[row], moved = new, True
            sizes[old] -= 1
            sizes[new] += 1
            if sizes[old] == 0:
                break
            for column in range(x.shape[1]):
                centres[column, old] += (centres[column, old] - x[row, column]) / sizes[old]
                centres[column, new] += (x[row, column] - centres[column, new]) / sizes[new]
    return moved
