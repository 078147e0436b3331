"""The rules of S-PLUS's console, applied by hand to small values."""

import numpy as np
import pytest

from splusish import Loadings, Matrix, Vector, options, show
from splusish.base.summaries import summarize

CASES = [
    (Vector({"a": 1, "long": 1 / 3, "c": np.nan}), [" a      long  c ", " 1 0.3333333 NA"]),
    ([1, 2.5], ["[1] 1.0 2.5"]),
    ([True, False, None], ["[1]  T  F NA"]),
    (Matrix([[1.5], [2]], ["a", "bbb"], ["x"]), ["      x ", "  a 1.5", "bbb 2.0"]),
    (Matrix([["a"], ["bb"]], ["r", "s"], ["x"]), ["     x ", 'r "a" ', 's "bb"']),
    ({"x": 1, "2": True}, ["$x:", "[1] 1", "", '$"2":', "[1] T", ""]),
    (
        Loadings([[0.5, -0.25], [0.01, 0.75]], ["a", "bb"], ["Comp.1", "Comp.2"]),
        ["   Comp.1 Comp.2", " a  0.50  -0.25 ", "bb         0.75 "],
    ),
    (
        summarize([1, 2, 123456]),
        [" Min. 1st Qu. Median  Mean 3rd Qu.   Max. ", "    1     1.5      2 41150   61730 123500"],
    ),
]


@pytest.mark.parametrize(("value", "expected"), CASES)
def test_layout(capsys, value, expected):
    with options(dialect="S-PLUS"):
        show(value)
    assert capsys.readouterr().out.splitlines() == expected


def test_labels_meet_the_colon_in_the_summary_of_a_frame():
    with options(dialect="S-PLUS"):
        lines = repr(summarize({"x": [1, 2, 3]})).splitlines()
    assert lines[1:3] == ["    Min.:1.0  ", " 1st Qu.:1.5  "]


def test_a_named_vector_wraps_short_of_the_width():
    with options(dialect="S-PLUS", width=10):
        lines = repr(Vector([1, 22, 333, 4], list("abcd"))).splitlines()
    assert lines == [" a  b   c ", " 1 22 333", " d ", " 4"]
