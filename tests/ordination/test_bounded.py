"""L-BFGS-B, against the points and the counts of R's optim."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from splusish.ordination.optimize.bounded import Box, minimize_in_box


@pytest.mark.parametrize(
    ("start", "upper", "end", "evaluations"),
    [
        ([-1, 2, 0.5, -2], 3, [1.00000192, 1.0000022, 1.00000106, 1.00000083], 70),
        ([0.3, -0.8, 0.1, 0.6], 0.7, [0.7, 0.530249085, 0.304352286, 0.0926303095], 24),
        ([-2.5, -2, 1, 1.5], 1.5, [0.99999974, 0.999999371, 0.999999169, 0.999998604], 26),
    ],
)
def test_a_curved_valley_is_descended_in_rs_steps(start, upper, end, evaluations):
    visited = []

    def valley(x):
        visited.append(x)
        sides, along = x[1:] - x[:-1] ** 2, 1 - x[:-1]
        gradient = np.r_[-120 * sides * x[:-1] - 2 * along, 0] + np.r_[0, 60 * sides]
        return (30 * sides**2 + along**2).sum(), gradient

    point, outcome = minimize_in_box(valley, np.array(start, float), Box(-3, upper), maxit=100)
    assert (outcome, len(visited)) == ("converged", evaluations)
    assert_allclose(point.x, end, rtol=1e-7)
