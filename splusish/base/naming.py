"""The sizes and labels of a value, and their replacement."""

import math
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from splusish.arguments import checked
from splusish.base.casting import cast, count, counts, picked, texts
from splusish.base.cells import (
    Axes,
    Cells,
    axis_of,
    axis_text,
    is_frame,
    name_list,
    pack,
    unpack,
)
from splusish.base.columns import column_names
from splusish.base.fits import fit_components, is_fit
from splusish.base.replacement import refuse_fit
from splusish.base.sheets import automatic_rows
from splusish.base.subscripts import PLAIN_ARRAYS, dropped
from splusish.errors import SplusError, counted, listing
from splusish.values import LabelledArray, Loadings, SList
from splusish.values.dist import Dist

__all__ = [
    "NCOL",
    "NROW",
    "colnames",
    "dim",
    "dimnames",
    "drop",
    "labels",
    "length",
    "lengths",
    "names",
    "ncol",
    "nrow",
    "row_names",
    "rownames",
    "setNames",
    "set_colnames",
    "set_dim",
    "set_dimnames",
    "set_length",
    "set_names",
    "set_row_names",
    "set_rownames",
    "unname",
]


@checked
def length(x: Any) -> int:
    """The number of entries, of components of a list, or of columns of a data frame.

    Examples
    --------
    >>> from splusish import matrix
    >>> length(matrix(0, 2, 3))
    6
    """
    if type(x) in PLAIN_ARRAYS:
        return x.size
    if isinstance(x, SList | pd.Series | pd.Categorical):
        return len(x)
    return x.shape[1] if is_frame(x) else unpack(x).size


@checked
def lengths(x: Any) -> Any:
    """The length of each component of a list.

    Examples
    --------
    >>> from splusish import list_
    >>> lengths(list_(a=[1, 2], b=None))
    a b
    2 0
    """
    cells = unpack(x)
    sizes = np.array([length(part) for part in cast(cells, "list")], dtype=np.int64)
    return pack(Cells(sizes, "integer", (cells.names,)))


@checked
def dim(x: Any) -> Any:
    """The dimensions of a matrix, array, table or data frame; None for a vector.

    Examples
    --------
    >>> from splusish import matrix
    >>> dim(matrix(0, 2, 3))
    [1] 2 3
    """
    shape = shape_of(x)
    return pack(Cells(np.array(shape), "integer")) if shape else None


@checked
def nrow(x: Any) -> int | None:
    """The number of rows; None for a vector.

    Examples
    --------
    >>> from splusish import matrix
    >>> nrow(matrix(0, 2, 3))
    2
    """
    return next(iter(shape_of(x)), None)


@checked
def ncol(x: Any) -> int | None:
    """The number of columns; None for a vector.

    Examples
    --------
    >>> from splusish import matrix
    >>> ncol(matrix(0, 2, 3))
    3
    """
    return next(iter(shape_of(x)[1:]), None)


@checked
def NROW(x: Any) -> int:
    """The number of rows, where a vector counts as a column.

    Examples
    --------
    >>> NROW([1, 2])
    2
    """
    return (shape_of(x) or (length(x),))[0]


@checked
def NCOL(x: Any) -> int:
    """The number of columns, where a vector counts as one.

    Examples
    --------
    >>> NCOL([1, 2])
    1
    """
    return (shape_of(x)[1:] or (int(x is not None),))[0]


@checked
def names(x: Any) -> Any:
    """The names of the entries, components or columns; None if there are none.

    Examples
    --------
    >>> from splusish import c
    >>> names(c(a=1, b=2))
    [1] "a" "b"
    """
    if is_frame(x):
        return _text(axis_of(column_names(x.columns)))
    return _text(axis_of(list(fit_components(x))) if is_fit(x) else unpack(x).names)


@checked
def dimnames(x: Any) -> SList | None:
    """A list of the labels of each dimension; None if there are none.

    Examples
    --------
    >>> from splusish import cbind
    >>> dimnames(cbind(a=1, b=2))[1]
    [1] "a" "b"
    """
    axes = _axes(x)
    if all(axis is None for axis in axes):
        return None
    titles = ["" if axis is None or axis.name is None else str(axis.name) for axis in axes]
    return SList(map(_text, axes), titles)


@checked
def rownames(x: Any) -> Any:
    """The labels of the rows, as text.

    Examples
    --------
    >>> from splusish import data_frame
    >>> rownames(data_frame(x=[5, 6]))
    [1] "1" "2"
    """
    return _text(next(iter(_axes(x)), None))


