import copy
import pickle

import numpy as np
import pandas as pd
import pytest

from splusish import LabelledArray, Loadings, Matrix, SList, SplusError, Table, Vector, table
from splusish.base.summaries import summarize

LOADINGS = Loadings([[0.9, 0.05], [0.15, 0.8]], ["a", "b"], ["F1", "F2"])
CUBE = LabelledArray(np.arange(8).reshape(2, 2, 2), [["a", "b"], None, ["p", "q"]])


@pytest.mark.parametrize(
    ("derive", "kind"),
    [
        (lambda x: x * 2, Matrix),
        (lambda x: x @ x.T, Matrix),
        (lambda x: np.abs(x), Matrix),
        (lambda x: x.head(1), Matrix),
        (lambda x: x.iloc[:, :1], Matrix),
        (lambda x: x["F1"], Vector),
        (lambda x: x.loc["a"], Vector),
        (lambda x: (x**2).sum(axis=1), Vector),
        (lambda x: round(x["F1"], 1).to_frame(), Matrix),
        (lambda x: round(x, 1), Loadings),
        (copy.copy, Loadings),
    ],
)
def test_what_comes_of_loadings(derive, kind):
    assert type(derive(LOADINGS)) is kind


def test_rounding_is_that_of_r_and_leaves_its_input_alone():
    assert round(LOADINGS, 1).loc["b", "F1"] == 0.1  # pandas gives 0.2
    assert round(LOADINGS["F1"], 1)["b"] == 0.1
    assert LOADINGS.loc["b", "F1"] == 0.15


def test_a_table_stays_one_through_arithmetic():
    assert type(table([1, 2], [1, 2]) / 2) is Table


@pytest.mark.parametrize(
    "value",
    [
        LOADINGS,
        LOADINGS["F1"],
        CUBE,
        SList({"n.obs": 3, "": [1, 2]}),
        table([1, 1]),
        table(a=[1], b=[2]),
        table([1], [2], [3]),
        summarize([1.5, 2]),
        summarize({"x": [1.5, 2]}),
    ],
)
@pytest.mark.parametrize(
    "twin", [copy.copy, copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))]
)
def test_values_survive_copying(value, twin):
    assert type(twin(value)) is type(value)
    assert repr(twin(value)) == repr(value)


def test_a_list_gives_components_by_either_spelling():
    parts = SList({"n.obs": 3, "values": 4, "class": 5})
    assert (parts.n_obs, parts["n.obs"], parts[0], parts.values, parts.class_) == (3, 3, 3, 4, 5)
    assert dict(parts) == {"n.obs": 3, "values": 4, "class": 5}
    assert {"n_obs", "class_"} <= set(dir(parts))
    with pytest.raises(AttributeError, match="did you mean 'values'"):
        _ = parts.value


def test_a_copy_of_a_list_grows_alone():
    parts = SList(a=1)
    twin = copy.copy(parts)
    twin.b = 2
    assert (parts.keys(), twin.keys()) == (["a"], ["a", "b"])


def test_an_array_is_cut_by_label_and_by_position():
    assert CUBE["b", 0, "q"] == 5
    assert (CUBE * 2)[:, 1, "p"].to_dict() == {"a": 4, "b": 12}
    assert CUBE[["b"]].shape == (1, 2, 2)
    with pytest.raises(SplusError, match="labels"):
        LabelledArray(np.zeros((2, 2, 2)), [["a"], None, None])


def test_values_join_plain_frames():
    assert pd.DataFrame({"x": [1, 2]}, ["b", "a"]).join(LOADINGS)["F1"].tolist() == [0.15, 0.9]
