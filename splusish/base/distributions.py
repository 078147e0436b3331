"""The normal, t, chi-square and F distributions: densities, probabilities and quantiles.

With `lower_tail=False`, probabilities are those of the upper tail; with `log_p` or `log`, they
are logarithms.
"""

from typing import Any

import numpy as np

from splusish.arguments import checked, flag
from splusish.base.casting import count
from splusish.base.cells import Cells, pack, unpack
from splusish.base.columns import Floats
from splusish.base.maths import entrywise

__all__ = [
    "dchisq",
    "dnorm",
    "dt",
    "pchisq",
    "pf",
    "pnorm",
    "ppoints",
    "pt",
    "qchisq",
    "qf",
    "qnorm",
    "qt",
]


@checked
def dnorm(x: Any, mean: Any = 0, sd: Any = 1, log: bool = False) -> Any:
    """The normal density.

    Examples
    --------
    >>> dnorm([0, 1])
    [1] 0.3989423 0.2419707
    """
    return _density("norm", log, x, mean, sd)


@checked
def pnorm(q: Any, mean: Any = 0, sd: Any = 1, lower_tail: bool = True, log_p: bool = False) -> Any:
    """The normal probability of `q` or less.

    Examples
    --------
    >>> pnorm([0, 1.96])
    [1] 0.5000000 0.9750021
    """
    return _probability("norm", lower_tail, log_p, q, mean, sd)


@checked
def qnorm(p: Any, mean: Any = 0, sd: Any = 1, lower_tail: bool = True, log_p: bool = False) -> Any:
    """The normal quantile.

    Examples
    --------
    >>> qnorm([0.5, 0.975])
    [1] 0.000000 1.959964
    """
    return _quantile("norm", lower_tail, log_p, p, mean, sd)


@checked
def dt(x: Any, df: Any, *, log: bool = False) -> Any:
    """The density of Student's t.

    Examples
    --------
    >>> dt([0, 1], 5)
    [1] 0.3796067 0.2196798
    """
    return _density("t", log, x, df)


@checked
def pt(q: Any, df: Any, *, lower_tail: bool = True, log_p: bool = False) -> Any:
    """The probability that Student's t is `q` or less.

    Examples
    --------
    >>> pt([0, 2], 5)
    [1] 0.5000000 0.9490303
    """
    return _probability("t", lower_tail, log_p, q, df)


@checked
def qt(p: Any, df: Any, *, lower_tail: bool = True, log_p: bool = False) -> Any:
    """The quantile of Student's t.

    Examples
    --------
    >>> qt(0.975, [5, 10])
    [1] 2.570582 2.228139
    """
    return _quantile("t", lower_tail, log_p, p, df)


@checked
def dchisq(x: Any, df: Any, *, log: bool = False) -> Any:
    """The chi-square density.

    Examples
    --------
    >>> dchisq([0, 2], 2)
    [1] 0.5000000 0.1839397
    """
    return _density("chisq", log, x, df)


@checked
def pchisq(q: Any, df: Any, *, lower_tail: bool = True, log_p: bool = False) -> Any:
    """The probability that chi-square is `q` or less.

    Examples
    --------
    >>> pchisq(3.84, [1, 2], lower_tail=False)
    [1] 0.05004352 0.14660696
    """
    return _probability("chisq", lower_tail, log_p, q, df)


@checked
def qchisq(p: Any, df: Any, *, lower_tail: bool = True, log_p: bool = False) -> Any:
    """The chi-square quantile.

    Examples
    --------
    >>> qchisq(0.95, [1, 2])
    [1] 3.841459 5.991465
    """
    return _quantile("chisq", lower_tail, log_p, p, df)


@checked
def pf(q: Any, df1: Any, df2: Any, *, lower_tail: bool = True, log_p: bool = False) -> Any:
    """The probability that F is `q` or less.

    Examples
    --------
    >>> pf([1, 3], 2, 2)
    [1] 0.50 0.75
    """
    return _probability("f", lower_tail, log_p, q, df1, df2)


@checked
def qf(p: Any, df1: Any, df2: Any, *, lower_tail: bool = True, log_p: bool = False) -> Any:
    """The quantile of F.

    Examples
    --------
    >>> qf([0.5, 0.75], 2, 2)
    [1] 1 3
    """
    return _quantile("f", lower_tail, log_p, p, df1, df2)


@checked
def ppoints(n: Any) -> Any:
    """`n` evenly spread probabilities, or one for each entry of a vector, for a quantile plot.

    Examples
    --------
    >>> ppoints(2)
    [1] 0.2777778 0.7222222
    """
    size = count(n, "n") if (given := unpack(n).size) == 1 else given
    offset = 3 / 8 if size <= 10 else 1 / 2
    return pack(Cells((np.arange(1, size + 1) - offset) / (size + 1 - 2 * offset), "double"))


def _density(family: str, log: Any, *operands: Any) -> Any:
    is_log = flag(log, "log")

    def function(*values: Floats) -> Floats:
        logs = getattr(_Laws(), f"{family}_log_density")(*values)
        return _where_valid(logs if is_log else np.exp(logs), family, values)

    return entrywise(f"d{family}", function, *operands)


