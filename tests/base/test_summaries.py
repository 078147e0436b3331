import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from splusish import SplusError
from splusish.base.summaries import summarize


@given(st.lists(st.floats(-1e6, 1e6), min_size=1))
def test_statistics_are_numpys_and_the_input_keeps_its_order(values):
    array = np.array(values)
    expected = np.insert(np.quantile(array, [0, 0.25, 0.5, 0.75, 1]), 3, array.mean())
    assert summarize(array).tolist() == pytest.approx(expected, abs=1e-8)
    assert array.tolist() == values


def test_missing_values_do_not_wipe_out_tiny_statistics():
    assert "2.0e-12" in repr(summarize([1e-12, 2e-12, 3e-12, None]))


def test_nullable_columns():
    frame = pd.DataFrame({"n": [1, None, 3], "b": [True, None, True]}).convert_dtypes()
    described = summarize(frame)
    assert described["n"][["Mean", "NA's"]].tolist() == [2, 1]
    assert described["b"].to_dict() == {"Mode": "logical", "TRUE": 2, "NA's": 1}


def test_dates():
    described = summarize(pd.Series(pd.to_datetime(["2020-01-01", "2020-01-05", None])))
    assert (str(described["Median"]), described["NA's"]) == ("2020-01-03", 1)


def test_a_level_may_be_called_like_a_count():
    assert summarize(pd.Categorical(["NA's", None])).tolist() == [1, 1]


@pytest.mark.parametrize(
    ("x", "given", "message"),
    [
        (pd.DataFrame({"mixed": [1, "a"]}), {}, "column 'mixed' holds int and str"),
        (print, {}, "needs numbers"),
        ([1], {"digit": 3}, "did you mean 'digits'"),
        ([1], {"maxsum": 0}, "at least 2"),
    ],
)
def test_refusals(x, given, message):
    with pytest.raises(SplusError, match=message):
        summarize(x, **given)
