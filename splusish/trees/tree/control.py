"""The controls that stop a `tree` from growing."""

import math
from collections.abc import Mapping
from typing import Any

from splusish.arguments import describe, number, whole
from splusish.errors import ArgumentError, SplusError, listing, suggestion
from splusish.modeling.call import current_call, records_call
from splusish.values import SList

USUAL_MINCUT, USUAL_MINSIZE, USUAL_MINDEV = 5.0, 10.0, 0.01
_CONTROLS = ("mincut", "minsize", "mindev")


class TreeControl(SList):
    """A list of controls that remembers its call, for the `Call:` line of a tree."""


@records_call(refits=False)
def tree_control(
    nobs: int, mincut: float | None = None, minsize: float | None = None, mindev: float = 0.01
) -> SList:
    """The controls for `tree`, which also takes them directly.

    Parameters
    ----------
    nobs : the number of rows. It only sets `nmax`, S's estimate of the number of nodes.
    mincut : the least weight of rows in a child; 5, or half of `minsize` if that is less
    minsize : the least weight of rows in a node that is split; 10, or twice `mincut` if more
    mindev : the share of the root's deviance that a split must remove. In the S-PLUS dialect, the
        share that a node must hold.

    Examples
    --------
    >>> tree_control(100, mincut=8).minsize
    16.0
    """
    controls = TreeControl(_completed(nobs, mincut, minsize, mindev))
    vars(controls)["call"] = current_call()
    return controls


def _completed(
    nobs: Any, mincut: Any = None, minsize: Any = None, mindev: Any = USUAL_MINDEV
) -> SList:
    nobs, mindev = whole(nobs, "nobs", 0), number(mindev, "mindev", 0, 1e300)
    cut = USUAL_MINCUT if mincut is None else number(mincut, "mincut", 0, 1e300)
    size = max(USUAL_MINSIZE, 2 * cut) if minsize is None else number(minsize, "minsize", 0, 1e300)
    if mincut is None:
        cut = min(cut, size // 2)
    elif cut > size / 2:
        raise SplusError(
            f"mincut ({cut:g}) must be at most half of minsize ({size:g}), "
            "since a node that is split has two children"
        )
    cut, size = max(cut, 1.0), max(size, 2.0)
    nmax = float(math.ceil(4 * nobs / (size - 1)))
    return SList(mincut=cut, minsize=size, mindev=mindev, nmax=nmax, nobs=nobs)


def chosen_controls(control: Any, nobs: int, **direct: float | None) -> SList:
    """The checked controls, from a list of them or from `tree`'s own arguments."""
    given: dict[str, Any] = {name: value for name, value in direct.items() if value is not None}
    if control is None:
        return _completed(nobs, **given)
    if not isinstance(control, SList | Mapping):
        raise ArgumentError(f"control must come from tree_control(), not be {describe(control)}")
    if given:
        raise ArgumentError(f"give {listing(given)} inside control=, or leave control= out")
    for name, value in control.items():
        if name in _CONTROLS:
            given[name] = value
        elif name not in ("nmax", "nobs"):
            raise ArgumentError(f"tree has no control '{name}'{suggestion(name, _CONTROLS)}")
    return _completed(nobs, **given)
