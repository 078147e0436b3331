import pickle

import pytest

from splusish import SplusError, aov, coef, lm, summary, terms, update
from splusish.datasets import npk, warpbreaks


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        ("yield ~ N + Error(block) + Error(P)", "one Error"),
        ("yield ~ N * Error(block)", "one Error"),
        ("yield ~ N + Error()", "one Error"),
        ("yield ~ . + Error(block)", "write the terms out"),
        ("yield ~ N + Error(blok)", "blok"),
        ("N ~ P + Error(block)", "response"),
    ],
)
def test_a_faulty_error_model_is_refused(formula, message):
    with pytest.raises(SplusError, match=message):
        aov(formula, data=npk)


def test_strata_take_no_weights_and_do_not_suit_lm():
    with pytest.raises(SplusError, match="weighted"):
        aov("yield ~ N + Error(block)", data=npk, weights="yield")
    with pytest.raises(SplusError, match="only for aov"):
        lm("yield ~ N + Error(block)", data=npk)


def test_a_large_mean_does_not_change_the_tests():
    fits = [aov(f"I(yield + {m}) ~ N + Error(block)", data=npk) for m in (0, 1e7)]
    near, far = (summary(fit)["Error: Within"][0]["F value"].iloc[0] for fit in fits)
    assert far == pytest.approx(near, rel=1e-8)


def test_strata_survive_pickling_and_update():
    fit = pickle.loads(pickle.dumps(aov("yield ~ N + Error(block)", data=npk)))
    assert list(coef(update(fit, ". ~ . + P"))["Within"].index) == ["N1", "P1"]


def test_kept_order_survives_pickling():
    kept = pickle.loads(pickle.dumps(terms("yield ~ N * P + K", keep_order=True)))
    assert list(coef(lm(kept, data=npk)).index) == ["(Intercept)", "N1", "P1", "N1:P1", "K1"]


@pytest.mark.parametrize(
    ("split", "message"),
    [
        ({"tensoin": {"a": 1}}, "each name in split"),
        ({"tension": {"a": 3}}, "each contrast of tension"),
        ({"tension": [1, 2]}, "list with names"),
    ],
)
def test_a_faulty_split_is_refused(split, message):
    with pytest.raises(SplusError, match=message):
        summary(aov("breaks ~ tension", data=warpbreaks), split=split)
