"""Factors, which are pandas Categoricals whose levels are text."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from splusish.arguments import describe
from splusish.base.collation import text_order
from splusish.console.cells import label_text
from splusish.errors import SplusError


def as_categorical(values: Any) -> pd.Categorical:
    """`values` as a factor, with text for levels.

    A Categorical keeps its own order and its unused levels. Text is put in the dialect's order,
    and numbers in theirs, under S's labels. The result shares no memory with `values`.

    >>> list(as_categorical(["b", "A", "a", None, "B"]).categories)
    ['a', 'A', 'b', 'B']
    >>> list(as_categorical([1e5, 10, 2]).categories)
    ['2', '10', '1e+05']
    """
    if isinstance(getattr(values, "dtype", None), pd.CategoricalDtype):
        given = values if isinstance(values, pd.Categorical) else values.array
        if given.categories.inferred_type == "string":
            return given.copy()
        order = np.arange(len(given.categories))
        return _coded(given.codes, _labels(given.categories), order, given.ordered)
    codes, distinct = _distinct(values)
    labels = _labels(distinct)
    is_text = pd.api.types.infer_dtype(distinct) in ("string", "mixed", "mixed-integer")
    return _coded(codes, labels, text_order(labels) if is_text else distinct.argsort(), False)


def from_codes(codes: NDArray[Any], levels: Any, ordered: bool = False) -> pd.Categorical:
    """The factor with these codes, which count from 0 and are -1 where a value is missing."""
    dtype = pd.CategoricalDtype(pd.Index(levels, dtype=object), ordered=ordered)
    return pd.Categorical.from_codes(codes, dtype=dtype, validate=False)


def _distinct(values: Any) -> tuple[NDArray[np.intp], pd.Index]:
    if isinstance(values, list | tuple | range):
        values = pd.Series(values, dtype=None if len(values) else object)
    elif not isinstance(values, pd.Series | pd.Index | pd.api.extensions.ExtensionArray):
        values = np.asarray(values).ravel(order="F")
    try:
        codes, distinct = pd.factorize(values)
    except (TypeError, NotImplementedError):
        raise SplusError(
            f"a factor needs one number or text in each place, which {describe(values)} "
            "of lists or other collections does not have"
        ) from None
    return codes, pd.Index(distinct, tupleize_cols=False)


def _labels(distinct: pd.Index) -> list[str]:
    if distinct.inferred_type == "string":
        return distinct.tolist()
    if distinct.dtype.kind in "mM":
        return distinct.astype(str).tolist()
    if distinct.dtype == np.float32:  # it stands for its shortest decimal, not for 0.10000000149
        distinct = pd.Index(distinct.to_numpy().astype(str).astype(np.float64))
    return [label_text(value) for value in distinct.tolist()]


def _coded(
    codes: NDArray[Any], labels: list[str], order: NDArray[np.intp], ordered: bool
) -> pd.Categorical:
    """Renumber `codes` to follow `order`. Values with one label, like 0.3 and 0.1 + 0.2, merge."""
    ranks, levels = pd.factorize(np.array(labels, dtype=object)[order])
    renumbered = np.full(len(labels) + 1, -1, dtype=np.int32)  # the last place serves code -1
    renumbered[order] = ranks
    return from_codes(renumbered[codes], levels, ordered)
