import numpy as np
import pytest
from numpy.testing import assert_allclose

from splusish import SplusError, coef, datasets, fitted, pcr, prcomp, predict, residuals

LONGLEY = datasets.longley


def test_every_component_gives_longleys_published_regression():
    fit = pcr("Employed ~ .", data=LONGLEY, ncomp=6, scale=True)
    assert_allclose(coef(fit)[["(Intercept)", "Year"]], [-3482.258635, 1.829151465], rtol=1e-8)


@pytest.mark.parametrize("scale", [False, True])
def test_components_are_refitted_in_each_fold(scale):
    x, y, errors = LONGLEY.iloc[:, :6], LONGLEY.Employed, []
    for row in LONGLEY.index:
        components = prcomp(x.drop(row), scale=scale, rank=2)
        slopes = np.linalg.lstsq(components.x, y.drop(row))[0]
        errors.append(y.drop(row).mean() + predict(components, x.loc[[row]]) @ slopes - y[row])
    fit = pcr("Employed ~ .", data=LONGLEY, scale=scale, folds=16)
    assert fit.validation.loc["2", "CV MSE"] == pytest.approx(np.square(errors).mean())
    assert str(fit.ncomp) == fit.validation["CV MSE"].idxmin()


def test_coefficients_are_in_the_original_variables():
    fit = pcr("Sepal.Length ~ .", data=datasets.iris, ncomp=3, scale=True)
    assert "Speciesvirginica" in coef(fit).index
    assert_allclose(predict(fit, datasets.iris), fitted(fit))
    assert_allclose(fitted(fit) + residuals(fit), datasets.iris["Sepal.Length"])
    assert_allclose(predict(fit, ncomp=0), datasets.iris["Sepal.Length"].mean())


def test_wide_data_will_do():
    fit = pcr("mpg ~ .", data=datasets.mtcars.head(6), folds=[1, 2, 3] * 2)
    assert len(fit.plot().lines[0].get_xdata()) == 6


@pytest.mark.parametrize(
    ("arguments", "message"),
    [({"ncomp": 7}, "from 0 to 6"), ({"folds": 1}, "at least 2"), ({"folds": [1, 2]}, "16 fitted")],
)
def test_bad_input_is_named(arguments, message):
    with pytest.raises(SplusError, match=message):
        pcr("Employed ~ .", data=LONGLEY, **arguments)
