"""The order of text: a dictionary's in the R dialect, by code point in S-PLUS."""

import unicodedata
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from splusish.settings import current_conventions

# Spaces and punctuation come before digits, and digits before letters. This is ICU's order.
_SYMBOLS = "\t\n\v\f\r _-‐–—,;:!¡?¿.·'‘’\"“”«»()[]{}§¶@*/\\&#%‰†‡•`´^°©®+±÷×<=>¬|~−¤¢$£¥€"
# The key holds one code a character, all of them above the "\0" that ends each of its parts.
_RANKS = {ord(symbol): rank for rank, symbol in enumerate(_SYMBOLS, start=1)}
_RANKS |= {ord(digit): len(_SYMBOLS) + 1 + int(digit) for digit in "0123456789"}
_ACCENTS = "\u0301\u0300\u0306\u0302\u030c\u030a\u0308\u030b\u0303\u0307\u0338\u0327\u0328\u0304"
_ACCENT_RANKS = {accent: chr(rank) for rank, accent in enumerate(_ACCENTS, start=2)}
# Letters that sort as accented ones, though Unicode does not take them apart.
_COMPOSED = {"ø": "o\u0338", "ł": "l\u0335", "đ": "d\u0335", "ð": "d\u036f"}
_COMPOSED |= {"æ": "a\u036fe", "œ": "o\u036fe", "ß": "s\u036fs"}
_COMPOSED |= {letter.upper(): parts.upper() for letter, parts in _COMPOSED.items() if letter != "ß"}
_DECOMPOSITIONS = str.maketrans(_COMPOSED)


def text_order(texts: Sequence[str]) -> NDArray[np.intp]:
    """The positions that put `texts` in the dialect's order; ties keep their own.

    >>> text_order(["b", "A", "a", "B"]).tolist()
    [2, 1, 0, 3]
    """
    keys = texts
    if current_conventions().level_order == "collated":
        keys = list(map(collation_key, texts))
    return np.array(sorted(range(len(keys)), key=keys.__getitem__), dtype=np.intp)


def text_ranks(texts: NDArray[Any]) -> NDArray[np.float64]:
    """Numbers that are in the same order as `texts`, with NaN for None.

    >>> text_ranks(np.array(["b", None, "a", "b"]))
    array([ 1., nan,  0.,  1.])
    """
    codes, distinct = pd.factorize(texts)
    ranks = np.full(len(distinct) + 1, np.nan)  # the last place serves code -1
    ranks[text_order(distinct.tolist())] = np.arange(len(distinct))
    return ranks[codes]


def collation_key(text: str) -> str:
    """A key that compares letters first, then accents, then case, with lower case first."""
    if text.isascii():
        return f"{text.lower().translate(_RANKS)}\0\0{text.swapcase()}"
    letters: list[str] = []
    accents: list[str] = []
    for character in unicodedata.normalize("NFKD", text.translate(_DECOMPOSITIONS)):
        if unicodedata.combining(character):
            accents.append(_ACCENT_RANKS.get(character, character))
        else:
            letters.append(character)
            accents.append("\1")
    bare = "".join(letters)
    marks = "".join(accents).rstrip("\1")
    return f"{bare.lower().translate(_RANKS)}\0{marks}\0{bare.swapcase()}"
