"""`paste` and its kin."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from splusish.arguments import checked, describe, whole
from splusish.base.casting import affordable, cast, counts, recycled, single
from splusish.base.cells import Cells, is_opaque, name_list, objects, pack, unpack_anything
from splusish.base.dots import unnamed
from splusish.console.strings import escape
from splusish.errors import ArgumentError


@checked
def paste(*values: Any, sep: str = " ", collapse: str | None = None) -> Any:
    """Join vectors entry by entry, recycling the shorter ones; `collapse` joins the results too.

    Examples
    --------
    >>> paste("Comp", [1, 2], sep=".")
    [1] "Comp.1" "Comp.2"
    >>> paste([1, 2, 3], collapse=" + ")
    '1 + 2 + 3'
    """
    sep, columns = one_text(sep, "sep"), [words(value) for value in unnamed(values)]
    size = max(map(len, columns), default=0)
    cycled = ((column or [""]) * -(-size // max(len(column), 1)) for column in columns)
    joined = list(map(sep.join, zip(*cycled, strict=False)))[:size]
    return text_vector(joined) if collapse is None else one_text(collapse, "collapse").join(joined)


@checked
def paste0(*values: Any, collapse: str | None = None) -> Any:
    """`paste` with nothing between the parts.

    Examples
    --------
    >>> paste0("x", 1)
    'x1'
    """
    return paste(*values, sep="", collapse=collapse)


@checked
def toString(x: Any, width: int | None = None, collapse: str = ", ") -> str:
    """A vector as one string, cut short with dots if it is over `width` (at least 6).

    Examples
    --------
    >>> toString([1, 2.5])
    '1, 2.5'
    """
    text = paste(x, collapse=collapse)
    if width is None or not whole(width, "width", 0) or len(text) <= width:
        return text
    return f"{text[: max(width, 6) - 4]}...."


@checked
def strrep(x: Any, times: Any) -> Any:
    """Repeat each string.

    Examples
    --------
    >>> strrep("-", 5)
    '-----'
    """
    entries, repeats = cast(unpack_anything(x), "character"), counts(times, "times")
    size = max(entries.size, repeats.size) if entries.size and repeats.size else 0
    pairs = list(zip(recycled(entries, size), recycled(repeats, size).tolist(), strict=True))
    affordable(sum(len(text or "") * count for text, count in pairs) / 8)
    return text_vector(None if text is None else text * count for text, count in pairs)


def words(x: Any) -> list[str]:
    """The entries of any value as text, in which a missing one is "NA"."""
    if type(x) is str:
        return [x]
    cells = unpack_anything(x)
    if cells.kind == "list":
        return [_as_code(component, is_top=True) for component in cells.flat]
    return ["NA" if text is None else text for text in cast(cells, "character").tolist()]


def one_text(value: Any, name: str) -> str:
    """An argument that must be one string."""
    if not isinstance(text := single(value, name), str):
        raise ArgumentError(f"{name} must be a string, not {describe(text)}")
    return text


def text_vector(texts: Iterable[str | None]) -> Any:
    """Strings as the value that a user holds."""
    return pack(Cells(objects(texts), "character"))


def _as_code(value: Any, is_top: bool = False) -> str:
    """A component of a list, which S turns into text by writing the call that makes it."""
    cells = unpack_anything(value)
    if cells.kind == "NULL":
        return "NULL"
    if is_opaque(value):
        return str(value)
    cells = Cells(cells.flat, cells.kind, (cells.names,))  # a factor gives its codes
    if cells.kind == "list":
        parts = [_as_code(component) for component in cells.flat]
    else:
        parts = words(cells)
    if cells.size == 1 and is_top and cells.kind != "list":
        return parts[0]
    if cells.kind == "character":
        parts = ["NA" if text is None else escape(text, '"') for text in cells.flat]
    if cells.names is not None:
        names = name_list(cells.names)
        parts = [f"{name} = {x}" if name else x for name, x in zip(names, parts, strict=True)]
    elif cells.kind == "integer" and cells.size > 1 and (np.diff(cells.flat) == 1).all():
        return f"{parts[0]}:{parts[-1]}"
    elif cells.size == 1 and cells.kind != "list":
        return parts[0]
    return f"{'list' if cells.kind == 'list' else 'c'}({', '.join(parts)})"
