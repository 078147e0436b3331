"""Numbers and logicals as text, the way that S labels levels, rows and columns with them."""

import math
from typing import Any

import numpy as np

from splusish.settings import current_options


def label_of(value: Any) -> str:
    """One value that is not missing, as `as.character` writes it.

    >>> label_of(100000.0), label_of(100000), label_of(0.1 + 0.2), label_of(True)
    ('1e+05', '100000', '0.3', 'TRUE')
    """
    if isinstance(value, bool | np.bool_):
        return "TRUE" if value else "FALSE"
    if isinstance(value, float | np.floating):
        # A float32 stands for its shortest decimal, not for the float64 that it widens to.
        return _number_label(float(value if isinstance(value, float) else str(value)))
    return str(value)


def _number_label(number: float) -> str:
    if not math.isfinite(number):
        return "NaN" if math.isnan(number) else "Inf" if number > 0 else "-Inf"
    if number == 0:
        return "0"
    mantissa, exponent = f"{number:.14e}".split("e")
    mantissa = mantissa.rstrip("0").rstrip(".")
    decimals = len(mantissa.partition(".")[2]) - int(exponent)
    fixed, scientific = f"{number:.{max(decimals, 0)}f}", f"{mantissa}e{exponent}"
    return fixed if len(fixed) <= len(scientific) + current_options().scipen else scientific
