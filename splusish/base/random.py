"""Random numbers that equal R's for the same seed. numpy's own generators are left alone."""

import os
import threading
from collections.abc import Collection, Iterator, Mapping, Set
from contextlib import contextmanager
from typing import Any

import numpy as np
import pandas as pd

from splusish.arguments import checked, choice, describe, finite_numbers, flag, whole
from splusish.errors import ArgumentError, SplusError, counted, warn
from splusish.numerics.memory import refuse_unless_it_fits
from splusish.numerics.stream import LARGEST_SHUFFLED, Floats, Indices, Stream
from splusish.settings import current_conventions, current_options
from splusish.values import Array, Vector

__all__ = ["rnorm", "runif", "sample", "sample_int", "set_seed"]

LARGEST_SEED = 2**31 - 1
MOST_ITEMS = 45 * 10**14  # beyond this, R's numbers cannot count in ones

_stream: Stream | None = None
_lock = threading.RLock()


@checked
def set_seed(
    seed: int | None,
    kind: str | None = None,
    normal_kind: str | None = None,
    sample_kind: str | None = None,
) -> None:
    """Start the random numbers afresh, so that what follows equals R's after the same seed.

    Parameters
    ----------
    seed : a whole number; None for an unpredictable start
    kind, normal_kind : only R's defaults, "Mersenne-Twister" and "Inversion"
    sample_kind : "Rejection", or "Rounding" for the samples of R before 3.6. As in R, the
        choice lasts until another is made.

    Examples
    --------
    >>> set_seed(1)
    >>> sample(10).tolist()
    [9, 4, 7, 1, 2, 5, 3, 10, 6, 8]
    """
    global _stream
    start = _any_seed() if seed is None else whole(seed, "seed", -LARGEST_SEED, LARGEST_SEED)
    if kind is not None:
        choice(kind, "kind", ["Mersenne-Twister", "default"])
    if normal_kind is not None:
        choice(normal_kind, "normal_kind", ["Inversion", "default"])
    with _lock:
        rounding = _stream is not None and _stream.rounding
        if sample_kind is not None:
            kinds = ["Rejection", "Rounding", "default"]
            rounding = choice(sample_kind, "sample_kind", kinds) == "Rounding"
        _stream = Stream(start, rounding)
    if seed is not None and not current_conventions().random_stream_is_reproduced:
        warn(
            f"{current_options().dialect} has a generator of its own, which is not reproduced: "
            "this seed gives R's random numbers, so samples and folds will differ from the original"
        )


@checked
def sample(x: Any, size: int | None = None, replace: bool = False, prob: Any = None) -> Any:
    """Draw at random from the items of `x`, or from 1 to `x` if it is a number.

    Parameters
    ----------
    x : a number, or a sequence, Series or Categorical. A sequence of one item is that item alone.
    size : how many to draw; all of them by default
    replace : whether an item may be drawn again
    prob : a weight for each item; they need not sum to 1

    Examples
    --------
    >>> set_seed(1)
    >>> sample(["heads", "tails"], 4, replace=True).tolist()
    ['heads', 'tails', 'heads', 'heads']
    """
    if isinstance(x, int | float | np.number) and not isinstance(x, bool):
        return sample_int(whole(x, "x", 0, MOST_ITEMS), size, replace, prob)
    if isinstance(x, range):
        whole(max(abs(x.start), abs(x.stop), abs(x.step)), "each end of x", 0, MOST_ITEMS)
        return _vector(x.start + x.step * _checked_indices(len(x), size, replace, prob))
    items = _population(x)
    drawn = _checked_indices(len(items), size, replace, prob)
    if isinstance(items, pd.Categorical):
        return items[drawn]
    chosen = items.iloc[drawn]
    return _vector(chosen.array, None if isinstance(items.index, pd.RangeIndex) else chosen.index)


@checked
def sample_int(n: int, size: int | None = None, replace: bool = False, prob: Any = None) -> Any:
    """Draw at random from the numbers 1 to `n`; the arguments are those of `sample`.

    Examples
    --------
    >>> set_seed(1)
    >>> sample_int(10, 3).tolist()
    [9, 4, 7]
    """
    return _vector(_checked_indices(whole(n, "n", 0, MOST_ITEMS), size, replace, prob) + 1)


@checked
def runif(n: Any, min: Any = 0, max: Any = 1) -> Array:
    """`n` uniform draws between `min` and `max`, which are recycled.

    Examples
    --------
    >>> set_seed(1)
    >>> runif(2).round(4).tolist()
    [0.2655, 0.3721]
    """
    count = _how_many(n)
    low, high = _recycled(min, "min", count), _recycled(max, "max", count)
    if (high < low).any():
        raise SplusError("runif: max must not be below min")
    with np.errstate(over="ignore"):
        return _scaled_draws(Stream.uniform, count, low, high - low)


