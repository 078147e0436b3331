"""The complexity table: the nested subtrees of a fit, and their errors under cross-validation."""

from collections.abc import Sequence

import numpy as np

from splusish.errors import SplusError
from splusish.trees.nodes import Flags
from splusish.trees.predictors import Floats, Integers
from splusish.trees.rpart.driver import Grown, share_of_weight
from splusish.trees.rpart.methods import Method
from splusish.trees.rpart.state import Records

COLUMNS = ("CP", "nsplit", "rel error", "xerror", "xstd")


def subtrees(nodes: Records, price: float) -> Floats:
    """For each subtree, smallest first: the least price that gives it, its splits and its risk."""
    inner = nodes["branch_splits"] > 0
    if not inner.any():
        return np.array([[nodes["complexity"][0], 0, nodes["risk"][0]]])
    below = np.bincount(nodes["parent"][1:], nodes["risk"][1:], len(nodes))
    prices, step = np.unique(nodes["complexity"][inner], return_inverse=True)
    n_splits = np.count_nonzero(inner) - np.append(0, np.bincount(step)).cumsum()
    savings = np.bincount(step, (nodes["risk"] - below)[inner])
    # Adding up from the leaves keeps a perfect fit at exactly 0.
    risks = np.append(nodes["risk"][~inner].sum(), savings).cumsum()
    risks[-1] = nodes["risk"][0]
    return np.column_stack([np.append(price, prices), n_splits, risks])[::-1]


def typical_prices(prices: Floats, first: float) -> Floats:
    """For each subtree, the geometric mean of the prices that give it; for the root, `first`."""
    means = np.sqrt(np.maximum(prices[:-1] * prices[1:], 0))
    return np.append(first, np.where(prices[1:] < 0, prices[1:], means))


def held_out_rows(folds: Integers, weight: Floats) -> list[Flags]:
    """For each fold, the rows that it leaves out."""
    if np.count_nonzero(np.bincount(folds, weight)) < 2:
        raise SplusError(
            "all the rows that have weight are in one fold, which leaves none to fit; "
            "give xval=0, or other folds"
        )
    return [folds == fold for fold in range(folds.max() + 1)]


class Folds:
    """The trees of all the folds as one table of nodes, pruned at each of the falling `prices`."""

    def __init__(
        self, method: Method, trees: Sequence[Grown], held_out: Sequence[Flags], prices: Floats
    ) -> None:
        self._method, self._n_prices = method, len(prices)
        self._where = np.empty(len(held_out[0]), np.intp)
        parents, entries, start = [], [], 0
        for tree, rows in zip(trees, held_out, strict=True):
            self._where[rows] = tree.where + start
            parent = tree.nodes["parent"]
            scaled = prices * share_of_weight(method.response, rows)
            entry = np.searchsorted(-scaled, -tree.nodes["complexity"][parent], side="right")
            entry[0] = 0
            parents.append(parent + start)
            entries.append(entry)
            start += len(parent)
        self._parent = np.concatenate(parents)
        self._entry = np.concatenate(entries)  # the first of the prices at which a node exists
        self.yval = np.concatenate([tree.nodes["yval"] for tree in trees])
        self.tallies = np.concatenate([tree.tallies for tree in trees])

    def errors(self) -> tuple[Floats, Floats]:
        """The total error at each price, and its standard error."""
        weight, size = self._method.response.weight, self._n_prices + 1
        changes = np.zeros((4, size))
        rows = np.flatnonzero(weight)
        node, until = self._where[rows], np.full(len(rows), self._n_prices)
        # Climbing from its leaf, a row meets the node that predicts it for each run of prices.
        while len(rows):
            since = self._entry[node]
            errors = self._method.errors(rows, self.yval[node])
            infinite = np.isinf(errors)
            errors[infinite] = 0
            weighted = errors * weight[rows]
            for change, amounts in zip(
                changes, (weighted, weighted * errors, errors > 0, infinite), strict=True
            ):
                if amounts.any():
                    change += np.bincount(since, amounts, size) - np.bincount(until, amounts, size)
            climbs = since > 0
            rows, node, until = rows[climbs], self._parent[node[climbs]], since[climbs]
        total, squares, n_wrong, n_infinite = changes.cumsum(axis=1)[:, :-1]
        spread = np.sqrt(np.maximum(squares - total * total / weight.sum(), 0))
        # The counts are exact, where the running totals keep traces of the errors that have left.
        table = np.where(n_infinite > 0, np.inf, np.where(n_wrong > 0, [total, spread], 0))
        return table[0], table[1]

    def nodes(self) -> Integers:
        """For each row and each price, the node that predicts it."""
        found, node = np.empty((len(self._where), self._n_prices), np.intp), self._where.copy()
        for column in reversed(range(self._n_prices)):
            while (is_gone := self._entry[node] > column).any():
                node[is_gone] = self._parent[node[is_gone]]
            found[:, column] = node
        return found


def chosen_row(cptable: Floats, rule: str) -> int:
    """The smallest tree with the least cross-validated error, or within its standard error."""
    if cptable.shape[1] < len(COLUMNS):
        raise SplusError(f"cp='{rule}' needs cross-validated errors, but the tree has xval=0")
    errors = cptable[:, 3]
    best = int(np.argmax(errors <= errors.min() * (1 + 1e-12)))
    if rule == "min":
        return best
    return int(np.argmax(errors <= errors[best] + cptable[best, 4]))
