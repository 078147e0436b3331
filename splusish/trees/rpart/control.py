"""The controls of rpart: how far a tree grows, what it records, and its cross-validation."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from splusish.arguments import check_call, checked, describe, number, whole
from splusish.base.random import draw_indices
from splusish.errors import ArgumentError, SplusError
from splusish.trees.nodes import MOST_DEPTH
from splusish.trees.predictors import Integers
from splusish.values import SList


@checked
def rpart_control(
    minsplit: int | None = None,
    minbucket: float | None = None,
    cp: float = 0.01,
    maxcompete: int = 4,
    maxsurrogate: int = 5,
    usesurrogate: int = 2,
    xval: Any = 10,
    surrogatestyle: int = 0,
    maxdepth: int = MOST_DEPTH,
) -> SList:
    """The controls of `rpart`, which also takes each of them as an argument of its own.

    Parameters
    ----------
    minsplit : the fewest rows in a node that may be split; 20, or three times `minbucket`
    minbucket : the fewest rows on either side of a split; a third of `minsplit`
    cp : the share of the root's risk that each split of a branch must save, on average
    maxcompete : how many runners-up to record at each node
    maxsurrogate : how many surrogates to record at each node
    usesurrogate : where a row goes that lacks the variable of a split: 0, no further; 1, by the
        first surrogate that it has; 2, the same, and failing that with the majority
    xval : the number of folds, 0 for none, or a label for the fold of each row
    surrogatestyle : rank surrogates by 0, the weight that they get right, or 1, its share of the
        rows that they can place
    maxdepth : the depth of the deepest node, from 1 to 30; the root has depth 0

    Examples
    --------
    >>> rpart_control(minbucket=4).minsplit
    12
    """
    if minbucket is not None:
        minbucket = whole(minbucket, "minbucket", 0, 2**31)
    if minsplit is None:
        minsplit = 20 if minbucket is None else 3 * minbucket
    minsplit = whole(minsplit, "minsplit", 0, 2**33)
    return SList(
        minsplit=minsplit,
        minbucket=round(minsplit / 3) if minbucket is None else minbucket,
        cp=number(cp, "cp", -1e9, 1e9),
        maxcompete=whole(maxcompete, "maxcompete", 0),
        maxsurrogate=whole(maxsurrogate, "maxsurrogate", 0),
        usesurrogate=whole(usesurrogate, "usesurrogate", 0, 2),
        surrogatestyle=whole(surrogatestyle, "surrogatestyle", 0, 1),
        maxdepth=whole(maxdepth, "maxdepth", 1, MOST_DEPTH),
        xval=checked_xval(xval),
    )


def merged_control(control: Any, given: Mapping[str, Any]) -> SList:
    """The `control` argument of a fit, under the controls that were `given` beside it."""
    if control is not None and not isinstance(control, Mapping | SList):
        raise ArgumentError(
            f"control must come from rpart_control(), or be a dict, not {describe(control)}"
        )
    chosen = {} if control is None else dict(control.items())
    chosen.update((name, value) for name, value in given.items() if value is not None)
    check_call(rpart_control, (), chosen)
    return rpart_control(**chosen)


def checked_xval(xval: Any) -> Any:
    """A number of folds, or a copy of the labels of the folds."""
    labels = np.array(xval, dtype=None if hasattr(xval, "dtype") else object)
    if labels.size == 1:
        count = whole(labels.item(), "xval", 0)
        if count == 1:
            raise ArgumentError("xval=1 leaves no rows to fit: use 2 or more folds, or 0 for none")
        return count
    is_plain = labels.dtype != object or all(map(np.isscalar, labels.flat))
    if labels.ndim != 1 or not is_plain or pd.isna(labels).any():
        raise ArgumentError("xval must be a number of folds, or a label for each row, none missing")
    return labels


def draw_folds(xval: Any, n_rows: int, omitted: Integers) -> Integers | None:
    """The fold of each row, from 0. Labels may cover the rows that were `omitted` too."""
    if isinstance(xval, int):
        return draw_indices(n_rows) % min(xval, n_rows) if xval else None
    if len(xval) == n_rows + len(omitted):
        xval = np.delete(xval, omitted)
    if len(xval) != n_rows:
        raise SplusError(f"xval labels {len(xval)} rows, but the tree is fitted to {n_rows}")
    folds, labels = pd.factorize(xval)
    if len(labels) < 2:
        raise SplusError("xval puts every row in one fold, which leaves no rows to fit")
    return folds
