"""Fields of text become numbers, logicals or labels. A doubtful column is refused."""

import re
import unicodedata
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from splusish.errors import SplusError
from splusish.numerics.missing import NaN

LOGICALS = dict.fromkeys(["T", "TRUE", "true", "True"], True) | dict.fromkeys(
    ["F", "FALSE", "false", "False"], False
)
_NUMBER = re.compile(r"[-+]?(?:(?:\d+\.?\d*|\.\d+)(?:[ed][-+]?\d+)?|inf|infinity|nan)", re.I | re.A)
_DECIMAL_COMMA = re.compile(r"[-+]?\d*,\d+(?:[eE][-+]?\d+)?")
# A number as a spreadsheet displays it: 1,234.50 or $12 or 7% or (3). Dates are not these.
_DRESSED = re.compile(
    r"(?!\d+\.\d+\.\d{2}$|\d\d?\.\d\d?\.\d{4}$)"
    r"[-+(']?(?:[$€£¥]|R\$|USD|EUR|CHF)? ?-?\d[\d,.'’ ]*(?:[eE][-+]?\d+)?(?:[%$€£)-]|USD|EUR)?"
)


@dataclass(frozen=True)
class Column:
    """Fields of text, and how to complain about one of them."""

    codes: NDArray[np.intp]  # each field's place among the labels, or -1 if it is missing
    labels: list[str]
    dec: str
    error: Callable[[int, str], SplusError]  # given a field's position and what is wrong with it

    def guessed(self, ways_out: str) -> Any:
        """Logicals or numbers if all the fields are; None for text that is plainly text."""
        if all(label in LOGICALS for label in self.labels):
            return self.logicals()
        is_number = np.array([as_number(label, self.dec) is not None for label in self.labels])
        counts = np.bincount(self.codes[self.codes >= 0], minlength=len(self.labels))
        is_dressed = np.array([bool(_DRESSED.fullmatch(label)) for label in self.labels])
        like_numbers = is_number | is_dressed
        has_one_word = is_number.any() and np.count_nonzero(~like_numbers) == 1
        if has_one_word or 2 * counts[like_numbers].sum() >= counts.sum():
            numbers = self.numbers(ways_out)
            is_whole = all(
                label.lstrip("+-").isdigit() and len(label) < 16 for label in self.labels
            )
            return numbers.astype(np.int64) if is_whole and self.codes.min() >= 0 else numbers
        return None

    def numbers(self, ways_out: str = "") -> NDArray[np.float64]:
        numbers = [as_number(label, self.dec) for label in self.labels]
        if None in numbers:
            label = self.labels[numbers.index(None)]
            raise self._refusal(label, f"is not a number; {self._remedy(label)}{ways_out}")
        return np.array([*numbers, np.nan])[self.codes]

    def integers(self) -> NDArray[Any]:
        numbers = self.numbers()
        fractional = np.isinf(numbers) | (
            np.abs(numbers - np.rint(numbers.clip(-(2**53), 2**53))) > 0
        )
        if fractional.any():
            raise self._refusal(self.labels[self.codes[fractional.argmax()]], "is not an integer")
        return numbers if np.isnan(numbers).any() else numbers.astype(np.int64)

    def logicals(self) -> Any:
        for label in self.labels:
            if label not in LOGICALS:
                raise self._refusal(label, "is neither TRUE nor FALSE")
        values = np.array([*map(LOGICALS.get, self.labels), False])[self.codes]
        missing = self.codes < 0
        return pd.arrays.BooleanArray(values, missing) if missing.any() else values

    def texts(self) -> NDArray[Any]:
        return np.array([*self.labels, None], dtype=object)[self.codes]

    def _refusal(self, label: str, fault: str) -> SplusError:
        at = int(np.argmax(self.codes == self.labels.index(label)))
        return self.error(at, f"'{label[:40]}' {fault}")

    def _remedy(self, label: str) -> str:
        if self.dec == "." and _DECIMAL_COMMA.fullmatch(label):
            return 'if its comma is a decimal mark, give dec=","; if not, remove it or give sep=","'
        if self.dec != "." and _NUMBER.fullmatch(label):
            return 'if its point is a decimal mark, give dec="."; if not, remove it'
        if _DRESSED.fullmatch(label):
            return "save plain numbers, with no units and no marks between thousands"
        option = f'na_strings=["NA", "{label[:40]}"]'
        return f"correct it, or if it stands for a missing value, give {option}"


def coded(
    fields: Sequence[Any], text_of: Callable[[str], str], missing: Collection[str]
) -> tuple[NDArray[np.intp], list[str]]:
    """The codes and labels of a `Column`. Each distinct field is cleaned only once."""
    codes, distinct = pd.factorize(np.asarray(fields, dtype=object))
    cleaned = [text_of(field) for field in distinct]
    known = np.array([None if label in missing else label for label in cleaned], dtype=object)
    renumbered, labels = pd.factorize(known)
    return np.append(renumbered, -1)[codes], labels.tolist()


def as_number(text: str, dec: str = ".") -> float | None:
    """The number that `text` spells, if it spells one.

    >>> as_number("−1,5", dec=","), as_number("1D3"), as_number("1_000")
    (-1.5, 1000.0, None)
    """
    if not text.isascii():
        text = "".join(str(unicodedata.decimal(x, x)) for x in text).translate(_TYPESET)
    if dec != ".":
        text = text.translate({ord(dec): ".", ord("."): "?"})
    if not _NUMBER.fullmatch(text := text.strip()):
        return None
    number = float(text.lower().replace("d", "e"))  # Fortran writes 1D3
    return number if number == number else NaN


_TYPESET = str.maketrans("−–－·．", "---..")
