"""Splitting by factors, and statistics of each group."""

import math
from typing import Any

import numpy as np
import pandas as pd

from splusish.arguments import checked, either, flag
from splusish.base.applying import arranged
from splusish.base.building import joined
from splusish.base.casting import affordable, cast, numbers, picked, recycled
from splusish.base.categories import crossed_factor, factor, factors_in, levels_of
from splusish.base.cells import (
    NA,
    Cells,
    Kind,
    axis_of,
    codes_of,
    is_frame,
    is_opaque,
    list_cells,
    name_list,
    pack,
    unpack,
    untitled,
)
from splusish.base.dots import Named, unnamed
from splusish.base.frames import as_data_frame, complete_cases
from splusish.base.functions import function_of
from splusish.base.ordering import sorting_order
from splusish.base.positions import ALL, Positions
from splusish.base.reductions import mean
from splusish.base.replacement import set_at
from splusish.base.sheets import Sheet, automatic_rows, full_matrix, picked_rows, unpack_numbers
from splusish.base.subscripts import at, is_list_like, taken, without_unused_levels
from splusish.errors import ArgumentError, SplusError, counted, warn
from splusish.syntax.nodes import Apply, Name, unchain
from splusish.syntax.parser import parse_expression
from splusish.values import SList, Vector
from splusish.values.labelled_array import title_of
from splusish.values.printable import Report

__all__ = ["aggregate", "ave", "reorder", "rowsum", "split", "tapply", "unsplit"]


class ByGroup(Vector):
    """A value for each level of a factor, whose name is printed above them."""

    @property
    def _constructor(self) -> type["ByGroup"]:
        return ByGroup

    def report(self, digits: int | None = None) -> Report:  # type: ignore[override]
        yield title_of(self.index)
        yield from super().report(digits)


@checked
def split(x: Any, f: Any, drop: bool = False, sep: str = ".") -> SList:
    """A list of the entries, or rows, at each level of a factor or of a list of factors.

    Examples
    --------
    >>> split([1, 2, 3], ["a", "b", "a"]).a
    [1] 1 3
    """
    groups = crossed_factor(factors_in(f), str(sep))
    groups = without_unused_levels(groups) if flag(drop, "drop") else groups
    cells = None if is_frame(x) else unpack(x)
    size = len(x) if cells is None else cells.size
    if size and not groups.size:
        raise SplusError(f"an empty factor cannot split {counted(size, 'value')}")
    if size and size % groups.size:
        warn(f"a factor of length {groups.size} does not split {counted(size, 'value')} evenly")
    members = _members(recycled(codes_of(groups), size), levels_of(groups).size)
    parts = (picked_rows(x, rows) if cells is None else _part(cells, rows) for rows in members)
    return SList(parts, levels_of(groups))


@checked
def tapply(
    X: Any,
    INDEX: Any,
    FUN: Any,
    *args: Any,
    default: Any = NA,
    simplify: bool = True,
    **keywords: Any,
) -> Any:
    """`FUN` of the entries at each level of a factor, or in each cell of a list of factors.

    Examples
    --------
    >>> from splusish import sum_
    >>> tapply([1, 2, 3], ["a", "b", "a"], sum_)
    a b
    4 2
    """
    cells, function, factors = unpack(X), function_of(FUN), factors_in(INDEX)
    shape = [levels_of(x).size for x in factors]
    members = _members(_cell_codes(factors, cells.size), affordable(math.prod(shape)))
    results = [function(_part(cells, rows), *args, **keywords) for rows in members if rows.size]
    places = np.cumsum([rows.size > 0 for rows in members], dtype=np.intp) - 1
    places[[rows.size == 0 for rows in members]] = -1
    whole = list_cells(results)
    if flag(simplify, "simplify") and all(
        not is_opaque(x) and unpack(x).size == 1 for x in results
    ):
        whole = joined([Named("", x) for x in [*results, default]], use_names=False)
        data = whole.data[places]
    else:
        data = picked(whole.data, places, "list")
    titles = _titles(INDEX, len(factors))
    axes = tuple(
        axis_of(levels_of(x), title or None) for x, title in zip(factors, titles, strict=True)
    )
    result = pack(Cells(data.reshape(shape, order="F"), whole.kind, axes))
    return ByGroup(result) if isinstance(result, Vector) and titles[0] else result


