"""Contingency tables from a formula."""

import math
from typing import Any

import numpy as np
import pandas as pd

from splusish.arguments import checked, flag
from splusish.base.columns import not_numeric
from splusish.errors import SplusError
from splusish.modeling.frame import model_frame
from splusish.numerics.memory import refuse_unless_it_fits
from splusish.values.tables import table_of


@checked
def xtabs(formula: Any, data: Any = None, subset: Any = None, *, na_rm: bool = False) -> Any:
    """Count the rows at each combination of levels, or sum the left side of the formula there.

    Rows with a missing factor are left out. A missing amount makes its cell NA, unless `na_rm`.
    The result is like `table`'s, and suits `corresp`.

    Examples
    --------
    >>> xtabs("n ~ g", {"g": ["a", "b", "a"], "n": [1, 2, 4]})
    g
    a b
    5 2
    """
    frame = model_frame(formula, data, subset=subset, na_action="na.pass")
    if not frame.terms.terms or any(len(term) > 1 for term in frame.terms.terms):
        raise SplusError("xtabs() needs factors joined by +, as in 'count ~ a + b'")
    amounts = frame.response if frame.terms.has_response else None
    if amounts is not None and amounts.kind not in ("number", "logical"):
        raise not_numeric(f"the left side, '{amounts.name}',", amounts.kind)
    factors = [variable.as_factor() for variable in frame.predictors]
    shape = [len(factor.levels) for factor in factors]
    if not (size := math.prod(shape)):
        raise SplusError("a factor of the table has only missing values")
    refuse_unless_it_fits(8 * size, "the table")
    is_left_out = np.any([factor.missing() for factor in factors], axis=0)
    if flag(na_rm, "na_rm") and amounts is not None:
        is_left_out |= amounts.missing()
    cells = np.ravel_multi_index(tuple(factor.values[~is_left_out] for factor in factors), shape)
    totals = np.bincount(cells, None if amounts is None else amounts.values[~is_left_out], size)
    axes = [pd.Index(factor.levels, dtype=object, name=factor.name) for factor in factors]
    return table_of(totals.reshape(shape), axes)
