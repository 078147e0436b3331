"""Small sets of profiles in which every pair of attributes is orthogonal.

Two attributes are orthogonal when each pair of their levels occurs in proportion to how often the
two levels occur. Merging levels keeps that true, so an attribute may be given a
column with more levels than it needs. Columns come from a vector space over a prime field where
the size allows, and otherwise from a search by exchanges.
"""

import itertools
import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from splusish.arguments import checked, describe, flag, whole
from splusish.base.factors import from_codes
from splusish.console.cells import label_text
from splusish.errors import ArgumentError, SplusError

Codes = NDArray[np.int64]

MOST_PROFILES = 1024
MOST_ATTRIBUTES = 40
MOST_SEARCHED = 36  # profiles; above that, exchanges seldom find what algebra does not


@checked
def orthogonal_profiles(
    attributes: Mapping[str, Any], n: int | None = None, *, balanced: bool = False
) -> pd.DataFrame:
    """Make a small set of profiles from which `conjoint` estimates each attribute independently.

    The same arguments always give the same profiles. S has no such function.

    Parameters
    ----------
    attributes : the levels of each attribute, or their number
    n : the number of profiles; by default the fewest for which a set is found
    balanced : whether the levels of each attribute must also occur equally often. If not, the
        first levels may occur more often, which allows far smaller sets.

    Returns
    -------
    A data frame of factors, with a row for each profile.

    Examples
    --------
    >>> cards = orthogonal_profiles({"brand": ["A", "B", "C"], "size": 3, "price": 3, "color": 2})
    >>> cards.shape
    (9, 4)
    """
    levels, balanced = _levels(attributes), flag(balanced, "balanced")
    counts = [len(labels) for labels in levels.values()]
    if n is None:
        codes = _smallest(counts, 2, balanced)
    else:
        n = whole(n, "n", 1, MOST_PROFILES)
        codes = _array(counts, n, balanced)
    if codes is None:
        raise SplusError(_refusal(counts, n, balanced))
    codes = codes[np.lexsort(codes.T[::-1])]
    columns = {name: from_codes(codes[:, at], levels[name]) for at, name in enumerate(levels)}
    return pd.DataFrame(columns, index=pd.RangeIndex(1, len(codes) + 1))


def _levels(attributes: Any) -> dict[str, list[str]]:
    if not hasattr(attributes, "items") or not 1 <= len(attributes.keys()) <= MOST_ATTRIBUTES:
        raise ArgumentError(
            f"attributes must be a dict of 1 to {MOST_ATTRIBUTES} attributes, such as "
            f"{{'brand': ['A', 'B']}}, not {describe(attributes)}"
        )
    levels = {}
    for name, given in attributes.items():
        if isinstance(given, str) or not hasattr(given, "__len__"):
            given = range(
                1, whole(given, f"the number of levels of '{name}'", 2, MOST_PROFILES) + 1
            )
        if any(pd.isna(level) is True for level in given):
            raise SplusError(f"the attribute '{name}' has a missing level")
        levels[str(name)] = labels = [label_text(level) for level in given]
        if len(labels) < 2 or len(set(labels)) < len(labels):
            raise SplusError(f"the attribute '{name}' needs two or more levels, all different")
    return levels


def _refusal(counts: Sequence[int], n: int | None, balanced: bool) -> str:
    kind = "balanced orthogonal set" if balanced else "orthogonal set"
    if n is None:
        return f"no {kind} of up to {MOST_PROFILES} profiles was found; use fewer levels"
    obstacle = _obstacle(counts, n, balanced)
    verdict = f"exists: {obstacle}" if obstacle else "was found"
    larger = _smallest(counts, n + 1, balanced)
    way_out = "leave out n" if larger is None else f"the next size that works is {len(larger)}"
    return f"no {kind} of {n} profiles {verdict}; {way_out}"


def _obstacle(counts: Sequence[int], n: int, balanced: bool) -> str | None:
    """Why there can be no set of this size, if that is plain."""
    pairs = [a * b for a, b in itertools.combinations(counts, 2)]
    if n < (estimated := 1 + sum(counts) - len(counts)):
        return f"there are {estimated} numbers to estimate"
    if n < max(pairs, default=0):
        return f"two of the attributes alone have {max(pairs)} pairs of levels"
    if balanced and n % (step := math.lcm(*counts, *pairs)):
        return f"the size must be a multiple of {step}"
    if pairs and _factors(n) == {n: 1}:
        return "a prime number of profiles cannot be shared out in proportion"
    return None


def _smallest(counts: Sequence[int], least: int, balanced: bool) -> Codes | None:
    found = (_array(counts, n, balanced) for n in range(least, MOST_PROFILES + 1))
    return next((codes for codes in found if codes is not None), None)


