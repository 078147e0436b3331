"""Functions of the characters in each string: lengths, pieces, case, quotes and names."""

from collections import Counter
from collections.abc import Callable
from typing import Any

import numpy as np

from splusish.arguments import checked, choice, flag, whole
from splusish.base.casting import cast, floats, recycled
from splusish.base.cells import Cells, axis_of, narrowed, objects, pack, unpack
from splusish.base.text.joining import one_text, text_vector, words
from splusish.console.names import distinct_names, legal_name, legal_names
from splusish.console.strings import text_width

_MEASURES: dict[str, Callable[[str], int]] = {
    "chars": len,
    "bytes": lambda text: len(text.encode(errors="replace")),
    "width": text_width,
}


@checked
def nchar(x: Any, type: str = "chars") -> Any:
    """The length of each string, in "chars", "bytes" or columns of "width".

    Examples
    --------
    >>> nchar(["one", "three"])
    [1] 3 5
    """
    measure, cells = _MEASURES[choice(type, "type", _MEASURES)], unpack(x)
    texts = words(cells) if type.startswith("w") else cast(cells, "character")
    sizes = np.array([np.nan if text is None else measure(text) for text in texts], dtype=float)
    return pack(cells.like(narrowed(sizes, "integer"), "integer"))


@checked
def nzchar(x: Any) -> Any:
    """Whether each string has any characters.

    Examples
    --------
    >>> nzchar(["a", ""])
    [1]  TRUE FALSE
    """
    cells = unpack(x)
    return pack(cells.like(np.array([text != "" for text in words(cells)], bool), "logical"))


@checked
def substr(x: Any, start: Any, stop: Any) -> Any:
    """The characters from `start` to `stop` of each string, counting from 1.

    Examples
    --------
    >>> substr(["setosa", "virginica"], 1, 3)
    [1] "set" "vir"
    """
    cells = unpack(x)
    ends = (floats(start, "start"), floats(stop, "stop"))
    firsts, lasts = (recycled(end if end.size else np.array([np.nan]), cells.size) for end in ends)
    pieces = map(_piece, cast(cells, "character"), firsts.tolist(), lasts.tolist())
    return pack(cells.like(objects(pieces), "character"))


@checked
def substring(text: Any, first: Any, last: Any = 1000000) -> Any:
    """As `substr`, but one string can give several pieces.

    Examples
    --------
    >>> substring("abc", [1, 2, 3], [1, 2, 3])
    [1] "a" "b" "c"
    """
    cells = unpack(text)
    size = max(unpack(first).size, unpack(last).size)
    if 0 < cells.size < size:
        cells = Cells(recycled(cast(cells, "character"), size), "character")
    return substr(cells, first, last)


@checked
def toupper(x: Any) -> Any:
    """Each string in capitals.

    Examples
    --------
    >>> toupper("pc1")
    'PC1'
    """
    # Like S, this leaves alone a letter whose capital is two letters.
    return each_text(x, lambda text: "".join(c if len(c.upper()) > 1 else c.upper() for c in text))


@checked
def tolower(x: Any) -> Any:
    """Each string in small letters.

    Examples
    --------
    >>> tolower("PC1")
    'pc1'
    """
    return each_text(x, str.lower)


@checked
def trimws(x: Any, which: str = "both") -> Any:
    """Each string without the white space on its "left", on its "right" or on "both".

    Examples
    --------
    >>> trimws(" a b ")
    'a b'
    """
    strips = {"both": str.strip, "left": str.lstrip, "right": str.rstrip}
    strip = strips[choice(which, "which", strips)]
    return each_text(x, lambda text: strip(text, " \t\r\n"))


@checked
def sQuote(x: Any, q: bool = True) -> Any:
    """Each string in single quotes, which are curly unless `q` is False.

    Examples
    --------
    >>> sQuote("a")
    '‘a’'
    """
    return _quoted(x, "‘’" if flag(q, "q") else "''")


@checked
def dQuote(x: Any, q: bool = True) -> Any:
    """Each string in double quotes, which are curly unless `q` is False.

    Examples
    --------
    >>> dQuote("a", False)
    '"a"'
    """
    return _quoted(x, "“”" if flag(q, "q") else '""')


@checked
def make_names(names: Any, unique: bool = False) -> Any:
    """Names that S can write without quotes, and that differ if `unique`.

    Examples
    --------
    >>> make_names(["Life Exp", "1990"])
    [1] "Life.Exp" "X1990"
    """
    texts = words(names)
    return text_vector(legal_names(texts) if flag(unique, "unique") else map(legal_name, texts))


@checked
def make_unique(names: Any, sep: str = ".") -> Any:
    """Names with their repeats numbered.

    Examples
    --------
    >>> make_unique(["a", "a"])
    [1] "a"   "a.1"
    """
    return text_vector(distinct_names(words(names), one_text(sep, "sep")))


@checked
def abbreviate(names_arg: Any, minlength: int = 4, *, named: bool = True) -> Any:
    """Shorten names to `minlength` characters, or to as few more as keep them distinct.

    From the end, it drops small vowels, then other small letters, then anything, but never the
    first letter of a word. The result is labelled by the full names, if `named`.

    Examples
    --------
    >>> abbreviate(["Alabama", "Alaska"], 2)
    Alabama  Alaska
      "Alb"   "Als"
    """
    texts, length = words(names_arg), whole(minlength, "minlength", 1)
    short = {text.strip(" "): "" for text in texts}
    clashing = list(short)
    while clashing:
        short |= {name: _abbreviated(name, length) for name in clashing}
        uses = Counter(short.values())
        clashing = [name for name in short if uses[short[name]] > 1 and short[name] != name]
        length += 1
    axes = (axis_of([text.strip(" ") for text in texts]),) if flag(named, "named") else ()
    return pack(Cells(objects(short[text.strip(" ")] for text in texts), "character", axes))


def each_text(x: Any, change: Callable[[str], str]) -> Any:
    """`x` with each string changed. It keeps its shape, its names and its missing entries."""
    cells = unpack(x)
    changed = (None if text is None else change(text) for text in cast(cells, "character"))
    return pack(cells.like(objects(changed), "character"))


def _piece(text: str | None, first: float, last: float) -> str | None:
    if text is None or np.isnan(first) or np.isnan(last):
        return None
    start, stop = (int(min(max(end, 0), len(text) + 1)) for end in (first, last))
    return text[max(start - 1, 0) : stop]


def _quoted(x: Any, marks: str) -> Any:
    return text_vector(f"{marks[0]}{text}{marks[1]}" for text in words(x))


def _abbreviated(name: str, length: int) -> str:
    if len(name) <= length:
        return name
    letters = list(name)
    excess = len(name) - name.count(" ") - length
    classes: list[Callable[[str], bool]] = ["aeiou".__contains__, str.islower]
    rounds = [(test, at_end) for test in classes for at_end in (True, False)]
    for droppable, only_at_end in [*rounds, (bool, False)]:
        for at in range(len(letters) - 1, 0, -1):
            is_inside = " " not in (letters[at], letters[at - 1])
            ends_word = letters[at + 1 : at + 2] in ([], [" "])
            if (
                excess > 0
                and is_inside
                and droppable(letters[at])
                and (ends_word or not only_at_end)
            ):
                del letters[at]
                excess -= 1
    # The spaces go last, and only as far as they must.
    return "".join("".join(letters).rsplit(" ", max(len(letters) - length, 0)))
