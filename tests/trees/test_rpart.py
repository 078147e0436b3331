"""rpart as its users meet it: its properties, where it is better than R, and bad input."""

import copy
import os
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from splusish import (
    na_exclude,
    na_fail,
    na_omit,
    na_rpart,
    options,
    path_rpart,
    predict,
    printcp,
    prune,
    residuals,
    rpart,
    rpart_control,
    set_seed,
    snip_rpart,
    summary,
    xpred_rpart,
)
from splusish.datasets import airquality, cpus, cu_summary, iris, kyphosis, stagec
from splusish.errors import SplusError, SplusWarning
from splusish.numerics.progress import Progress

CANCER = "factor(pgstat) ~ age + eet + g2 + grade + gleason + ploidy"
SPEED = "log10(perf) ~ syct + mmin + mmax + cach + chmin + chmax"
SMALL = {"minsplit": 2, "xval": 0}


def test_text_is_a_factor_and_levels_match_by_label():
    fit = rpart("y ~ g", data={"g": list("abcd") * 2, "y": [1, 9, 2, 8] * 2}, cp=0, **SMALL)
    assert fit.labels(minlength=0)[1] == "g=a,c"
    assert predict(fit, {"g": ["b"]}).tolist() == [9]
    with pytest.raises(SplusError, match="level 'e'"):
        predict(fit, {"g": ["e"]})


def test_infinity_is_a_value():
    d = {"x": [-np.inf, 1, np.inf], "y": [0, 5, 20]}
    assert predict(rpart("y ~ x", data=d, **SMALL), d).tolist() == d["y"]


def test_the_printed_cut_is_the_cut_applied():
    fit = rpart("y ~ x", data={"x": [123456781, 123456783], "y": [0, 1]}, **SMALL)
    assert "x< 123456782 " in repr(fit)
    assert "< 123456782 to the left" in repr(summary(fit))
    assert fit.labels()[1] == "x< 123456782"


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ({"data": kyphosis.iloc[:12]}, "12 rows, and minsplit is 20"),
        ({"data": kyphosis.iloc[:1]}, "1 row, and minsplit is 20"),
        ({"data": kyphosis, "cp": 0.5}, "cp=0.5"),
        ({"data": kyphosis, "minbucket": 41, "minsplit": 2}, "minbucket=41"),
        ({"data": kyphosis.assign(Kyphosis="absent")}, "a single value"),
        ({"data": kyphosis.assign(Kyphosis=0.1)}, "a single value"),
        ({"data": kyphosis.assign(Kyphosis=0), "method": "poisson"}, "a single value"),
        ({"data": kyphosis.assign(Kyphosis=3), "method": "poisson"}, "a single value"),
    ],
)
def test_a_bare_root_says_why(arguments, reason):
    with pytest.warns(SplusWarning, match=reason):
        fit = rpart("Kyphosis ~ .", **arguments)
    assert "Node number 1:" in repr(summary(prune(fit, cp="1se")))
    assert len(predict(fit, kyphosis)) == 81


def test_a_bare_root_is_cross_validated():
    with pytest.warns(SplusWarning):
        fit = rpart("Kyphosis ~ .", data=kyphosis, cp=0.5)
    assert fit.cptable["xerror"].tolist() == pytest.approx([1])


def test_cross_validation_charges_the_loss_the_right_way_round():
    loss, folds = np.array([[0, 1], [3, 0]]), np.arange(81) % 5
    fit = rpart("Kyphosis ~ .", data=kyphosis, parms={"loss": loss}, xval=folds)
    cp = fit.cptable["CP"].to_numpy()
    guesses = xpred_rpart(fit, folds, np.sqrt(cp[1:] * cp[:-1])).to_numpy().astype(int) - 1
    costs = loss[kyphosis.Kyphosis.cat.codes.to_numpy()[:, None], guesses].sum(axis=0)
    assert fit.cptable["xerror"].iloc[1:].tolist() == pytest.approx(costs / 51)


def test_a_row_that_stops_early_is_charged_its_own_error():
    folds = np.arange(116) % 5
    d = airquality.dropna(subset="Ozone")
    fit = rpart("Ozone ~ Solar.R + Day", data=d, usesurrogate=0, xval=folds)
    cp = fit.cptable["CP"].to_numpy()
    guesses = xpred_rpart(fit, folds, np.sqrt(cp[1:] * cp[:-1])).to_numpy()
    squares = ((guesses - d[["Ozone"]].to_numpy(float)) ** 2).sum(axis=0)
    assert fit.cptable["xerror"].iloc[1:].tolist() == pytest.approx(squares / fit.frame.dev[1])


