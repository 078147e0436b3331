"""Counting by factors: `table`, and its margins and proportions."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from splusish.arguments import checked, choice, describe, whole
from splusish.base.columns import as_frame, column_names
from splusish.base.dots import gathered
from splusish.base.factors import as_categorical
from splusish.console.cells import as_atoms, label_text
from splusish.errors import ArgumentError, SplusError, listing, suggestion
from splusish.numerics.memory import refuse_unless_it_fits
from splusish.numerics.missing import NaN
from splusish.values import Matrix, SList, Vector
from splusish.values.tables import TABLES, table_of

__all__ = ["addmargins", "marginSums", "margin_table", "prop_table", "proportions", "table"]

_NOT_GIVEN: Any = object()


@checked
def table(
    *factors: Any,
    exclude: Any = _NOT_GIVEN,
    useNA: str | None = None,
    dnn: Any = None,
    **named: Any,
) -> Any:
    """Count the cases at each combination of levels.

    Parameters
    ----------
    *factors, **named : vectors of one length, matched by position, or one data frame or dict.
        A keyword or a column's name is the title of its dimension.
    exclude : levels to leave out. Missing values are then counted, unless they are among them.
    useNA : "no", "ifany" or "always": whether missing values have a level of their own
    dnn : the titles of the dimensions

    Returns
    -------
    A `OneWayTable` (a Series), a `Table` (a DataFrame) or a `ManyWayTable` (an array).

    Examples
    --------
    >>> table(truth=["a", "a", "b"], guess=["a", "b", "b"])
         guess
    truth a b
        a 1 1
        b 0 1
    """
    titles, vectors = _titled_vectors(factors, named, dnn)
    excluded = set() if exclude is _NOT_GIVEN or exclude is None else set(_labels(exclude))
    if useNA is None:
        useNA = "no" if exclude is _NOT_GIVEN or None in excluded else "ifany"
    useNA = choice(useNA, "useNA", ("no", "ifany", "always"))
    codes, levels = zip(*(_coded(vector, excluded, useNA) for vector in vectors), strict=True)
    if len(sizes := dict.fromkeys(map(len, codes))) > 1:
        raise SplusError(f"the factors of a table must have one length, not {listing(sizes)}")
    axes = [pd.Index(own, object, name=title) for own, title in zip(levels, titles, strict=True)]
    return table_of(_counts(codes, tuple(map(len, levels))), axes)


@checked
@np.errstate(all="ignore")
def margin_table(x: Any, margin: Any = None) -> Any:
    """Sum a table over all but the dimensions in `margin`, given by title or number (from 1).

    Examples
    --------
    >>> margin_table(table(g=["a", "a", "b"], h=["x", "y", "y"]), 1)
    g
    a b
    2 1
    """
    values, axes = _numbers_and_axes(x)
    kept = _dimensions(margin, axes)
    if not kept:
        return values.sum().item()
    sums = values.sum(axis=_others(kept, axes)).transpose(np.argsort(np.argsort(kept)))
    return _same_kind(x, sums, [axes[k] for k in kept])


@checked
@np.errstate(all="ignore")
def prop_table(x: Any, margin: Any = None) -> Any:
    """Divide a table by its total, or by those of its rows (`margin=1`) or columns (2).

    Examples
    --------
    >>> prop_table(table(g=["a", "a", "a", "b"]))
    g
       a    b
    0.75 0.25
    """
    values, axes = _numbers_and_axes(x)
    totals = values.sum(axis=_others(_dimensions(margin, axes), axes), keepdims=True)
    shares = np.where((values == 0) & (totals == 0), NaN, values / totals)
    return _same_kind(x, shares, axes)


@checked
@np.errstate(all="ignore")
def addmargins(A: Any, margin: Any = None) -> Any:
    """Add a level "Sum" to each dimension in `margin`, or to all.

    Examples
    --------
    >>> addmargins(table(g=["a", "a", "b"]))
    g
      a   b Sum
      2   1   3
    """
    values, axes = _numbers_and_axes(A)
    for k in _dimensions(margin, axes) or range(len(axes)):
        values = np.concatenate([values, values.sum(axis=k, keepdims=True)], axis=k)
        labels = [""] * len(axes[k]) if isinstance(axes[k], pd.RangeIndex) else axes[k]
        axes[k] = pd.Index([*labels, "Sum"], object, name=axes[k].name)
    return _same_kind(A, values, axes)


marginSums, proportions = margin_table, prop_table  # their newer names in R


def _titled_vectors(
    factors: tuple[Any, ...], named: dict[str, Any], dnn: Any
) -> tuple[list[str | None], list[Any]]:
    for name, value in named.items():
        if isinstance(value, str) and (hint := suggestion(name, ["useNA", "dnn", "exclude"])):
            raise ArgumentError(f"table() has no argument '{name}'{hint}")
    pairs = [(x.name or None, x.value) for x in gathered(factors, named)]
    if len(pairs) == 1 and _holds_columns(only := pairs[0][1]):
        if isinstance(only, Mapping | SList):
            stem, is_named = pairs[0][0] or "", any(only.keys())
            pairs = [
                (label_text(name) or None if is_named else f"{stem}.{number}", x)
                for number, (name, x) in enumerate(only.items(), start=1)
            ]
        else:
            frame = as_frame(only)
            pairs = list(
                zip(column_names(frame.columns), (x for _, x in frame.items()), strict=True)
            )
    if not pairs:
        raise ArgumentError("table() needs at least one vector to count")
    for title, vector in pairs:
        if vector is None or callable(vector) or _holds_columns(vector):
            what = f"'{title}'" if title else "each factor"
            raise ArgumentError(f"{what} of a table must be a vector, not {describe(vector)}")
    titles = [title for title, _ in pairs] if dnn is None else _labels(dnn)
    if len(titles) != len(pairs):
        raise SplusError(f"dnn has {len(titles)} titles for {len(pairs)} factors")
    return titles, [vector for _, vector in pairs]


def _holds_columns(x: Any) -> bool:
    return isinstance(x, Mapping | SList) or (hasattr(x, "columns") and not isinstance(x, Matrix))


def _labels(values: Any) -> list[str | None]:
    entries = np.ravel(as_atoms(values).values).tolist()
    return [None if pd.isna(entry) is True else label_text(entry) for entry in entries]


def _coded(
    vector: Any, excluded: set[str | None], useNA: str
) -> tuple[NDArray[np.intp], list[str | None]]:
    """Each case's level, which is -1 if it is not to be counted, and the levels."""
    factor = as_categorical(vector)
    levels = [*factor.categories.tolist(), None]  # the last place serves code -1
    kept = np.array([level not in excluded for level in levels])
    kept[-1] = useNA == "always" or (useNA == "ifany" and bool((factor.codes < 0).any()))
    renumbered = np.where(kept, kept.cumsum() - 1, -1)
    return renumbered[factor.codes], [x for x, keep in zip(levels, kept, strict=True) if keep]


