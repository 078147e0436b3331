"""Estimates of centre and covariance that outliers cannot carry away (Rousseeuw, 1985)."""

import itertools
import math
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from splusish.arguments import checked, choice, flag, whole
from splusish.base.columns import Floats, numeric_matrix
from splusish.base.moments import cov2cor
from splusish.base.random import session_stream
from splusish.errors import SplusError, counted
from splusish.values import Array, Matrix, SList, Vector

__all__ = ["cov_rob"]

Rows = NDArray[np.intp]
MOST_ENUMERATED, MOST_DRAWN, MOST_SAMPLES = 5000, 3000, 1_000_000
ENTRIES_IN_BATCH = 500_000
MOST_STEPS = 4  # of concentration, for each sample


@checked
def cov_rob(
    x: Any,
    cor: bool = False,
    quantile_used: int | None = None,
    method: str = "mve",
    nsamp: int | str = "best",
) -> SList:
    """The centre and covariance of the rows that lie near the tightest half of the data.

    Give the result to `princomp` or `factanal` as `covmat`. The search is random: see `set_seed`.

    Parameters
    ----------
    x : a data frame or matrix
    cor : whether to give the correlations too
    quantile_used : the size of that half; (n + p + 1) / 2 by default
    method : tightest by "mve", the volume of an enclosing ellipsoid, or by "mcd", the determinant
        of the covariance; "classical" uses every row
    nsamp : how many samples of p + 1 rows to start from: a number; "exact" for all; "sample" for
        up to 3,000; or "best", which is "exact" if there are under 5,000

    Examples
    --------
    >>> cov_rob([[1], [2], [3], [4], [100]]).center
    [1] 2.5
    """
    values, _, columns = numeric_matrix(x, "x")
    count, width = values.shape
    method, search = choice(method, "method", ("mve", "mcd", "classical")), {}
    if count < width + 2:
        raise SplusError(f"{counted(width, 'column')} need {width + 2} rows, but x has {count}")
    if np.abs(values).max() > 1e70:
        raise SplusError("x has numbers too large to multiply; divide it by a power of ten")
    if method != "classical":
        half = (count + width + 1) // 2 if quantile_used is None else quantile_used
        half = whole(half, "quantile_used", width + 1, count - 1)
        spreads = np.ptp(np.quantile(values, [0.25, 0.75], axis=0), axis=0)
        if (spreads < 1e-70).any():
            raise SplusError(f"the middle half of column {spreads.argmin() + 1} is constant")
        scaled = (values - np.median(values, axis=0)) / spreads
        best, criterion, message = _search(scaled, half, method, nsamp)
        criterion += 2 * np.log(spreads).sum()
        search = {"msg": message, "crit": float(criterion), "best": Array(best + 1)}
        values = values[_near(scaled, best, half)]
    spread = Matrix(np.atleast_2d(np.cov(values.T)), index=columns, columns=columns)
    found = {"center": Vector(values.mean(axis=0), index=columns), "cov": spread, **search}
    found |= {"cor": cov2cor(spread)} if flag(cor, "cor") else {}
    return SList(found | {"n.obs": count})


def _search(x: Floats, half: int, method: str, nsamp: Any) -> tuple[Rows, float, str]:
    """The tightest `half` rows that are found, their criterion, and a word on the samples."""
    best, least, singular, total = None, math.inf, 0, 0
    for samples in _batches(len(x), x.shape[1], nsamp):
        volumes, distances = _ellipsoids(x, samples)
        is_sound = np.isfinite(volumes)
        total, singular = total + len(samples), singular + int((~is_sound).sum())
        volumes, distances = volumes[is_sound], distances[is_sound]
        halves = _nearest(distances, half)
        if method == "mve":
            reach = np.partition(distances, half - 1)[:, half - 1]
            with np.errstate(divide="ignore"):
                volumes += x.shape[1] * np.log(x.shape[1] * reach)
        for _ in range(MOST_STEPS if method == "mcd" else 0):
            used, (volumes, distances) = halves, _ellipsoids(x, halves)
            halves = _nearest(distances, half)
        if len(volumes) and volumes.min() < least:
            best, least = (used if method == "mcd" else halves)[volumes.argmin()], volumes.min()
    if best is None or not np.isfinite(_ellipsoids(x, best[None])[0][0]):
        raise SplusError("half of the rows or more lie in a plane; leave out a dependent column")
    return best, least, f"{singular} singular samples of size {x.shape[1] + 1} out of {total}"


def _batches(count: int, width: int, nsamp: Any) -> Iterator[Rows]:
    """Samples of `width + 1` rows, a few thousand at a time."""
    possible, step = math.comb(count, width + 1), max(ENTRIES_IN_BATCH // (count * width), 1)
    if isinstance(nsamp, str):
        nsamp = choice(nsamp, "nsamp", ("best", "exact", "sample"))
    else:
        nsamp = whole(nsamp, "nsamp", 1, MOST_SAMPLES)
    if nsamp == "exact" or (nsamp == "best" and possible < MOST_ENUMERATED):
        if possible > MOST_SAMPLES:
            raise SplusError(f"there are over {MOST_SAMPLES:,} samples; give nsamp a number")
        samples = itertools.combinations(range(count), width + 1)
        while batch := list(itertools.islice(samples, step)):
            yield np.array(batch)
        return
    wanted = min(500 * (width + 1), MOST_DRAWN) if isinstance(nsamp, str) else nsamp
    for left in range(wanted, 0, -step):
        yield _drawn(count, width + 1, min(left, step))


def _drawn(count: int, size: int, how_many: int) -> Rows:
    """Samples without replacement, from one uniform for each row, which gives MASS's."""
    with session_stream() as stream:
        uniforms = stream.uniform(how_many * size).reshape(how_many, size)
    picks = (uniforms * (count - np.arange(size))).astype(np.intp)
    pools, each = np.tile(np.arange(count), (how_many, 1)), np.arange(how_many)
    for turn, places in enumerate(picks.T.copy()):
        picks[:, turn] = pools[each, places]
        pools[each, places] = pools[:, count - 1 - turn]
    return picks


def _ellipsoids(x: Floats, samples: Rows) -> tuple[Floats, Floats]:
    """For each sample, the log determinant of its covariance, and every row's squared distance."""
    points, df = x[samples], samples.shape[1] - 1
    centers = points.mean(axis=1, keepdims=True)
    roots = np.asarray(np.linalg.qr((points - centers) / math.sqrt(df), mode="r"))
    sizes = np.abs(np.diagonal(roots, axis1=1, axis2=2))
    is_flat = (sizes <= 1e-7 * np.linalg.norm(roots, axis=1) + 1e-13).any(axis=1)
    roots[is_flat], sizes[is_flat] = np.eye(x.shape[1]), 1
    whitened = (x - centers) @ np.linalg.inv(roots)
    volumes = np.where(is_flat, -np.inf, 2 * np.log(sizes).sum(axis=1))
    return volumes, np.einsum("ijk,ijk->ij", whitened, whitened)


def _nearest(distances: Floats, half: int) -> Rows:
    return np.sort(np.argsort(distances, kind="stable")[:, :half])


def _near(x: Floats, best: Rows, half: int) -> Any:
    """The rows within the 97.5% point, once the best half is scaled up to the whole of a normal."""
    from scipy.special import chdtri

    distances, share = _ellipsoids(x, best[None])[1][0], half / len(x)
    outer, inner = chdtri(x.shape[1], [0.025, 1 - share])
    return distances < np.quantile(distances, share) * outer / inner
