"""`read_triangle`: a table of correlations or distances, as books print it."""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from splusish.arguments import checked, choice, flag, whole
from splusish.errors import SplusError, counted, listing
from splusish.files.fields import as_number
from splusish.files.separators import find_decimal_mark
from splusish.files.source import Source, character, read_text, split_source
from splusish.files.tables import texts
from splusish.values import Matrix
from splusish.values.dist import Dist

_DIAGONALS = {"correlation": 1.0, "distance": 0.0, "covariance": None}
_DASH = re.compile(r"[-–—−]+")
_ROW_NUMBER = re.compile(r"\d+\.?")


@dataclass(frozen=True)
class _Row:
    label: str
    values: list[float]  # a dash, which books print on the diagonal, is infinite here
    at: int


@checked
def read_triangle(
    file: Any = None,
    kind: str | None = None,
    names: Any = None,
    *,
    diagonal: bool | None = None,
    numbered: bool | None = None,
    dec: str | None = None,
    skip: int = 0,
    encoding: str | None = None,
    text: Any = None,
) -> Any:
    """Read the lower triangle of a symmetric table, one row to a line.

    Rows may start with labels, and a line of column labels may stand above them. Spaces,
    commas, semicolons or tabs separate the numbers, and `#` starts a comment.

    Parameters
    ----------
    file, text : a path or an open file; or the lines themselves
    kind : "correlation", "covariance" or "distance". A diagonal of ones or of zeros says which.
    names : labels to use in place of the file's
    diagonal : whether the rows end with the diagonal. By default their last numbers say.
    numbered : whether rows that start with 1, 2, 3... are numbered, should that be in doubt
    dec, skip, encoding : as for `read_table`

    Returns
    -------
    A `Dist` of distances, and otherwise the full `Matrix`, ready to be a `covmat`.

    Examples
    --------
    >>> read_triangle(text=["Classics 1", "French .83 1", "Music .63 .57 1"])
             Classics French Music
    Classics     1.00   0.83  0.63
    French       0.83   1.00  0.57
    Music        0.63   0.57  1.00
    """
    kind = None if kind is None else choice(kind, "kind", _DIAGONALS)
    name, text = read_text(file, text, encoding)
    source = split_source(name, text, skip=whole(skip, "skip", 0), quote='"', comment="#")
    dec = find_decimal_mark(source, ";" if ";" in text else "") if dec is None else dec
    heading, rows = _rows(source, character(dec, "dec") or ".", numbered)
    kind = kind or _kind(source, rows)
    has_diagonal = (
        _has_diagonal(source, rows, kind) if diagonal is None else flag(diagonal, "diagonal")
    )
    square = _square(source, rows, kind, has_diagonal)
    index = _index(source, texts(names) or _labels(heading, rows, has_diagonal), len(square))
    if kind == "distance":
        return Dist(square[np.triu_indices(len(square), 1)], index)
    return Matrix(square, index=index, columns=index)


def _rows(source: Source, dec: str, numbered: bool | None) -> tuple[list[str], list[_Row]]:
    """The words above the triangle, and its rows of one number, two numbers and so on."""
    separators = r"[\s;]+" if dec == "," else r"[\s,;]+"
    lines = [[source.text_of(x) for x in re.split(separators, line) if x] for line in source.lines]
    filled = [(at, fields) for at, fields in enumerate(lines) if any(fields)]
    heading: list[str] = []
    while filled and _is_heading(filled[0][1], dec):
        heading = [field for field in filled.pop(0)[1] if field]
    if not filled:
        raise SplusError(f"{source.name} holds no rows of numbers")
    runs = [_trailing_numbers(fields, dec) for _, fields in filled]
    # Whatever numbers a row has to spare belong to its label, as in "Test 2 .83 1".
    spare = max(len(runs[0]) - 1, 0)
    if spare == 0 and _starts_with_row_numbers(source, filled, numbered):
        heading, filled, runs, spare = filled[0][1], filled[1:], runs[1:], 1
    rows = []
    for count, ((at, fields), run) in enumerate(zip(filled, runs, strict=True), start=1):
        label = fields[: len(fields) - count]
        in_label = label[len(label) - spare :] if spare else []
        if len(run) != count + spare or not all(map(_ROW_NUMBER.fullmatch, in_label)):
            raise source.error(at, _misfit(fields, len(run), count))
        rows.append(_Row(" ".join(label), run[spare:], at))
    return heading, rows


