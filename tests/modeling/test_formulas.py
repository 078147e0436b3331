"""Term algebra and design matrices. The expected terms and names are R's."""

import pickle

import numpy as np
import pandas as pd
import pytest

from splusish import SplusError, SplusWarning, as_formula, lm, model_matrix, options
from splusish.modeling.terms import terms_of, updated

D = pd.DataFrame(
    {
        "y": [1.0, 3, 2, 7, 5, 6],
        "x": [1.0, 2, 3, 4, 5, 7],
        "z": [2.0, 1, 4, 4, 9, 1],
        "a": list("pqpqpq"),
        "b": list("uuuvvv"),
        "L": [True, False, True, True, False, False],
    }
)


@pytest.mark.parametrize(
    ("formula", "terms"),
    [
        ("log(y) ~ .", "x z w"),
        ("y ~ log(x) + .", "log(x) x z w"),
        ("y ~ z + .", "z x w"),
        ("y ~ . - z", "x w"),
        ("y ~ .^2", "x z w x:z x:w z:w"),
        ("y ~ (a + b) * (c + d)", "a b c d a:c a:d b:c b:d"),
        ("y ~ (a + b)/(c + d)", "a b a:b:c a:b:d"),
        ("y ~ (a + b) %in% (c + d)", "a:c:d b:c:d"),
        ("y ~ (a:b + c + d)^2", "c d a:b c:d a:b:c a:b:d"),
        ("y ~ (c + b + a)^99", "c b a c:b c:a b:a c:b:a"),
        ("y ~ a + b:a", "a a:b"),
        ("y ~ -a + b", "b"),
        ("y ~ a * offset(z)", "a"),
        ("y/x ~ z\n + w", "z w"),
        ("y ~ x^2", "x"),
    ],
)
def test_terms(formula, terms):
    assert terms_of(as_formula(formula), list("yxzw")).term_labels == tuple(terms.split())


@pytest.mark.parametrize(
    ("right", "intercept"),
    [("-1 + a + 1", True), ("a - 0", True), ("a - (b - 1)", True), ("a * (b - 1)", False)],
)
def test_the_last_word_on_the_intercept_stands(right, intercept):
    assert terms_of(as_formula(f"y ~ {right}"), None).intercept is intercept


@pytest.mark.parametrize(
    ("old", "change", "new"),
    [
        ("y ~ a * b + offset(z)", ". ~ . - a:b + c", "y ~ a + b + c + offset(z)"),
        ("y ~ a + b - 1", "log(.) ~ .^2", "log(y) ~ a + b + a:b - 1"),
        ("y ~ a", "~ . - a", "y ~ 1"),
        ("~ a + b", "~ . - a", "~b"),
    ],
)
def test_update(old, change, new):
    assert str(updated(as_formula(old), as_formula(change))) == new


@pytest.mark.parametrize(
    ("formula", "names"),
    [
        ("~ L - 1", "LFALSE LTRUE"),
        ("~ L:x - 1", "LFALSE:x LTRUE:x"),
        ("~ a:b", "(Intercept) ap:bu aq:bu ap:bv aq:bv"),
        ("~ x:z + x:a", "(Intercept) x:z x:aq"),
        ("~ a/x", "(Intercept) aq ap:x aq:x"),
        ("~ ordered(z)", "(Intercept) ordered(z).L ordered(z).Q ordered(z).C"),
    ],
)
def test_coding(formula, names):
    assert model_matrix(formula, D).columns.tolist() == names.split()


def test_awkward_names_do_not_collide():
    data = {"a": [1, 2], "b": [3, 4], "a:b": [5, 6], "class": [7, 8], "I": [9, 10], "x.T": [0, 1]}
    matrix = model_matrix("~ a:b + `a:b` + class + I(I) + x.T - 1", data)
    assert matrix.to_numpy().tolist() == [[5, 7, 9, 0, 3], [6, 8, 10, 1, 8]]


def test_a_response_among_the_terms_is_dropped_with_a_warning():
    with pytest.warns(SplusWarning, match="response y"):
        assert list(lm("y ~ y + x", D).coef().index) == ["(Intercept)", "x"]


def test_splus_takes_a_power_of_a_variable_and_crosses_a_sum():
    with options(dialect="S-PLUS"):
        matrix = model_matrix("~ x^2 + (z + y)^2 + a", D)
    assert matrix.columns.tolist() == ["(Intercept)", "I(x^2)", "z", "y", "a1", "z:y"]
    assert matrix.iloc[2].tolist() == [1, 9, 4, 2, -1, 8]


def test_a_formulaic_formula_will_do():
    import formulaic

    theirs = lm(formulaic.Formula("y ~ a * x - 1"), D)
    assert theirs.coef().equals(lm("y ~ a * x - 1", D).coef())


def test_a_sum_of_thousands_needs_no_recursion():
    formula = as_formula("y ~ " + " + ".join(f"x{j}" for j in range(3000)))
    again = updated(pickle.loads(pickle.dumps(formula)), as_formula("~ . - x7"))
    assert len(terms_of(again, None).terms) == 2999


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        ("y + x", "not a formula"),
        ("y ~ x ~ z", "one ~"),
        ("y ~ x +", "missing at the end"),
        ("y ~ x + 2", r"inside I\(\)"),
        ("y ~ x^0.5", r"write I\(x\^0.5\)"),
        ("y ~ x | a", "cannot join"),
        ("y ~ x + Error(a)", "strata"),
        (". ~ x", "only in update"),
        ("y ~ " + "(" * 5000 + "x" + ")" * 5000, "deep|nest"),
        ("y ~ I(" + "+".join(["x"] * 5000) + ")", "too long"),
        ("y ~ (" + "+".join(f"x{j}" for j in range(400)) + ")^9", "over the limit"),
        ("y ~ " + "*".join(f"x{j}" for j in range(40)), "over the limit"),
        ("y ~ " + ":".join(["x"] * 5000), "too long"),
        (np.ones(3), "a formula is a string"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_malformed_formulas(formula, message):
    with pytest.raises(SplusError, match=message):
        lm(formula, D)
