"""The one form in which the vocabulary sees a value, and the way there and back.

Users hold scalars, arrays, Series, Categoricals and so on. `unpack` turns any of them into
`Cells`, so that each function is written once; `pack` gives the user's kind of value back.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from numbers import Real
from typing import Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from splusish.arguments import describe
from splusish.base.columns import as_frame, as_numbers, column_kind, column_names
from splusish.base.factors import as_categorical, from_codes
from splusish.base.fits import fit_components, is_fit
from splusish.console.cells import label_text
from splusish.console.matrices import matrix_report
from splusish.console.numbers import format_number
from splusish.errors import ArgumentError, SplusError
from splusish.values import Array, LabelledArray, Matrix, SList, Vector
from splusish.values.dist import Dist
from splusish.values.printable import Printable, Report
from splusish.values.tables import TABLES, table_of

Kind = Literal["NULL", "logical", "integer", "double", "character", "list"]
Axes = tuple[pd.Index | None, ...]
Data = NDArray[Any]

NA: Any = pd.NA
_KIND_OF_DTYPE: dict[str, Kind] = {"b": "logical", "i": "integer", "u": "integer", "f": "double"}
_DTYPE_OF_KIND = {"logical": np.bool_, "integer": np.int64, "double": np.float64}
_SCALARS = (str, Real, np.bool_, type(None), type(NA))


@dataclass(slots=True)
class Cells:
    """An S value taken apart.

    Logicals and integers are held as floats when one of them is missing, and missing text is
    None. A factor is integers from 1, with `levels`. `data` is never written to.
    """

    data: Data
    kind: Kind
    axes: Axes = ()  # the labels of each dimension; empty if there are none at all
    levels: Data | None = None
    ordered: bool = False
    is_table: bool = False
    dist: Dist | None = None  # the distances that these are the entries of

    @property
    def flat(self) -> Data:
        """The entries in S's order: down the columns."""
        return self.data if self.data.ndim == 1 else self.data.ravel(order="F")

    @property
    def size(self) -> int:
        return self.data.size

    @property
    def names(self) -> pd.Index | None:
        return self.axes[0] if self.axes and self.data.ndim == 1 else None

    @property
    def all_axes(self) -> Axes:
        return self.axes or (None,) * self.data.ndim

    def like(self, data: Data, kind: Kind | None = None) -> "Cells":
        """Other entries in this shape, with these labels. Given a `kind`, it is no factor."""
        shaped = data.reshape(self.data.shape, order="F")
        levels = None if kind else self.levels
        return Cells(
            shaped, kind or self.kind, self.axes, levels, self.ordered, self.is_table, self.dist
        )

    def vector(self, data: Data, names: pd.Index | None = None) -> "Cells":
        """A vector of this kind, and with these levels."""
        return Cells(data, self.kind, (names,), self.levels, self.ordered)


class EmptiedList(SList):
    """An empty list that once had names, which R's print remembers."""

    def report(self, digits: int | None = None, quote: bool | None = None) -> Report:
        yield from super().report(digits, quote) if len(self) else ["named list()"]


class ListMatrix(Printable):
    """A matrix whose entries are any values. Subscript it with `at` and `element`."""

    def __init__(self, cells: Cells) -> None:
        self._cells = replace(cells, data=_read_only(cells.data.copy()))
        self.ndim = 2
        self.shape: tuple[int, ...] = cells.data.shape

    def __len__(self) -> int:
        return self._cells.size

    def report(self, digits: int | None = None, quote: bool | None = None) -> Report:
        texts = objects(_in_brief(x, digits, quote is not False) for x in self._cells.data.ravel())
        rows, columns = (None if x is None else name_list(x) for x in self._cells.all_axes)
        yield from matrix_report(texts.reshape(self.shape), rows, columns, quote=False)


def _in_brief(x: Any, digits: int | None, quote: bool) -> str:
    """A single value, or else the kind and the length."""
    if is_opaque(x):
        return "?"
    cells = unpack(x)
    if cells.kind == "NULL":
        return "NULL"
    if cells.size == 1 and cells.levels is not None:
        return str(_entries(cells)[0] or "NA")
    if cells.size != 1 or cells.kind == "list":
        kind = "data.frame" if is_frame(x) else "factor" if cells.levels is not None else cells.kind
        return f"{'numeric' if kind == 'double' else kind},{cells.size}"
    entry = scalar_at(cells, 0)
    if cells.kind == "double":
        return format_number(entry, digits)
    if isinstance(entry, str):
        return f'"{entry}"' if quote else entry
    return "NA" if pd.isna(entry) else str(entry).upper()


