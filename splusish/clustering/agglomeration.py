"""Merge the nearest two clusters until one is left, breaking ties as R does.

Each cluster lives in the slot of its first object, and remembers its nearest neighbour among the
later slots. The closest remembered pair merges (the earliest, on a tie), and the distances to the
new cluster follow from Lance and Williams's formula. A cluster keeps its neighbour until that
neighbour merges or another comes strictly closer.

Two things are put off, for speed. Writing a column of a large matrix misses the cache at every
cell, so a merge writes only its own row, and any other row catches up on the merges that it has
missed when it is next read. And looking afresh for every lost neighbour takes cubic time when
most objects share one, so past a budget each such search waits until its answer could matter.
"""

from typing import Any, NamedTuple

import numpy as np

from splusish.numerics.jit import loop, run
from splusish.numerics.pairwise import Floats, Integers

LINKAGES = ("ward.D", "ward.D2", "single", "complete", "average", "mcquitty", "median", "centroid")
WARD, WARD_ON_SQUARES, SINGLE, COMPLETE, AVERAGE, MCQUITTY, MEDIAN, CENTROID = range(8)

UNKNOWN = -1  # a neighbour whose search has been put off; the distance is then a lower bound
READS_PER_CELL = 6  # the budget for prompt searches; ordinary data need about 1
LEAST_BUDGET = 4 * 10**8  # more than 1,000 objects can use
FITS_IN_CACHE = 1000  # up to this many objects, columns are written at once
CELLS_PER_CALL = 2**23  # compiled code returns this often, so that Ctrl-C is heard
BLOCK = 256


class Merges(NamedTuple):
    """What each step did."""

    kept: Integers  # the slot of the new cluster
    gone: Integers  # the later slot, which falls empty
    heights: Floats
    kept_weights: Floats
    gone_weights: Floats


class _Forest(NamedTuple):
    """The clusters so far, by slot. An empty slot is at an infinite distance."""

    distances: Floats
    merges_seen: Integers  # the steps that each row of distances takes account of
    weights: Floats
    neighbours: Any
    nearest: Floats
    budget: Integers  # one number: the distances that prompt searches may still read
    writes_columns: bool
    linkage: int


