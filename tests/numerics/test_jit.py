import numpy as np
import pytest

from splusish import SplusError
from splusish.numerics.jit import forced, in_threads, inlined, is_compiled, loop, run
from splusish.numerics.memory import refuse_unless_it_fits


@inlined
def square(x):
    return x * x


@loop
def sum_of_squares(values):
    total = 0.0
    for value in values:
        total += square(value)
    return total


def test_a_loop_is_compiled_only_when_that_pays():
    values = np.arange(4.0)
    assert run(sum_of_squares, values, steps=4) == 14
    assert not is_compiled(sum_of_squares, steps=4)
    assert run(sum_of_squares, values, steps=1e9) == 14
    assert is_compiled(sum_of_squares, steps=4)
    with forced("interpreted"):
        assert not is_compiled(sum_of_squares, steps=1e9)


def test_threads_keep_the_order():
    assert in_threads(square, range(5)) == [0, 1, 4, 9, 16]


def test_an_impossible_allocation_is_refused_with_its_size():
    with pytest.raises(SplusError, match=r"the table would need 4,000,000\.0 GB"):
        refuse_unless_it_fits(4e15, "the table")
