"""varimax, quartimax and promax."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from splusish import factanal, princomp, promax, quartimax, rotate, varimax
from splusish.datasets import USJudgeRatings
from splusish.errors import SplusError

SIMPLE = np.kron(np.eye(2), [[0.8], [0.7], [0.6]])


def turn(angle):
    return np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])


@given(st.integers(0, 10_000), st.sampled_from([varimax, quartimax]))
def test_rigid_rotations_keep_the_common_part(seed, rotation):
    x = np.random.default_rng(seed).normal(size=(8, 3))
    turned = rotation(x)
    assert_allclose(turned.loadings.to_numpy(), x @ turned.rotmat.to_numpy())
    assert_allclose(turned.loadings @ turned.loadings.T, x @ x.T, atol=1e-12)


@given(st.integers(0, 10_000))
def test_no_angle_beats_quartimax(seed):
    x = np.random.default_rng(seed).normal(size=(7, 2))
    best = max(((x @ turn(angle)) ** 4).sum() for angle in np.linspace(0, np.pi / 2, 200))
    assert (quartimax(x, normalize=False).loadings.to_numpy() ** 4).sum() >= best - 1e-9


@pytest.mark.parametrize("rotation", [varimax, quartimax])
@pytest.mark.parametrize("angle", [0.5, np.pi / 4])
def test_equal_clusters_are_separated(rotation, angle):
    """R's varimax swings across the answer at the first angle, and stays put at the second."""
    turned = rotation(SIMPLE @ turn(angle)).loadings.abs()
    assert_allclose(turned.min(axis=1), 0, atol=1e-3)


def test_two_equal_blocks_of_variables_give_a_factor_each():
    correlations = np.kron([[0.6, 0.2], [0.2, 0.6]], np.ones((3, 3))) + 0.4 * np.eye(6)
    loadings = factanal(covmat=correlations, factors=2).loadings
    assert_allclose(loadings.max(axis=1), (0.4**0.5 + 0.2**0.5) / 2**0.5, atol=1e-3)


@pytest.mark.parametrize("rotation", [varimax, quartimax, promax])
@pytest.mark.parametrize("unit", [1e-200, 1e200])
def test_the_unit_and_a_row_of_zeros_do_no_harm(rotation, unit):
    x = np.vstack([np.random.default_rng(1).normal(size=(6, 2)), [0, 0]])
    assert_allclose(rotation(x * unit).rotmat, rotation(x).rotmat)


@pytest.mark.parametrize("rotation", ["varimax", "quartimax", "promax"])
def test_rotated_components_rebuild_the_same_data(rotation):
    fit = princomp(USJudgeRatings, cor=True)
    turned = rotate(fit, rotation=rotation, k=3)
    rebuilt = fit.scores.iloc[:, :3] @ fit.loadings.iloc[:, :3].T
    assert_allclose(turned.scores @ turned.loadings.T, rebuilt, atol=1e-10)
    assert_allclose(turned.scores.corr(), turned.get("correlations", np.eye(3)), atol=1e-10)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: varimax([[1, np.nan], [1, 2]]), "missing value"),
        (lambda: varimax(SIMPLE, eps=-1), "eps must be"),
        (lambda: promax(SIMPLE * [1, 0]), "depend on each other"),
        (lambda: promax(SIMPLE, m=0), "m must be"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(SplusError, match=message):
        call()
