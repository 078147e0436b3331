"""The words that both kinds of tree print: sets of levels, and the indented node numbers."""

from collections.abc import Sequence
from string import ascii_letters

import numpy as np

from splusish.trees.nodes import Nodes, Splits
from splusish.trees.predictors import LEFT, NEITHER, RIGHT, Sides


def level_sides(splits: Splits, split: int, n_levels: int) -> Sides:
    """The side of every level of a factor, ordered or not, under one split."""
    low_side = splits.low_side[split]
    if low_side == NEITHER:
        return splits.sides[splits.offset[split] :][:n_levels]
    return np.where(np.arange(n_levels) < splits.cut[split], low_side, -low_side).astype(np.int8)


def level_sets(sides: Sides, labels: Sequence[str], separator: str = ",") -> tuple[str, str]:
    """The labels of the levels that go left, and of those that go right.

    >>> level_sets(np.array([LEFT, RIGHT, NEITHER, LEFT]), "abcd")
    ('a,d', 'b')
    """
    left, right = (
        separator.join(labels[level] for level in np.flatnonzero(sides == side).tolist())
        for side in (LEFT, RIGHT)
    )
    return left, right


def lettered_sets(sides: Sides) -> tuple[str, str]:
    """As `level_sets`, with a letter for each level. Levels past the 52nd are numbered."""
    letters = [*ascii_letters, *(f"[{level + 1}]" for level in range(52, len(sides)))]
    return level_sets(sides, letters, separator="")


def branch_labels(nodes: Nodes, pairs: Sequence[tuple[str, str]]) -> list[str]:
    """The condition that leads into each node, from the (left, right) pair of each inner node."""
    labels = ["root"] * len(nodes)
    for node, (left, right) in zip(np.flatnonzero(~nodes.is_leaf), pairs, strict=True):
        labels[node + 1], labels[nodes.right[node]] = left, right
    return labels


def indented_numbers(nodes: Nodes, spaces: int = 2) -> list[str]:
    """The start of each node's line, such as `'   2)'`."""
    width = len(str(nodes.number.max()))
    return [
        f"{' ' * spaces * depth}{number:>{width}})"
        for number, depth in zip(nodes.number.tolist(), nodes.depth.tolist(), strict=True)
    ]
