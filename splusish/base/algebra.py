"""Solving equations, and the decompositions of a matrix."""

from typing import Any

import numpy as np

from splusish.arguments import checked, choice, flag, number, whole
from splusish.base.arrays import t
from splusish.base.casting import affordable, numbers
from splusish.base.cells import Cells, pack
from splusish.base.columns import numeric_matrix, surely_finite
from splusish.base.comparing import all_equal
from splusish.base.predicates import is_matrix
from splusish.base.recycling import shape_text
from splusish.base.sheets import full_matrix, unpack_numbers
from splusish.base.sizes import shape_of
from splusish.errors import SplusError
from splusish.values import Array, SList

__all__ = [
    "backsolve",
    "chol",
    "chol2inv",
    "det",
    "forwardsolve",
    "ginv",
    "isSymmetric",
    "norm",
    "solve",
    "svd",
]

_EPSILON = float(np.finfo(float).eps)


@checked
def solve(a: Any, b: Any = None, tol: float = _EPSILON) -> Any:
    """The `x` for which `a %*% x` is `b`; by default, the inverse of `a`.

    It refuses a matrix whose reciprocal condition number is under `tol`.

    Examples
    --------
    >>> from splusish import diag
    >>> solve(diag([2, 4]), [1, 1])
    [1] 0.50 0.25
    """
    from scipy.linalg import lapack

    if hasattr(type(a), "solved"):  # a QR decomposition
        return a.solved(b)
    left = square_matrix(a, "a")
    rows, columns = (None if axis is None else axis.rename(None) for axis in left.all_axes)
    right = (
        Cells(np.eye(len(left.data)), "double", (None, rows)) if b is None else right_side(b, left)
    )
    factors, _, solution, zero_pivot = lapack.dgesv(left.data, right.data)
    condition = (
        0.0 if zero_pivot else lapack.dgecon(factors, np.abs(left.data).sum(axis=0).max())[0]
    )
    if zero_pivot or condition < number(tol, "tol", 0):
        raise SplusError(
            f"a is singular (its reciprocal condition number is {condition:.3g}), so some of its "
            "columns depend on the others; leave those out, or use ginv()"
        )
    return pack(Cells(solution, "double", (columns, *right.all_axes[1:])))


@checked
def backsolve(r: Any, x: Any, upper_tri: bool = True, transpose: bool = False) -> Any:
    """Solve equations whose matrix is the upper triangle of `r`.

    Examples
    --------
    >>> from splusish import rbind
    >>> backsolve(rbind([1, 2], [0, 4]), [5, 8])
    [1] 1 2
    """
    from scipy.linalg import solve_triangular

    triangle = square_matrix(r, "r")
    if not triangle.data.diagonal().all():
        raise SplusError("the triangle is singular: it has a zero on its diagonal")
    is_lower, is_turned = not flag(upper_tri, "upper_tri"), flag(transpose, "transpose")
    solution = solve_triangular(triangle.data, right_side(x, triangle).data, is_turned, is_lower)
    return pack(Cells(solution, "double"))


@checked
def forwardsolve(l: Any, x: Any, upper_tri: bool = False, transpose: bool = False) -> Any:  # noqa: E741
    """Solve equations whose matrix is the lower triangle of `l`.

    Examples
    --------
    >>> from splusish import rbind
    >>> forwardsolve(rbind([1, 0], [2, 4]), [1, 10])
    [1] 1 2
    """
    return backsolve(l, x, upper_tri, transpose)


@checked
def det(x: Any) -> float:
    """The determinant.

    Examples
    --------
    >>> from splusish import diag
    >>> round(det(diag([2, 3])), 12)
    6.0
    """
    with np.errstate(all="ignore"):
        sign, log_size = np.linalg.slogdet(square_matrix(x, "x").data)
        return float(sign * np.exp(log_size))


@checked
def chol(x: Any) -> Any:
    """The upper triangle `R` for which `t(R) %*% R` is the positive definite `x`.

    Examples
    --------
    >>> from splusish import rbind
    >>> chol(rbind([4, 2], [2, 10]))
         [,1] [,2]
    [1,]    2    1
    [2,]    0    3
    """
    from scipy.linalg import lapack

    cells = square_matrix(x, "x")
    triangle, failed_at = lapack.dpotrf(cells.data, lower=False, clean=True)
    if failed_at:
        raise SplusError(f"x is not positive definite: its first {failed_at} rows and columns fail")
    return pack(Cells(triangle, "double", cells.axes))