row_names = rownames


@checked
def colnames(x: Any) -> Any:
    """The labels of the columns.

    Examples
    --------
    >>> from splusish import cbind
    >>> colnames(cbind(a=1, b=2))
    [1] "a" "b"
    """
    return _text(next(iter(_axes(x)[1:]), None))


@checked
def labels(object_: Any) -> Any:
    """The labels of the objects that have distances, or of the entries of a vector.

    Examples
    --------
    >>> from splusish import c
    >>> labels(c(a=1, b=2))
    [1] "a" "b"
    """
    if isinstance(object_, Dist):
        return None if object_.labels is None else _text(object_.index)
    if is_fit(object_):
        raise SplusError("labels() takes vectors, matrices and distances, not this kind of fit")
    if len(shape_of(object_)) > 1:
        pairs = zip(_axes(object_), shape_of(object_), strict=True)
        return SList(_text(automatic_rows(size) if axis is None else axis) for axis, size in pairs)
    cells = unpack(object_)
    given = [""] * cells.size if cells.names is None else name_list(cells.names)
    return _text(axis_of([name or str(place) for place, name in enumerate(given, start=1)]))


@checked
def set_names(x: Any, value: Any) -> Any:
    """S's `names(x) <- value`. None removes them.

    Examples
    --------
    >>> set_names([1, 2], ["a", "b"])
    a b
    1 2
    """
    refuse_fit(x)
    size, given = length(x), texts(value)
    if given.size > size:
        raise SplusError(f"there are {counted(given.size, 'name')} for only {size} entries")
    axis = None if value is None else axis_of(picked(given, np.arange(size), "character"))
    if is_frame(x):
        return x.set_axis([""] * size if axis is None else name_list(axis), axis=1)
    cells = unpack(x)
    if cells.data.ndim > 1 and axis is not None:
        raise SplusError("the entries of a matrix have no names; set its dimnames instead")
    if axis is not None and cells.is_table and cells.names is not None:
        axis = axis.rename(cells.names.name)
    if cells.data.ndim > 1:
        return x
    return pack(replace(cells, axes=(axis,), dist=None if axis is not None else cells.dist))


@checked
def setNames(object_: Any = None, nm: Any = None) -> Any:
    """A value with these names; by default, the names themselves.

    Examples
    --------
    >>> setNames([1, 2], ["a", "b"])
    a b
    1 2
    """
    return set_names(nm if object_ is None else object_, nm)


@checked
def set_dimnames(x: Any, value: Any) -> Any:
    """S's `dimnames(x) <- value`: a list with labels, or None, for each dimension.

    Examples
    --------
    >>> from splusish import diag
    >>> from splusish import list_
    >>> set_dimnames(diag(2), list_(None, ["a", "b"]))
         a b
    [1,] 1 0
    [2,] 0 1
    """
    shape = shape_of(x)
    if not shape:
        raise SplusError("a vector has no dimensions to label; set its names instead")
    return _with_axes(x, axes_from(value, shape))


@checked
def set_rownames(x: Any, value: Any) -> Any:
    """S's `rownames(x) <- value`. Those of a data frame must be distinct.

    Examples
    --------
    >>> from splusish import show
    >>> from splusish import data_frame
    >>> show(set_rownames(data_frame(x=[5, 6]), ["a", "b"]))
      x
    a 5
    b 6
    """
    return _with_axis(x, 0, value)


set_row_names = set_rownames


@checked
def set_colnames(x: Any, value: Any) -> Any:
    """S's `colnames(x) <- value`.

    Examples
    --------
    >>> from splusish import t
    >>> set_colnames(t([1, 2]), ["a", "b"])
         a b
    [1,] 1 2
    """
    return set_names(x, value) if is_frame(x) else _with_axis(x, 1, value)


@checked
def set_dim(x: Any, value: Any) -> Any:
    """S's `dim(x) <- value`: the same entries in another shape, without labels.

    Examples
    --------
    >>> set_dim([1, 2], [1, 2])
         [,1] [,2]
    [1,]    1    2
    """
    cells = unpack(x)
    shape = [cells.size] if value is None else counts(value, "dim").tolist()
    if math.prod(shape) != cells.size or not 0 < len(shape) <= 32:
        raise SplusError(f"{cells.size} entries do not fill dimensions of {shape}")
    return pack(Cells(cells.flat.reshape(shape, order="F"), cells.kind, (), cells.levels))


