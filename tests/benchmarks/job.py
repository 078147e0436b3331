"""One piece of work, as splusish and each of its peers would do it.

A file in `jobs/` holds `JOBS`, a list of `Job`s. Code is text, so that the three kinds of
contender read side by side, and so that a peer that is not installed is simply skipped.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np
import pandas as pd


@dataclass(frozen=True)
class Way:
    """`setup` runs once, untimed. `timed` is an expression, and its value is called `result`.

    `answer` then turns `result` into a few numbers, which must agree with splusish's before a
    ratio is reported. A peer with no `answer` is marked as unchecked. Python code sees the job's
    data, `np` and `pd`, and ours everything in splusish too; R has MASS, rpart and tree attached.
    """

    timed: str
    answer: str = ""
    setup: str = ""


@dataclass(frozen=True)
class Job:
    name: str  # the call, the way in, and the shape: "princomp, formula, 200,000 x 50"
    size: Literal["classroom", "large", "huge"]  # huge is ten times large, and runs on request
    data: Callable[[np.random.Generator], dict[str, Any]]  # the variables that all are given
    ours: Way
    r: Way | None = None
    peers: dict[str, Way] = field(default_factory=dict)  # by name: "scikit-learn", "scipy"...
    tolerance: float = 1e-6  # relative, between answers


def correlated_frame(rng: np.random.Generator, n: int, p: int) -> pd.DataFrame:
    """Columns x1, x2... that share five hidden factors."""
    values = rng.normal(size=(n, 5)) @ rng.normal(size=(5, p)) + rng.normal(size=(n, p))
    return pd.DataFrame(values + rng.normal(size=p), columns=[f"x{j + 1}" for j in range(p)])