@checked
def ave(x: Any, *factors: Any, FUN: Any = mean) -> Any:
    """Each entry replaced by the mean of its group, or by what another `FUN` gives for it.

    Examples
    --------
    >>> ave([1, 2, 5], ["a", "b", "a"])
    [1] 3 2 3
    """
    cells, function = unpack(x), function_of(FUN)
    groups = factors_in(SList(unnamed(factors) or [np.zeros(cells.size)]))
    members = _occupied(_cell_codes(groups, cells.size))
    results = [unpack(function(_part(cells, rows))) for rows in members]
    if any(not x.size or rows.size % x.size for x, rows in zip(results, members, strict=True)):
        raise SplusError("FUN must give one value for a group, or one for each of its entries")
    spread = (
        x.vector(recycled(x.flat, rows.size)) for x, rows in zip(results, members, strict=True)
    )
    new = joined([Named("", x) for x in spread], use_names=False)
    return set_at(x, np.concatenate([np.arange(0), *members]) + 1, value=new)


@checked
def aggregate(
    x: Any, by: Any = None, FUN: Any = None, *args: Any, data: Any = None, **keywords: Any
) -> pd.DataFrame:
    """A data frame of `FUN` of each column of `x`, for each combination of the list `by`.

    `x` may be a formula of the names in `data`, such as `"cbind(y, z) ~ g + h"` or `". ~ g"`.
    Rows with a missing value in any of those are then left out.

    Examples
    --------
    >>> from splusish import show
    >>> from splusish import data_frame, list_
    >>> show(aggregate(data_frame(y=[1, 2, 3]), list_(g=["a", "b", "a"]), mean))
      g y
    1 a 2
    2 b 2
    """
    if isinstance(x, str) or type(x).__name__ == "Formula":
        if data is not None and FUN is None:
            by, FUN = None, by
        x, by = _sides(getattr(x, "source", x), as_data_frame(either(data=data, by=by)))
    elif data is not None or not is_list_like(by):
        raise ArgumentError("aggregate() takes a formula and data, or columns and a list, `by`")
    sheet, function = Sheet.of(as_data_frame(x)), function_of(FUN)
    members = _occupied(_cell_codes(factors_in(by), len(sheet.rows)))
    firsts = np.array([rows[0] for rows in members], dtype=np.intp)
    keys = [x.vector(x.flat[firsts]) for x in map(unpack, unpack(by).data)]
    names = [title or f"Group.{k}" for k, title in enumerate(_titles(by, len(keys)), start=1)]
    result = Sheet(names, list(keys), automatic_rows(len(members)))
    for name, cells in zip(sheet.names, sheet.all_cells(), strict=True):
        results = [function(_part(cells, rows), *args, **keywords) for rows in members]
        _add_results(result, name, arranged(results, [len(members)], (None,)))
    return result.frame()


@checked
def reorder(
    x: Any, X: Any, FUN: Any = mean, *args: Any, decreasing: bool = False, **keywords: Any
) -> Any:
    """A factor with its levels in the order of their means of `X`, or of another `FUN`.

    Examples
    --------
    >>> from splusish import levels
    >>> levels(reorder(factor(["a", "b"]), [9, 1]))
    [1] "b" "a"
    """
    scores = unpack(tapply(X, x, FUN, *args, **keywords))
    if is_list_like(x):
        raise SplusError("reorder() takes one factor, not a list or a data frame")
    return factor(x, levels_of(factors_in(x)[0])[sorting_order([scores], decreasing, True)])


@checked
def rowsum(x: Any, group: Any, na_rm: bool = False) -> Any:
    """The sums of the rows of a matrix or data frame in each group.

    Examples
    --------
    >>> rowsum([1, 2, 3], ["a", "b", "a"])
      [,1]
    a    4
    b    2
    """
    cells = full_matrix(unpack_numbers(x, "rowsum()"))
    groups = without_unused_levels(factors_in(group)[0])
    values, codes = numbers(cells, "rowsum()"), _cell_codes([groups], len(cells.data))
    if (codes < 0).any():
        raise SplusError("group has missing values; leave those rows out")
    values = np.where(np.isnan(values), 0, values) if flag(na_rm, "na_rm") else values
    sums = np.zeros((levels_of(groups).size, values.shape[1]))
    for j, column in enumerate(values.T):
        sums[:, j] = np.bincount(codes, column, len(sums))
    kind: Kind = "double" if cells.kind == "double" else "integer"
    columns = None if (labels := cells.all_axes[1]) is None else untitled(labels)
    result = pack(Cells(sums, kind, (axis_of(levels_of(groups)), columns)))
    return as_data_frame(result) if is_frame(x) else result


