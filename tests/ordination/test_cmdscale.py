"""Classical scaling."""

import copy
import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.spatial.distance import pdist, squareform

from splusish import as_matrix, cmdscale, dist, flip, options, plot, princomp, screeplot, summary
from splusish.datasets import USArrests, airquality, eurodist
from splusish.errors import SplusError, SplusWarning

TRIANGLE = [[0, 3, 5], [3, 0, 4], [5, 4, 0]]


def eigenpairs(condensed):
    """The textbook's computation."""
    squares = squareform(condensed) ** 2
    centring = np.eye(len(squares)) - 1 / len(squares)
    values, vectors = np.linalg.eigh(-centring @ squares @ centring / 2)
    return values[::-1], vectors[:, ::-1]


def assert_same_axes(got, wanted, atol=1e-8):
    got, wanted = np.asarray(got), np.asarray(wanted)
    assert_allclose(got * np.sign((got * wanted).sum(axis=0)), wanted, atol=atol)


def test_the_worked_triangle():
    fit = cmdscale(TRIANGLE, eig=True)
    assert_allclose(fit.eig, [12.964148, 3.702519, 0], atol=1e-6)
    points = [[-2.152311, -1.070203], [-0.658129, 1.531223], [2.810440, -0.461020]]
    assert_same_axes(fit.points, points, atol=1e-6)
    assert_allclose(fit.GOF, 1)


@given(st.integers(0, 10_000), st.integers(5, 30))
def test_euclidean_distances_give_the_principal_component_scores(seed, n):
    x = np.random.default_rng(seed).normal(size=(n, 3))
    assert_same_axes(cmdscale(dist(x), 3), princomp(x).scores)


def test_every_way_in_gives_the_same_points():
    points = cmdscale(dist(USArrests))
    assert list(points.index) == list(USArrests.index)
    for other in (
        cmdscale("~ .", data=USArrests),
        cmdscale("~ .", USArrests),
        cmdscale(as_matrix(dist(USArrests))),
        cmdscale(pdist(USArrests)),
    ):
        assert_allclose(other, points)
    by_blocks = cmdscale("~ .", data=USArrests, method="man", subset="Murder > 5")
    assert_allclose(by_blocks, cmdscale(dist(USArrests[USArrests.Murder > 5], "manhattan")))


def test_na_exclude_keeps_incomplete_rows_as_missing():
    points = cmdscale("~ Ozone + Wind + Temp", data=airquality, na_action="na_exclude")
    assert points[0].isna().tolist() == airquality.Ozone.isna().tolist()


@pytest.mark.parametrize("metric", ["euclidean", "cityblock"])
def test_lanczos_agrees_with_the_full_decomposition(metric):
    d = pdist(np.random.default_rng(1).normal(size=(520, 6)) * np.arange(1, 7), metric)
    values, vectors = eigenpairs(d)
    assert_same_axes(cmdscale(d, 3), vectors[:, :3] * np.sqrt(values[:3]))


def test_lanczos_finds_a_repeated_eigenvalue_twice():
    grid = np.indices((23, 23)).reshape(2, -1).T
    assert_allclose(pdist(cmdscale(pdist(grid))), pdist(grid), atol=1e-8)


