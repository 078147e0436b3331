"""S's two missing numbers, NA and NaN, as floats.

pandas and numpy users write NaN for a missing value, so an ordinary NaN is S's NA. S's own NaN,
the result of 0/0, is a NaN with a mark in its spare bits, which arithmetic carries along.
"""

import struct
from typing import Any

import numpy as np
from numpy.typing import NDArray

_MARKED = 0x7FF8_0000_0000_0DEF
_ALL_BUT_SIGN = 0x7FFF_FFFF_FFFF_FFFF

NaN: float = struct.unpack("d", struct.pack("q", _MARKED))[0]


def is_undefined(values: Any) -> NDArray[np.bool_]:
    """Where floats are S's NaN, and not its NA.

    >>> is_undefined([1.0, float("nan"), NaN, -NaN]).tolist()
    [False, False, True, True]
    """
    return np.asarray(values, dtype=np.float64).view(np.int64) & _ALL_BUT_SIGN == _MARKED