def unpack(x: Any) -> Cells:
    """Any value as `Cells`. A data frame is the list of its columns, and a fit of its components.

    >>> unpack([1, None]).data, unpack(np.array([True])).kind
    (array([ 1., nan]), 'logical')
    """
    if isinstance(x, np.ndarray):
        return _of_array(x)
    if isinstance(x, Cells):
        return x
    if x is None:
        return Cells(np.empty(0, dtype=bool), "NULL")
    if isinstance(x, _SCALARS):
        return _of_scalar(x)
    if isinstance(x, ListMatrix):
        return replace(x._cells)
    if isinstance(x, Dist):
        return Cells(x.values, "double", dist=x)
    if isinstance(x, pd.Series | Matrix | LabelledArray):
        return _of_labelled(x)
    if isinstance(x, pd.DataFrame):
        columns = (column_value(column) for _, column in x.items())
        return list_cells(columns, column_names(x.columns))
    if isinstance(x, SList | Mapping):
        return list_cells((value for _, value in x.items()), map(label_text, x.keys()))
    if isinstance(x, list | tuple | range):
        return _of_sequence(x)
    if isinstance(x, pd.Index | pd.api.extensions.ExtensionArray):
        return _of_column(x)
    return _of_other(x)


def pack(cells: Cells) -> Any:
    """The value that a user holds: a scalar, an `Array`, a `Vector`, a `Matrix`, and so on.

    >>> pack(unpack([1, None]))
    [1]  1 NA
    """
    data, axes = cells.data, cells.axes
    if cells.kind == "NULL":
        return None
    if cells.kind == "list":
        if data.ndim > 2:
            raise SplusError("an array cannot hold lists; unlist() them first, or use a matrix")
        if data.ndim == 2:
            return ListMatrix(cells)
        if cells.names is None:
            return SList(data.tolist())
        names = ["<NA>" if name is None else name for name in axis_text(cells.names)]
        return SList(data.tolist(), names) if names else EmptiedList()
    has_labels = any(axis is not None for axis in axes)
    if cells.levels is not None and data.ndim == 1:
        factor = stored(cells)
        return Vector(factor, index=axes[0]) if has_labels else factor
    if cells.dist is not None and cells.kind == "double":
        return replace(cells.dist, values=_owned(data))
    if not has_labels:
        return scalar_at(cells, 0) if data.shape == (1,) else _entries(cells).view(Array)
    full = [
        pd.RangeIndex(size) if axis is None else axis
        for axis, size in zip(axes, data.shape, strict=True)
    ]
    entries = _entries(cells)
    if cells.is_table:
        return table_of(entries, full)
    if data.ndim == 1:
        return Vector(entries, index=full[0], dtype=entries.dtype, copy=False)
    if data.ndim == 2:
        if full[0].name is not None and full[1].name is None:
            full[1] = full[1].rename("")
        return Matrix(entries, index=full[0], columns=full[1], dtype=entries.dtype, copy=False)
    return LabelledArray(entries, full)


def scalar_at(cells: Cells, position: int) -> Any:
    """One entry, without its name, as a Python value."""
    entry = cells.flat.item(position)
    if cells.kind in ("double", "list"):
        return entry
    if cells.levels is not None:
        return stored(cells.vector(cells.flat[[position]]))
    if entry is None or entry != entry:
        return math.nan if cells.kind == "integer" else NA
    return entry if cells.kind == "character" else (bool if cells.kind == "logical" else int)(entry)


def stored(cells: Cells) -> Any:
    """A vector as a column of a data frame holds it."""
    if cells.levels is not None:
        return from_codes(codes_of(cells), cells.levels, cells.ordered)
    entries = _entries(cells.vector(cells.flat))
    is_nullable = cells.kind == "logical" and entries.dtype == object
    return pd.array(entries, dtype="boolean") if is_nullable else entries


def column_value(column: pd.Series) -> Any:
    """A column of a data frame as S gives it: without the row names."""
    if isinstance(column.dtype, np.dtype) and column.dtype.kind in "fib" and len(column) != 1:
        return _read_only(column.to_numpy()).view(Array)  # so that `d$x[i]` copies nothing
    if isinstance(column.dtype, pd.CategoricalDtype):
        return as_categorical(column)
    return pack(_of_column(column))