def _is_heading(fields: list[str], dec: str) -> bool:
    """Whether a line holds no entry of the table: only words, or the columns' numbers."""
    numbers = [field for field in fields if _number(field, dec) is not None]
    if len(numbers) > 2 and numbers == [str(j + 1) for j in range(len(numbers))]:
        return True
    return _number(fields[-1], dec) is None and all(map(_ROW_NUMBER.fullmatch, numbers))


def _starts_with_row_numbers(
    source: Source, filled: list[tuple[int, list[str]]], numbered: Any
) -> bool:
    """Whether the first line is only the number of a row that has no entries."""
    if len(filled) < 3 or any(x[0].rstrip(".") != str(i + 1) for i, (_, x) in enumerate(filled)):
        return False
    if numbered is None:
        fault = "the rows start with 1, 2, 3...; give numbered=True if these are their labels"
        raise source.error(filled[0][0], f"{fault}, or else numbered=False")
    return flag(numbered, "numbered")


def _number(field: str, dec: str) -> float | None:
    return np.inf if _DASH.fullmatch(field) else np.nan if field == "NA" else as_number(field, dec)


def _trailing_numbers(fields: list[str], dec: str) -> list[float]:
    numbers: list[float] = []
    while len(numbers) < len(fields) and (x := _number(fields[-1 - len(numbers)], dec)) is not None:
        numbers.append(x)
    return numbers[::-1]


def _misfit(fields: list[str], found: int, count: int) -> str:
    wanted = f"this row of the triangle should end in {counted(count, 'number')}"
    if found < count and found < len(fields):
        return f"{wanted}, but has {found} after '{fields[-1 - found]}'"
    return (
        f'{wanted}, but has {found}; for decimal commas give dec=",", for a title give skip=, '
        "and for a square table use read_table"
    )


def _kind(source: Source, rows: list[_Row]) -> str:
    ends = {row.values[-1] for row in rows}
    for kind, value in _DIAGONALS.items():
        if ends == {value}:
            return kind
    raise SplusError(
        f"the rows of {source.name} do not all end in 1 or in 0, so say what they hold: "
        'kind="correlation", "covariance" or "distance"'
    )


def _has_diagonal(source: Source, rows: list[_Row], kind: str) -> bool:
    others = [row for row in rows if row.values[-1] not in (_DIAGONALS[kind], np.inf)]
    if kind != "covariance" and 0 < 2 * len(others) <= len(rows):
        fault = f"this row ends in {others[0].values[-1]:g}, but others end with the diagonal"
        raise source.error(others[0].at, f"{fault}; correct it, or give diagonal=False")
    return kind == "covariance" or not others


def _square(source: Source, rows: list[_Row], kind: str, has_diagonal: bool) -> NDArray[np.float64]:
    if kind == "covariance" and not has_diagonal:
        raise SplusError("a table of covariances needs its diagonal, which holds the variances")
    square = np.eye(len(rows) + (not has_diagonal)) * (_DIAGONALS[kind] or 0)
    least, most = {"correlation": (-1, 1), "distance": (0, np.inf)}.get(kind, (-np.inf, np.inf))
    for i, row in enumerate(rows, start=not has_diagonal):
        values = np.array(row.values)
        if has_diagonal and kind != "covariance":
            if values[-1] not in (_DIAGONALS[kind], np.inf):
                raise source.error(row.at, f"{values[-1]:g} cannot be on the diagonal of {kind}s")
            values = values[:-1]
        if (faulty := np.isinf(values) | (values < least) | (values > most)).any():
            entry = f"{values[faulty][0]:g}".replace("inf", "a dash")
            raise source.error(row.at, f"{entry} cannot be a {kind}; correct it, or check kind=")
        square[i, : len(values)] = square[: len(values), i] = values
    return square


def _labels(heading: list[str], rows: list[_Row], has_diagonal: bool) -> list[str]:
    labels, size = [row.label for row in rows], len(rows) + (not has_diagonal)
    if not any(labels):
        return heading if len(heading) == size else []
    if has_diagonal:
        return labels
    # The first object has no row of numbers. It heads the first column, or has a line to itself.
    top, rest = " ".join(heading), " ".join(labels[:-1])
    for others in (" ".join(labels), rest):
        top = top.removesuffix(f" {others}")
    return [top or "1", *labels]


def _index(source: Source, labels: list[str], size: int) -> pd.Index:
    if not labels:
        return pd.RangeIndex(size)
    index = pd.Index(labels)
    if len(index) != size:
        raise SplusError(f"there are {len(index)} names, but {source.name} has {size} objects")
    if "" in index or not index.is_unique:
        faulty = index[index.duplicated() | (index == "")].unique()
        raise SplusError(f"each row needs a label of its own, not {listing(faulty)}; give names=")
    return index
