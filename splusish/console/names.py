"""Which names S can write without quotes, and how others are made so."""

import re
from collections.abc import Sequence

_LEGAL_START = re.compile(r"[^\W\d_]|\.(?!\d)")
_ILLEGAL = re.compile(r"[^\w.]")
_RESERVED = frozenset(
    {"if", "else", "for", "in", "while", "repeat", "break", "next", "function"}
    | {"TRUE", "FALSE", "NULL", "NA", "Inf", "NaN", "NA_integer_", "NA_real_", "NA_character_"}
)


def legal_name(name: str) -> str:
    """`name` as S's `make.names` mends it.

    >>> legal_name("Life Exp"), legal_name("1990"), legal_name("if")
    ('Life.Exp', 'X1990', 'if.')
    """
    name = _ILLEGAL.sub(".", name if _LEGAL_START.match(name) else f"X{name}")
    return f"{name}." if name in _RESERVED else name


def legal_names(names: Sequence[str]) -> list[str]:
    """Legal and distinct names. Those that were legal already have the first claim."""
    mended = [legal_name(name) for name in names]
    order = sorted(range(len(names)), key=lambda at: mended[at] != names[at])
    for at, name in zip(order, distinct_names([mended[at] for at in order]), strict=True):
        mended[at] = name
    return mended


def distinct_names(names: Sequence[str], sep: str = ".") -> list[str]:
    """Number the repeats, as S's `make.unique` does.

    >>> distinct_names(["a", "a", "a.1"])
    ['a', 'a.2', 'a.1']
    """
    taken, repeats, distinct = set(names), dict[str, int](), []
    for name in names:
        candidate = name
        while name in repeats and candidate in taken:
            repeats[name] += 1
            candidate = f"{name}{sep}{repeats[name]}"
        repeats.setdefault(name, 0)
        taken.add(candidate)
        distinct.append(candidate)
    return distinct