def agglomerate(square: Floats, weights: Floats, linkage: int) -> Merges:
    """Cluster objects of the given weights. The matrix of distances is used up.

    >>> square = np.array([[0.0, 4, 3], [4, 0, 1], [3, 1, 0]])
    >>> merges = agglomerate(square, np.ones(3), COMPLETE)
    >>> merges.kept.tolist(), merges.gone.tolist(), merges.heights.tolist()
    ([1, 0], [2, 1], [1.0, 4.0])
    """
    size = len(weights)
    merges = Merges(*np.zeros((2, size - 1), np.int64), *np.full((3, size - 1), np.inf))
    forest = _Forest(
        distances=square,
        merges_seen=np.zeros(size, np.int64),
        weights=weights.copy(),
        neighbours=np.full(size, UNKNOWN, np.int32),
        nearest=np.full(size, np.inf),
        budget=np.array([LEAST_BUDGET + READS_PER_CELL * square.size]),
        writes_columns=size <= FITS_IN_CACHE,
        linkage=linkage,
    )
    stride = max(CELLS_PER_CALL // size, 1)
    steps = 60 * size if forest.writes_columns else square.size
    with np.errstate(over="ignore", invalid="ignore"):  # the caller reports infinite heights
        if linkage == WARD_ON_SQUARES:
            np.square(square, out=square)
        for first in range(0, size - 1, stride):
            run(_merge, forest, merges, first, min(first + stride, size - 1), steps=steps)
        if linkage == WARD_ON_SQUARES:
            np.sqrt(merges.heights, out=merges.heights)
    return merges


@loop
def _merge(forest: _Forest, merges: Merges, first: int, last: int) -> None:
    """Carry out steps `first` to `last`."""
    if first == 0:
        for slot in range(len(forest.weights)):
            _search(forest, merges, slot, 0)
    for step in range(first, last):
        kept = _first_least(forest.nearest)
        while forest.neighbours[kept] == UNKNOWN and forest.nearest[kept] < np.inf:
            _search(forest, merges, kept, step)
            kept = _first_least(forest.nearest)
        if not forest.nearest[kept] < np.inf:
            return
        gone = int(forest.neighbours[kept])
        _join(forest, merges, kept, gone, step)
        _update_neighbours(forest, merges, kept, gone, step + 1)


@loop
def _join(forest: _Forest, merges: Merges, kept: int, gone: int, step: int) -> None:
    row, other = _row(forest, merges, kept, step), _row(forest, merges, gone, step)
    height, a, b = forest.nearest[kept], forest.weights[kept], forest.weights[gone]
    merges.kept[step], merges.gone[step], merges.heights[step] = kept, gone, height
    merges.kept_weights[step], merges.gone_weights[step] = a, b
    merged = _lance_williams(forest.linkage, row, other, height, a, b, forest.weights)
    np.positive(merged, row)  # numba copies faster this way than by assigning to a slice
    row[gone] = np.inf
    forest.weights[kept] = a + b
    forest.merges_seen[kept] = step + 1
    if forest.writes_columns:
        np.positive(row, forest.distances[:, kept])
        forest.distances[:, gone] = np.inf


@loop
def _row(forest: _Forest, merges: Merges, slot: int, steps_done: int) -> Floats:
    """The distances from a cluster, brought up to date."""
    row, weight, linkage = forest.distances[slot], forest.weights[slot], forest.linkage
    if not forest.writes_columns:
        kept, gone, heights, a, b = merges
        if steps_done - forest.merges_seen[slot] > len(row) // 100:
            # Read in order, the row reaches the cache several times sooner than by the scattered
            # reads below. The diagonal cell is spare; storing there keeps this from being dropped.
            row[slot] = np.sum(row[::8])
        for step in range(forest.merges_seen[slot], steps_done):
            i, j = np.uint64(kept[step]), np.uint64(gone[step])  # unsigned: no test for wrapping
            row[i] = _lance_williams(
                linkage, row[i], row[j], heights[step], a[step], b[step], weight
            )
            row[j] = np.inf
        forest.merges_seen[slot] = steps_done
    return row


@loop
def _lance_williams(
    linkage: int, to_a: Any, to_b: Any, between: float, a: float, b: float, others: Any
) -> Any:
    """Distances to the union of clusters of weights `a` and `b`, for numbers or arrays."""
    if linkage == SINGLE:
        return np.minimum(to_a, to_b)
    if linkage == COMPLETE:
        return np.maximum(to_a, to_b)
    if linkage == AVERAGE:
        return (a * to_a + b * to_b) / (a + b)
    if linkage == MCQUITTY:
        return (to_a + to_b) / 2
    if linkage == MEDIAN:
        return (to_a + to_b - between / 2) / 2
    if linkage == CENTROID:
        return (a * to_a + b * to_b - a * b * between / (a + b)) / (a + b)
    return ((a + others) * to_a + (b + others) * to_b - others * between) / (a + b + others)


@loop
def _update_neighbours(
    forest: _Forest, merges: Merges, kept: int, gone: int, steps_done: int
) -> None:
    neighbours, nearest, row = forest.neighbours, forest.nearest, forest.distances[kept]
    neighbours[gone], nearest[gone] = UNKNOWN, np.inf
    former = neighbours[:gone]
    touched = (former == kept) | (former == gone) | (row[:gone] < nearest[:gone])
    slot: Any
    for slot in np.flatnonzero(touched):
        if slot < kept and row[slot] < nearest[slot]:
            neighbours[slot], nearest[slot] = kept, row[slot]
        elif neighbours[slot] == kept or neighbours[slot] == gone:
            neighbours[slot] = UNKNOWN
            if slot == kept or forest.budget[0] > 0:
                forest.budget[0] -= len(row) - slot
                _search(forest, merges, slot, steps_done)


@loop
def _search(forest: _Forest, merges: Merges, slot: int, steps_done: int) -> None:
    """Find the nearest later neighbour of a cluster."""
    later = _row(forest, merges, slot, steps_done)[slot + 1 :]
    if len(later):
        best = _first_least(later)
        forest.neighbours[slot], forest.nearest[slot] = slot + 1 + best, later[best]


@loop
def _first_least(distances: Floats) -> Any:
    """`argmin`. Distances sort as their bits do, and only a minimum of integers is vectorised."""
    bits, best = distances.view(np.int64), 0
    least = bits[0]
    for start in range(0, len(bits), BLOCK):
        candidate = np.min(bits[start : start + BLOCK])
        if candidate < least:
            least, best = candidate, start
    return best + np.argmin(bits[best : best + BLOCK])
