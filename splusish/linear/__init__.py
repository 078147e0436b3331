"""Linear models, and the methods that rest on them."""

from splusish.linear.aov import aov, summary_aov, summary_lm
from splusish.linear.conjoint import conjoint
from splusish.linear.extractors import (
    AIC,
    BIC,
    cooks_distance,
    hatvalues,
    logLik,
    model_matrix,
    rstandard,
    rstudent,
    terms,
    vcov,
)
from splusish.linear.lda import lda
from splusish.linear.lm import lm
from splusish.linear.manova import manova
from splusish.linear.paths import path_analysis
from splusish.linear.pcr import pcr
from splusish.linear.profiles import orthogonal_profiles

__all__ = [
    "AIC",
    "BIC",
    "aov",
    "conjoint",
    "cooks_distance",
    "hatvalues",
    "lda",
    "lm",
    "logLik",
    "manova",
    "model_matrix",
    "orthogonal_profiles",
    "path_analysis",
    "pcr",
    "rstandard",
    "rstudent",
    "summary_aov",
    "summary_lm",
    "terms",
    "vcov",
]