def codes_of(factor: Cells) -> NDArray[np.intp]:
    """Each entry's place among the levels, from 0; -1 if it is missing."""
    data = factor.flat
    return (np.nan_to_num(data) if data.dtype.kind == "f" else data).astype(np.intp, copy=False) - 1


def factor_cells(codes: Data, levels: Any, ordered: bool = False, axes: Axes = ()) -> Cells:
    """The factor with these places among its `levels`."""
    is_missing = codes < 0
    data = np.where(is_missing, np.nan, codes + 1.0) if is_missing.any() else codes + np.int64(1)
    return Cells(data, "integer", axes, np.asarray(levels, dtype=object), ordered)


def list_cells(values: Iterable[Any], names: Iterable[Any] | None = None) -> Cells:
    """A list of these components."""
    labels = [] if names is None else list(names)
    return Cells(objects(values), "list", (axis_of(labels),) if any(labels) else ())


def objects(values: Iterable[Any]) -> Data:
    """An array with one of `values` in each place, even if they are arrays themselves."""
    return np.fromiter(values, dtype=object)


def axis_of(labels: Any, title: str | None = None) -> pd.Index:
    """Text as the labels of a dimension."""
    return pd.Index(labels, dtype=object, name=title, tupleize_cols=False)


def untitled(axis: pd.Index) -> pd.Index:
    """Labels without the name of their dimension, and on one level."""
    flat = axis.to_flat_index()
    return flat if flat.name is None else flat.rename(None)


def axis_text(axis: pd.Index) -> Data:
    """The labels of a dimension as text, with None for a missing one."""
    if isinstance(axis, pd.RangeIndex) and axis.start == 0 and axis.step == 1:
        axis = axis + 1
    if axis.dtype == np.int64:
        return objects(map(str, axis.tolist()))
    labels = axis.to_numpy(dtype=object)
    if pd.api.types.infer_dtype(labels, skipna=False) == "string":
        return labels
    return objects(None if pd.isna(label) is True else label_text(label) for label in labels)


def name_list(axis: pd.Index) -> list[str]:
    """Labels as plain strings."""
    return ["NA" if label is None else label for label in axis_text(axis)]


def is_frame(x: Any) -> bool:
    """Whether `x` is a data frame to S; a `Matrix` is one only to pandas."""
    return isinstance(x, pd.DataFrame) and not isinstance(x, Matrix)


def _of_scalar(x: Any) -> Cells:
    if x is NA:
        return Cells(np.array([np.nan]), "logical")
    if isinstance(x, str):
        return Cells(np.array([str(x)], dtype=object), "character")
    if isinstance(x, bool | np.generic):
        return _of_array(np.array([x]))
    # S's literals are doubles, and a Python int stands for one.
    return Cells(np.array([as_float(x)]), "double")


def as_float(number: Any) -> float:
    """A Python number as a double, which is infinite if the number is beyond all doubles."""
    try:
        return float(number)
    except OverflowError:
        return math.inf if number > 0 else -math.inf


def _of_array(array: Data) -> Cells:
    if type(array) is not np.ndarray:
        is_masked = hasattr(array, "mask")
        array = np.array(array.tolist(), dtype=object) if is_masked else np.asarray(array)
    if array.ndim == 0:
        array = array.reshape(1)
    if kind := _KIND_OF_DTYPE.get(array.dtype.kind):
        return Cells(_read_only(array.astype(_DTYPE_OF_KIND[kind], copy=False)), kind)
    cells = _of_objects(array.ravel())
    cells.data = cells.data.reshape(array.shape)
    return cells


def _of_column(column: Any) -> Cells:
    if isinstance(column.dtype, pd.CategoricalDtype):
        factor = as_categorical(column)
        return factor_cells(factor.codes, factor.categories, factor.ordered)
    if isinstance(column.dtype, np.dtype):
        return _of_array(column.to_numpy())
    if isinstance(column.dtype, pd.StringDtype):
        codes, distinct = pd.factorize(column)  # far quicker than making each string anew
        return Cells(objects([*distinct.tolist(), None])[codes], "character")
    if kind := _KIND_OF_DTYPE.get(column.dtype.kind):
        return Cells(narrowed(as_numbers(column), kind), kind)
    return _of_objects(column)


