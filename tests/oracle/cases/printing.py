"""Random values of every kind, printed and summarised."""

import numpy as np
import pandas as pd

from splusish import Matrix, Vector
from tests.oracle.case import AWKWARD_NAMES, Case, arguments, pick

WORDS = [*AWKWARD_NAMES, "", "NA", 'say "hi"', "tab\there", "back\\slash", "é", "a" * 23, "1"]


def numbers(rng, n):
    values = pick(rng, rng.normal, rng.exponential, rng.standard_cauchy)(size=n)
    values = np.round(values * 10.0 ** rng.integers(0, 4), pick(rng, 0, 1, 2, 3, 5, 16))
    if rng.random() < 0.15:  # just short of a power of ten, where rounding carries
        values[: n // 2 + 1] = pick(rng, 1, -1) * (10 - 10.0 ** -rng.uniform(0, 9, n)[: n // 2 + 1])
    values *= 10.0 ** pick(rng, 0, 0, 0, rng.integers(-8, 17), rng.integers(-6, 7, n))
    values *= pick(rng, *[1] * 20, 1e-100, 1e98, 1e-290)
    for special in (np.nan, np.inf, -np.inf, 0):
        values[rng.random(n) < pick(rng, 0, 0, 0, 0, 0.2)] = special
    return values


def words(rng, n):
    return [pick(rng, *WORDS) for _ in range(n)]


def names(rng, n):
    return [f"{pick(rng, *AWKWARD_NAMES, 'v', 'v', 'v')}{i}" for i in range(n)]


def entries(rng, n):
    kind = pick(rng, "double", "double", "double", "double", "integer", "logical", "text")
    if kind == "double":
        return numbers(rng, n)
    if kind == "text":
        return np.where(
            (rng.random(n) < 0.1) & (np.arange(n) > 0), None, np.array(words(rng, n), dtype=object)
        )
    return (
        rng.integers(-20, 10 ** rng.integers(1, 8), n) if kind == "integer" else rng.random(n) < 0.5
    )


def factor(rng, n, most=30):
    levels = names(rng, rng.integers(1, most))
    codes = rng.integers(pick(rng, 0, 0, -1), len(levels), n)
    return pd.Categorical.from_codes(codes, levels, ordered=rng.random() < 0.3)


def frame(rng, n, column=entries):
    columns = {
        name: factor(rng, n, 12) if rng.random() < 0.2 else column(rng, n)
        for name in names(rng, rng.integers(1, 9))
    }
    return pd.DataFrame(columns, index=pick(rng, names(rng, n), pd.RangeIndex(1, n + 1)))


def shown(rng, x, python="x", s="x", **given):
    """`x` printed under random options."""
    scipen, width = pick(rng, 0, 0, 0, 0, -2, 3, 20), pick(rng, 80, 80, rng.integers(10, 130))
    digits = pick(rng, None, int(rng.integers(1, 16)), int(rng.integers(1, 8)))
    ours, theirs = arguments(digits=digits, **given)
    options = f"options(scipen={scipen}, width={width})\n"
    return Case(f"_ = {options}show({python}{ours})", f"{options}print({s}{theirs})", {"x": x})


def text_options(rng):
    return {
        "quote": pick(rng, None, None, False),
        "right": pick(rng, None, None, True),
        "na_print": pick(rng, None, None, None, "-", ""),
        "print_gap": pick(rng, None, None, None, 2),
        "max": pick(rng, *[None] * 6, int(rng.integers(1, 40))),
    }


def vector(rng):
    n = pick(rng, 1, 1, 2, 3, 5, 12, 40, 110, 400)
    x = entries(rng, n)
    return shown(rng, pick(rng, x, Vector(x, names(rng, n))), **text_options(rng))


def matrix(rng):
    n, p = pick(rng, 1, 2, 3, 9, 12), pick(rng, 1, 2, 5, 11)
    x = entries(rng, n * p).reshape(n, p)
    x = Matrix(x, pick(rng, None, names(rng, n)), pick(rng, None, names(rng, p)))
    return shown(rng, x, **text_options(rng))


def array(rng):
    shape = rng.integers(1, 4, pick(rng, 3, 3, 4))
    ours = f"x.reshape({shape.tolist()}, order='F')"
    theirs = f"array(x, c({', '.join(map(str, shape))}))"
    return shown(rng, entries(rng, shape.prod()), ours, theirs, **text_options(rng))


def data_frame(rng):
    x = frame(rng, pick(rng, 1, 3, 12))
    given = {"right": pick(rng, None, None, False), "row_names": pick(rng, None, None, False)}
    return shown(rng, x, max=pick(rng, *[None] * 6, int(rng.integers(9, 40))), **given)


def factors(rng):
    x = factor(rng, pick(rng, 1, 5, 30))
    return shown(rng, x, max_levels=pick(rng, None, None, None, 0, 1, 2, 5))


def lists(rng):
    def nested(depth):
        return {
            name: nested(depth + 1)
            if depth < 2 and rng.random() < 0.3
            else pick(rng, None, entries(rng, 3), entries(rng, 14), factor(rng, 3), frame(rng, 2))
            for name in names(rng, rng.integers(1, 4))
        }

    if rng.random() < 0.1:
        return Case("summary(SList(x))", "summary(x)", {"x": nested(0)})
    return shown(rng, nested(0))


def loadings(rng):
    n, p = rng.integers(2, 12), rng.integers(1, 13)
    values = np.round(rng.uniform(-1, 1, (n, p)) * pick(rng, 1, 1, 0.2, 30), pick(rng, 2, 4, 16))
    x = Matrix(values, names(rng, n), [f"Factor{j + 1}" for j in range(p)])
    ours, theirs = arguments(
        digits=pick(rng, None, 1, 2, 5),
        cutoff=pick(rng, None, 0, 0.4),
        sort=pick(rng, None, bool(p > 1)),
    )
    theirs = f"print(structure(x, class = 'loadings'){theirs})"
    sizes = np.abs(values)
    tied = "sort=True" in ours and ((sizes == sizes.max(axis=1, keepdims=True)).sum() > n)
    why = "R breaks a tie for a variable's largest loading at random" if tied else ""
    return Case(f"show(Loadings(x){ours})", theirs, {"x": x}, deliberate=why)


def measurements(rng, n):
    if rng.random() < 0.2:
        return entries(rng, n)
    values = np.round(
        rng.normal(pick(rng, 0, 5), 2, n) * 10.0 ** rng.integers(-3, 6), rng.integers(5)
    )
    return np.where(rng.random(n) < pick(rng, 0, 0, 0.2), np.nan, values)


def summaries(rng):
    n = pick(rng, 1, 2, 8, 31, 100)
    x = pick(rng, measurements(rng, n), factor(rng, n), frame(rng, n, measurements))
    ours, theirs = arguments(digits=pick(rng, None, None, 2, 6), maxsum=pick(rng, None, None, 4))
    return Case(f"summary(x{ours})", f"summary(x{theirs})", {"x": x})


def tables(rng):
    n, ways = pick(rng, 1, 20, 300), rng.integers(1, 4)
    columns = [pick(rng, factor(rng, n, 7), rng.integers(8, 12, n) / 2) for _ in range(ways)]
    x = pd.DataFrame(dict(zip(names(rng, ways), columns, strict=True)), pd.RangeIndex(1, n + 1))
    ours, theirs = arguments(useNA=pick(rng, None, None, "ifany", "always"))
    if rng.random() < 0.5:
        ours, theirs = f"table(x{ours})", f"table(x{theirs})"
    else:
        ours = f"table({', '.join(f'x.iloc[:, {j}]' for j in range(ways))}{ours})"
        theirs = f"table({', '.join(f'x[[{j + 1}]]' for j in range(ways))}{theirs})"
    margin = rng.integers(1, ways + 1)
    wrap = pick(rng, "{}", "{}", "summary({})", "prop_table({})", "addmargins({})", *(
        f"{name}({{}}, {margin})" for name in ("prop_table", "margin_table", "addmargins")
    ))  # fmt: skip
    titled = ways > 1 and "iloc" not in ours and not x.columns[0].isascii()
    why = "R pads a title by its bytes, and so misaligns the header" if titled else ""
    return Case(wrap.format(ours), wrap.replace("_", ".").format(theirs), {"x": x}, deliberate=why)


GENERATORS = {
    "print vector": vector,
    "print matrix": matrix,
    "print array": array,
    "print data frame": data_frame,
    "print factor": factors,
    "print list": lists,
    "print loadings": loadings,
    "summary of values": summaries,
    "table": tables,
}
