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
_WHOLE = re.compile(r"[-+−]?\d{1,15}")
_WITH_UNIT = re.compile(r"-?\d*[.,]?\d+ ?([^\d\s.,]{1,6})")
_TYPESET = str.maketrans("−–－·．", "---..")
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
        like_numbers = np.array([looks_like_number(label) for label in self.labels]) | is_number
        has_one_word = is_number.any() and np.count_nonzero(~like_numbers) == 1
        if has_one_word or 2 * counts[like_numbers].sum() >= counts.sum():
            numbers = self.numbers(ways_out)
            is_whole = all(map(_WHOLE.fullmatch, self.labels))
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
            return 'if its comma is a decimal mark, give dec=","; if not, remove it'
        if self.dec != "." and _NUMBER.fullmatch(label):
            return 'if its point is a decimal mark, give dec="."; if not, remove it'
        if _DRESSED.fullmatch(label):
            return "save plain numbers, like -1234.5, with no units and no marks between thousands"
        option = f'na_strings=["NA", "{label[:40]}"]'
        return f"correct it, or if it stands for a missing value, give {option}"


def coded(
    fields: Sequence[Any], text_of: Callable[[str], str], missing: Collection[str]
) -> tuple[NDArray[np.intp], list[str]]:
    """The codes and labels of a `Column`. Each distinct field is cleaned only once."""
    held = fields if isinstance(fields, pd.Series) else np.asarray(fields, dtype=object)
    codes, distinct = pd.factorize(held)
    cleaned = [text_of(field) for field in distinct.tolist()]
    known = np.array([None if label in missing else label for label in cleaned], dtype=object)
    renumbered, labels = pd.factorize(known)
    return np.append(renumbered, -1)[codes], labels.tolist()


def looks_like_number(text: str) -> bool:
    """Whether `text` is a number in anybody's spelling.

    >>> [looks_like_number(text) for text in ("1,234.5", "7%", "31.01.2024")]
    [True, True, False]
    """
    return bool(_NUMBER.fullmatch(text) or _DRESSED.fullmatch(text))


def doubt_about(labels: list[str]) -> str | None:
    """What suggests that a factor with these levels is not what the user meant."""
    first = _WITH_UNIT.fullmatch(labels[0]) if len(labels) > 2 else None
    if first and all(_WITH_UNIT.fullmatch(x) and x.endswith(first[1]) for x in labels):
        return f"is a factor, because its numbers are followed by '{first[1]}'"
    spellings: dict[str, str] = {}
    for label in labels:
        key = unicodedata.normalize("NFKC", label).casefold().rstrip(".")
        # Short codes, like the genotypes Aa and AA, often differ only by case.
        if spellings.setdefault(key, label) != label and len(key) > 2:
            return f"has both '{spellings[key]}' and '{label}', which count as two levels"
    return None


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