def _probability(family: str, lower_tail: Any, log_p: Any, *operands: Any) -> Any:
    is_lower, is_log = flag(lower_tail, "lower_tail"), flag(log_p, "log_p")

    def function(*values: Floats) -> Floats:
        tail = getattr(_Laws(), f"{family}_tail")
        p = tail(is_lower, *values)
        if is_log and family == "norm":  # its tails are too thin for a double
            p = _Laws().special.log_ndtr((values[0] - values[1]) / values[2] * (2 * is_lower - 1))
        elif is_log:
            p = np.where(p < 0.5, np.log(p), np.log1p(-tail(not is_lower, *values)))
            if family == "chisq" and not is_lower:
                p = np.where(np.isinf(p), _Laws().chisq_log_far_tail(*values), p)
        return _where_valid(p, family, values)

    return entrywise(f"p{family}", function, *operands)


def _quantile(family: str, lower_tail: Any, log_p: Any, *operands: Any) -> Any:
    is_lower, is_log = flag(lower_tail, "lower_tail"), flag(log_p, "log_p")

    def function(p: Floats, *parameters: Floats) -> Floats:
        quantile = getattr(_Laws(), f"{family}_quantile")
        own, other = (np.exp(p), -np.expm1(p)) if is_log else (p, 1 - p)
        if is_log and family == "norm":
            z = _Laws().special.ndtri_exp(p) * (2 * is_lower - 1)
            return _where_valid(parameters[0] + parameters[1] * z, family, (p, *parameters))
        # The smaller tail keeps the more digits.
        q = np.where(
            own <= 0.5,
            quantile(is_lower, own, *parameters),
            quantile(not is_lower, other, *parameters),
        )
        return _where_valid(np.where((own >= 0) & (own <= 1), q, np.nan), family, (p, *parameters))

    return entrywise(f"q{family}", function, *operands)


def _where_valid(result: Floats, family: str, values: tuple[Floats, ...]) -> Floats:
    is_valid = values[2] >= 0 if family == "norm" else np.min(values[1:], axis=0) > 0
    return np.where(is_valid & ~np.isnan(values[0]), result, np.nan)


class _Laws:
    """The formulas, on scipy's special functions; scipy.stats would take a second to import."""

    def __init__(self) -> None:
        from scipy import special

        self.special = special

    def norm_log_density(self, x: Floats, mean: Floats, sd: Floats) -> Floats:
        logs = -0.5 * ((x - mean) / sd) ** 2 - np.log(sd) - 0.5 * np.log(2 * np.pi)
        return np.where(sd == 0, np.where(x == mean, np.inf, -np.inf), logs)

    def norm_tail(self, is_lower: bool, q: Floats, mean: Floats, sd: Floats) -> Floats:
        z = np.where((sd == 0) & (q == mean), np.inf, (q - mean) / sd)
        return self.special.ndtr(z if is_lower else -z)

    def norm_quantile(self, is_lower: bool, p: Floats, mean: Floats, sd: Floats) -> Floats:
        return mean + sd * self.special.ndtri(p) * (1 if is_lower else -1)

    def t_log_density(self, x: Floats, df: Floats) -> Floats:
        constant = np.log(self.special.poch(df / 2, 0.5)) - 0.5 * np.log(df * np.pi)
        logs = constant - (df + 1) / 2 * np.log1p(x * x / df)
        return np.where(np.isinf(df), -0.5 * (x * x + np.log(2 * np.pi)), logs)

    def t_tail(self, is_lower: bool, q: Floats, df: Floats) -> Floats:
        q = q if is_lower else -q
        return np.where(np.isinf(df), self.special.ndtr(q), self.special.stdtr(df, q))

    def t_quantile(self, is_lower: bool, p: Floats, df: Floats) -> Floats:
        is_normal = np.isinf(df) | (p == 0) | (p == 0.5)  # every t agrees at these points
        q = np.where(is_normal, self.special.ndtri(p), self.special.stdtrit(df, p))
        return q if is_lower else -q

    def chisq_log_density(self, x: Floats, df: Floats) -> Floats:
        half = df / 2
        logs = self.special.xlogy(half - 1, x / 2) - x / 2 - self.special.gammaln(half) - np.log(2)
        return np.where((x < 0) | np.isinf(x), -np.inf, logs)

    def chisq_tail(self, is_lower: bool, q: Floats, df: Floats) -> Floats:
        tail = self.special.gammainc if is_lower else self.special.gammaincc
        return tail(df / 2, np.maximum(q, 0) / 2)

    def chisq_log_far_tail(self, q: Floats, df: Floats) -> Floats:
        """Where the upper tail underflows, it is the density times a ratio that does not."""
        ratio = q * self.special.hyperu(1, 1 + df / 2, np.maximum(q, 1) / 2)
        return np.where(np.isinf(q), -np.inf, self.chisq_log_density(q, df) + np.log(ratio))

    def chisq_quantile(self, is_lower: bool, p: Floats, df: Floats) -> Floats:
        return 2 * (self.special.gammaincinv if is_lower else self.special.gammainccinv)(df / 2, p)

    def f_tail(self, is_lower: bool, q: Floats, df1: Floats, df2: Floats) -> Floats:
        odds = np.maximum(q, 0) * df1 / df2
        a, b, odds = (df1, df2, 1 / odds) if is_lower else (df2, df1, odds)
        p = self.special.betainc(a / 2, b / 2, 1 / (1 + odds))
        return np.where(np.isinf(df2), self.chisq_tail(is_lower, q * df1, df1), p)

    def f_quantile(self, is_lower: bool, p: Floats, df1: Floats, df2: Floats) -> Floats:
        a, b = (df1, df2) if is_lower else (df2, df1)
        share = self.special.betaincinv(a / 2, b / 2, p)
        q = (share / (1 - share) if is_lower else (1 - share) / share) * df2 / df1
        return np.where(np.isinf(df2), self.chisq_quantile(is_lower, p, df1) / df1, q)
