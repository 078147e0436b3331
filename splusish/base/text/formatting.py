"""`format`: values as text of a common width."""

import re
from dataclasses import dataclass, replace
from typing import Any

import pandas as pd

from splusish.arguments import checked, choice, flag, whole
from splusish.base.casting import cast
from splusish.base.cells import Cells, is_frame, is_opaque, objects, pack, unpack_anything
from splusish.base.text.joining import one_text, words
from splusish.console import strings
from splusish.console.layout import current_layout
from splusish.console.numbers import format_numbers

_ALWAYS = 400  # a penalty on scientific notation that no double can outweigh
_SIDES = ("left", "right", "centre", "none")


@dataclass(frozen=True)
class _Style:
    trim: bool
    digits: int | None
    nsmall: int
    justify: Any
    width: int
    na_encode: bool
    scipen: int | None
    big_mark: str
    drop0trailing: bool


@checked
def format_(
    x: Any,
    trim: bool = False,
    digits: int | None = None,
    nsmall: int = 0,
    justify: str = "left",
    width: int | None = None,
    na_encode: bool = True,
    scientific: bool | int | None = None,
    big_mark: str = "",
    *,
    drop0trailing: bool = False,
) -> Any:
    """Turn a value into text as it would be printed, keeping its shape and its names.

    Parameters
    ----------
    trim : whether to leave numbers unpadded
    digits, nsmall : the least significant digits, and the least decimals
    justify : "left", "right", "centre" or "none", for text
    width : the least width
    na_encode : whether missing text becomes "NA"
    scientific : True, False, or a penalty like `options().scipen`
    big_mark : what separates thousands
    drop0trailing : whether to drop zeros at the end of the decimals

    Examples
    --------
    >>> format_([1, 10.5])
    [1] " 1.0" "10.5"
    >>> format_(1234567.891, nsmall=2, big_mark=",")
    '1,234,567.89'
    """
    if isinstance(scientific, bool):
        scientific = -_ALWAYS if scientific else _ALWAYS
    style = _Style(
        trim=flag(trim, "trim"),
        digits=None if digits is None else whole(digits, "digits", 0, 22),
        nsmall=whole(nsmall, "nsmall", 0, 20),
        justify=choice(justify, "justify", _SIDES),
        width=0 if width is None else whole(width, "width", 0, 10000),
        na_encode=flag(na_encode, "na_encode"),
        scipen=None if scientific is None else whole(scientific, "scientific"),
        big_mark=one_text(big_mark, "big_mark"),
        drop0trailing=flag(drop0trailing, "drop0trailing"),
    )
    if is_frame(x):
        style = replace(style, justify="none" if justify == "left" else style.justify)
        columns = {
            j: _formatted(unpack_anything(column), style) for j, (_, column) in enumerate(x.items())
        }
        return pd.DataFrame(columns, index=x.index, dtype=object).set_axis(x.columns, axis=1)
    cells = unpack_anything(x)
    if cells.kind == "NULL":
        return "NULL"
    return pack(replace(cells.like(objects(_formatted(cells, style)), "character"), is_table=False))


def with_big_mark(number: str, mark: str) -> str:
    """A written number with `mark` between its thousands.

    >>> with_big_mark("-1234567.1234", ",")
    '-1,234,567.1234'
    """
    return re.sub(
        r"\d+",
        lambda digits: mark.join(re.findall(r"\d{1,3}(?=(?:\d{3})*$)", digits[0])),
        number,
        count=1,
    )


def without_trailing_zeros(number: str) -> str:
    """A written number without the zeros that end its decimals."""
    return re.sub(r"(\.\d*[1-9])0+(?!\d)|\.0*(?!\d)|e\+00", r"\1", number)


def _formatted(cells: Cells, style: _Style) -> list[Any]:
    if cells.kind == "list":
        inner = replace(style, trim=True, justify="none", width=0)
        return [_component(x, inner).ljust(style.width) for x in cells.flat]
    if cells.kind == "character" or cells.levels is not None:
        return _texts(cells, style)
    written = _numbers(cells, style)
    if style.trim:
        return [text.strip().rjust(style.width) for text in written]
    return strings.justify(written, style.width, "right")


def _component(value: Any, style: _Style) -> str:
    cells = unpack_anything(value)
    if cells.kind == "NULL":
        return "NULL"
    return str(value) if is_opaque(value) else ", ".join(_formatted(cells, style))


def _texts(cells: Cells, style: _Style) -> list[Any]:
    texts = words(cells) if style.na_encode else cast(cells, "character").tolist()
    if style.justify == "none":
        return texts
    # An escape such as \t takes its printed width, so that the printed strings line up.
    extra = {text: len(strings.escape(text)) - len(text) for text in texts if text is not None}
    width = max([style.width, *(strings.text_width(text) + more for text, more in extra.items())])
    return [x if x is None else strings.pad(x, width - extra[x], style.justify) for x in texts]


def _numbers(cells: Cells, style: _Style) -> list[str]:
    if cells.kind == "logical":
        spellings = {1: current_layout().true, 0: current_layout().false}
        return [spellings.get(entry, "NA") for entry in cells.flat.tolist()]
    if cells.kind == "integer":
        written = words(cells)
    else:
        written = format_numbers(cells.flat, style.digits, style.nsmall, scipen=style.scipen)
    if style.big_mark:
        written = [with_big_mark(text.strip(), style.big_mark) for text in written]
    return list(map(without_trailing_zeros, written)) if style.drop0trailing else written
