"""Tables of counts, or of proportions, in one, two or more ways."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from splusish.console.cells import as_atoms, format_cells
from splusish.console.matrices import array_report, matrix_report
from splusish.console.vectors import vector_report
from splusish.values.labelled import Matrix, Vector
from splusish.values.labelled_array import LabelledArray, title_of
from splusish.values.printable import Report


class OneWayTable(Vector):
    """Counts by one factor. The name of the index is printed above them.

    Examples
    --------
    >>> OneWayTable([3, 12], index=pd.Index(["a", "b"], name="group"))
    group
     a  b
     3 12
    """

    @property
    def _constructor(self) -> type["OneWayTable"]:
        return OneWayTable

    def report(  # type: ignore[override]
        self, digits: int | None = None, zero_print: str = "0", na_print: str = ""
    ) -> Report:
        if self.empty:
            yield _empty(self.shape)
            return
        yield title_of(self.index)
        yield from vector_report(_cells(self, digits, zero_print, na_print), self.index)


class Table(Matrix):
    """Counts by two factors. The names of the axes are printed as their titles.

    Examples
    --------
    >>> Table([[3, 0], [1, 12]], index=["a", "b"], columns=["x", "y"])
    <BLANKLINE>
         x  y
      a  3  0
      b  1 12
    """

    @property
    def _constructor(self) -> type["Table"]:
        return Table

    def report(  # type: ignore[override]
        self, digits: int | None = None, zero_print: str = "0", na_print: str = ""
    ) -> Report:
        if self.empty:
            yield _empty(self.shape)
            return
        cells = _cells(self, digits, zero_print, na_print)
        titles = title_of(self.index), title_of(self.columns)
        yield from matrix_report(cells, self.index, self.columns, right=True, titles=titles)


class ManyWayTable(LabelledArray):
    """Counts by three or more factors, printed as a series of two-way tables."""

    @classmethod
    def labelled(cls, values: NDArray[Any], axes: Sequence[pd.Index]) -> Any:
        return table_of(values, axes)

    def report(  # type: ignore[override]
        self, digits: int | None = None, zero_print: str = "0", na_print: str = ""
    ) -> Report:
        if self.values.size == 0:
            yield _empty(self.shape)
            return
        cells = _cells(self.values, digits, zero_print, na_print)
        yield from array_report(cells, self.axes, list(map(title_of, self.axes)), right=True)


TABLES = (OneWayTable, Table, ManyWayTable)


def table_of(counts: NDArray[Any], axes: Sequence[pd.Index]) -> Any:
    """The table that has as many ways as there are `axes`."""
    if len(axes) == 1:
        return OneWayTable(counts, index=axes[0])
    if len(axes) == 2:
        return Table(counts, index=axes[0], columns=axes[1])
    return ManyWayTable(counts, axes)


def _cells(table: Any, digits: int | None, zero_print: str, na_print: str) -> NDArray[Any]:
    """The entries of a table share their digits, whatever column they are in."""
    atoms = as_atoms(table)
    cells = np.array(
        format_cells(atoms._replace(values=atoms.values.ravel()), digits), dtype=object
    )
    cells = cells.reshape(atoms.values.shape)
    cells[pd.isna(atoms.values)] = str(na_print)
    if zero_print != "0":
        cells[atoms.values == 0] = str(zero_print)
    return cells


def _empty(shape: Sequence[int]) -> str:
    return f"< table of extent {' x '.join(map(str, shape))} >"