def _array(counts: Sequence[int], n: int, balanced: bool) -> Codes | None:
    if _obstacle(counts, n, balanced):
        return None
    for wider in [counts] if balanced else _widenings(counts, n):
        if not _obstacle(wider, n, balanced=True):
            rng = np.random.default_rng(n)
            codes = _algebraic(wider, n, rng)
            if codes is None and n <= MOST_SEARCHED:
                codes = _searched(wider, n, rng)
            if codes is not None:
                return codes % counts
    return None


def _widenings(counts: Sequence[int], n: int) -> Iterator[Sequence[int]]:
    """The numbers of levels as they are, and then raised to powers of each prime in `n`."""
    yield counts
    for prime in _factors(n):
        ladder = [prime**power for power in range(1, 12)]
        wider = [next(power for power in ladder if power >= count) for count in counts]
        if wider != counts:
            yield wider


def _factors(number: int) -> dict[int, int]:
    powers, prime = dict[int, int](), 2
    while number > 1:
        while number % prime == 0:
            powers[prime], number = powers.get(prime, 0) + 1, number // prime
        prime += 1
    return powers


def _algebraic(counts: Sequence[int], n: int, rng: np.random.Generator) -> Codes | None:
    """An array for each prime in `n`, with every row of each set beside every row of the others."""
    codes = np.zeros((1, len(counts)), dtype=np.int64)
    for prime, dimension in _factors(n).items():
        needs = [_factors(count).get(prime, 0) for count in counts]
        tries = (_subspace_columns(prime, dimension, needs, rng) for _ in range(10))
        part = next((columns for columns in tries if columns is not None), None)
        if part is None:
            return None
        codes = (codes[:, None] * prime ** np.array(needs) + part).reshape(-1, len(counts))
    return codes


def _subspace_columns(
    prime: int, dimension: int, needs: list[int], rng: np.random.Generator
) -> Codes | None:
    """Give each attribute a subspace that meets no other's. Its column is the projection on it."""
    places = prime ** np.arange(dimension)
    points = np.arange(prime**dimension)[:, None] // places % prime
    multiples = np.arange(prime)[:, None, None]

    def extended(space: Codes, point: int) -> Codes:
        return np.unique((points[space] + multiples * points[point]) % prime @ places)

    origin, taken = np.zeros(1, dtype=np.int64), np.zeros(len(points), dtype=bool)
    reached, columns = origin, np.zeros((len(points), len(needs)), dtype=np.int64)
    for attribute in np.argsort(needs, kind="stable")[::-1]:
        space = origin
        for _ in range(needs[attribute]):
            free = rng.permutation(np.setdiff1d(np.flatnonzero(~taken), space))
            # New directions come first, so that no profile is repeated if it need not be.
            free = free[np.argsort(np.isin(free, reached), kind="stable")]
            point = next((each for each in free if not taken[extended(space, each)].any()), None)
            if point is None:
                return None
            space, reached = extended(space, point), extended(reached, point)
            columns[:, attribute] = columns[:, attribute] * prime + points @ points[point] % prime
        taken[space[1:]] = True
    return columns


def _searched(counts: Sequence[int], n: int, rng: np.random.Generator) -> Codes | None:
    """Add one column at a time, those with most levels first, and start again at a dead end."""
    for _ in range(6):
        codes, agreements = np.zeros((n, len(counts)), dtype=np.int64), np.zeros((n, n))
        placed = list[int]()
        for attribute in np.argsort(counts, kind="stable")[::-1]:
            count = counts[attribute]
            least = sum(n * n / (count * other) for other in placed)  # reached only if orthogonal
            tries = (_exchanged(rng.permutation(n) % count, agreements) for _ in range(60))
            column = next((each for each, clumping in tries if clumping == least), None)
            if column is None:
                break
            codes[:, attribute] = column
            agreements += column == column[:, None]
            placed.append(count)
        else:
            return codes
    return None


def _exchanged(column: Codes, agreements: NDArray[np.float64]) -> tuple[Codes, float]:
    """Swap entries until rows that agree elsewhere share this column's levels least."""
    others = agreements - np.diag(agreements.diagonal())
    while True:
        same = column == column[:, None]
        pull = others @ same  # how much row i agrees with the rows at row j's level
        moved = pull - pull.diagonal()[:, None] - others
        changes = np.where(same, 0, moved + moved.T)
        i, j = divmod(int(changes.argmin()), len(column))
        if changes[i, j] >= 0:
            return column, float(agreements[same].sum())
        column[[i, j]] = column[[j, i]]