def test_distances_with_no_structure_are_still_scaled_exactly():
    d = np.random.default_rng(2).random(510 * 509 // 2)
    assert_allclose(np.square(cmdscale(d)).sum(), eigenpairs(d)[0][:2])


def test_many_rows_need_no_distances():
    x = pd.DataFrame(np.random.default_rng(3).normal(size=(100_000, 3)), columns=list("abc"))
    fit = cmdscale("~ .", data=x, eig=True)
    assert_same_axes(fit.points, princomp(x).scores.iloc[:, :2], atol=1e-7)
    assert len(fit.eig) == len(x)
    assert_allclose(fit.eig.sum(), x.var().sum() * (len(x) - 1))


def test_too_few_positive_eigenvalues_give_fewer_columns():
    with pytest.warns(SplusWarning, match="only 2 of the first 3"):
        points = cmdscale(dist(USArrests.iloc[:, :2]), k=3)
    assert points.shape == (50, 2)
    assert np.isfinite(points).all(axis=None)


def test_cailliez_constant_is_the_least_that_makes_distances_euclidean():
    constant = cmdscale(eurodist, add=True).ac
    assert eigenpairs(eurodist.values + constant)[0][-1] > -1e-4
    assert eigenpairs(eurodist.values + constant - 1)[0][-1] < -1
    assert cmdscale(dist(USArrests), add=True).ac == 0


@pytest.mark.parametrize(("longest", "constant"), [(10, 3), (5, -2)])
def test_torgerson_constant_just_meets_the_triangle_inequality(longest, constant):
    with options(dialect="S-PLUS"):
        fit = cmdscale([3, 4, longest], k=1, add=True)
    assert fit.ac == constant
    assert_allclose(pdist(fit.points), np.array([3, 4, longest]) + constant)


def test_summary_measures_the_negative_eigenvalues():
    values = eigenpairs(eurodist.values)[0]
    for fit in (cmdscale(eurodist), cmdscale(eurodist, eig=True)):
        report = summary(fit)
        assert_allclose(report.negative_share, -values[values < 0].sum() / np.abs(values).sum())
        assert_allclose(report.importance.iloc[2, 1], 0.7537543, atol=1e-7)
        assert "11 positive, 1 zero, 9 negative" in repr(report)
    assert "The distances are Euclidean" in repr(summary(cmdscale(dist(USArrests))))


def test_flipping_mirrors_one_axis_of_a_copy():
    points, fit = cmdscale(eurodist), cmdscale(eurodist, eig=True)
    assert_allclose(flip(points, 2), points.to_numpy() * [1, -1])
    assert_allclose(flip(fit, [1, 2]).points, -fit.points)
    assert repr(summary(flip(points, 1))) == repr(summary(points))
    assert_allclose(fit.points, points)


def test_maps_have_equal_scales_and_labels():
    for fit in (cmdscale(eurodist), cmdscale(eurodist, k=1), cmdscale(eurodist, eig=True)):
        ax = plot(fit)
        assert ax.get_aspect() == 1
        assert {text.get_text() for text in ax.texts} >= set(eurodist.index)
    assert len(screeplot(fit, npcs=21).patches) == 21


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))])
@pytest.mark.parametrize("eig", [False, True])
def test_results_survive_copying(duplicate, eig):
    fit = cmdscale(eurodist, eig=eig)
    assert repr(duplicate(fit)) == repr(fit)
    assert repr(summary(duplicate(fit))) == repr(summary(fit))


def test_changing_the_input_later_does_not_change_the_summary():
    table = np.array(TRIANGLE, dtype=float)
    points = cmdscale(table)
    table *= 2
    assert_allclose(summary(points).eig[0], 12.964148)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: cmdscale([[0, 1, 2], [1, 0, 3], [2, 4, 0]]), "not symmetric"),
        (lambda: cmdscale([[1, 1, 2], [1, 0, 3], [2, 3, 0]]), "to itself"),
        (lambda: cmdscale([1, -2, 3]), "between 1 and 3 is negative"),
        (lambda: cmdscale([1, 2, np.nan]), "between 2 and 3 is missing"),
        (lambda: cmdscale([1e300, 2e300, 2e300]), "change their units"),
        (lambda: cmdscale([0, 0, 0]), "every distance is 0"),
        (lambda: cmdscale([[0]]), "two objects"),
        (lambda: cmdscale(USArrests), r"dist\(\)"),
        (lambda: cmdscale(TRIANGLE, k=3), "from 1 to 2"),
        (lambda: cmdscale(TRIANGLE, k=1.5), "whole number"),
        (lambda: cmdscale(TRIANGLE, method="manhattan"), "goes with a formula"),
        (lambda: cmdscale(TRIANGLE, eig=True, list_=False), "cannot be False"),
        (lambda: cmdscale("~ .", data={"a": [1, 2, 3], "b": list("xyz")}), "'b' is text"),
        (lambda: flip(cmdscale(TRIANGLE), 0), "from 1 to 2"),
        (lambda: flip(USArrests, 1), "result of cmdscale"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(SplusError, match=message):
        call()
