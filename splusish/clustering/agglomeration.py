"""Merge the nearest two clusters until one is left, breaking ties as R does.

Each cluster lives in the slot of its first object, and remembers its nearest neighbour among the
later slots. The closest remembered pair merges (the earliest, on a tie), and the distances to the
new cluster follow from Lance and Williams's formula. A cluster keeps its neighbour until that
neighbour merges or another comes strictly closer.

Looking afresh for every neighbour that was lost takes cubic time when most objects share one.
So those searches have a budget, past which each waits until its answer could matter.
"""

from typing import Any, NamedTuple

import numpy as np

from splusish.numerics.jit import inlined, loop, run
from splusish.numerics.pairwise import Floats, Integers, row_start

LINKAGES = ("ward.D", "ward.D2", "single", "complete", "average", "mcquitty", "median", "centroid")
WARD, WARD_ON_SQUARES, SINGLE, COMPLETE, AVERAGE, MCQUITTY, MEDIAN, CENTROID = range(8)

UNKNOWN = -1  # a neighbour whose search has been put off; the distance is then a lower bound
SEARCHES_PER_DISTANCE = 8  # ordinary data need under 4
LEAST_BUDGET = 2 * 10**8  # more than 1,000 objects can use
UPDATES_PER_CALL = 2**22  # compiled code returns this often, so that Ctrl-C is heard


class _Forest(NamedTuple):
    """The clusters so far. Arrays go by slot, but for `live`, whose head lists the slots in use."""

    distances: Floats
    offsets: Integers  # the distance between slots i < j is at offsets[i] + j
    live: Integers
    weights: Floats
    neighbours: Integers
    nearest: Floats
    budget: Integers  # one number: the distances that prompt searches may still read


def agglomerate(distances: Floats, weights: Floats, linkage: int) -> tuple[Integers, Floats]:
    """The two slots joined at each step, and the height of each join.

    >>> slots, heights = agglomerate(np.array([4.0, 3, 1]), np.ones(3), COMPLETE)
    >>> slots.tolist(), heights.tolist()
    ([[1, 2], [0, 1]], [1.0, 4.0])
    """
    size = len(weights)
    slots = np.arange(size)
    joined, heights = np.zeros((size - 1, 2), np.int64), np.zeros(size - 1)
    with np.errstate(over="ignore", invalid="ignore"):
        forest = _Forest(
            distances=np.square(distances) if linkage == WARD_ON_SQUARES else distances.copy(),
            offsets=row_start(slots, size) - slots - 1,
            live=slots,
            weights=weights.copy(),
            neighbours=np.full(size, UNKNOWN),
            nearest=np.full(size, np.inf),
            budget=np.array([LEAST_BUDGET + SEARCHES_PER_DISTANCE * len(distances)]),
        )
        stride, steps = max(UPDATES_PER_CALL // size, 1), 50 * size + len(distances) / 20
        for first in range(0, size - 1, stride):
            last = min(first + stride, size - 1)
            run(_merge, forest, linkage, first, last, joined, heights, steps=steps)
    return joined, np.sqrt(heights) if linkage == WARD_ON_SQUARES else heights


@loop
def _merge(
    forest: _Forest, linkage: int, first: int, last: int, joined: Integers, heights: Floats
) -> None:
    """Carry out steps `first` to `last`."""
    size = len(forest.live)
    if first == 0:
        for place in range(size - 1):
            _search(forest, forest.live, place)
    for step in range(first, last):
        live = forest.live[: size - step]
        place = _closest(forest, live)
        kept = live[place]
        gone, height = forest.neighbours[kept], forest.nearest[kept]
        joined[step, 0], joined[step, 1], heights[step] = kept, gone, height
        if not height < np.inf:  # overflow, which the caller reports
            return
        end = np.searchsorted(live, gone)
        _close_gap(live, end)
        forest.nearest[gone] = np.inf
        live = live[:-1]
        merged = _update_distances(forest, live, place, end, gone, height, linkage)
        _update_neighbours(forest, live, place, end, gone, merged)


@loop
def _closest(forest: _Forest, live: Integers) -> int:
    """The place in `live` of the first cluster of the closest pair."""
    while True:
        slot = _first_least(forest.nearest)
        place = int(np.searchsorted(live, slot))
        if forest.neighbours[slot] != UNKNOWN or not forest.nearest[slot] < np.inf:
            return place
        _search(forest, live, place)


@loop
def _first_least(values: Floats) -> int:
    return int(values.argmin())


@loop
def _close_gap(live: Integers, place: int) -> None:
    live[place:-1] = live[place + 1 :].copy()


@loop
def _search(forest: _Forest, live: Integers, place: int) -> None:
    """Find the nearest later neighbour of the cluster at `place`."""
    slot, later = live[place], live[place + 1 :]
    forest.neighbours[slot], forest.nearest[slot] = UNKNOWN, np.inf
    if len(later):
        row = forest.distances[later + forest.offsets[slot]]
        best = _first_least(row)
        forest.neighbours[slot], forest.nearest[slot] = later[best], row[best]


@loop
def _update_distances(
    forest: _Forest, live: Integers, place: int, end: int, gone: int, height: float, linkage: int
) -> Floats:
    """Store the distances to the cluster that absorbs `gone`, and return them."""
    kept, weights = live[place], forest.weights
    to_kept = _positions(forest.offsets, live, place, kept)
    to_gone = _positions(forest.offsets, live, end, gone)
    to_kept[place] = to_gone[place]  # no distance to itself is stored; this cell is spare
    merged = _lance_williams(
        linkage,
        forest.distances[to_kept],
        forest.distances[to_gone],
        height,
        weights[kept],
        weights[gone],
        weights[live],
    )
    forest.distances[to_kept] = merged
    weights[kept] += weights[gone]
    return merged


@loop
def _positions(offsets: Integers, live: Integers, earlier: int, slot: int) -> Integers:
    """Where the distances to `slot` are, from live slots of which `earlier` come before it."""
    return np.concatenate((offsets[live[:earlier]] + slot, live[earlier:] + offsets[slot]))


@loop
def _lance_williams(
    linkage: int, to_a: Any, to_b: Any, between: float, a: float, b: float, others: Any
) -> Any:
    """Distances to the union of clusters of weights `a` and `b`, from those to each."""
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
    forest: _Forest, live: Integers, place: int, end: int, gone: int, merged: Floats
) -> None:
    kept, neighbours, nearest = live[place], forest.neighbours, forest.nearest
    closer = np.flatnonzero(merged[:place] < nearest[live[:place]])
    former = neighbours[live[:end]]
    former[closer] = UNKNOWN
    former[place] = UNKNOWN
    for at in closer:
        neighbours[live[at]], nearest[live[at]] = kept, merged[at]
    for at in np.flatnonzero((former == kept) | (former == gone)):
        neighbours[live[at]] = UNKNOWN
        if forest.budget[0] > 0:
            forest.budget[0] -= len(live) - at
            _search(forest, live, at)
    _search(forest, live, place)