def _counts(codes: tuple[NDArray[np.intp], ...], shape: tuple[int, ...]) -> NDArray[np.intp]:
    size = math.prod(shape)
    what = f"a table of {' x '.join(map(str, shape))} cells"
    refuse_unless_it_fits(16 * size, what, "group the values first, with cut()")
    cells, counted = codes[0], codes[0] >= 0
    for own, extent in zip(codes[1:], shape[1:], strict=True):
        cells, counted = cells * extent + own, counted & (own >= 0)
    return np.bincount(cells[counted], minlength=size).reshape(shape)


def _numbers_and_axes(x: Any) -> tuple[NDArray[Any], list[pd.Index]]:
    values, mode = as_atoms(x)
    if mode not in ("numeric", "integer", "logical") or values.ndim == 0:
        raise ArgumentError(f"a table, matrix or vector of numbers is needed, not {describe(x)}")
    if values.dtype == object:
        values = np.array(values.tolist(), dtype=float if pd.isna(values).any() else None)
    return values, list(getattr(x, "axes", None) or map(pd.RangeIndex, values.shape))


def _dimensions(margin: Any, axes: list[pd.Index]) -> list[int]:
    titles = [axis.name for axis in axes]
    dimensions = [
        titles.index(entry)
        if isinstance(entry, str) and entry in titles
        else whole(entry, "margin, unless it is a dimension's title,", 1, len(axes)) - 1
        for entry in ([] if margin is None else np.ravel(np.array(margin, dtype=object)))
    ]
    if len(set(dimensions)) < len(dimensions):
        raise SplusError("margin names one dimension twice")
    return dimensions


def _others(kept: list[int], axes: list[pd.Index]) -> tuple[int, ...]:
    return tuple(k for k in range(len(axes)) if k not in kept)


def _same_kind(x: Any, values: NDArray[Any], axes: list[pd.Index]) -> Any:
    if isinstance(x, TABLES) or len(axes) > 2:
        return table_of(values, axes)
    if len(axes) == 1:
        return Vector(values, index=axes[0])
    return Matrix(values, index=axes[0], columns=axes[1])