@checked
def rnorm(n: Any, mean: Any = 0, sd: Any = 1) -> Array:
    """`n` normal draws; `mean` and `sd` are recycled.

    Examples
    --------
    >>> set_seed(1)
    >>> rnorm(2).round(4).tolist()
    [-0.6265, 0.1836]
    """
    count = _how_many(n)
    centre, spread = _recycled(mean, "mean", count), _recycled(sd, "sd", count)
    if (spread < 0).any():
        raise SplusError("rnorm: sd must not be negative")
    return _scaled_draws(Stream.normal, count, centre, spread)


def draw_indices(n: int, size: int | None = None, replace: bool = False) -> Indices:
    """R's `sample.int(n, size, replace) - 1`, as an array, with no check of the arguments."""
    size = n if size is None else size
    with session_stream() as stream:
        if replace and size:
            return stream.with_replacement(n, size)
        return stream.without_replacement(n, size)


@contextmanager
def session_stream() -> Iterator[Stream]:
    """The session's stream, kept from other threads for the length of the block."""
    global _stream
    with _lock:
        _stream = _stream or Stream(_any_seed())
        yield _stream


def _any_seed() -> int:
    return int.from_bytes(os.urandom(4))


def _vector(values: Any, names: Any = None) -> Any:
    if names is None and values.dtype.kind in "fib" and not hasattr(values, "isna"):
        return Array(values)  # which a loop subscripts many times faster than a Series
    return Vector(values, index=names, copy=False)


def _population(x: Any) -> Any:
    """The items of `x`, in a form that can be picked by position."""
    if isinstance(x, pd.Series | pd.Categorical):
        return x
    if isinstance(x, pd.DataFrame | np.ndarray) and x.ndim > 1:
        raise ArgumentError(
            "sample draws from a vector; for the rows of a table, use x.iloc[sample(len(x)) - 1]"
        )
    if isinstance(x, str):
        return pd.Series([x])
    if isinstance(x, Set) or not hasattr(x, "__len__") or getattr(x, "ndim", 1) == 0:
        raise ArgumentError(f"x must be a number or a sequence, not {describe(x)}")
    return pd.Series(x if isinstance(x, np.ndarray | pd.Index | Mapping) else list(x))


def _checked_indices(n: int, size: Any, replace: Any, prob: Any) -> Indices:
    size, replace = n if size is None else whole(size, "size", 0), flag(replace, "replace")
    if size > n and not (replace and n):
        way_out = "; use replace=True to draw an item more than once" if n else ""
        raise SplusError(f"cannot draw {size} from {counted(n, 'item')}{way_out}")
    refuse_unless_it_fits(40 * size + 8 * min(n, LARGEST_SHUFFLED), f"a sample of {size}")
    if prob is None:
        return draw_indices(n, size, replace)
    weights = finite_numbers(prob, "prob")
    if len(weights) != n:
        raise SplusError(f"prob has {counted(len(weights), 'value')}, but there are {n} items")
    if (weights < 0).any():
        raise SplusError(f"prob must not be negative, but value {np.argmax(weights < 0) + 1} is")
    if (possible := int(np.count_nonzero(weights))) < (1 if replace else max(size, 1)):
        raise SplusError(f"cannot draw {size}: prob is positive for {counted(possible, 'item')}")
    if weights.max() > 1e290:  # their sum might overflow
        weights = weights * 2.0**-64
    with session_stream() as stream:
        return stream.weighted(weights, size, replace)


def _how_many(n: Any) -> int:
    """As in S, a vector stands for its length."""
    if (
        isinstance(n, Collection)
        and not isinstance(n, str | bytes)
        and getattr(n, "ndim", None) != 0
    ):
        n = next(iter(n)) if len(n) == 1 else len(n)
    count = whole(n, "n", 0)
    refuse_unless_it_fits(24 * count, f"{count} random numbers")
    return count


def _recycled(values: Any, name: str, count: int) -> Floats:
    numbers = finite_numbers(values, name)
    if count and not len(numbers):
        raise SplusError(f"{name} is empty")
    return numbers if len(numbers) == 1 else np.resize(numbers, count)


def _scaled_draws(draw: Any, count: int, origin: Floats, scale: Floats) -> Array:
    """`origin + scale * draw`. As in R, nothing is drawn where `scale` is 0."""
    with session_stream() as stream:
        if scale.all():
            draws = draw(stream, count)
        else:
            draws, varies = np.zeros(count), np.broadcast_to(scale != 0, count)
            draws[varies] = draw(stream, np.count_nonzero(varies))
    with np.errstate(over="ignore", invalid="ignore"):
        draws *= scale
        draws += origin
    if not np.isfinite(draws).all():
        raise SplusError("the draws are too large to hold; use a smaller scale")
    return _vector(draws)
