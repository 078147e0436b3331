"""Spearman's tetrad differences, which all vanish if one factor explains the correlations."""

from itertools import combinations
from typing import Any

import numpy as np

from splusish.arguments import checked
from splusish.base.columns import column_names
from splusish.errors import ArgumentError, SplusError
from splusish.ordination.factors import FactorAnalysis
from splusish.ordination.sample import sample_of
from splusish.values import Matrix

MOST_VARIABLES = 60  # they make nearly half a million sets of four


@checked
def tetrads(x: Any = None, data: Any = None, covmat: Any = None) -> Matrix:
    """The three tetrad differences of the correlations, for each set of four variables.

    For variables 1, 2, 3 and 4, the column "12.34-13.24" is r12 r34 - r13 r24.

    Parameters
    ----------
    x : a `factanal` fit, a one-sided formula, a data frame or a matrix
    data : the rows of a formula
    covmat : covariances or correlations, in place of `x`

    Examples
    --------
    >>> from splusish.datasets import ability_cov
    >>> tetrads(covmat=ability_cov).round(3).head(1)
                                   12.34-13.24 12.34-14.23 13.24-14.23
    general, picture, blocks, maze       0.101       0.013      -0.088
    """
    if isinstance(x, FactorAnalysis):
        if data is not None or covmat is not None:
            raise ArgumentError("a fit has its own correlations; leave out data and covmat")
        x, covmat = None, x.correlation
    sample = sample_of(x, data, covmat)
    rows = None if sample.table is None else sample.table.values
    if rows is not None and rows.shape == rows.T.shape and np.allclose(rows, rows.T, atol=0):
        sample = sample_of(None, None, x if data is None else rows)  # no data are symmetric
    r, names = sample.correlations, column_names(sample.names)
    if not 4 <= len(r) <= MOST_VARIABLES:
        raise SplusError(f"tetrads() takes 4 to {MOST_VARIABLES} variables, and there are {len(r)}")
    a, b, c, d = np.array(list(combinations(range(len(r)), 4))).T
    first, second, third = r[a, b] * r[c, d], r[a, c] * r[b, d], r[a, d] * r[b, c]
    return Matrix(
        np.column_stack([first - second, first - third, second - third]),
        index=[", ".join(four) for four in combinations(names, 4)],
        columns=["12.34-13.24", "12.34-14.23", "13.24-14.23"],
    )
