"""Joining two data frames on the columns that they share."""

from typing import Any

import numpy as np
import pandas as pd

from splusish.arguments import checked, flag
from splusish.base.binding import stacked_column
from splusish.base.casting import affordable, cast, picked, texts
from splusish.base.cells import Cells, axis_of, axis_text, objects
from splusish.base.frames import as_data_frame
from splusish.base.ordering import sorting_order
from splusish.base.positions import Positions, positions_within
from splusish.base.sets import row_codes
from splusish.base.sheets import Sheet, automatic_rows
from splusish.errors import ArgumentError, SplusError

__all__ = ["merge"]


@checked
def merge(
    x: Any,
    y: Any,
    by: Any = None,
    by_x: Any = None,
    by_y: Any = None,
    all_: bool = False,
    all_x: bool | None = None,
    all_y: bool | None = None,
    suffixes: Any = (".x", ".y"),
) -> pd.DataFrame:
    """The pairs of rows of two data frames that agree on some columns, sorted by those.

    Parameters
    ----------
    x, y : data frames
    by, by_x, by_y : the names or numbers of those columns, or "row.names"; by default, the
        names that both have
    all_, all_x, all_y : whether rows with no partner are kept, beside NAs
    suffixes : what tells apart other columns that both have

    Examples
    --------
    >>> from splusish import data_frame, show
    >>> show(merge(data_frame(id=[2, 1], x=[5, 6]), data_frame(id=[1, 2], y=["a", "b"])))
      id x y
    1  1 6 a
    2  2 5 b
    """
    left, right = (Sheet.of(as_data_frame(frame)) for frame in (x, y))
    by = [name for name in left.names if name in right.names] if by is None else by
    names, left_keys = _taken_keys(left, by if by_x is None else by_x)
    _, right_keys = _taken_keys(right, by if by_y is None else by_y)
    if not names or len(left_keys) != len(right_keys):
        raise SplusError("say with `by` which columns to match: as many in x as in y")
    keys = [stacked_column(list(pair), pair[0]) for pair in zip(left_keys, right_keys, strict=True)]
    keeps = [flag(all_ if own is None else own, "all") for own in (all_x, all_y)]
    rows, partners = _pairs(row_codes(keys, keys[0].size), len(left.rows), *keeps)
    sources = np.where(rows < 0, partners + len(left.rows), rows)
    all_pair = (rows >= 0).all() and (partners >= 0).all()
    sort_key = _sort_key([key.vector(key.data[sources]) for key in keys], by_label=bool(all_pair))
    order = sorting_order([sort_key], False, True)
    columns = [key.vector(key.data[sources[order]]) for key in keys]
    if (endings := texts(suffixes)).size != 2:
        raise ArgumentError("suffixes must be two strings")
    for sheet, other, chosen, ending in zip(
        (left, right), (right, left), (rows, partners), endings, strict=True
    ):
        names += [name + ending if name in other.names else name for name in sheet.names]
        columns += [x.vector(picked(x.data, chosen[order], x.kind)) for x in sheet.all_cells()]
    return Sheet(names, list(columns), automatic_rows(order.size)).frame()


def _taken_keys(sheet: Sheet, by: Any) -> tuple[list[str], list[Cells]]:
    """Remove the columns to match from `sheet`, and give their names and entries."""
    if texts(by).tolist() in (["row.names"], ["0"]):
        return ["Row.names"], [Cells(axis_text(sheet.rows), "character")]
    chosen = positions_within(by, len(sheet.names), axis_of(sheet.names), "column").tolist()
    if -1 in chosen:
        raise SplusError("a column to match cannot be NA")
    keys = [sheet.names[j] for j in chosen], [sheet.cells(j) for j in chosen]
    others = [j for j in range(len(sheet.names)) if j not in chosen]
    sheet.names, sheet.columns = (
        [sheet.names[j] for j in others],
        [sheet.columns[j] for j in others],
    )
    return keys


def _pairs(codes: Positions, n_left: int, all_x: bool, all_y: bool) -> tuple[Positions, Positions]:
    """The row of x and the row of y, or -1, behind each row of the result."""
    left, right = codes[:n_left], codes[n_left:]
    by_key = np.argsort(right, kind="stable")
    firsts, ends = (np.searchsorted(right[by_key], left, side) for side in ("left", "right"))
    sizes = ends - firsts
    steps = np.arange(affordable(sizes.sum())) - (sizes.cumsum() - sizes).repeat(sizes)
    lone_x = np.flatnonzero((sizes == 0) & all_x)
    lone_y = np.flatnonzero(~np.isin(right, left) & all_y)
    rows = [np.arange(n_left).repeat(sizes), lone_x, np.full(lone_y.size, -1)]
    partners = [by_key[firsts.repeat(sizes) + steps], np.full(lone_x.size, -1), lone_y]
    return np.concatenate(rows), np.concatenate(partners)


def _sort_key(keys: list[Cells], by_label: bool) -> Cells:
    """One column sorts in its own order, but a factor may go `by_label`; several sort as text."""
    if len(keys) == 1 and not (by_label and keys[0].levels is not None):
        return keys[0]
    rows = zip(*(cast(key, "character") for key in keys), strict=True)
    return Cells(objects("\r".join(text or "NA" for text in row) for row in rows), "character")