def test_pruning_by_cross_validation():
    set_seed(123)  # R's table has its least xerror, 0.23600, at 13 splits, with xstd 0.027342
    fit = rpart(SPEED, data=cpus, cp=0.001)
    assert [len(prune(fit, cp=rule).frame) // 2 for rule in ("min", "1se")] == [13, 10]
    with pytest.raises(SplusError, match="xval=0"):
        prune(fit.update(xval=0), cp="min")


def test_prunings_are_nested_and_agree_with_the_table():
    fit, before = rpart(SPEED, data=cpus, cp=0.001, xval=0), set()
    for cp, n_splits, error in fit.cptable.to_numpy():
        pruned = prune(fit, cp=cp)
        assert before < set(pruned.frame.index) and len(pruned.frame) == 2 * n_splits + 1
        assert (residuals(pruned) ** 2).sum() == pytest.approx(error * fit.frame.dev[1])
        before = set(pruned.frame.index)


def test_a_snipped_tree_credits_only_its_own_splits():
    fit = snip_rpart(rpart("Kyphosis ~ .", data=kyphosis), 2)
    assert fit.variable_importance.to_dict() == pytest.approx(
        {"Start": 6.762330, "Number": 1.067736}
    )


def test_residuals_are_those_of_the_help_page():
    fit, p = rpart("Kyphosis ~ .", data=kyphosis), 8 / 19
    assert residuals(fit, "pearson").iloc[0] == pytest.approx((1 - p) / np.sqrt(p * (1 - p)))
    assert residuals(fit, "deviance").iloc[0] == pytest.approx(np.sqrt(-2 * np.log(p)))
    rates = rpart("cbind(Number, Start) ~ Age", data=kyphosis, cp=0.03)
    leaves = rates.frame[rates.frame["var"] == "<leaf>"]
    assert (residuals(rates, "deviance") ** 2).sum() == pytest.approx(leaves.dev.sum())
    assert residuals(rates, "pearson").iloc[0] == pytest.approx(-1.452288 / 6.452288**0.5, 1e-6)


def test_unused_classes_have_probability_zero():
    fit = rpart("Species ~ .", data=iris.iloc[:100])
    assert predict(fit).iloc[0].to_dict() == {"setosa": 1, "versicolor": 0, "virginica": 0}
    assert list(predict(fit, type="class").cat.categories) == list(iris.Species.cat.categories)


def test_priors_losses_and_costs_match_by_label():
    def text(**arguments):
        return repr(rpart("Kyphosis ~ .", data=kyphosis, **arguments))

    backward = ["present", "absent"]
    loss = pd.DataFrame([[0, 3], [1, 0]], backward, backward)
    assert text(parms={"prior": {"present": 0.7, "absent": 0.3}}) == text(
        parms={"prior": [0.3, 0.7]}
    )
    assert text(parms={"loss": loss}) == text(parms={"loss": [[0, 1], [3, 0]]})
    assert text(cost={"Start": 9}) == text(cost=[1, 1, 9]) != text()


def test_the_parms_of_a_fit_can_be_given_again():
    fit = rpart("Kyphosis ~ .", data=kyphosis, parms={"prior": [0.6, 0.4], "split": "info"})
    assert repr(fit.update(parms=fit.parms)) == repr(fit)


def test_a_control_beside_the_control_is_honoured():
    fit = rpart("Kyphosis ~ .", data=kyphosis, control=rpart_control(minsplit=5), maxdepth=1)
    assert (fit.control.minsplit, len(fit.frame)) == (5, 3)


def test_missing_values_under_each_action():
    def fit(action):
        return rpart("Ozone ~ .", data=airquality, na_action=action, xval=0)

    assert [len(predict(fit(each))) for each in (na_rpart, na_omit, na_exclude)] == [116, 111, 153]
    assert len(predict(fit(None), airquality, na_action=na_omit)) == 146
    assert predict(fit(None), airquality, na_action=na_exclude).isna().sum() == 7
    with pytest.raises(SplusError, match=r"'Solar\.R' has a missing value in row 5"):
        predict(fit(None), airquality, na_action=na_fail)


def test_optional_components():
    fit = rpart("Kyphosis ~ .", data=kyphosis, model=True, x=True, y=False)
    assert (fit.model.shape, fit.x.shape, fit.y) == ((81, 4), (81, 3), None)


def test_paths_and_tables_print_and_are_returned(capsys):
    fit = rpart("Kyphosis ~ .", data=kyphosis)
    assert path_rpart(fit, 3, print_it=False)["3"].tolist() == ["root", "Start< 8.5"]
    assert capsys.readouterr().out == ""
    assert printcp(fit).equals(fit.cptable)
    assert "Root node error: 17/81" in capsys.readouterr().out
    assert "Start" in fit.to_markdown()


def test_cross_predictions_for_classes():
    fit = rpart("Species ~ .", data=iris)
    whole = xpred_rpart(fit, xval=np.arange(150) % 5, cp=[0.02, 0.9], return_all=True)
    assert whole.shape == (150, 2, 4)
    assert whole[0].tolist() == [[1, 40, 0, 0], [1, 40, 40, 40]]


def test_the_splus_dialect():
    with options(dialect="S-PLUS"):
        fit = rpart("Reliability ~ Price + Mileage", data=cu_summary)
        assert repr(fit).startswith("n= 85 \n") and "Price<" in repr(fit) and ">=" not in repr(fit)
        assert "class counts: 18 12 26 8 21\n" in repr(summary(fit))


@given(st.integers(0, 2), st.integers(0, 1000))
def test_predicting_the_training_data_gives_the_fitted_values(usesurrogate, seed):
    rng = np.random.default_rng(seed)
    d = stagec.assign(grade=stagec.grade.where(rng.random(146) < 0.7))
    fit = rpart(
        CANCER, data=d, weights=rng.integers(4, size=146), usesurrogate=usesurrogate, xval=0, cp=0
    )
    assert predict(fit, d).equals(fit.fitted())


@given(st.integers(0, 1000))
def test_whole_weights_are_repeated_rows_and_order_and_units_do_not_matter(seed):
    rng = np.random.default_rng(seed)
    d = pd.DataFrame(rng.normal(size=(40, 2)), columns=["x", "y"])
    w = rng.integers(1, 4, 40)
    other = d.iloc[rng.permutation(np.repeat(range(40), w))].assign(x=lambda d: np.exp(d.x))
    fits = rpart("y ~ x", data=d, weights=w, **SMALL), rpart("y ~ x", data=other, **SMALL)
    assert fits[0].cptable.to_numpy() == pytest.approx(fits[1].cptable.to_numpy())


def test_a_fit_survives_copying_and_changes_to_its_data():
    d, w = cpus.copy(), np.ones(len(cpus))
    fit = rpart(SPEED, data=d, weights=w)
    pd.testing.assert_frame_equal(d, cpus)
    expected = repr(summary(copy.deepcopy(fit))), residuals(fit).tolist()
    d.loc[:, ["perf", "cach"]], w[:] = 1, 5
    fit.control["cp"] = 1
    for twin in (fit, pickle.loads(pickle.dumps(fit))):
        assert (repr(summary(twin)), residuals(twin).tolist()) == expected
        assert twin.control.cp == 0.01


def test_fits_in_threads_do_not_disturb_each_other():
    def table(cp):
        return repr(rpart(CANCER, data=stagec, cp=cp, xval=np.arange(146) % 3).cptable)

    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(table, [0, 0.02] * 2)) == [table(0), table(0.02)] * 2


