"""Whether two values are the same, exactly or nearly."""

from operator import ne
from typing import Any

import numpy as np

from splusish.arguments import checked, flag, number
from splusish.base.casting import cast, missing
from splusish.base.cells import Cells, axis_text, is_frame, is_opaque, name_list, pack, unpack
from splusish.base.classes import mode
from splusish.base.precision import long_sum
from splusish.console.numbers import format_number
from splusish.errors import SplusError
from splusish.numerics.missing import is_undefined

__all__ = ["all_equal", "identical", "isFALSE", "isTRUE"]


@checked
def identical(x: Any, y: Any) -> bool:
    """Whether two values have the same entries, kind, shape and labels.

    Integers and doubles count as one kind, since a Python int stands for either.

    Examples
    --------
    >>> from splusish import c
    >>> identical([1, 2], c(1, 2)), identical([1, 2], c(a=1, b=2))
    (True, False)
    """
    if x is y or is_opaque(x) or is_opaque(y):
        return x is y or _same_opaque(x, y)
    a, b = unpack(x), unpack(y)
    if mode(x) != mode(y) or _differences_of_form(x, y, a, b) or a.size != b.size:
        return False
    if a.kind == "list":
        return all(map(identical, a.data, b.data))
    if a.kind == "character":
        return bool((a.data == b.data).all())
    first, second = cast(a, "double"), cast(b, "double")
    same_gaps = np.array_equal(is_undefined(first), is_undefined(second))
    return same_gaps and np.array_equal(first, second, equal_nan=True)


@checked
def all_equal(
    target: Any,
    current: Any,
    tolerance: float = 1.5e-8,
    scale: float | None = None,
    check_attributes: bool = True,
    check_names: bool = True,
) -> Any:
    """True if two values are nearly the same; otherwise text that says how they differ.

    Numbers agree if the mean of their differences, among those that differ at all, is within
    `tolerance` of the mean size of `target`, or of `scale`.

    Examples
    --------
    >>> all_equal(1, 1 + 1e-10)
    True
    >>> all_equal(1, 1.1)
    'Mean relative difference: 0.1'
    """
    limit = number(tolerance, "tolerance", 0)
    unit = None if scale is None else number(scale, "scale", 0)
    checks_form = flag(check_attributes, "check_attributes")
    checks_names = checks_form and flag(check_names, "check_names")

    def differences(x: Any, y: Any) -> list[str]:
        if x is y:
            return []
        if is_opaque(x) or is_opaque(y):
            return [] if _same_opaque(x, y) else ["target, current do not match when deparsed"]
        if mode(x) != mode(y):
            return [f"Modes: {mode(x)}, {mode(y)}"]
        a, b = unpack(x), unpack(y)
        found = _differences_of_form(x, y, a, b, checks_names) if checks_form else []
        if a.size != b.size:
            kind = "Numeric: lengths" if mode(x) == "numeric" else "Lengths"
            return [*found, f"{kind} ({a.size}, {b.size}) differ"]
        if a.kind != "list":
            return found + _differences_of_entries(a, b, limit, unit)
        names = [""] * a.size if a.names is None else name_list(a.names)
        for place, (name, first, second) in enumerate(zip(names, a.data, b.data, strict=True), 1):
            tag = f"“{name}”" if name else place
            found += [f"Component {tag}: {text}" for text in differences(first, second)]
        return found

    found = differences(target, current)
    return pack(unpack(found)) if found else True


@checked
def isTRUE(x: Any) -> bool:
    """Whether `x` is one TRUE, and nothing else.

    Examples
    --------
    >>> isTRUE(all_equal(1, 2))
    False
    """
    return _is_just(x, True)


@checked
def isFALSE(x: Any) -> bool:
    """Whether `x` is one FALSE, and nothing else.

    Examples
    --------
    >>> from splusish import NA
    >>> isFALSE(NA)
    False
    """
    return _is_just(x, False)


def _is_just(x: Any, truth: bool) -> bool:
    cells = unpack(x)
    return cells.kind == "logical" and cells.size == 1 and bool(cells.flat[0] == truth)


def _same_opaque(x: Any, y: Any) -> bool:
    if callable(x) and callable(y):
        raise SplusError("two functions cannot be compared; compare what they return")
    return type(x) is type(y) and repr(x) == repr(y)


def _labels(axis: Any) -> list[Any] | None:
    return None if axis is None else axis_text(axis).tolist()


def _differences_of_form(
    x: Any, y: Any, a: Cells, b: Cells, checks_names: bool = True
) -> list[str]:
    found = []
    first, second = _labels(a.names), _labels(b.names)
    if checks_names and first != second:
        if first is None or second is None:
            has, lacks = ("current", "target") if first is None else ("target", "current")
            found.append(f"names for {has} but not for {lacks}")
        else:
            found.append(f"Names: {_mismatches(sum(map(ne, first, second)), 'string')}")
    if a.data.ndim + b.data.ndim > 2 and a.data.shape != b.data.shape:
        found.append("Attributes: < the dimensions differ >")
    elif a.data.ndim > 1 and list(map(_labels, a.all_axes)) != list(map(_labels, b.all_axes)):
        found.append("Attributes: < the dimnames differ >")
    forms = [(is_frame(v), w.is_table, w.dist is None, w.ordered) for v, w in ((x, a), (y, b))]
    if forms[0] != forms[1]:
        found.append("Attributes: < the classes differ >")
    elif is_frame(x) and _labels(x.index) != _labels(y.index):
        found.append("Attributes: < the row names differ >")
    if not np.array_equal(a.levels, b.levels):  # type: ignore[arg-type]
        found.append("Attributes: < the levels differ >")
    return found


def _differences_of_entries(a: Cells, b: Cells, limit: float, unit: float | None) -> list[str]:
    gaps, other_gaps = missing(a), missing(b)
    if (gaps != other_gaps).any():
        return [f"'is.NA' value mismatch: {other_gaps.sum()} in current {gaps.sum()} in target"]
    is_text = a.kind == "character" or a.levels is not None
    first, second = (cast(x, "character" if is_text else "double")[~gaps] for x in (a, b))
    differs = first != second
    if not differs.any():
        return []
    if is_text or a.kind == "logical":
        return [_mismatches(int(differs.sum()), "string" if is_text else "element")]
    first, second = first[differs], second[differs]
    with np.errstate(all="ignore"):
        gap, size = (float(long_sum(np.abs(x) / x.size)) for x in (first - second, first))
    if unit is not None:
        kind, gap = "absolute" if unit == 1 else "scaled", gap / unit if unit else np.inf
    elif limit < size < np.inf:
        kind, gap = "relative", gap / size
    else:
        kind = "absolute"
    return [] if gap <= limit else [f"Mean {kind} difference: {format_number(gap)}"]


def _mismatches(count: int, what: str) -> str:
    return f"{count} {what} mismatch{'' if count == 1 else 'es'}"
