"""Cost-complexity pruning by the weakest link (Breiman et al. 1984, section 3.3), on arrays."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from splusish.numerics.jit import loop, run
from splusish.trees.nodes import Nodes
from splusish.trees.predictors import Floats, Integers

NEVER = np.iinfo(np.int64).max
# As in R, links within TIE * (1 + k) of the weakest break with it. Where all costs are under 1, the
# greatest stands for that 1, or a response in small units would lose most of its sequence.
TIE = 1e-4
NOISE = 1e-12  # of the greatest cost


@dataclass(frozen=True, eq=False)
class Links:
    """A tree's nested subtrees. Subtree 0 is the whole tree, and the last is its root."""

    nodes: Nodes
    broken_at: Integers  # the subtree that each node is snipped to give; else NEVER
    k: Floats  # the least cost of a leaf at which each subtree is the best
    size: Integers
    cost: Floats

    def best_at(self, k: Floats) -> Integers:
        """The subtree that is best for each cost of a leaf."""
        return self.k.searchsorted(k, side="right") - 1

    def snips(self, subtree: int) -> Integers:
        """The fewest nodes to snip for a subtree, in the order in which their links break."""
        above = np.append(NEVER, self._leaf_from()[self.nodes.parent[1:]])
        at = np.flatnonzero((self.broken_at <= subtree) & (above > subtree))
        return at[np.lexsort((self.nodes.number[at], self.broken_at[at]))]

    def costs_of(self, reaching: Floats, stopping: Floats) -> Floats:
        """The cost of each subtree on other rows.

        For each node, `reaching` is the cost of predicting there all rows that reach it, and
        `stopping` that of the rows which can go no further.
        """
        leaf_from, n_subtrees = self._leaf_from(), len(self.k)
        leaf_from[self.nodes.is_leaf] = 0
        gone_from = np.append(n_subtrees, leaf_from[self.nodes.parent[1:]])
        # Sums of differences would leave rounding noise where a cost is 0, or two are equal.
        return run(
            add_over_spans, reaching, stopping, leaf_from, gone_from, n_subtrees,
            steps=len(leaf_from) * n_subtrees / 100,
        )  # fmt: skip

    def _leaf_from(self) -> Integers:
        """The first subtree in which each node has no branches, whether or not it is still in."""
        first, parent, depth = self.broken_at.copy(), self.nodes.parent, self.nodes.depth
        for level in range(1, depth.max() + 1):
            at = np.flatnonzero(depth == level)
            first[at] = np.minimum(first[at], first[parent[at]])
        return first


class _Branches(NamedTuple):
    """What is left below each node."""

    cost: Floats
    leaves: Integers
    strength: Floats  # the cost that its splits save, for each leaf that they add
    weakest: Floats  # the least strength at or below it


def weakest_links(nodes: Nodes, cost: Floats) -> Links:
    """The pruning sequence, where `cost` is what each node would cost as a leaf."""
    broken_at, sequence = np.full(len(nodes), NEVER), np.empty((len(nodes), 3))
    arrays = (cost, nodes.right, nodes.parent, float(np.abs(cost).max()), broken_at, sequence)
    k, size, total = sequence[: run(break_links, *arrays, steps=30 * len(nodes))].T.copy()
    return Links(nodes, broken_at, k, size.astype(np.int64), total)


@loop
def break_links(
    cost: Floats,
    right: Integers,
    parent: Integers,
    greatest: float,
    broken_at: Integers,
    sequence: Floats,
) -> int:
    """Fill a row of `sequence` (k, size, cost) for each subtree, and count them."""
    n = len(cost)
    below = _Branches(cost.copy(), np.ones(n, np.int64), np.full(n, np.inf), np.full(n, np.inf))
    for node in range(n - 1, -1, -1):
        if right[node] >= 0:
            _gather(below, cost, node, right[node])
    subtree, k = 0, -np.inf
    while True:
        sequence[subtree, 0] = 0.0 if abs(k) <= NOISE * greatest else k
        sequence[subtree, 1], sequence[subtree, 2] = below.leaves[0], below.cost[0]
        subtree, k = subtree + 1, below.weakest[0]
        if below.leaves[0] == 1:
            return subtree
        limit = k + TIE * (min(1.0, greatest) + abs(k))
        while below.weakest[0] <= limit:
            node = 0
            while below.strength[node] > limit:
                node = node + 1 if below.weakest[node + 1] <= limit else right[node]
            broken_at[node], below.cost[node], below.leaves[node] = subtree, cost[node], 1
            below.strength[node] = below.weakest[node] = np.inf
            while node > 0:
                node = parent[node]
                _gather(below, cost, node, right[node])


@loop
def _gather(below: _Branches, cost: Floats, node: int, right: int) -> None:
    below.cost[node] = below.cost[node + 1] + below.cost[right]
    below.leaves[node] = below.leaves[node + 1] + below.leaves[right]
    below.strength[node] = (cost[node] - below.cost[node]) / (below.leaves[node] - 1)
    below.weakest[node] = min(below.strength[node], below.weakest[node + 1], below.weakest[right])


@loop
def add_over_spans(
    reaching: Floats, stopping: Floats, leaf_from: Integers, gone_from: Integers, n_subtrees: int
) -> Floats:
    """Charge each subtree for its leaves, and for the rows that stop at its other nodes."""
    costs = np.zeros(n_subtrees)
    for node in range(len(reaching)):
        if stopping[node]:
            costs[: leaf_from[node]] += stopping[node]
        if reaching[node]:
            costs[leaf_from[node] : gone_from[node]] += reaching[node]
    return costs