def test_an_interrupt_leaves_the_session_usable(monkeypatch):
    def interrupt(self, amount):
        raise KeyboardInterrupt

    expected = repr(rpart("Species ~ .", data=iris))
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Progress, "advance", interrupt)
        rpart("Species ~ .", data=iris)
    assert repr(rpart("Species ~ .", data=iris)) == expected


def test_iris_never_waits_for_a_compiler(tmp_path):
    code = (
        "import sys; from splusish import *; from splusish.datasets import iris\n"
        "fit = rpart('Species ~ .', data=iris); repr(summary(fit)); predict(fit, iris)\n"
        "print('done')"
    )
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    printed = subprocess.check_output([sys.executable, "-c", code], env=environment)
    assert printed.strip() == b"done" and not any(tmp_path.rglob("*.nbi"))


def test_many_levels_are_quick_for_a_mean_and_refused_for_three_classes():
    codes = np.arange(1200) % 300
    d = pd.DataFrame({"g": pd.Categorical(codes), "y": codes % 3})
    assert predict(rpart("y ~ g", data=d, xval=0)).tolist() == d.y.tolist()
    with pytest.raises(SplusError, match="'g' has 300 levels"):
        rpart("factor(y) ~ g", data=d)


@pytest.mark.parametrize(
    ("formula", "arguments", "message"),
    [
        ("Age ~ .", {"data": kyphosis.iloc[:0]}, "no rows"),
        ("Age ~ .", {"data": kyphosis.assign(Age=np.nan)}, "no rows are left"),
        ("Age ~ .", {"data": kyphosis.assign(Age=np.inf)}, "'Age' is infinite in row 1"),
        ("I(Age * 1e298) ~ Start", {}, "too large or too small"),
        ("I(Age * 1e-298) ~ Start", {}, "too large or too small"),
        ("Age ~ Start", {"weights": "Age * 1e200"}, "the weights"),
        ("Age ~ Start", {"weights": "-Age"}, "0 or more"),
        ("Age ~ Start", {"weights": "Age == 206"}, "in one fold"),
        ("Age ~ Start", {"weights": [np.nan] + [1] * 80}, "row 1"),
        ("factor(y) ~ x", {"data": {"x": range(1001), "y": range(1001)}}, "1001 classes"),
        ("Age ~ 1", {}, "no predictors"),
        ("~ Age", {}, "needs a response"),
        ("Age ~ Start * Number", {}, "Start:Number"),
        ("Age ~ Start + offset(Number)", {}, "no offset"),
        ("Age ~ .", {"method": "exp"}, "survival"),
        ("Age ~ .", {"method": "tree"}, "method must be one of"),
        ("Age ~ .", {"parms": {"split": "gini"}}, "takes no parms"),
        ("y ~ x", {"data": {"y": ["a", "b"], "x": [1, 2]}, "method": "anova"}, "'y' is text"),
        ("cbind(Age, Start) ~ Number", {"method": "anova"}, "one response"),
        ("cbind(Age, Start) ~ Number", {"method": "class"}, "matrix"),
        ("cbind(Age, Start, Age) ~ Number", {}, "3 columns"),
        ("cbind(Age - 1, Start) ~ Number", {}, "time that is not positive in row 5"),
        ("I(-Age) ~ Number", {"method": "poisson"}, "negative count in row 1"),
        ("Age ~ Number", {"method": "poisson", "parms": -1}, "shrink"),
        ("Kyphosis ~ .", {"parms": {"prior": [0.5, 0.6]}}, "sum to 1"),
        ("Kyphosis ~ .", {"parms": {"prior": [0, 1]}}, "prior is 0 for 'absent'"),
        ("Kyphosis ~ .", {"parms": {"prior": [1]}}, "each of the classes"),
        ("Kyphosis ~ .", {"parms": {"prior": {"absent": 0.5, "no": 0.5}}}, "is labelled"),
        ("Kyphosis ~ .", {"parms": {"prior": {"yes": 0.5, "no": 0.5}}}, "is labelled"),
        ("Kyphosis ~ .", {"parms": {"prior": "even"}}, "only numbers"),
        ("Kyphosis ~ .", {"parms": {"loss": np.ones((2, 2))}}, "diagonal"),
        ("Kyphosis ~ .", {"parms": {"loss": [[0, 0], [1, 0]]}}, "row of 'absent'"),
        ("Kyphosis ~ .", {"parms": {"loss": [[0, -1], [1, 0]]}}, "negative"),
        ("Kyphosis ~ .", {"parms": {"loss": [[0, 1e308], [1e308, 0]]}}, "too large"),
        ("Kyphosis ~ .", {"parms": {"priors": [0.5, 0.5]}}, "did you mean 'prior'"),
        ("Kyphosis ~ .", {"parms": "gini"}, "must be a dict"),
        ("Kyphosis ~ .", {"cost": [1, 2]}, "2 values for 3 predictors"),
        ("Kyphosis ~ .", {"cost": [1, 0, 1]}, "'Number' must be positive"),
        ("Kyphosis ~ .", {"cost": {"age": 2}}, "cost names 'age'"),
        ("Kyphosis ~ .", {"minspilt": 2}, "did you mean 'minsplit'"),
        ("Kyphosis ~ .", {"maxdepth": 31}, "from 1 to 30"),
        ("Kyphosis ~ .", {"cp": np.nan}, "cp must be a number"),
        ("Kyphosis ~ .", {"control": 3}, "rpart_control"),
        ("Kyphosis ~ .", {"xval": 1}, "xval=1"),
        ("Kyphosis ~ .", {"xval": [1, 2]}, "labels 2 rows"),
        ("Kyphosis ~ .", {"xval": [1] * 81}, "one fold"),
        ("Kyphosis ~ .", {"xval": [[1], [1, 2]]}, "xval must be"),
    ],
)
def test_bad_input_is_refused_by_name(formula, arguments, message):
    with pytest.raises(SplusError, match=message):
        rpart(formula, **{"data": kyphosis, **arguments})


@pytest.mark.parametrize(
    ("misuse", "message"),
    [
        (lambda fit: predict(fit, type="prob"), "for classification trees"),
        (lambda fit: predict(fit, kyphosis[["Start"]]), "Kyphosis"),
        (lambda fit: prune(fit, cp="best"), "'min', '1se'"),
        (lambda fit: predict(fit, na_action=na_omit), "applies to newdata"),
        (lambda fit: prune(fit), "cp"),
        (lambda fit: snip_rpart(fit, 999), "no node '999'"),
        (lambda fit: path_rpart(fit, "two"), "whole number"),
        (lambda fit: printcp(kyphosis), "made by rpart"),
        (lambda fit: xpred_rpart(fit, xval=0), "two folds"),
        (lambda fit: xpred_rpart(fit, cp="small"), "finite numbers"),
    ],
)
def test_misuse_of_a_fit_is_refused(misuse, message):
    with pytest.raises(SplusError, match=message):
        misuse(rpart("Age ~ .", data=kyphosis, xval=0))
