"""One random call, to be run by both splusish and R, and helpers that draw awkward data.

A file in `cases/` holds `GENERATORS = {"method": function}`. Each function takes a numpy
`Generator` and returns a `Case`. The comparison itself varies `digits` and `width`.
"""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

AWKWARD_NAMES = ["Sepal.Length", "class", "a b", "yield", "x.1", "größe", "身長", "lambda", "C"]


@dataclass(frozen=True)
class Case:
    python: str  # one statement a line, as typed at the REPL after `from splusish import *`
    s: str  # the same in S; MASS, rpart and tree are attached
    data: dict[str, Any] = field(default_factory=dict)  # variables that both sides are given
    arbitrary_signs: bool = False  # whether whole columns may change sign
    deliberate: str = ""  # if docs/differences.md says that we differ here, a few words on why


def pick(rng: np.random.Generator, *choices: Any) -> Any:
    return choices[rng.integers(len(choices))]


def quoted(name: str) -> str:
    """A column's name as a formula spells it."""
    return f"`{name}`" if " " in name else name


def numeric_frame(rng: np.random.Generator, n: int, p: int, missing: float = 0) -> pd.DataFrame:
    """Correlated columns; sometimes tied, tiny or huge, awkwardly named, or with row names."""
    values = rng.normal(size=(n, p)) @ (np.eye(p) + 0.6 * rng.normal(size=(p, p)))
    values = np.round((values + rng.normal(size=p)) * 3, pick(rng, 0, 1, 2, 4))
    values *= pick(rng, 1, 1, 1, 1, 1e-6, 1e7)
    values[rng.random((n, p)) < missing] = np.nan
    names = [f"x{j + 1}" for j in range(p)]
    if rng.random() < 0.3:
        names[: len(AWKWARD_NAMES)] = rng.permutation(AWKWARD_NAMES)[:p].tolist()
    rows = [f"row {i + 1}" for i in range(n)] if rng.random() < 0.4 else pd.RangeIndex(1, n + 1)
    return pd.DataFrame(values, index=rows, columns=names)


def arguments(**given: Any) -> tuple[str, str]:
    """Keyword arguments in Python and in S, each after a comma. None leaves one out."""
    python = s = ""
    for name, value in given.items():
        if value is not None:
            spelt = f'"{value}"' if isinstance(value, str) else str(value)
            python += f", {name}={spelt}"
            s_name = name.rstrip("_").replace("_", ".")
            s += f", {s_name} = {spelt.upper() if isinstance(value, bool) else spelt}"
    return python, s
