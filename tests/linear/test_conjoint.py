"""The figures are from R: lm with treatment contrasts, whose effects were then centred."""

import itertools
import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib import pyplot
from numpy.testing import assert_allclose

from splusish import SplusError, SplusWarning, conjoint, orthogonal_profiles, plot, summary, update

CARDS = pd.DataFrame(
    {
        "brand": list("AAABBBCCC"),
        "price": [5, 10, 20] * 3,
        "size": list("slslssssl"),
        "ann": [9, 7, 3, 8, 5, 1, 6, 4, 4],
        "bob": [2, 4, 1, 7, 5, 5, 9, 8, 9],
    }
)
LONG = CARDS.melt(["brand", "price", "size"], var_name="who", value_name="rating")
TERMS = "brand + price + size"
NEW = {"size": ["l"], "brand": ["C"], "price": [5.0]}


def test_one_respondent():
    fit = conjoint(f"ann ~ {TERMS}", CARDS)
    assert_allclose(fit.part_worths["brand"], [1.1111111111, -0.5555555556, -0.5555555556])
    assert_allclose(fit.part_worths.price[["5", "10", "20"]], [2.44444444, 0.11111111, -2.55555556])
    assert_allclose(fit.importance, [20, 60, 20])
    assert_allclose([fit.r_squared, *fit.predict(NEW)], [0.9439655172, 8.222222222])
    errors = summary(fit).part_worths["Std. Error"]
    assert_allclose(errors[["brand: C", "size: s"]], [0.4625924443, 0.3469443332])


@pytest.mark.parametrize(
    "fit",
    [conjoint("rating ~ .", LONG[::-1], by="who"), conjoint(f"cbind(ann, bob) ~ {TERMS}", CARDS)],
    ids=["long", "wide"],
)
def test_by_respondent(fit):
    fit = update(pickle.loads(pickle.dumps(fit)))
    assert_allclose(fit.part_worths.brand.loc["bob"], [-3.2222222222, 0.1111111111, 3.1111111111])
    assert_allclose(fit.importance, [[20, 60, 20], [70.37037037, 11.11111111, 18.51851852]])
    assert_allclose(fit.r_squared, [0.9439655172, 0.986970684])
    assert_allclose(fit.predict(NEW), [[8.222222222, 10.22222222]])


def test_pooled_part_worths_are_the_means_of_the_respondents():
    pooled, apart = (
        conjoint("rating ~ . - who", LONG),
        conjoint("rating ~ .", LONG, by=LONG.who.name),
    )
    assert_allclose(pooled.part_worths.price, apart.part_worths.price.mean())
    assert_allclose(pooled.predict(LONG), pooled.fitted())
    assert_allclose(apart.fitted() + apart.residuals(), LONG.rating)


def test_the_best_rank_gets_the_highest_worth():
    ranked = conjoint(f"I(10 - ann) ~ {TERMS}", CARDS, ranks=True)
    assert_allclose(ranked.part_worths.price, [2.44444444, 0.11111111, -2.55555556])


def test_a_gap_costs_only_its_own_respondent():
    fit = conjoint(f"cbind(ann, bob) ~ {TERMS}", CARDS.assign(bob=CARDS.bob.mask(CARDS.index == 4)))
    assert_allclose(fit.importance.loc["ann"], [20, 60, 20])


def test_a_respondent_with_no_preferences_is_named():
    with pytest.warns(SplusWarning, match="'bob' judged every profile alike"):
        fit = conjoint(f"cbind(ann, bob) ~ {TERMS}", CARDS.assign(bob=0.7))
    assert fit.importance.loc["bob"].isna().all()


def test_plot_has_a_bar_for_each_level():
    fit = conjoint(f"ann ~ {TERMS}", CARDS)
    axes = plot(fit)
    assert_allclose([bar.get_width() for bar in axes.patches], pd.concat(list(fit.part_worths)))
    assert axes.get_yticklabels()[4].get_text() == "price (60%)"
    pyplot.close("all")


@pytest.mark.parametrize(
    ("formula", "data", "arguments", "message"),
    [
        (
            "ann ~ brand + price + I(price > 5)",
            CARDS,
            {},
            r"'price' and 'I\(price > 5\)' are aliased",
        ),
        (f"ann ~ {TERMS}", CARDS[::2], {}, "6 profiles are needed"),
        ("rating ~ .", LONG[:15], {"by": "who"}, "respondent 'bob', 'brand' lacks a level"),
        ("ann ~ brand * price", CARDS, {}, "add up"),
        ("size ~ brand", CARDS, {}, "is text"),
        ("I(0 * ann) ~ brand", CARDS, {}, "same for every profile"),
        ("I(ann - 1) ~ brand", CARDS, {"ranks": True}, "count from 1"),
        ("ann ~ brand", CARDS, {"by": [1, 2]}, "length 2"),
    ],
)
def test_refusals(formula, data, arguments, message):
    with pytest.raises(SplusError, match=message):
        conjoint(formula, data, **arguments)


def profiles(counts, *args, **kwargs):
    return orthogonal_profiles({f"a{j}": count for j, count in enumerate(counts)}, *args, **kwargs)


@given(st.lists(st.integers(2, 5), min_size=2, max_size=5), st.booleans())
def test_every_pair_of_attributes_is_orthogonal(counts, balanced):
    cards = profiles(counts[:3] if balanced else counts, balanced=balanced)
    for first, second in itertools.combinations(cards, 2):
        cells = pd.crosstab(cards[first], cards[second], dropna=False).to_numpy()
        assert cells.min() > 0
        assert (cells * len(cards) == np.outer(cells.sum(axis=1), cells.sum(axis=0))).all()
        assert not balanced or np.ptp(cells) == 0


@pytest.mark.parametrize(
    ("counts", "size"),
    [([2] * 7, 8), ([3] * 4, 9), ([2] * 11, 12), ([4, 3, 3, 2, 2], 16), ([2] + [3] * 7, 18)],
)
def test_the_classical_sizes_are_reached(counts, size):
    cards = profiles(counts)
    assert len(cards.drop_duplicates()) == len(cards) == size
    assert cards.equals(profiles(counts, size))


@pytest.mark.parametrize(
    ("counts", "n", "message"),
    [
        ([3] * 4, 8, "of 8 profiles exists: there are 9 numbers.*next size that works is 9"),
        ([2] * 3, 7, "exists: a prime"),
        ([2] * 3, 6, "of 6 profiles was found"),
        ([200, 200], None, "up to 1024"),
        ([2, ["a", "a"]], None, "all different"),
        ([2, 1], None, "from 2 to"),
    ],
)
def test_sizes_that_do_not_work(counts, n, message):
    with pytest.raises(SplusError, match=message):
        profiles(counts, n)
