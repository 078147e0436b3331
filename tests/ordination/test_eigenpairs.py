"""Following eigenvectors from one matrix to the next."""

import numpy as np
from numpy.testing import assert_allclose

from splusish.ordination.eigenpairs import MovingEigenpairs


def test_a_drifting_matrix_is_followed_to_full_accuracy():
    rng = np.random.default_rng(0)
    loadings, leading = rng.normal(size=(60, 3)), MovingEigenpairs(3)
    for _ in range(5):
        matrix = loadings @ loadings.T + np.diag(rng.random(60))
        values, vectors = leading.of(matrix)
        assert_allclose(values, np.linalg.eigvalsh(matrix)[:-4:-1], rtol=1e-13)
        assert_allclose(matrix @ vectors, vectors * values, atol=1e-11)
        assert_allclose(vectors.T @ vectors, np.eye(3), atol=1e-13)


def test_an_eigenvalue_that_overtakes_from_nowhere_is_not_missed():
    leading, diagonal = MovingEigenpairs(1), np.r_[100, np.full(49, 0.1)]
    assert_allclose(leading.of(np.diag(diagonal))[0], [100])
    diagonal[-1] = 200
    assert_allclose(leading.of(np.diag(diagonal))[0], [200])
