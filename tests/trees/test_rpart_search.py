"""rpart's fast searches against brute force, and its compiled loops against interpreted ones."""

from itertools import combinations

import numpy as np
import pandas as pd
import pytest

from splusish import predict, rpart, set_seed, xpred_rpart
from splusish.numerics.jit import forced
from splusish.trees.rpart import driver

pytestmark = pytest.mark.filterwarnings("ignore::splusish.errors.SplusWarning")
KINDS = ["gini2", "gini4", "information2", "information3", "anova", "poisson"]


def problem(seed, kind, n=70):
    """Data with ties, gaps, factors and sometimes weights; and the arguments that fit them."""
    rng = np.random.default_rng(seed)
    codes = rng.integers(-1, 5, n)
    d = pd.DataFrame(
        {
            "smooth": rng.normal(size=n),
            "tied": rng.integers(5, size=n) * 1.0,
            "gappy": np.where(rng.random(n) < 0.3, np.nan, rng.normal(size=n)),
            "group": pd.Categorical.from_codes(codes, list("abcde")),
            "grade": pd.Categorical.from_codes(rng.integers(4, size=n), list("wxyz"), ordered=True),
        }
    )
    signal = d.smooth + d.tied / 2 + d.gappy.fillna(0) + codes % 2 + rng.normal(size=n)
    options = {"weights": rng.uniform(0.2, 3, n) if seed % 2 else np.ones(n)}
    if kind == "anova":
        return d.assign(y=signal), options
    if kind == "poisson":
        return d.assign(y=rng.poisson(np.exp(signal / 3))), options | {"method": kind}
    y = pd.Categorical(pd.qcut(signal, int(kind[-1]), labels=False))
    return d.assign(y=y), options | {"parms": {"split": kind[:-1]}}


def impurity(kind, y, w):
    if kind == "anova":
        return w @ (y - np.average(y, weights=w)) ** 2
    if kind == "poisson":
        return -2 * (w @ y) * np.log(np.average(y, weights=w)) if y.any() else 0
    p = np.bincount(y, w) / w.sum()
    p = p[p > 0]
    return w.sum() * (p @ (1 - p) if kind.startswith("gini") else -p @ np.log(p))


def every_split(column):
    """Each way to split the values of a column, as the rows on one side."""
    x = column.cat.codes.to_numpy() if column.dtype == "category" else column.to_numpy()
    seen = np.unique(x)
    if column.dtype == "category" and not column.cat.ordered:
        sets = (each for size in range(1, len(seen)) for each in combinations(seen, size))
        return [np.isin(x, each) for each in sets]
    return [x < value for value in seen[1:]]


def rows_at_each_node(fit):
    ends = fit.frame.index.to_numpy()[fit.where.to_numpy() - 1]
    for number in fit.frame.index[fit.frame["var"] != "<leaf>"]:
        yield number, np.any([ends >> shift == number for shift in range(31)], axis=0)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("seed", range(4))
def test_every_split_and_competitor_is_the_best_of_all(kind, seed):
    d, options = problem(seed, kind)
    fit = rpart("y ~ .", data=d, minbucket=1, minsplit=15, cp=0.001, xval=0, **options)
    y, w, start = d.y.to_numpy(), options["weights"], 0
    assert len(fit.frame) > 1
    for number, at_node in rows_at_each_node(fit):
        node, best = fit.frame.loc[number], {}
        for name in d.columns[:-1]:
            rows = at_node & d[name].notna().to_numpy()
            yy, ww = y[rows], w[rows]
            after = [
                impurity(kind, yy[low], ww[low]) + impurity(kind, yy[~low], ww[~low])
                for low in every_split(d[name][rows])
            ]
            if after and (gain := impurity(kind, yy, ww) - min(after)) > 1e-9:
                best[name] = gain / (node.dev if kind == "anova" else 1)
        found = fit.splits["improve"].iloc[start : start + 1 + node.ncompete]
        assert found.to_dict() == pytest.approx(best)
        assert found.is_monotonic_decreasing
        start += 1 + node.ncompete + node.nsurrogate


@pytest.mark.parametrize("kind", KINDS)
def test_fewer_competitors_are_the_best_of_the_rest(kind):
    d, options = problem(1, kind)
    fit = rpart("y ~ .", data=d, maxdepth=1, cp=-1, xval=0, maxsurrogate=0, **options)
    for count in range(4):
        assert fit.update(maxcompete=count).splits.equals(fit.splits.iloc[: count + 1])


@pytest.mark.parametrize("seed", range(6))
def test_a_surrogate_cut_agrees_as_well_as_any_can(seed):
    rng = np.random.default_rng(seed)
    x, w = rng.normal(size=80), rng.integers(1, 4, 80)
    z = np.where(rng.random(80) < 0.1, np.nan, np.round(rng.normal(size=80) - 2 * x))
    fit = rpart("y ~ .", data={"x": x, "z": z, "y": x > 0}, weights=w, xval=0, maxcompete=0)
    agreements = [
        max(
            w @ ((z < cut) & (x > 0) | (z >= cut) & (x < 0)),
            w @ ((z < cut) & (x < 0) | (z >= cut) & (x > 0)),
        )
        for cut in np.unique(z)
        if min((z < cut).sum(), (z >= cut).sum()) >= 2
    ]
    assert fit.splits.loc["z", "improve"] == pytest.approx(max(agreements) / w.sum())


@pytest.mark.parametrize("kind", ["anova", "poisson"])
@pytest.mark.parametrize("usesurrogate", [0, 1])
def test_a_fold_predicts_as_a_tree_grown_without_it(kind, usesurrogate):
    d, options = problem(1, kind, n=120)
    folds, w = np.arange(120) % 2, options.pop("weights")
    options |= {"usesurrogate": usesurrogate, "cp": 0, "xval": 0, "minsplit": 30}
    crossed = xpred_rpart(rpart("y ~ .", data=d, weights=w, **options), xval=folds, cp=0)
    alone = rpart("y ~ .", data=d[folds == 1], weights=w[folds == 1], **options)
    assert crossed.to_numpy()[::2, 0] == pytest.approx(predict(alone, d[::2]).to_numpy())


def everything(d, options):
    set_seed(1)
    fit = rpart("y ~ .", data=d, minsplit=6, cp=0.002, xval=4, **options)
    tables = (
        fit.frame.iloc[:, 1:],
        fit.splits,
        fit.csplit,
        fit.cptable,
        fit.where,
        predict(fit, d),
    )
    return [table.to_numpy().tolist() for table in tables]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("seed", range(2))
def test_compiled_and_interpreted_runs_agree_exactly(kind, seed):
    with forced("interpreted"):
        expected = everything(*problem(seed, kind, n=200))
    with forced("compiled"):
        assert everything(*problem(seed, kind, n=200)) == expected


def test_pauses_and_threads_change_nothing(monkeypatch):
    with forced("compiled"):
        expected = everything(*problem(1, "gini4", n=600))
        monkeypatch.setattr(driver, "STEPS_BETWEEN_PAUSES", 1)
        monkeypatch.setattr(driver, "STEPS_WORTH_THREADS", 1)
        assert everything(*problem(1, "gini4", n=600)) == expected
