"""What kind of thing a value is, and the attributes that S keeps on it."""

from typing import Any

import numpy as np

from splusish.arguments import checked, choice, describe, flag
from splusish.base.building import KIND_OF_MODE
from splusish.base.casting import cast, missing, single, texts
from splusish.base.categories import factor, levels, set_levels
from splusish.base.cells import Cells, is_frame, is_opaque, pack, unpack
from splusish.base.coercion import as_list, as_table
from splusish.base.dots import gathered
from splusish.base.fits import fit_classes, is_fit
from splusish.base.frames import AsIs, data_frame
from splusish.base.naming import (
    dimnames,
    labels,
    names,
    rownames,
    set_dimnames,
    set_names,
    set_rownames,
)
from splusish.base.positions import partial_place
from splusish.base.predicates import is_factor, is_matrix, is_ordered, is_table, kind_of
from splusish.base.sheets import shown_rows
from splusish.base.sizes import dim, set_dim, shape_of
from splusish.errors import ArgumentError, SplusError, listing
from splusish.values import Array, Loadings, SList
from splusish.values.display import attribute_report
from splusish.values.dist import Dist
from splusish.values.printable import Report

__all__ = [
    "I",
    "attr",
    "attributes",
    "class_",
    "inherits",
    "mode",
    "set_attr",
    "set_class",
    "set_mode",
    "set_storage_mode",
    "storage_mode",
    "structure",
    "typeof",
    "unclass",
]

_SETTERS = {"names": set_names, "dim": set_dim, "dimnames": set_dimnames}
_SETTERS |= {"levels": set_levels, "row.names": set_rownames}
# The spellings of `dump`, and of Python's keywords.
_PLAIN_NAMES = {".Names": "names", ".Dim": "dim", ".Dimnames": "dimnames", ".Label": "levels"}
_PLAIN_NAMES |= {"class_": "class", "row_names": "row.names"}


@checked
def class_(x: Any) -> Any:
    """S's class of a value.

    Examples
    --------
    >>> from splusish import gl
    >>> class_(gl(2, 1)), class_(1)
    ('factor', 'numeric')
    """
    return pack(unpack(_explicit_classes(x) or _implicit_classes(x)))


@checked
def inherits(x: Any, what: Any) -> bool:
    """Whether any of `what` is among the classes of `x`.

    Examples
    --------
    >>> from splusish import ordered
    >>> inherits(ordered(1), "factor")
    True
    """
    return bool(set(texts(class_(x))) & set(texts(what)))


@checked
def typeof(x: Any) -> str:
    """How the entries are stored: "logical", "integer", "double", "character" or "list".

    Examples
    --------
    >>> from splusish import colon
    >>> typeof(colon(1, 2))
    'integer'
    """
    return "closure" if callable(x) else storage_mode(x)


@checked
def storage_mode(x: Any) -> str:
    """Like `typeof`.

    Examples
    --------
    >>> storage_mode(0.5)
    'double'
    """
    if is_opaque(x) and not callable(x):
        raise ArgumentError(f"{describe(x)} has no mode here; ask for its class")
    return "function" if callable(x) else kind_of(x)


@checked
def mode(x: Any) -> str:
    """Like `typeof`, but integers and doubles are both "numeric".

    Examples
    --------
    >>> from splusish import colon
    >>> mode(colon(1, 2))
    'numeric'
    """
    return "numeric" if (kind := storage_mode(x)) in ("integer", "double") else kind


@checked
def set_mode(x: Any, value: str) -> Any:
    """S's `mode(x) <- value`: entries of another kind, with the same shape and labels.

    Examples
    --------
    >>> from splusish import c
    >>> set_mode(c(a="1"), "numeric")
    a
    1
    """
    cells, kind = unpack(x), KIND_OF_MODE[choice(value, "the mode", KIND_OF_MODE)]
    if cells.levels is not None:
        raise SplusError("the mode of a factor cannot be set; use as_character() or as_integer()")
    return pack(cells.like(cast(cells, kind), kind))


set_storage_mode = set_mode


@checked
def unclass(x: Any) -> Any:
    """What lies under a class: a factor's codes, the matrix of loadings, the list of a fit.

    Examples
    --------
    >>> unclass(factor(["b", "a"]))
    [1] 2 1
    attr(,"levels")
    [1] "a" "b"
    """
    if is_fit(x) or is_frame(x):
        return as_list(x)
    if not _explicit_classes(x):
        return x
    cells = unpack(x)
    is_titled_vector = cells.is_table and cells.data.ndim == 1
    bare = pack(Cells(cells.data, cells.kind, cells.axes, is_table=is_titled_vector))
    if cells.levels is None or cells.names is not None:
        return bare
    codes = np.atleast_1d(bare).view(Codes)
    codes.levels = levels(x)
    return codes


class Codes(Array):
    """A factor's codes, which print with their levels. What is made from them is a plain array."""

    levels: Any = None

    def report(self, digits: int | None = None) -> Report:  # type: ignore[override]
        yield from super().report(digits)
        if self.levels is not None:
            yield from attribute_report("levels", self.levels)


@checked
def I(x: Any) -> Any:  # noqa: E743
    """`x` as it is: `data_frame` makes no factor of it, and a formula does its arithmetic.

    Examples
    --------
    >>> I(2)
    2
    """
    return x.view(AsIs) if isinstance(x, np.ndarray) and kind_of(x) == "character" else x


