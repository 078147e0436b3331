"""Linear models, and the methods that rest on them."""

from splusish.linear.aov import aov, summary_aov, summary_lm
from splusish.linear.extractors import (
    AIC,
    cooks_distance,
    hatvalues,
    model_matrix,
    rstandard,
    rstudent,
    vcov,
)
from splusish.linear.lm import lm
from splusish.linear.manova import manova

__all__ = [
    "AIC",
    "aov",
    "cooks_distance",
    "hatvalues",
    "lm",
    "manova",
    "model_matrix",
    "rstandard",
    "rstudent",
    "summary_aov",
    "summary_lm",
    "vcov",
]