def _of_objects(entries: Any) -> Cells:
    if entries.dtype == object and pd.api.types.infer_dtype(entries, skipna=False) == "string":
        return Cells(_read_only(np.asarray(entries)), "character")
    held = column_kind(entries, "the vector")
    if held == "text":
        texts = np.asarray(entries, dtype=object)
        is_missing = pd.isna(texts)
        texts = np.where(is_missing, objects([None]), texts) if is_missing.any() else texts
        return Cells(_read_only(texts), "character")
    kind: Kind = "logical" if held == "logical" else "double"
    values = as_numbers(entries)
    if kind == "double":
        # `as_numbers` takes the mark off a NaN, and only floats say that NAs are numbers.
        floats = [i for i in np.flatnonzero(np.isnan(values)) if isinstance(entries[i], float)]
        values[floats] = entries[floats]
        kind = "logical" if not floats and np.isnan(values).all() else kind
    return Cells(narrowed(values, kind), kind)


def _of_labelled(x: Any) -> Cells:
    if isinstance(x, pd.Series):
        cells = _of_column(x)
        # A column of a frame has row numbers or dates for an index; only text is names to S.
        if not isinstance(x, Vector) and x.index.inferred_type != "string":
            return cells
    else:
        cells = _of_array(x.values)
    cells.is_table, axes = isinstance(x, TABLES), [axis.to_flat_index() for axis in x.axes]
    # A table always has titles, if only blank ones; a matrix has them if its columns do.
    if cells.is_table and len(axes) > 1:
        axes = [axis.rename("") if axis.name is None else axis for axis in axes]
    elif len(axes) == 2 and axes[1].name is None and axes[0].name is not None:
        axes = [axes[0].rename(None), axes[1]]
    cells.axes = tuple(None if isinstance(axis, pd.RangeIndex) else axis for axis in axes)
    return cells


def _of_sequence(entries: Sequence[Any]) -> Cells:
    if isinstance(entries, range):
        return Cells(np.arange(entries.start, entries.stop, entries.step), "integer")
    types = set(map(type, entries))
    if not all(issubclass(held, _SCALARS) for held in types):
        return list_cells(entries)
    if any(issubclass(held, str) for held in types):
        texts = (None if pd.isna(entry) else label_text(entry) for entry in entries)
        return Cells(objects(texts), "character")
    values = np.array([np.nan if x is None or x is NA else as_float(x) for x in entries])
    kind: Kind = "logical" if types <= {bool, np.bool_, type(None), type(NA)} else "double"
    return Cells(narrowed(values, kind), kind)


def _of_other(x: Any) -> Cells:
    if is_fit(x):
        return unpack(fit_components(x))
    if type(x).__module__.partition(".")[0] in ("polars", "pyarrow"):
        frame = as_frame(x)
        return unpack(frame if hasattr(x, "columns") else frame.iloc[:, 0])
    raise ArgumentError(
        f"{describe(x)} has no entries that S can work on; give numbers, logicals or text, "
        "alone or in a list, an array, a Series or a data frame"
    )


def unpack_anything(x: Any) -> Cells:
    """Like `unpack`, but a value with no entries, such as a formula, is a list of itself."""
    return list_cells([x]) if is_opaque(x) else unpack(x)


def is_opaque(x: Any) -> bool:
    """Whether `x` is like a function, a formula or a call: a value with no entries."""
    return not (isinstance(x, (*_SCALARS, Cells)) or is_fit(x) or hasattr(x, "__len__"))


def narrowed(values: Data, kind: Kind) -> Data:
    """Floats that stand for logicals or integers in their own dtype, if none is missing."""
    if kind in ("logical", "integer") and values.dtype.kind == "f" and not np.isnan(values).any():
        return values.astype(_DTYPE_OF_KIND[kind])
    return values


def _entries(cells: Cells) -> Data:
    data = narrowed(cells.data, cells.kind)
    if cells.levels is not None:
        return np.append(cells.levels, objects([None]))[codes_of(cells)].reshape(
            data.shape, order="F"
        )
    if cells.kind == "logical" and data.dtype.kind == "f":
        return np.where(np.isnan(data), objects([None]), data != 0)
    if cells.kind == "character" and data.size == 0:
        return data.astype(str)  # an empty array of objects would not say that it is for text
    return _owned(data)


def _read_only(array: Data) -> Data:
    view = array.view()
    view.flags.writeable = False
    return view


def _owned(data: Data) -> Data:
    """What is read-only here is the user's own, and must not be handed back."""
    return data if data.flags.writeable else data.copy(order="K")