@checked
def attributes(x: Any) -> SList | None:
    """A list of the names, dimensions, levels, class and so on that a value has.

    Examples
    --------
    >>> from splusish import diag
    >>> attributes(diag(2)).dim
    [1] 2 2
    """
    found: dict[str, Any]
    if hasattr(type(x), "s_attributes"):
        return SList(x.s_attributes())
    if isinstance(x, Dist):
        found = {"Size": x.size, "Labels": labels(x), "Diag": x.diag, "Upper": x.upper}
        found["method"] = x.method
    elif is_frame(x):
        rows = shown_rows(x.index)
        found = {"names": names(x), "class": None}
        found["row.names"] = pack(unpack(rows)) if rows.dtype.kind == "i" else rownames(x)
    elif shape_of(x):
        found = {"dim": dim(x), "dimnames": dimnames(x)}
        found |= {f"scaled:{k}": getattr(x, f"scaled_{k}", None) for k in ("center", "scale")}
    else:
        found = {"names": names(x), "levels": x.levels if isinstance(x, Codes) else levels(x)}
    found["class"] = pack(unpack(classes)) if (classes := _explicit_classes(x)) else None
    found = {name: value for name, value in found.items() if value is not None}
    return SList(found) if found else None


@checked
def attr(x: Any, which: str, exact: bool = False) -> Any:
    """One of the `attributes`, whose name may be cut short; None if there is no such.

    Examples
    --------
    >>> from splusish import scale
    >>> attr(scale([1, 3]), "scaled:center")
    [1] 2
    """
    found, name = attributes(x) or SList(), str(single(which, "which"))
    known = found.keys()
    place = partial_place(name, known) if name in known or not flag(exact, "exact") else None
    return None if place is None else found[place]


@checked
def set_attr(x: Any, which: str, value: Any) -> Any:
    """S's `attr(x, which) <- value`, for names, dim, dimnames, levels and row.names.

    Examples
    --------
    >>> set_attr([1, 2], "names", ["a", "b"])
    a b
    1 2
    """
    name = str(single(which, "which"))
    if name in _SETTERS:
        return _SETTERS[name](x, value)
    if value is None and name.startswith("scaled:"):
        return pack(unpack(x))
    if value is None and attr(x, name, exact=True) is None:
        return x
    raise SplusError(
        f"values carry no attribute '{name}', only names, dim, dimnames, levels and row.names; "
        "keep it in a variable or a list"
    )


@checked
def set_class(x: Any, value: Any) -> Any:
    """S's `class(x) <- value`: None to `unclass`, a mode, or a class that `structure` knows.

    Examples
    --------
    >>> set_class([3, 4], "table")
    A B
    3 4
    """
    wanted = texts(value).tolist()
    if not wanted:
        return unclass(x)
    if wanted == texts(class_(x)).tolist():
        return x
    if len(wanted) == 1 and wanted[0] in KIND_OF_MODE:
        return set_mode(unclass(x), wanted[0])
    if wanted == ["loadings"] and is_matrix(x):
        return Loadings(x)
    if wanted not in (["table"], ["data.frame"]) and not (wanted == ["matrix"] and is_matrix(x)):
        raise SplusError(f"this value cannot be given the class {listing(wanted)}")
    return structure(unclass(x), class_=wanted)


@checked
def structure(_Data: Any, *values: Any, **named: Any) -> Any:
    """A value with attributes set, as S's `dump` and `dput` write one.

    Examples
    --------
    >>> structure([1, 2], names=["a", "b"])
    a b
    1 2
    """
    given = {part.name: part.value for part in gathered(values, named)}
    given = {_PLAIN_NAMES.get(name, name): value for name, value in given.items()}
    classes, rows = set(texts(given.pop("class", None))), given.pop("row.names", None)
    value = _Data
    if (known := given.pop("levels", None)) is not None:
        numbers = range(1, unpack(known).size + 1)
        value = factor(value, numbers, known, ordered="ordered" in classes)
    for name in sorted(given, key=lambda name: name != "dim"):
        value = set_attr(value, name, given[name])
    if unknown := classes - {"factor", "ordered", "data.frame", "table", "matrix"}:
        raise SplusError(f"a value cannot be given the class {listing(sorted(unknown))}")
    if "data.frame" in classes:
        is_automatic = missing(unpack(rows)).any()  # S writes those as c(NA, -n)
        rows = None if is_automatic else rows
        return data_frame(value, row_names=rows, check_names=False, stringsAsFactors=False)
    return as_table(value) if "table" in classes else value


def _explicit_classes(x: Any) -> list[str]:
    if is_fit(x):
        return fit_classes(x)
    if is_factor(x):
        return ["ordered", "factor"] if is_ordered(x) else ["factor"]
    tests = {"data.frame": is_frame(x), "table": is_table(x)}
    tests |= {"dist": isinstance(x, Dist), "loadings": isinstance(x, Loadings)}
    return [name for name, holds in tests.items() if holds]


def _implicit_classes(x: Any) -> list[str]:
    if is_opaque(x) and not callable(x):
        return [type(x).__name__.lower()]
    if shape := shape_of(x):
        return ["matrix", "array"] if len(shape) == 2 else ["array"]
    return ["numeric" if (kind := storage_mode(x)) == "double" else kind]
