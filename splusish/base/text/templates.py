"""C's formats: `sprintf` and `formatC`."""

import math
import re
from dataclasses import replace
from typing import Any

from splusish.arguments import checked, choice, whole
from splusish.base.casting import numbers
from splusish.base.cells import Cells, objects, pack, unpack
from splusish.base.dots import unnamed
from splusish.base.text.formatting import with_big_mark
from splusish.base.text.joining import one_text, text_vector, words
from splusish.console.numbers import format_number, signif
from splusish.console.strings import pad
from splusish.errors import ArgumentError, SplusError, counted, warn

_WIDEST = 8192
_CONVERSION = re.compile(
    r"%(?:(?P<place>[1-9]\d?)\$)?(?P<flags>[-+ #0]*)(?P<width>\*|\d*)"
    r"(?P<precision>\.\d*)?(?P<kind>.?)",
    re.S,
)


@checked
def sprintf(fmt: Any, *values: Any) -> Any:
    """Fill a C format with values, entry by entry, recycling the shorter vectors.

    Examples
    --------
    >>> sprintf("%s: %5.1f%%", ["a", "b"], [12.34, 5])
    [1] "a:  12.3%" "b:   5.0%"
    """
    templates, arguments = words(fmt), [_Argument(unpack(x)) for x in unnamed(values)]
    sizes = [len(templates), *(argument.cells.size for argument in arguments)]
    rows = range(max(sizes) if all(sizes) else 0)
    filled = [_filled(templates[row % len(templates)], arguments, row) for row in rows]
    if filled and (unused := sum(not argument.is_used for argument in arguments)):
        warn(f"the format has no place for {counted(unused, 'value')}")
    return text_vector(filled)


@checked
def formatC(
    x: Any,
    width: int = 0,
    digits: int | None = None,
    format: str | None = None,
    flag: str = "",
    *,
    big_mark: str = "",
) -> Any:
    """Write each entry by itself in a C format, keeping the shape and names of `x`.

    Parameters
    ----------
    width : the least width; a negative one justifies to the left
    digits : decimals for "f" and "e", and significant digits for "g" and "fg"
    format : "d", "f", "e", "E", "g", "G", "fg" (as "g", but never scientific) or "s"
    flag : C's flags, such as "0", "-", "+" or " "
    big_mark : what separates thousands

    Examples
    --------
    >>> formatC([3.14159, 12], digits=2, format="f", width=6)
    [1] "  3.14" " 12.00"
    """
    cells = unpack(x)
    usual = {"character": "s", "integer": "d", "logical": "s"}.get(cells.kind, "g")
    kind = choice(
        usual if format is None else format, "format", ("d", "f", "e", "E", "g", "G", "fg", "s")
    )
    width, flags = whole(width, "width", -_WIDEST, _WIDEST), one_text(flag, "flag")
    if not set(flags) <= set("-+ #0"):
        raise ArgumentError(f"flag may hold only '-', '+', ' ', '#' and '0', not '{flags}'")
    flags, width = flags + "-" * (width < 0), abs(width)
    digits = None if digits is None else whole(digits, "digits", 0, 50)
    field = width or (0 if digits is None or kind == "s" else digits + 1)
    if kind == "s":
        written = [pad(text, width, "left" if "-" in flags else "right") for text in words(cells)]
    else:
        values = numbers(cells, f'format="{kind}"').ravel(order="F").tolist()
        written = [_in_format(value, flags, field, digits, kind) for value in values]
    if (big_mark := one_text(big_mark, "big_mark")) and kind != "s":
        written = [_marked(text, big_mark) for text in written]
    return pack(replace(cells.like(objects(written), "character"), is_table=False))


class _Argument:
    """One of the vectors that fill a format."""

    def __init__(self, cells: Cells) -> None:
        self.cells, self.is_used = cells, False
        self._texts: list[str] = []

    def text(self, row: int) -> str:
        self._texts, self.is_used = self._texts or words(self.cells), True
        return self._texts[row % self.cells.size]

    def number(self, row: int, conversion: str) -> float:
        if self.cells.kind in ("character", "list"):
            raise SplusError(f"'{conversion}' needs a number, but is given text; use '%s'")
        self.is_used = True
        return float(self.cells.flat[row % self.cells.size])


def _filled(template: str, arguments: list[_Argument], row: int) -> str:
    in_turn = iter(range(len(arguments) + len(template)))

    def argument(place: str | None) -> _Argument:
        at = next(in_turn) if place is None else int(place) - 1
        if at >= len(arguments):
            raise SplusError(
                f"the format '{template}' needs more than {counted(len(arguments), 'value')}"
            )
        return arguments[at]

    def convert(match: re.Match[str]) -> str:
        if match[0] == "%%":
            return "%"
        if not match["kind"] or match["kind"] not in "disfeEgGxXo":
            raise SplusError(f"'{match[0]}' is not a format; for a per cent sign write '%%'")
        given = (
            argument(None).number(row, "*") if match["width"] == "*" else int(match["width"] or 0)
        )
        width = whole(given, "a format's width", -_WIDEST, _WIDEST)
        flags, kind = match["flags"] + "-" * (width < 0), match["kind"]
        digits = (
            whole(int(match["precision"][1:] or 0), "precision", 0, _WIDEST)
            if match["precision"]
            else None
        )
        if kind == "s":
            text = argument(match["place"]).text(row)[:digits]
            return pad(text, abs(width), "left" if "-" in flags else "right")
        number = argument(match["place"]).number(row, match[0])
        if kind in "dixXo" and not math.isnan(number) and not number.is_integer():
            raise SplusError(f"'{match[0]}' needs a whole number, not {number:g}; use '%f' or '%g'")
        return _number(number, flags, abs(width), digits, kind)

    return _CONVERSION.sub(convert, template)


def _number(number: float, flags: str, width: int, digits: int | None, kind: str) -> str:
    if math.isfinite(number):
        value = int(number) if kind in "dixXo" else number
        return f"%{flags}{width or ''}{'' if digits is None else f'.{digits}'}{kind}" % value
    text = format_number(number)
    if text != "-Inf" and kind not in "dixXo":
        text = ("+" if "+" in flags and text == "Inf" else " " if " " in flags else "") + text
    return text.ljust(width) if "-" in flags else text.rjust(width)


def _in_format(number: float, flags: str, width: int, digits: int | None, kind: str) -> str:
    """One number for `formatC`, whose defaults are not quite C's."""
    if not math.isfinite(number):
        return _number(number, "-" * ("-" in flags), width, None, "f")
    if kind == "d":
        return _number(float(int(number)), flags, width, 0, "f")
    if kind != "fg":
        return _number(number, flags, width, 4 if digits is None else digits, kind)
    digits = 4 if digits is None else max(digits, 1)
    shortest = format_number(signif(number, digits), digits, scipen=400)
    return _number(
        number, flags.replace("#", ""), width, _decimals(shortest, digits, "#" in flags), "f"
    )


def _marked(number: str, big_mark: str) -> str:
    """The marks take the place of the padding on the left, as far as there is any."""
    return with_big_mark(number, big_mark).lstrip().rjust(len(number))


def _decimals(shortest: str, digits: int, keeps_zeros: bool) -> int:
    zeros = digits - len(shortest.lstrip("-0.").replace(".", ""))
    return len(shortest.partition(".")[2]) + (max(zeros, 0) if keeps_zeros else 0)
