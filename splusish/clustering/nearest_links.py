"""Single linkage in one pass over the distances, with no matrix (Sibson's SLINK, 1973).

Objects are added from the last to the first. Each remembers the height at which it stops being
the first object of its cluster, and which object is first from then on.
"""

import numpy as np

from splusish.numerics.jit import frugal_loop, run
from splusish.numerics.pairwise import Floats, Integers, row_start

ROWS_PER_CALL = 512  # compiled code returns this often, so that Ctrl-C is heard and ties are seen


def single_links(distances: Floats, size: int) -> tuple[Integers, Integers, Floats] | None:
    """Each merge's two first objects, and its height. None if any heights tie.

    >>> [part.tolist() for part in single_links(np.array([4.0, 3, 1]), size=3)]
    [[1, 0], [2, 1], [1.0, 3.0]]
    """
    leaders, heights, reach = np.arange(size), np.full(size, np.inf), np.empty(size)
    for stop in range(size - 1, 0, -ROWS_PER_CALL):
        start = max(stop - ROWS_PER_CALL, 0)
        run(_add_objects, distances, start, stop, leaders, heights, reach, steps=len(distances))
        if len(np.unique(heights[start:])) < size - start:
            return None
    joiners = np.argsort(heights)[:-1]
    return leaders[joiners], joiners, heights[joiners]


@frugal_loop
def _add_objects(
    distances: Floats, start: int, stop: int, leaders: Integers, heights: Floats, reach: Floats
) -> None:
    size = len(heights)
    for new in range(stop - 1, start - 1, -1):
        row, later = distances[row_start(new, size) :], reach[new + 1 :]
        for at in range(len(later)):
            later[at] = row[at]
        for each in range(size - 1, new, -1):
            old = np.uint64(each)  # unsigned: no test for wrapping
            leader, through = np.uint64(leaders[old]), max(heights[old], reach[old])
            if reach[old] <= heights[old]:
                leaders[old], heights[old] = new, reach[old]
            if through < reach[leader]:
                reach[leader] = through
        for each in range(new + 1, size):
            old = np.uint64(each)
            if heights[np.uint64(leaders[old])] <= heights[old]:
                leaders[old] = new
