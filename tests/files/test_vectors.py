import io

import numpy as np
import pytest

from splusish import SplusError, scan


def test_fields_run_across_lines(capsys):
    np.testing.assert_equal(scan(text="1 2\n\n NA 1D2\n").to_numpy(), [1, 2, np.nan, 100])
    assert capsys.readouterr() == ("", "Read 4 items\n")


@pytest.mark.parametrize(
    ("text", "given", "expected"),
    [
        ("title\n1 2\n3\n4", {"skip": 1, "nlines": 2}, [1, 2, 3]),
        ("1 2 3", {"n": 2}, [1, 2]),
        ("1,5;2", {"sep": ";", "dec": ","}, [1.5, 2]),
        ("1 -9", {"na_strings": "-9"}, [1, np.nan]),
        ("1 # one", {"comment_char": "#"}, [1]),
        ("'a b' NA \"\"", {"what": ""}, ["a b", None, ""]),
        ("T F", {"what": True}, [True, False]),
    ],
)
def test_arguments(text, given, expected):
    np.testing.assert_equal(scan(text=text, **given).tolist(), expected)


def test_records():
    read = scan(text="a 0 1 b 0\n2 c 0 3", what={"name": "", "unused": None, "x": 0}, nmax=2)
    assert (read.name.tolist(), read.unused, read.x.tolist()) == (["a", "b"], None, [1, 2])


def test_typed_input_ends_at_an_empty_line(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("1 2\n\n3\n"))
    assert scan().tolist() == [1, 2]


@pytest.mark.parametrize(
    ("text", "what", "message"),
    [
        ("1 2\n3 4-", 0, "line 2: '4-' is not a number"),
        ("1_000", 0, "'1_000' is not a number"),
        ("1,2,3", 0, 'sep=","'),
        ("a 1\nb", ["", 0], "line 2: the last record has only 1 of its 2"),
        ("1", print, "what must be"),
    ],
)
def test_refusals(text, what, message):
    with pytest.raises(SplusError, match=message):
        scan(text=text, what=what)
