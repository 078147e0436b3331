"""k-means by Hartigan and Wong's transfers (Applied Statistics 28, 1979, pages 100-108).

A row moves when that lowers the total sum of squares, allowing for the shift of both centres.
Two kinds of sweep take turns. A full sweep finds each row's best other cluster, its rival. Quick
sweeps then weigh each row against its rival alone, until nothing moves.

A clock ticks once for each row visited, and each cluster notes when it last changed. A comparison
is not repeated while both of its clusters are unchanged.
"""

from typing import Any, NamedTuple

import numpy as np

from splusish.clustering.centres import (
    Partition,
    means,
    nearest_centres,
    slack_of,
    square_to,
    squares_to_all,
)
from splusish.numerics.jit import inlined, loop, run
from splusish.numerics.pairwise import Floats, Integers

MOST_QUICK_SWEEPS = 50  # in a row; R gives up there too


class _Clusters(NamedTuple):
    centres: Floats  # a column for each
    sizes: Floats
    saving: Floats  # a row that leaves takes this multiple of its squared distance away
    cost: Floats  # and one that joins adds this multiple
    changed: Integers  # when each last gained or lost a row, by the clock of the current sweep


class _Rows(NamedTuple):
    labels: Integers
    rivals: Integers


class _Bounds(NamedTuple):
    """What lets a quick sweep pass over a row that is far from moving.

    A centre is at most `travel + drift` from wherever it was before: `drift` is its distance from
    its anchor, where this sweep found it, and `travel` the path from anchor to anchor.
    """

    anchors: Floats
    travel: Floats
    drift: Floats
    to_own: Floats  # for each row, an upper bound on its distance, less the travel until then
    to_rival: Floats  # a lower bound, plus the travel until then
    slack: float


def hartigan_wong(x: Floats, centres: Floats, iter_max: int, steps: float) -> Partition:
    """Transfer rows between clusters until no single transfer would help."""
    n, k, slack = len(x), centres.shape[1], slack_of(x, centres)
    rows = _Rows(*nearest_centres(x, centres, steps))
    centres, sizes = means(x, rows.labels, k, steps)
    if not sizes.all():
        return Partition(rows.labels, 0, "empty cluster")
    clusters = _Clusters(centres, sizes, *_multiples(sizes), np.zeros(k, np.int64))
    calm = 0  # the rows that full sweeps have visited since the last transfer of either kind
    for iteration in range(1, iter_max + 1):
        calm = run(_full_sweep, x, rows, clusters, calm, steps=steps)
        if calm == n:
            return Partition(rows.labels, iteration, "converged")
        in_full_sweep = clusters.changed.copy()
        if not _settle(x, rows, clusters, slack, steps):
            return Partition(rows.labels, iteration, "out of transfers")
        if k == 2:  # the rival is the only other cluster, so there is nothing more to find
            return Partition(rows.labels, iteration, "converged")
        # Whatever a quick sweep changed counts as changed throughout the next full sweep.
        quickly = clusters.changed >= 0
        clusters.changed[:] = np.where(quickly, 0, in_full_sweep - n)
        calm = 0 if quickly.any() else calm
    return Partition(rows.labels, iter_max + 1, "out of iterations")


def _settle(x: Floats, rows: _Rows, clusters: _Clusters, slack: float, steps: float) -> bool:
    """Sweep quickly until nothing moves; False if the sweeps run out first."""
    n, k = len(x), len(clusters.sizes)
    unknown = np.full(n, np.inf), np.full(n, -np.inf)
    bounds = _Bounds(clusters.centres.copy(), np.zeros(k), np.zeros(k), *unknown, slack)
    clusters.changed[:] -= n
    for sweep in range(MOST_QUICK_SWEEPS):
        last = n - 1 if sweep == MOST_QUICK_SWEEPS - 1 else n
        if run(_quick_sweep, x, rows, clusters, bounds, sweep * n, last, steps=steps):
            return True
        bounds.travel[:] += bounds.drift
        bounds.anchors[:], bounds.drift[:] = clusters.centres, 0
    return False


@loop
def _full_sweep(x: Floats, rows: _Rows, clusters: _Clusters, calm: int) -> int:
    """Weigh each row against every cluster that could have become better. Returns `calm`."""
    n, squares = len(x), np.empty(len(clusters.sizes))
    labels, rivals = rows
    centres, sizes, saving, cost, changed = clusters
    for row in range(n):
        calm += 1
        own, last_visit = labels[row], row - n
        if sizes[own] > 1:
            squares_to_all(x, row, centres, squares)
            rival, own_changed = rivals[row], changed[own] > last_visit
            least = squares[rival] * cost[rival]
            for other in range(len(squares)):
                is_nearer = squares[other] < least / cost[other]
                if is_nearer and other != own and other != rivals[row]:  # noqa: SIM102
                    if own_changed or changed[other] > last_visit:
                        rival, least = other, squares[other] * cost[other]
            rivals[row] = rival
            if least < squares[own] * saving[own]:
                _transfer(x, row, rows, clusters, row)
                calm = 0
        if calm == n:
            break
    return calm


@loop
def _quick_sweep(
    x: Floats, rows: _Rows, clusters: _Clusters, bounds: _Bounds, clock: int, last: int
) -> bool:
    """Weigh the rows up to `last` against their rivals. Returns whether all have settled."""
    n = len(x)
    labels, rivals = rows
    centres, sizes, saving, cost, changed = clusters
    anchors, travel, drift, to_own, to_rival, slack = bounds
    latest = np.maximum(np.max(changed), -1)
    for row in range(last):
        own, rival, now = labels[row], rivals[row], clock + row
        farthest = to_own[row] + travel[own] + drift[own] + slack
        nearest = max(to_rival[row] - travel[rival] - drift[rival] - slack, 0.0)
        might_move = farthest * farthest * saving[own] >= nearest * nearest * cost[rival]
        if might_move and sizes[own] > 1 and max(changed[own], changed[rival]) > now - n:
            own_square = square_to(x, row, centres, own)
            rival_square = square_to(x, row, centres, rival)
            to_own[row] = np.sqrt(own_square) - travel[own] + drift[own]
            to_rival[row] = np.sqrt(rival_square) + travel[rival] - drift[rival]
            if rival_square < own_square * saving[own] / cost[rival]:
                _transfer(x, row, rows, clusters, now)
                latest, to_rival[row] = now, -np.inf
                for cluster in (own, rival):
                    drift[cluster] = np.sqrt(square_to(anchors.T, cluster, centres, cluster))
        if now - latest == n:
            return True
    return False


@loop
def _transfer(x: Floats, row: int, rows: _Rows, clusters: _Clusters, now: int) -> None:
    """Move a row to its rival, and make its old cluster the new rival."""
    centres, sizes, saving, cost, changed = clusters
    old, new = rows.labels[row], rows.rivals[row]
    rows.labels[row], rows.rivals[row] = new, old
    for cluster, sign in ((old, -1.0), (new, 1.0)):
        size = sizes[cluster]
        for column in range(x.shape[1]):
            total = centres[column, cluster] * size + sign * x[row, column]
            centres[column, cluster] = total / (size + sign)
        sizes[cluster], changed[cluster] = size + sign, now
        saving[cluster], cost[cluster] = _multiples(size + sign)


@inlined
def _multiples(size: Any) -> tuple[Any, Any]:
    """`saving` and `cost` for a size or sizes. A lone row never leaves, so any saving will do."""
    return size / np.maximum(size - 1, 1.0), size / (size + 1)
