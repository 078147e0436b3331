"""Whatever the everyday functions are given, they answer or raise one of our errors."""

import copy
import inspect
import io
import warnings
from contextlib import redirect_stderr

import numpy as np
import pandas as pd
import pytest

import splusish as s
from splusish import base


def read_only(values):
    array = np.array(values)
    array.flags.writeable = False
    return array


VALUES = {
    "NULL": None,
    "NA": s.NA,
    "one": 1,
    "two": 2,
    "negative": -1,
    "huge": 1e300,
    "huge int": 10**30,
    "infinite": np.inf,
    "nan": np.nan,
    "true": True,
    "word": "a",
    "empty": [],
    "numbers": read_only([3.0, 1.0, np.nan]),
    "extremes": read_only([1e300, -np.inf, 1e300]),
    "logicals": [True, None, False],
    "text": ["b", None, "a"],
    "nullable": pd.Series([1, None, 3], dtype="Int64", index=["a", "a", "b"]),
    "factor": pd.Categorical(["u", None, "v"], ["v", "u", "w"]),
    "no levels": pd.Categorical([None, None, None]),
    "matrix": read_only([[2.0, 0, 1], [1, 3, 0], [0, 1, 4]])[::-1, ::-1],
    "huge matrix": np.full((2, 2), 1e300),
    "no rows": np.empty((0, 2)),
    "labelled": s.Matrix([[1, 2], [3, 4]], index=["a", "b"], columns=["x", "x"]),
    "cube": np.arange(8).reshape(2, 2, 2),
    "table": s.table(["a", "b", "a"]),
    "dist": s.dist([0, 1, 3]),
    "frame": pd.DataFrame({"x": [1.0, None, 3], "g": ["a", "b", None]}),
    "odd frame": pd.DataFrame(np.eye(3), pd.MultiIndex.from_tuples(["ab", "ab", "ac"]), [0, 0, 1]),
    "empty frame": pd.DataFrame(),
    "dates": pd.DataFrame({"when": pd.date_range("2020-01-01", periods=3)}),
    "mixed": np.array([1, "a", None], dtype=object),
    "complex": np.array([1j, 2]),
    "list": s.list_(a=[1, 2], b="z"),
    "nested": [[1, 2], [3]],
    "set": {1, 2},
    "function": s.sum_,
    "fit": s.prcomp(np.array([[1.0, 2], [2, 1], [4, 4]])),
}
FUNCTIONS = [name for name in base.__all__ if inspect.isfunction(getattr(base, name))]
CALLS = 60


def random_call(function, rng):
    """The names of values for its required arguments, and for one or two of the others."""
    positional, keywords = [], {}
    for parameter in inspect.signature(function).parameters.values():
        drawn = list(rng.choice(list(VALUES), 2))
        if parameter.kind is parameter.VAR_POSITIONAL:
            positional += [] if keywords else drawn[: rng.integers(3)]
        elif parameter.kind is parameter.VAR_KEYWORD:
            continue
        elif parameter.default is parameter.empty and parameter.kind is not parameter.KEYWORD_ONLY:
            positional.append("function" if parameter.name in ("FUN", "expr") else drawn[0])
        elif parameter.default is parameter.empty or rng.random() < 0.3:
            keywords[parameter.name] = drawn[0]
    return positional, keywords


def faults(name, n_calls, seed=0):
    function, rng = getattr(base, name), np.random.default_rng(seed)
    for _ in range(n_calls):
        positional, keywords = random_call(function, rng)
        try:
            with warnings.catch_warnings(), redirect_stderr(io.StringIO()):
                warnings.simplefilter("error")
                warnings.simplefilter("ignore", s.SplusWarning)
                function(
                    *map(VALUES.get, positional), **{k: VALUES[x] for k, x in keywords.items()}
                )
        except s.SplusError:
            pass
        except Exception as error:
            yield f"{name}({positional}, {keywords})", error


@pytest.mark.parametrize("name", FUNCTIONS)
def test_it_answers_or_refuses_and_changes_nothing(name):
    if name.startswith("fill_"):
        pytest.skip("it writes in place by design")
    watched = {key: VALUES[key] for key in ("frame", "labelled", "list", "nullable", "cube")}
    before = copy.deepcopy(watched)
    assert list(faults(name, CALLS)) == []
    assert all(s.identical(before[key], value) for key, value in watched.items())
