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

from splusish.clustering.nearest_links import single_links
from splusish.numerics.jit import inlined, is_compiled, loop, run
from splusish.numerics.pairwise import Floats, Integers, square_form

LINKAGES = ("ward.D", "ward.D2", "single", "complete", "average", "mcquitty", "median", "centroid")
WARD, WARD_ON_SQUARES, SINGLE, COMPLETE, AVERAGE, MCQUITTY, MEDIAN, CENTROID = range(8)

UNKNOWN = -1  # a neighbour whose search has been put off; the distance is then a lower bound
READS_PER_CELL = 6  # the budget for prompt searches; ordinary data need about 1
LEAST_BUDGET = 4 * 10**8  # more than 1,000 objects can use
FITS_IN_CACHE = 1000  # up to this many objects, numpy can do the work, and writes columns at once
CELLS_PER_CALL = 2**23  # compiled code returns this often, so that Ctrl-C is heard
BLOCK = 256


class Merges(NamedTuple):
    """What each step did."""

    kept: Integers  # the slot of the new cluster
    gone: Integers  # the later slot, which falls empty
    heights: Floats


class _Forest(NamedTuple):
    """The clusters so far, by slot. An empty slot is at an infinite distance."""

    distances: Floats
    merges_seen: Integers  # the steps that each row of distances takes account of
    weights: Floats
    merged_weights: Floats  # by step: a row for the kept clusters, and one for those gone
    neighbours: Any
    nearest: Floats
    budget: Integers  # one number: the distances that prompt searches may still read
    writes_columns: bool
    linkage: int


