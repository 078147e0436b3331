"""Normal quantiles that equal R's to the last bit, which scipy's do not."""

import math

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

# Wichura's (1988) approximation to the middle, and then to the tails; highest power first.
_NUMERATOR = (
    2.5090809287301226727e3, 3.3430575583588128105e4, 6.7265770927008700853e4,
    4.5921953931549871457e4, 1.3731693765509461125e4, 1.9715909503065514427e3,
    1.3314166789178437745e2, 3.3871328727963666080e0,
)  # fmt: skip
_DENOMINATOR = (
    5.2264952788528545610e3, 2.8729085735721942674e4, 3.9307895800092710610e4,
    2.1213794301586595867e4, 5.3941960214247511077e3, 6.8718700749205790830e2,
    4.2313330701600911252e1, 1.0,
)  # fmt: skip
_TAIL_NUMERATOR = (
    7.74545014278341407640e-4, 2.27238449892691845833e-2, 2.41780725177450611770e-1,
    1.27045825245236838258, 3.64784832476320460504, 5.76949722146069140550,
    4.63033784615654529590, 1.42343711074968357734,
)  # fmt: skip
_TAIL_DENOMINATOR = (
    1.05075007164441684324e-9, 5.47593808499534494600e-4, 1.51986665636164571966e-2,
    1.48103976427480074590e-1, 6.89767334985100004550e-1, 1.67638483018380384940,
    2.05319162663775882187, 1.0,
)  # fmt: skip


def normal_quantiles(chances: Floats) -> Floats:
    """The standard library's quantiles, worked out on whole arrays where there are many.

    >>> normal_quantiles(np.array([0.5, 0.975])).round(6).tolist()
    [0.0, 1.959964]
    """
    if len(chances) < 200:
        return _one_by_one(chances)
    centred = chances - 0.5
    squared = 0.180625 - centred * centred
    quantiles = _polynomial(_NUMERATOR, squared) * centred / _polynomial(_DENOMINATOR, squared)
    tails = np.flatnonzero(np.abs(centred) > 0.425)
    beyond = np.minimum(chances[tails], 1 - chances[tails])
    # numpy's logarithm can differ from the C library's in the last bit.
    depth = np.sqrt(-np.fromiter(map(math.log, beyond.tolist()), float, len(tails)))
    sizes = _polynomial(_TAIL_NUMERATOR, depth - 1.6) / _polynomial(_TAIL_DENOMINATOR, depth - 1.6)
    quantiles[tails] = np.copysign(sizes, centred[tails])
    far = tails[depth > 5]
    quantiles[far] = _one_by_one(chances[far])
    return quantiles


def _one_by_one(chances: Floats) -> Floats:
    from statistics import NormalDist

    return np.fromiter(map(NormalDist().inv_cdf, chances.tolist()), float)


def _polynomial(coefficients: tuple[float, ...], x: Floats) -> Floats:
    """Horner's rule, in place: twice as fast as `numpy.polyval`."""
    total = coefficients[0] * x
    for coefficient in coefficients[1:-1]:
        total += coefficient
        total *= x
    total += coefficients[-1]
    return total
