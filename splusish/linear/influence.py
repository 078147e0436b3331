"""How much each row bears on a linear model."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from splusish.base.columns import Floats
from splusish.linear.inference import ratio

if TYPE_CHECKING:
    from splusish.linear.lm import LinearModel


@dataclass(frozen=True, eq=False)
class Influence:
    """Measures for each fitted row. Where the leverage is 1, the others are undefined."""

    leverage: Floats
    standardized: Floats  # residuals over their standard errors
    studentized: Floats  # likewise, with the variance estimated without the row
    cooks_distance: Floats


def influence_of(fit: LinearModel) -> Influence:
    """The measures of influence of a fit with one response."""
    fit._refuse_several_responses("a measure of influence")
    solution, blocks = fit._solution, fit._design.blocks(fit._frame)
    leverage = np.concatenate([solution.variance_factors(x - solution.center) for _, x in blocks])
    if fit._frame.weights is not None:
        leverage *= fit._frame.weights
    leverage[leverage > 1 - 1e-12] = 1
    residuals = np.where(leverage == 1, 0, fit._weighted_residuals[:, 0])
    standardized = ratio(residuals, np.sqrt(fit._variances[0] * (1 - leverage)))
    remaining = ratio(np.maximum(fit.df_residual - standardized**2, 0), fit.df_residual - 1)
    return Influence(
        leverage,
        standardized,
        ratio(standardized, np.sqrt(remaining) if fit.df_residual > 1 else np.nan),
        ratio(standardized**2 * leverage, fit.rank * (1 - leverage)),
    )