def agglomerate(distances: Floats, weights: Floats, linkage: int) -> Merges:
    """Cluster objects of the given weights, from their condensed distances.

    >>> merges = agglomerate(np.array([4.0, 3, 1]), np.ones(3), COMPLETE)
    >>> merges.kept.tolist(), merges.gone.tolist(), merges.heights.tolist()
    ([1, 0], [2, 1], [1.0, 4.0])
    """
    size = len(weights)
    if linkage == SINGLE and size > FITS_IN_CACHE and (links := single_links(distances, size)):
        return Merges(*links)  # with no ties there is only one tree
    square = square_form(distances, size, size, squared=linkage == WARD_ON_SQUARES)
    merges = Merges(
        np.zeros(size - 1, np.int64), np.zeros(size - 1, np.int64), np.full(size - 1, np.inf)
    )
    steps = 60 * size if size <= FITS_IN_CACHE else square.size
    # Where an argument is None, numba drops the branches for arrays, which are slow to compile.
    by_arrays = (size <= FITS_IN_CACHE and not is_compiled(_merge, steps=steps)) or None
    # A maximum never falls, nor rounds, so a later search finds the same neighbour even on a tie.
    budget = 0 if linkage == COMPLETE else LEAST_BUDGET + READS_PER_CELL * square.size
    forest = _Forest(
        distances=square,
        merges_seen=np.zeros(size, np.int64),
        weights=weights.copy(),
        merged_weights=np.zeros((2, size - 1)),
        neighbours=np.full(size, UNKNOWN, np.int32),
        nearest=np.full(size, np.inf),
        budget=np.array([budget]),
        writes_columns=bool(by_arrays),
        linkage=linkage,
    )
    stride = max(CELLS_PER_CALL // size, 1)
    with np.errstate(over="ignore", invalid="ignore"):  # the caller reports infinite heights
        for first in range(0, size - 1, stride):
            last = min(first + stride, size - 1)
            run(_merge, forest, merges, first, last, by_arrays, steps=steps)
        if linkage == WARD_ON_SQUARES:
            np.sqrt(merges.heights, out=merges.heights)
    return merges


@loop
def _merge(forest: _Forest, merges: Merges, first: int, last: int, by_arrays: bool | None) -> None:
    """Carry out steps `first` to `last`."""
    if first == 0:
        for slot in range(len(forest.weights)):
            _search(forest, merges, slot, first)  # a literal 0 would be compiled for separately
    for step in range(first, last):
        kept = _first_least(forest.nearest)
        while forest.neighbours[kept] == UNKNOWN and forest.nearest[kept] < np.inf:
            _search(forest, merges, kept, step)
            kept = _first_least(forest.nearest)
        if not forest.nearest[kept] < np.inf:
            return
        gone = int(forest.neighbours[kept])
        _join(forest, merges, kept, gone, step, by_arrays)
        _update_neighbours(forest, merges, kept, gone, step + 1, by_arrays)


@loop
def _join(
    forest: _Forest, merges: Merges, kept: int, gone: int, step: int, by_arrays: bool | None
) -> None:
    row, other = _row(forest, merges, kept, step), _row(forest, merges, gone, step)
    height, a, b = forest.nearest[kept], forest.weights[kept], forest.weights[gone]
    merges.kept[step], merges.gone[step], merges.heights[step] = kept, gone, height
    forest.merged_weights[0, step], forest.merged_weights[1, step] = a, b
    linkage, weights = forest.linkage, forest.weights
    if by_arrays is None:
        _merge_rows(linkage, row, (other, height, a, b, weights))
        row[gone] = np.inf
    else:
        row[:] = _lance_williams(linkage, row, other, height, a, b, weights)
        forest.distances[:, kept], forest.distances[:, gone] = row, np.inf
    weights[kept], forest.merges_seen[kept] = a + b, step + 1


@loop
def _merge_rows(linkage: int, row: Floats, merge: Any) -> None:
    """A constant linkage in each call lets the compiler vectorise it."""
    if linkage == SINGLE:
        _merge_cells(SINGLE, row, merge)
    elif linkage == COMPLETE:
        _merge_cells(COMPLETE, row, merge)
    elif linkage == AVERAGE:
        _merge_cells(AVERAGE, row, merge)
    elif linkage <= WARD_ON_SQUARES:
        _merge_cells(WARD, row, merge)
    else:
        _merge_cells(linkage, row, merge)


@inlined
def _merge_cells(linkage: int, row: Floats, merge: Any) -> None:
    other, height, a, b, weights = merge
    for slot in range(len(row)):
        row[slot] = _lance_williams(linkage, row[slot], other[slot], height, a, b, weights[slot])


@loop
def _row(forest: _Forest, merges: Merges, slot: int, steps_done: int) -> Floats:
    """The distances from a cluster, brought up to date."""
    row, weight, linkage = forest.distances[slot], forest.weights[slot], forest.linkage
    if not forest.writes_columns:
        kept, gone, heights = merges
        a, b = forest.merged_weights[0], forest.merged_weights[1]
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
    forest: _Forest, merges: Merges, kept: int, gone: int, steps_done: int, by_arrays: bool | None
) -> None:
    neighbours, nearest, row = forest.neighbours, forest.nearest, forest.distances[kept]
    neighbours[gone], nearest[gone] = UNKNOWN, np.inf
    if by_arrays is None:
        for start in range(0, gone, BLOCK):
            part = slice(start, min(start + BLOCK, gone))
            if _any_is_touched(neighbours[part], nearest[part], row[part], kept, gone):
                for slot in range(start, min(start + BLOCK, gone)):
                    if _is_touched(neighbours[slot], nearest[slot], row[slot], kept, gone):
                        _revisit(forest, merges, slot, kept, gone, steps_done)
    else:
        touched = _is_touched(neighbours[:gone], nearest[:gone], row[:gone], kept, gone)
        for slot in np.flatnonzero(touched).tolist():
            _revisit(forest, merges, slot, kept, gone, steps_done)


@loop
def _revisit(
    forest: _Forest, merges: Merges, slot: int, kept: int, gone: int, steps_done: int
) -> None:
    neighbours, nearest, to_merged = forest.neighbours, forest.nearest, forest.distances[kept, slot]
    if slot < kept and to_merged < nearest[slot]:
        neighbours[slot], nearest[slot] = kept, to_merged
    elif neighbours[slot] == kept or neighbours[slot] == gone:
        neighbours[slot] = UNKNOWN
        if slot == kept or forest.budget[0] > 0:
            forest.budget[0] -= len(nearest) - slot
            _search(forest, merges, slot, steps_done)


@loop
def _is_touched(neighbour: Any, nearest: Any, to_merged: Any, kept: int, gone: int) -> Any:
    """Whether a merge may change a cluster's neighbour, for numbers or arrays."""
    return (neighbour == kept) | (neighbour == gone) | (to_merged < nearest)


@loop
def _any_is_touched(neighbours: Any, nearest: Floats, row: Floats, kept: int, gone: int) -> bool:
    count = 0
    for at in range(len(row)):  # with no early exit, this is vectorised
        count += _is_touched(neighbours[at], nearest[at], row[at], kept, gone)
    return count > 0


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
    if len(bits) <= BLOCK:
        return bits.argmin()
    least = bits[0]
    for start in range(0, len(bits), BLOCK):
        candidate = np.min(bits[start : start + BLOCK])
        if candidate < least:
            least, best = candidate, start
    return best + bits[best : best + BLOCK].argmin()