@checked
def unsplit(value: Any, f: Any) -> Any:
    """The vector that `split` by `f` took apart.

    Examples
    --------
    >>> from splusish import list_
    >>> unsplit(list_([1, 3], 2), ["a", "b", "a"])
    [1] 1 2 3
    """
    groups, parts = crossed_factor(factors_in(f), "."), cast(unpack(value), "list")
    members = _members(codes_of(groups), levels_of(groups).size)
    if any(map(is_frame, parts)) or [unpack(x).size for x in parts] != list(map(len, members)):
        raise SplusError("value must hold a vector for each level of f, as long as its group")
    whole = joined([Named("", x) for x in parts], use_names=False)
    places = np.full(groups.size, -1)
    places[np.concatenate([np.arange(0), *members])] = np.arange(whole.size)
    return pack(taken(whole, places))


def _sides(source: str, data: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The complete rows of the columns that each side of a formula names."""
    node = parse_expression(source)
    if not isinstance(node, Apply) or node.name != "~" or len(node.operands) != 2:
        raise SplusError(f"aggregate() needs a formula with two sides, not '{source}'")
    left, right = node.operands
    first, links = unchain(right, ("+", "*", ":"))
    sides = [
        left.operands if isinstance(left, Apply) and left.name == "cbind" else [left],
        [first, *(link.operands[1] for link in links)],
    ]
    given = [[x.name for x in side if isinstance(x, Name)] for side in sides]
    if list(map(len, given)) != list(map(len, sides)):
        raise SplusError("aggregate()'s formula takes names; make other columns with transform()")
    rest = [name for name in Sheet.of(data).names if name not in given[0] + given[1]]
    x, by = (at(data, rest if names == ["."] else names) for names in given)
    is_complete = complete_cases(x, by)
    return at(x, is_complete, ALL, drop=False), at(by, is_complete, ALL, drop=False)


def _part(cells: Cells, rows: Positions) -> Any:
    part = taken(cells, rows)
    part.is_table = False
    return pack(part)


def _cell_codes(factors: list[Cells], size: int) -> Positions:
    """The cell of each entry, with the first factor running fastest; -1 if any is missing."""
    if any(x.size != size for x in factors):
        lengths = ", ".join(str(x.size) for x in factors)
        raise SplusError(f"there are {counted(size, 'value')}, but the factors have {lengths}")
    if len(factors) == 1:
        return codes_of(factors[0])
    shape = [max(levels_of(x).size, 1) for x in factors]
    if math.prod(shape) > 2**62:
        raise SplusError("the factors have too many combinations of levels")
    codes = np.array([codes_of(x) for x in factors])
    cells = np.ravel_multi_index(tuple(codes), shape, mode="clip", order="F")
    return np.where((codes < 0).any(axis=0), -1, cells)


def _members(codes: Positions, n_groups: int) -> list[Positions]:
    """The positions in each group."""
    # In the narrowest type, numpy sorts by radix.
    order = np.argsort((codes + 1).astype(np.min_scalar_type(n_groups)), kind="stable")
    return np.split(order, np.bincount(codes + 1, minlength=n_groups + 1).cumsum()[:-1])[1:]


def _occupied(codes: Positions) -> list[Positions]:
    places, distinct = pd.factorize(np.append(-1, codes), sort=True)
    return _members(places[1:] - 1, len(distinct) - 1)


def _titles(factors: Any, size: int) -> list[str]:
    names = unpack(factors).names if is_list_like(factors) else None
    return [""] * size if names is None else name_list(names)


def _add_results(sheet: Sheet, name: str, results: Cells) -> None:
    """One column; or, where each group gave several values, one for each of them."""
    if results.kind == "list":
        raise SplusError(f"FUN must give the same number of values for each group of '{name}'")
    if results.data.ndim == 1:
        sheet.names.append(name)
        sheet.columns.append(results)
        return
    labels = results.all_axes[0]
    endings = range(1, len(results.data) + 1) if labels is None else name_list(labels)
    sheet.names += [f"{name}.{ending}" for ending in endings]
    sheet.columns += [results.vector(values) for values in results.data]
