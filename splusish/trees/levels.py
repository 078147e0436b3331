"""Splitting a factor into two sets of levels: the search over subsets, and its limit."""

import numpy as np

from splusish.errors import SplusError
from splusish.numerics.jit import inlined
from splusish.trees.predictors import Predictors

# With three or more classes, k levels have 2^(k - 1) splits, and no order of them is known to
# hold the best. At this limit a node takes about a second.
MOST_LEVELS = 26


def subsets_to_search(predictors: Predictors, n_classes: int) -> int:
    """The sets of levels that one node may have to try. Refuses a factor that has too many."""
    if n_classes < 3:
        return 0
    subsets = 0
    for variable in np.flatnonzero(predictors.set_sizes):
        codes = predictors.values[variable]
        n_levels = len(np.unique(codes[~np.isnan(codes)]))
        if n_levels > MOST_LEVELS:
            raise SplusError(
                f"'{predictors.names[variable]}' has {n_levels} levels, and with {n_classes} "
                f"classes every set of them must be tried, so the limit is {MOST_LEVELS}; "
                "merge some levels, make it an ordered factor, or leave it out"
            )
        subsets += 2**n_levels // 2
    return subsets


@inlined
def next_to_move(step: int) -> int:
    """The level that changes sides at a step, from 1, of a walk through all subsets (Gray code).

    >>> [next_to_move(step) for step in range(1, 8)]
    [0, 1, 0, 2, 0, 1, 0]
    """
    level = 0
    while (step >> level) & 1 == 0:
        level += 1
    return level
