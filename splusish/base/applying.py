"""Calling a function on each component, row, column or pair."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from splusish.arguments import checked, choice, describe, flag
from splusish.base.building import components, joined
from splusish.base.casting import affordable, cast, common_kind, count, recycled
from splusish.base.cells import (
    Axes,
    Cells,
    axis_of,
    is_opaque,
    list_cells,
    objects,
    pack,
    unpack,
    unpack_anything,
)
from splusish.base.dots import Named, gathered
from splusish.base.functions import do_call, function_of
from splusish.base.margins import margins_of
from splusish.base.sheets import full_matrix, unpack_matrix
from splusish.base.subscripts import at
from splusish.errors import ArgumentError, SplusError
from splusish.values import Array, SList

__all__ = [
    "Filter",
    "Map",
    "Reduce",
    "apply",
    "lapply",
    "mapply",
    "outer",
    "replicate",
    "sapply",
    "vapply",
]


@checked
def lapply(X: Any, FUN: Any, *args: Any, **keywords: Any) -> SList:
    """A list of what `FUN` gives for each component, entry or column. Further arguments go to it.

    Examples
    --------
    >>> from splusish import list_, sum_
    >>> lapply(list_(a=[1, 2]), sum_)
    $a
    [1] 3
    <BLANKLINE>
    """
    cells, function = unpack(X), function_of(FUN)
    results = objects([function(part, *args, **keywords) for part in cast(cells, "list")])
    return pack(Cells(results, "list", (cells.names,)))


@checked
def sapply(
    X: Any,
    FUN: Any,
    *args: Any,
    simplify: bool | str = True,
    USE_NAMES: bool = True,
    **keywords: Any,
) -> Any:
    """Like `lapply`, but results of one length become a vector, or the columns of a matrix.

    With `simplify="array"`, results that are matrices become the layers of an array.

    Examples
    --------
    >>> from splusish import list_, range_
    >>> sapply(list_(a=[1, 2], b=[5, 3]), range_)
         a b
    [1,] 1 3
    [2,] 2 5
    """
    results = unpack(lapply(X, FUN, *args, **keywords))
    results.axes = (_names_for(X, USE_NAMES),)
    if not isinstance(simplify, str):
        return pack(simplified(results) if flag(simplify, "simplify") else results)
    choice(simplify, "simplify", ["array"])
    whole, parts = simplified(results), [unpack(x) for x in results.data]
    if whole.data.ndim == 2 and len({x.data.shape for x in parts}) == 1:
        data = whole.data.reshape(*parts[0].data.shape, -1, order="F")
        whole = Cells(data, whole.kind, (*parts[0].all_axes, results.names))
    return pack(whole)


@checked
def vapply(
    X: Any, FUN: Any, FUN_VALUE: Any, *args: Any, USE_NAMES: bool = True, **keywords: Any
) -> Any:
    """Like `sapply`, but each result must be as long as `FUN_VALUE`, and be text only if it is.

    Examples
    --------
    >>> from splusish import length, list_, numeric
    >>> vapply(list_([1, 2], 3), length, numeric(1))
    [1] 2 1
    """
    pattern, results = unpack(FUN_VALUE), unpack(lapply(X, FUN, *args, **keywords))
    parts = [unpack(result) for result in results.data]
    for place, part in enumerate(parts, start=1):
        if part.size != pattern.size or (part.kind == "character") != (pattern.kind == "character"):
            raise SplusError(f"result {place} is not of the length and kind of FUN_VALUE")
    kind = common_kind([pattern, *parts])
    data = np.concatenate([pattern.flat[:0], *(cast(part, kind) for part in parts)])
    names = _names_for(X, USE_NAMES)
    if pattern.size == 1:
        return pack(Cells(data, kind, (names,)))
    rows = next((x.names for x in [pattern, *parts[:1]] if x.names is not None and USE_NAMES), None)
    return pack(Cells(data.reshape(len(parts), pattern.size).T, kind, (rows, names)))


@checked
def mapply(
    FUN: Any,
    *values: Any,
    MoreArgs: Any = None,
    SIMPLIFY: bool = True,
    USE_NAMES: bool = True,
    **named: Any,
) -> Any:
    """Like `sapply`, but `FUN` takes one entry from each of several vectors.

    Examples
    --------
    >>> from splusish import max_
    >>> mapply(max_, [1, 5], [4, 2])
    [1] 4 5
    """
    given = gathered(values, named)
    lists = [cast(unpack(part.value), "list") for part in given]
    size = max(map(len, lists)) if lists and all(map(len, lists)) else 0
    more = components(unpack(MoreArgs))
    names = [part.name for part in [*given, *more]]
    rows = zip(*(recycled(entries, size) for entries in lists), strict=True)
    results = list_cells(
        do_call(FUN, SList([*row, *(x.value for x in more)], names)) for row in rows
    )
    if size and len(lists[0]) == size:
        results.axes = (_names_for(given[0].value, USE_NAMES),)
    return pack(simplified(results) if flag(SIMPLIFY, "SIMPLIFY") else results)


@checked
def Map(f: Any, *values: Any, **named: Any) -> SList:
    """Like `mapply`, but the results stay a list.

    Examples
    --------
    >>> from splusish import length, max_
    >>> length(Map(max_, [1, 5], [4, 2]))
    2
    """
    return mapply(f, *values, SIMPLIFY=False, **named)


@checked
def Filter(f: Any, x: Any) -> Any:
    """The entries, components or columns for which `f` is TRUE.

    Examples
    --------
    >>> from splusish import data_frame, is_numeric, names
    >>> names(Filter(is_numeric, data_frame(x=1, g="a")))
    'x'
    """
    is_kept = cast(joined(components(unpack(lapply(x, f))), recursive=True), "logical") == 1
    return at(x, np.flatnonzero(is_kept) + 1)


@checked
def Reduce(f: Any, x: Any, init: Any = None, right: bool = False, accumulate: bool = False) -> Any:
    """Combine the components of `x` from the left, or the `right`; `accumulate` keeps every step.

    Examples
    --------
    >>> Reduce("+", [1, 2, 3], accumulate=True)
    [1] 1 3 6
    """
    function, steps = function_of(f, "f"), [] if init is None else [init]
    keeps_steps = flag(accumulate, "accumulate")
    direction = -1 if flag(right, "right") else 1
    for part in cast(unpack(x), "list")[::direction]:
        step = function(*(steps[-1], part)[::direction]) if steps else part
        steps[len(steps) if keeps_steps else 0 :] = [step]
    if not keeps_steps:
        return steps[0] if steps else None
    results = list_cells(steps[::direction])
    return pack(simplified(results) if all(unpack(x).size == 1 for x in steps) else results)


@checked
def replicate(n: Any, expr: Callable[[], Any], simplify: bool = True) -> Any:
    """What `n` calls of a function give, put together as by `sapply`.

    Examples
    --------
    >>> replicate(2, lambda: 7)
    [1] 7 7
    """
    if not callable(expr):
        raise ArgumentError(f"expr must be a function, such as a lambda, not {describe(expr)}")
    return sapply(range(count(n, "n")), lambda _: expr(), simplify=simplify)


@checked
def apply(X: Any, MARGIN: Any, FUN: Any, *args: Any, simplify: bool = True, **keywords: Any) -> Any:
    """`FUN` of each row (`MARGIN` 1), column (2) or layer. Longer results become columns.

    Examples
    --------
    >>> from splusish import cbind, max_
    >>> apply(cbind(a=[1, 2], b=[5, 3]), 2, max_)
    a b
    2 5
    """
    cells, function = unpack_matrix(X), function_of(FUN)
    cells = full_matrix(X) if cells.dist is not None else cells
    kept, axes = margins_of(cells, MARGIN), cells.all_axes
    others = [axis for axis in range(cells.data.ndim) if axis not in kept]
    outer_shape = [cells.data.shape[axis] for axis in kept]
    # With the kept dimensions first and reversed, numpy's order of the slices is S's.
    moved = cells.data.transpose(kept[::-1] + others).copy()
    slices = moved.reshape(math.prod(outer_shape), *(moved.shape[len(kept) :] or [1]))
    inner_axes = tuple(axes[axis] for axis in others)
    parts = (pack(Cells(part, cells.kind, inner_axes)) for part in slices)
    if cells.kind == "double" and slices[:1].size > 1 and all(x is None for x in inner_axes):
        parts = (part for part in slices.view(Array))
    results = [function(part, *args, **keywords) for part in parts]
    outer_axes = tuple(axes[axis] for axis in kept)
    if flag(simplify, "simplify"):
        return pack(arranged(results, outer_shape, outer_axes))
    return pack(Cells(objects(results).reshape(outer_shape, order="F"), "list", outer_axes))


@checked
def outer(X: Any, Y: Any, FUN: Any = "*", *args: Any, **keywords: Any) -> Any:
    """`FUN` of every pair of an entry of `X` and one of `Y`. It is called once, on two vectors.

    Examples
    --------
    >>> outer([1, 2], [1, 10])
         [,1] [,2]
    [1,]    1   10
    [2,]    2   20
    """
    left, right = unpack_matrix(X), unpack_matrix(Y)
    size = affordable(left.size * right.size)
    firsts, seconds = np.tile(left.flat, right.size), right.flat.repeat(left.size)
    function = function_of(FUN)
    result = unpack(
        function(pack(left.vector(firsts)), pack(right.vector(seconds)), *args, **keywords)
    )
    if result.size != size:
        raise SplusError(
            f"FUN gave {result.size} values for {size} pairs; it must work on whole vectors"
        )
    data = result.flat.reshape(left.data.shape + right.data.shape, order="F")
    kind = "double" if FUN == "*" else result.kind
    data = data.astype(np.float64, copy=False) if kind == "double" else data
    return pack(Cells(data, kind, left.all_axes + right.all_axes, result.levels))


def simplified(results: Cells) -> Cells:
    """A list of results as a vector or a matrix, if they are all of one length."""
    values = results.data.tolist()
    if (plain := _plain_vector(values)) is not None:
        return Cells(plain.data, plain.kind, results.axes)
    parts = [unpack_anything(value) for value in values]
    sizes = {part.size for part in parts}
    if len(sizes) != 1 or 0 in sizes:
        return results
    if sizes == {1}:
        if any(map(is_opaque, values)):
            return results
        if any(part.names is not None or part.kind == "list" for part in parts):
            return joined(components(results))
        return replace(_end_to_end(parts), axes=results.axes)
    whole = _end_to_end(parts)
    data = whole.data.reshape(len(parts), -1).T
    return Cells(data, whole.kind, (parts[0].names, results.names), whole.levels)


def arranged(results: list[Any], shape: list[int], axes: Axes) -> Cells:
    """One result for each cell of an array, as an array: with a dimension more if they are long."""
    whole = _plain_vector(results)
    parts = [] if whole is not None else [unpack_anything(result) for result in results]
    sizes = {part.size for part in parts} or {1}
    if len(sizes) > 1 or any(part.kind == "list" for part in parts):
        return Cells(objects(results).reshape(shape, order="F"), "list", axes)
    whole = _end_to_end(parts) if whole is None else whole
    kind = whole.kind if whole.levels is None else "character"
    (size,), data = sizes, cast(whole, kind)
    if size == 0 or not results:
        return Cells(data, kind)
    if size == 1:
        return Cells(data.reshape(shape, order="F"), kind, axes)
    rows = parts[0].names
    if rows is not None and not all(x.names is not None and rows.equals(x.names) for x in parts):
        rows = None
    return Cells(data.reshape([size, *shape], order="F"), kind, (rows, *axes))


def _plain_vector(values: list[Any]) -> Cells | None:
    """The quick way for the usual results, which are single Python numbers or logicals."""
    types = set(map(type, values))
    return unpack(values) if types and (types <= {float, int} or types == {bool}) else None


def _end_to_end(parts: list[Cells]) -> Cells:
    return joined([Named("", part) for part in parts], use_names=False)


def _names_for(x: Any, use_names: Any) -> Any:
    """The names of results: those of `x`, or else its own text."""
    cells = unpack(x)
    if flag(use_names, "USE_NAMES") and cells.names is None and cells.kind == "character":
        return axis_of(cells.flat)
    return None if cells.names is None else cells.names.rename(None)
