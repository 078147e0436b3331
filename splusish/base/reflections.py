"""The QR decomposition, in the compact form that S keeps, and least squares by it."""

from typing import Any

import numpy as np

from splusish.arguments import checked, describe, flag, number
from splusish.base.algebra import finite_matrix, right_side
from splusish.base.casting import affordable
from splusish.base.cells import Cells, pack, unpack
from splusish.base.columns import Floats
from splusish.errors import ArgumentError, SplusError
from splusish.values import Array, SList
from splusish.values.display import attribute_report
from splusish.values.printable import Report

__all__ = ["qr", "qr_Q", "qr_R", "qr_coef", "qr_fitted", "qr_resid", "qr_solve"]


class QR(SList):
    """A list of `qr` (R, above the reflections that make up Q), `rank`, `qraux` and `pivot`."""

    def report(self, digits: int | None = None, quote: bool | None = None) -> Report:
        yield from super().report(digits, quote)
        yield from attribute_report("class", "qr")

    def solved(self, b: Any) -> Any:
        """What `solve` gives for it."""
        return qr_solve(self, b)


@checked
def qr(x: Any, tol: float = 1e-7) -> QR:
    """The QR decomposition. A column that depends on those before it, to `tol`, goes to the end.

    Examples
    --------
    >>> from splusish import cbind
    >>> qr(cbind(1, [1, 2, 3], [2, 4, 6])).rank
    2
    """
    cells = finite_matrix(x, "x")
    work = np.array(cells.data, order="F")
    n_rows, n_columns = work.shape
    if np.abs(work).max() > 1e150:
        raise SplusError("x has numbers too large to square; divide it by a power of ten")
    sizes = np.linalg.norm(work, axis=0)
    least = number(tol, "tol", 0) * np.where(sizes == 0, 1, sizes)
    pivot, rank, leads = np.arange(n_columns), n_columns, np.zeros(n_columns)
    for k in range(min(n_rows, n_columns)):
        while k < rank and np.linalg.norm(work[k:, k]) < least[pivot[k]]:
            work[:, k:], pivot[k:] = np.roll(work[:, k:], -1, axis=1), np.roll(pivot[k:], -1)
            rank -= 1
        if k < n_rows - 1:
            leads[k] = _reflect(work[k:, k:])
    leads[n_rows - 1 :] = np.abs(work[-1, n_rows - 1 :])
    rows, columns = cells.all_axes
    compact = Cells(work, "double", (rows, None if columns is None else columns[pivot]))
    return QR(qr=pack(compact), rank=min(rank, n_rows), qraux=Array(leads), pivot=Array(pivot + 1))


@checked
def qr_Q(qr: Any, complete: bool = False) -> Array:
    """The orthogonal factor; if `complete`, a square one.

    Examples
    --------
    >>> from splusish import t
    >>> t(qr_Q(qr([3, 4])))
         [,1] [,2]
    [1,] -0.6 -0.8
    """
    shape = _compact(qr).data.shape
    width = shape[0] if flag(complete, "complete") else min(shape)
    affordable(shape[0] * width)
    return Array(times_q(qr, np.eye(shape[0], width)))


@checked
def qr_R(qr: Any, complete: bool = False) -> Any:
    """The triangular factor; if `complete`, with as many rows as the matrix.

    Examples
    --------
    >>> qr_R(qr([3, 4]))
         [,1]
    [1,]   -5
    """
    cells = _compact(qr)
    height = len(cells.data) if flag(complete, "complete") else min(cells.data.shape)
    rows, columns = cells.all_axes
    axes = None if rows is None else rows[:height], columns
    return pack(Cells(np.triu(cells.data[:height]), "double", axes))


@checked
def qr_coef(qr: Any, y: Any) -> Any:
    """The least-squares coefficients for `y`, with NA for columns that depend on others.

    Examples
    --------
    >>> from splusish import cbind, show
    >>> show(qr_coef(qr(cbind(1, [1, 2, 3])), [3, 5, 7]))
    [1] 1 2
    """
    from scipy.linalg import solve_triangular

    cells, rank = _compact(qr), qr.rank
    right, places = right_side(y, cells), np.argsort(np.asarray(qr.pivot))
    found = np.full((cells.data.shape[1], *right.data.shape[1:]), np.nan)
    if rank:
        effects = times_q(qr, right.data, transposed=True)
        found[:rank] = solve_triangular(cells.data[:rank, :rank], effects[:rank])
    columns = cells.all_axes[1]
    axes = None if columns is None else columns[places], *right.all_axes[1:]
    return pack(Cells(found[places], "double", axes))


@checked
def qr_fitted(qr: Any, y: Any) -> Any:
    """The least-squares fit to `y`.

    Examples
    --------
    >>> qr_fitted(qr([1, 1]), [1, 3])
    [1] 2 2
    """
    return _projected(qr, y, onto_columns=True)


@checked
def qr_resid(qr: Any, y: Any) -> Any:
    """What is left of `y` after its least-squares fit.

    Examples
    --------
    >>> qr_resid(qr([1, 1]), [1, 3])
    [1] -1  1
    """
    return _projected(qr, y, onto_columns=False)


@checked
def qr_solve(a: Any, b: Any = None, tol: float = 1e-7) -> Any:
    """Like `solve`, but by least squares if `a` has more rows than columns.

    Examples
    --------
    >>> from splusish import show
    >>> show(qr_solve([1, 1], [1, 3]))
    [1] 2
    """
    factors = a if isinstance(a, QR) else qr(a, tol)
    n_rows, n_columns = _compact(factors).data.shape
    if factors.rank < n_columns:
        raise SplusError(f"a is singular: its {n_columns} columns have rank {factors.rank}")
    if b is None and n_rows != n_columns:
        raise SplusError("only a square matrix has an inverse")
    return qr_coef(factors, np.eye(n_rows) if b is None else b)


def _reflect(block: Floats) -> float:
    """Clear the first column below its top by a Householder reflection, which is stored there."""
    size = np.linalg.norm(block[:, 0]) * (-1 if block[0, 0] < 0 else 1)
    if size == 0:
        return 0.0
    normal = block[:, 0] / size
    normal[0] += 1
    block[:, 1:] -= np.outer(normal @ block[:, 1:] / normal[0], normal).T
    block[:, 0], block[0, 0] = normal, -size
    return float(normal[0])


def _compact(qr: Any) -> Cells:
    if not isinstance(qr, QR):
        raise ArgumentError(f"qr must be the result of qr(), not {describe(qr)}")
    return unpack(qr.qr)


def times_q(qr: QR, values: Floats, transposed: bool = False) -> Floats:
    """Q, or its transpose, times `values`."""
    compact, result = _compact(qr).data, np.array(values)
    steps = range(min(qr.rank, len(compact) - 1))
    for k in steps if transposed else reversed(steps):
        normal = np.append(qr.qraux[k], compact[k + 1 :, k])
        result[k:] -= np.multiply.outer(normal, normal @ result[k:] / normal[0])
    return result


def _projected(qr: Any, y: Any, *, onto_columns: bool) -> Any:
    right = right_side(y, _compact(qr))
    effects = times_q(qr, right.data, transposed=True)
    effects[slice(qr.rank, None) if onto_columns else slice(qr.rank)] = 0
    return pack(right.like(times_q(qr, effects)))
