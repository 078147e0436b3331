import pytest

from splusish import SplusError, read_triangle

FULL = [[1, 0.5, -0.25], [0.5, 1, 0.1], [-0.25, 0.1, 1]]


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("1\n.5 1\n-.25 .1 1", [0, 1, 2]),
        ("a b c\n1\n.5 1\n−.25 .1 1", ["a", "b", "c"]),
        ("Table of marks\n\n a b c\na 1.00\nb .50 1.00\nc -.25 .10 1.00", ["a", "b", "c"]),
        ("a —\nb .5 —\nc -.25 .1 —", ["a", "b", "c"]),
        ("a\nb .5\nc -.25 .1", ["a", "b", "c"]),
        ("  a b\nb .5\nc -.25 .1", ["a", "b", "c"]),
        (".5\n-.25 .1", [0, 1, 2]),
        ("  1 2 3\nTest 1 1\nTest 2 .5 1\nTest 3 -.25 .1 1", ["Test 1", "Test 2", "Test 3"]),
        (",a,b,c\na,1,,\nb,.5,1,\nc,-.25,.1,1", ["a", "b", "c"]),
        ("a;1\nb;0,5;1\nc;-0,25;0,1;1", ["a", "b", "c"]),
    ],
)
def test_correlations_as_books_print_them(text, labels):
    read = read_triangle(text=text, kind="correlation")
    assert read.to_numpy().tolist() == FULL
    assert read.index.tolist() == read.columns.tolist() == labels


def test_distances_come_in_the_order_of_dist():
    read = read_triangle(text="New York 0\nb 1 0\nc 2 4 0\nd 3 5 6 0")
    assert read.values.tolist() == [1, 2, 3, 4, 5, 6]
    assert read.index[0] == "New York"
    again = read_triangle(text=repr(read), kind="distance")
    assert (again.values.tolist(), again.index.tolist()) == (read.values.tolist(), list(read.index))


def test_covariances_keep_their_diagonal():
    read = read_triangle(text="4\n1 9", kind="cov", names=["a", "b"])
    assert read.loc["b"].tolist() == [1, 9]


def test_row_numbers_are_not_guessed_at():
    text = "1\n2 7\n3 8 9"
    with pytest.raises(SplusError, match="numbered=True"):
        read_triangle(text=text, kind="distance")
    assert read_triangle(text=text, kind="distance", numbered=True).size == 3
    assert read_triangle(text=text, kind="distance", numbered=False).size == 4


@pytest.mark.parametrize(
    ("text", "kind", "message"),
    [
        ("4\n1 9", None, "say what they hold"),
        ("a 1\nb .5 1\nc .2 1", None, "line 3.*3 numbers, but has 2"),
        ("a 1\nb .5 .4 1", None, "line 2.*2 numbers, but has 3"),
        ("a 1\nb .5** 1", None, r"line 2.*after '\.5\*\*'"),
        ("1 .5\n.5 1", None, "square table"),
        ("1\n5 1", None, "line 2: 5 cannot be a correlation"),
        ("1\n.5 1\n.2 .3 .1", "correlation", "line 3: this row ends in 0.1"),
        ("0\n-1 0", None, "-1 cannot be a distance"),
        ("a 1\na .5 1", None, "label of its own"),
        ("words", None, "no rows of numbers"),
    ],
)
def test_refusals(text, kind, message):
    with pytest.raises(SplusError, match=message):
        read_triangle(text=text, kind=kind)


def test_one_entry_settles_the_decimal_mark_for_all():
    assert read_triangle(text="0\n3927.5;0\n2.000;7;0").values.tolist() == [3927.5, 2, 7]
    with pytest.raises(SplusError, match="fraction or thousands"):
        read_triangle(text="0\n3.927;0\n2.000;7;0")