@checked
def chol2inv(x: Any) -> Array:
    """The inverse of a matrix, from its `chol`.

    Examples
    --------
    >>> from splusish import diag
    >>> chol2inv(chol(diag([4, 1])))
         [,1] [,2]
    [1,] 0.25    0
    [2,] 0.00    1
    """
    from scipy.linalg import lapack

    values = finite_matrix(x, "x").data
    inverse, failed_at = lapack.dpotri(square_matrix(values[: values.shape[1]], "x").data)
    if failed_at:
        raise SplusError("the triangle is singular: it has a zero on its diagonal")
    return Array(np.triu(inverse) + np.triu(inverse, 1).T)


@checked
def svd(x: Any, nu: Any = None, nv: Any = None) -> SList:
    """The singular values `d`, largest first, with `nu` left vectors `u` and `nv` right ones `v`.

    Examples
    --------
    >>> from splusish import diag
    >>> svd(diag([3, 4])).d
    [1] 4 3
    """
    from scipy import linalg

    values = finite_matrix(x, "x").data
    least = min(values.shape)
    n_left = least if nu is None else whole(nu, "nu", 0, values.shape[0])
    n_right = least if nv is None else whole(nv, "nv", 0, values.shape[1])
    if not n_left and not n_right:
        return SList(d=pack(Cells(linalg.svdvals(values, check_finite=False), "double")))
    affordable(len(values) * (len(values) if max(n_left, n_right) > least else least))
    u, d, vt = linalg.svd(values, full_matrices=max(n_left, n_right) > least, check_finite=False)
    vectors = {"u": Array(u[:, :n_left]), "v": Array(vt[:n_right].T)}
    return SList(d=pack(Cells(d, "double")), **{k: x for k, x in vectors.items() if x.size})


@checked
def ginv(X: Any, tol: float = _EPSILON**0.5) -> Array:
    """The Moore-Penrose inverse. Singular values under `tol` times the largest count as zero.

    Examples
    --------
    >>> from splusish import diag
    >>> ginv(diag([2, 0]))
         [,1] [,2]
    [1,]  0.5    0
    [2,]  0.0    0
    """
    return Array(np.linalg.pinv(finite_matrix(X, "X").data, number(tol, "tol", 0)))


@checked
def norm(x: Any, type_: str = "O") -> float:
    """A norm of a matrix: "O" (one), "I" (infinity), "F" (Frobenius), "M" (maximum) or "2".

    Examples
    --------
    >>> from splusish import rbind
    >>> norm(rbind([3, 4]), "F")
    5.0
    """
    orders: dict[str, Any] = {"O": 1, "1": 1, "I": np.inf, "F": "fro", "E": "fro", "2": 2, "M": 0}
    order = orders[choice(type_[:1].upper() if isinstance(type_, str) else type_, "type", orders)]
    values = finite_matrix(x, "x").data
    largest = float(np.abs(values).max())
    if not (order and largest):
        return largest
    unit = 2.0 ** (int(np.frexp(largest)[1]) - 1)  # squares then fit, and nothing is rounded
    return float(np.linalg.norm(values / unit, order)) * unit


@checked
def isSymmetric(object_: Any, tol: float = 100 * _EPSILON) -> bool:
    """Whether a matrix, with its labels, equals its transpose.

    Examples
    --------
    >>> from splusish import diag
    >>> isSymmetric(diag(2))
    True
    """
    return is_matrix(object_) and all_equal(object_, t(object_), tolerance=tol) is True


def finite_matrix(x: Any, name: str) -> Cells:
    """An argument as a matrix of finite numbers. A vector is one column."""
    cells = unpack_numbers(x, name)
    if cells.data.ndim > 2 or cells.size == 0:
        raise SplusError(f"{name} must be a matrix with at least one row and one column")
    cells = full_matrix(cells)
    values = numbers(cells, name)
    if not surely_finite(values):
        numeric_matrix(pack(cells), name)  # for its message
    return Cells(values, "double", cells.axes)


def square_matrix(x: Any, name: str) -> Cells:
    """An argument as a square matrix of finite numbers."""
    cells = finite_matrix(x, name)
    if cells.data.shape[0] != cells.data.shape[1]:
        raise SplusError(f"{name} must be square, but it is {shape_text(cells.data.shape)}")
    return cells


def right_side(b: Any, left: Cells) -> Cells:
    """The right side of equations: a vector or a matrix, with a row for each row of `left`."""
    cells = finite_matrix(b, "the right side")
    if len(cells.data) != len(left.data):
        raise SplusError(f"the right side has {len(cells.data)} rows, not {len(left.data)}")
    axes = tuple(None if axis is None else axis.rename(None) for axis in cells.all_axes)
    is_vector = len(shape_of(b)) != 2 and cells.data.shape[1] == 1
    return Cells(cells.flat, "double", axes[:1]) if is_vector else Cells(cells.data, "double", axes)