@checked
def set_length(x: Any, value: Any) -> Any:
    """S's `length(x) <- value`: cut short, or filled up with NA.

    Examples
    --------
    >>> set_length([1, 2], 3)
    [1]  1  2 NA
    """
    cells, size = unpack(x), count(value, "length")
    given = None if cells.names is None else [*axis_text(cells.names), *[""] * size][:size]
    data = picked(cells.flat, np.arange(size), cells.kind)
    return pack(cells.vector(data, None if given is None else axis_of(given)))


@checked
def unname(obj: Any) -> Any:
    """A value without its names or dimnames.

    Examples
    --------
    >>> from splusish import c
    >>> unname(c(a=1, b=2))
    [1] 1 2
    """
    return set_names(obj, None) if is_frame(obj) else pack(replace(unpack(obj), axes=()))


@checked
def drop(x: Any) -> Any:
    """An array without its dimensions of length 1.

    Examples
    --------
    >>> from splusish import cbind
    >>> drop(cbind(a=1, b=2))
    a b
    1 2
    """
    return x if is_frame(x) or 1 not in shape_of(x) else pack(dropped(unpack(x)))


def shape_of(x: Any) -> tuple[int, ...]:
    """S's dimensions, of which a vector has none."""
    if isinstance(x, np.ndarray | pd.DataFrame | LabelledArray):
        return x.shape if x.ndim > 1 else ()
    return x.shape if isinstance(x, pd.Series) and unpack(x).is_table else ()


def axes_from(dimnames: Any, shape: tuple[int, ...]) -> Axes:
    """A list of dimnames as the labels of an array of this shape."""
    cells = unpack(dimnames)
    if cells.size == 0 or (isinstance(dimnames, list | tuple) and cells.kind == "logical"):
        return (None,) * len(shape)  # Python's [None, None] has been read as two NAs
    if cells.kind != "list" or cells.size > len(shape):
        raise SplusError(f"dimnames must be a list of at most {len(shape)} vectors of labels")
    titles = [""] * cells.size if cells.names is None else name_list(cells.names)
    given = list(map(_axis_from, cells.data, shape, titles, range(1, len(shape) + 1)))
    return (*given, *[None] * (len(shape) - len(given)))


def frame_rows(value: Any, size: int) -> pd.Index:
    """Row names for a data frame of `size` rows. Whole numbers stay numbers."""
    cells = unpack(value)
    if cells.kind == "NULL":
        return automatic_rows(size)
    if cells.size != size:
        raise SplusError(f"there are {counted(cells.size, 'row name')} for {counted(size, 'row')}")
    is_whole = cells.data.dtype.kind == "i" and cells.levels is None
    rows = pd.Index(cells.flat) if is_whole else pd.Index(cast(cells, "character"))
    if rows.hasnans:
        raise SplusError("a row name of a data frame cannot be NA")
    if not rows.is_unique:
        repeated = listing(rows[rows.duplicated()].unique())
        raise SplusError(f"the row names of a data frame must differ, but {repeated} recur")
    return rows


def _axis_from(value: Any, extent: int, title: str | None, number: int) -> pd.Index | None:
    given = texts(value)
    if given.size not in (0, extent):
        raise SplusError(
            f"there are {counted(given.size, 'label')} for dimension {number}, "
            f"whose length is {extent}"
        )
    return axis_of(given, title or None) if given.size else None


def _axes(x: Any) -> Axes:
    if is_frame(x):
        return x.index.rename(None), axis_of(column_names(x.columns))
    if isinstance(x, pd.DataFrame):
        return tuple(None if isinstance(axis, pd.RangeIndex) else axis for axis in x.axes)
    return unpack(x).all_axes if shape_of(x) else ()


def _with_axis(x: Any, axis: int, value: Any) -> Any:
    shape = shape_of(x)
    if len(shape) <= axis:
        raise SplusError(f"a vector has no {('rows', 'columns')[axis]} to name; set its names")
    if is_frame(x):
        return x.set_axis(frame_rows(value, len(x)))
    axes = list(_axes(x))
    axes[axis] = _axis_from(value, shape[axis], getattr(axes[axis], "name", None), axis + 1)
    return _with_axes(x, tuple(axes))


def _with_axes(x: Any, axes: Axes) -> Any:
    if is_frame(x):
        return set_names(set_rownames(x, axes[0]), axes[1])
    result = pack(replace(unpack(x), axes=axes))
    return Loadings(result) if isinstance(x, Loadings) else result


def _text(axis: pd.Index | None) -> Any:
    return None if axis is None else pack(Cells(axis_text(axis).copy(), "character"))
