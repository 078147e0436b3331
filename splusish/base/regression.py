"""Least squares on a matrix, as S did it before it had formulas."""

from typing import Any

import numpy as np
import pandas as pd

from splusish.arguments import checked, flag
from splusish.base.columns import numeric_matrix
from splusish.base.reflections import qr, qr_coef, qr_resid
from splusish.errors import SplusError
from splusish.values import Matrix, SList

__all__ = ["lsfit"]


@checked
def lsfit(x: Any, y: Any, *, intercept: bool = True) -> SList:
    """Regress a vector `y` on the columns of `x`. `abline` draws the result; `lm` does far more.

    Returns
    -------
    A list of `coefficients`, `residuals`, `intercept` and `qr`.

    Examples
    --------
    >>> lsfit([1, 2, 3], [2, 4, 7]).coefficients
     Intercept          X
    -0.6666667  2.5000000
    """
    (design, _, columns), response = numeric_matrix(x, "x"), numeric_matrix(y, "y").values
    if response.shape != (len(design), 1):
        raise SplusError(f"y must be one vector, with a value for each of {len(design)} rows of x")
    names = [str(name) for name in columns]
    if isinstance(columns, pd.RangeIndex):
        names = [f"X{number + 1}" for number in columns] if len(columns) > 1 else ["X"]
    if intercept := flag(intercept, "intercept"):
        design, names = np.column_stack([np.ones(len(design)), design]), ["Intercept", *names]
    factors = qr(Matrix(design, columns=names))
    if factors.rank < len(names):
        raise SplusError("the columns of x depend on one another; use lm(), which allows for that")
    fit = {"coefficients": qr_coef(factors, response[:, 0])}
    fit["residuals"] = qr_resid(factors, response[:, 0])
    return SList(fit | {"intercept": intercept, "qr": factors})
