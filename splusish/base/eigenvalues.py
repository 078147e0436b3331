"""The eigenvalues and eigenvectors of a square matrix."""

from typing import Any

import numpy as np

from splusish.arguments import checked, flag
from splusish.base.columns import Floats, numeric_matrix
from splusish.errors import SplusError
from splusish.values import Matrix, SList, Vector
from splusish.values.printable import Report

__all__ = ["eigen"]


class Eigen(SList):
    """A list of `values` and `vectors`."""

    def report(self, digits: int | None = None, quote: bool | None = None) -> Report:
        yield "eigen() decomposition"
        yield from super().report(digits, quote)

    def splus_report(self, digits: int | None = None, quote: bool | None = None) -> Report:
        return super().report(digits, quote)


@checked
def eigen(x: Any, symmetric: bool | None = None, only_values: bool = False) -> SList:
    """The eigenvalues, largest first, and eigenvectors of unit length, whose signs are arbitrary.

    Parameters
    ----------
    x : a square matrix whose eigenvalues are real
    symmetric : True reads only the lower triangle; by default, `x` is tested
    only_values : whether to leave the vectors out

    Examples
    --------
    >>> eigen([[5, 2], [2, 2]]).values
    [1] 6 1
    """
    from scipy.linalg import eigh

    matrix = numeric_matrix(x).values
    if matrix.shape[0] != matrix.shape[1]:
        raise SplusError(
            "x must be square, but it has {} rows and {} columns".format(*matrix.shape)
        )
    is_symmetric = _is_symmetric(matrix) if symmetric is None else flag(symmetric, "symmetric")
    if is_symmetric:
        values, vectors = eigh(matrix, driver="evr", check_finite=False)  # R's solver, and signs
        order = np.arange(len(values))[::-1]
    else:
        values, vectors = np.linalg.eig(matrix)
        if values.imag.any():
            raise SplusError("x has complex eigenvalues; numpy.linalg.eig will give them")
        order = np.argsort(-np.abs(values), kind="stable")
    if flag(only_values, "only_values"):
        return SList(values=Vector(values.real[order]), vectors=None)
    return Eigen(values=Vector(values.real[order]), vectors=Matrix(vectors.real[:, order]))


def _is_symmetric(matrix: Floats) -> bool:
    return bool(np.abs(matrix - matrix.T).max() <= 100 * np.spacing(np.abs(matrix).max()))
