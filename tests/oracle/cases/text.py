"""Random calls of the functions for text."""

import numpy as np

from splusish import Vector
from tests.oracle.case import Case, arguments, pick
from tests.oracle.cases.printing import entries, factor, names, numbers

PHRASES = ["Sepal.Length", "New South Wales", " padded ", "a-b-c", "", "x1 y22", "International"]
PHRASES += ["aeiou", "UPPER case", "Much worse", "Mazda RX4 Wag", "größe"]
PATTERNS = ["a", "^[A-Z]", "[[:digit:]]+", "e$", "(.)-(.)", "[[:space:][:punct:]]", "l+", " +", "."]


def value(rng, n=None):
    n = n or pick(rng, 1, 1, 2, 6)
    x = pick(rng, entries(rng, n), entries(rng, n), factor(rng, n, 4))
    return Vector(x, names(rng, n)) if rng.random() < 0.2 else x


def plain(rng):
    """Numbers short enough that all 15 digits of their text are sure."""
    x = value(rng)
    return np.round(rng.normal(size=3) * 100, 3) if x.dtype == float else x


def phrases(rng):
    return np.array([pick(rng, *PHRASES), *(pick(rng, *PHRASES, None) for _ in range(3))], object)


def call(name, positional, data, wrap=True, **given):
    ours, theirs = arguments(**given)
    ours, theirs = f"{name}({positional}{ours})", f"{name.rstrip('_')}({positional}{theirs})"
    uneven = given.get("width") and (given.get("drop0trailing") or given.get("format") == "fg")
    why = "R pads some entries to other widths than the one asked for" if uneven else ""
    ours, theirs = f"show({ours})" if wrap else ours, theirs.replace("make_", "make.")
    return Case(ours, theirs, data, deliberate=why)


def cats(rng):
    data = {name: pick(rng, value(rng), value(rng), value(rng), None, "") for name in "xyz"}
    given = {"sep": pick(rng, None, None, "", ", ", "\\n"), "fill": pick(rng, None, None, True, 20)}
    return call("cat", "x, y, z", data, wrap=False, **given)


def pastes(rng):
    data = {name: pick(rng, plain(rng), plain(rng), None, "a") for name in "xy"}
    return call("paste", "x, y", data, sep=pick(rng, None, ""), collapse=pick(rng, None, "+"))


def formats(rng):
    return call(
        "format_",
        "x",
        {"x": value(rng)},
        trim=pick(rng, None, None, True),
        digits=pick(rng, None, 1, 3, 10),
        nsmall=pick(rng, None, None, 2),
        justify=pick(rng, None, None, "right", "centre", "none"),
        width=pick(rng, None, None, 9),
        scientific=pick(rng, None, None, None, True, 3),
        big_mark=pick(rng, None, None, None, ","),
        drop0trailing=pick(rng, *[None] * 5, True),
    )


def c_formats(rng):
    x = np.round(rng.normal(size=3) * 10.0 ** rng.integers(-3, 7), 5)
    width, big_mark = pick(rng, (None, None), (9, None), (-9, None), (None, ","))
    return call(
        "formatC",
        "x",
        {"x": pick(rng, x, x, rng.integers(-10, 10**6, 2))},
        width=width,
        digits=pick(rng, None, 2, 6),
        format=pick(rng, None, "f", "e", "g", "fg", "d"),
        flag=pick(rng, None, None, "-", "+", " ", "0" if width == 9 else None),
        big_mark=big_mark,
    )


def sprintfs(rng):
    flags = pick(rng, "", "", "-", "+", "0", " ") + pick(rng, "", "12")
    real = f"%{flags}{pick(rng, '', '.0', '.3')}{pick(rng, 'f', 'e', 'g')}"
    text = pick(rng, "%s", "%10s", "%-10s", "%.3s")
    data = {"x": numbers(rng, 2), "k": rng.integers(-9, 999, 2), "s": pick(rng, *PHRASES[:-1])}
    return call("sprintf", f'"{real} %{flags}d%% {text}", x, k, s', data)


def characters(rng):
    name, rest = pick(
        rng,
        *((name, "") for name in ("nchar", "toupper", "tolower", "trimws", "toString", "noquote")),
        ("make_names", ", 1"),
        ("substr", f", {rng.integers(0, 4)}, {rng.integers(0, 9)}"),
        ("substring", f", {rng.integers(0, 9)}"),
        ("strrep", ", 2"),
    )
    return call(name, f"x{rest}", {"x": phrases(rng)})


def abbreviations(rng):
    x = [pick(rng, *PHRASES[:-1]) + pick(rng, "", "", "s", " 2") for _ in range(4)]
    return call("abbreviate", "x", {"x": x}, minlength=pick(rng, None, 1, 2, 6, 9))


def patterns(rng):
    data = {"x": phrases(rng), "p": pick(rng, *PATTERNS), "r": pick(rng, "", "_", "<\\1>")}
    name, positional = pick(
        rng, ("grep", "p, x"), ("grepl", "p, x"), ("sub", "p, r, x"), ("gsub", "p, r, x"),
        ("strsplit", "x, p"),
    )  # fmt: skip
    return call(name, positional, data, fixed=pick(rng, None, None, None, True))


GENERATORS = {
    "cat": cats,
    "paste": pastes,
    "format": formats,
    "formatC": c_formats,
    "sprintf": sprintfs,
    "characters": characters,
    "abbreviate": abbreviations,
    "patterns": patterns,
}
