"""A recursive system as a graph: its causal order, and Wright's rules for tracing correlations.

Variables are positions in causal order. `paths[effect, cause]` holds a path's coefficient, and NaN
where there is no path. The first variables are exogenous, and correlate as they are observed to.
"""

from collections.abc import Iterator, Mapping, Sequence
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

import numpy as np

from splusish.base.columns import Floats
from splusish.errors import SplusError


class Route(NamedTuple):
    """Two chains of arrows that start at one variable, or at two correlated exogenous ones."""

    to_first: tuple[int, ...]
    to_second: tuple[int, ...]
    value: float

    @property
    def kind(self) -> str:
        if self.to_first[0] != self.to_second[0]:
            return "correlated causes"
        if len(self.to_first) > 1:
            return "common cause"
        return "direct" if len(self.to_second) == 2 else "indirect"

    def text(self, names: Sequence[str]) -> str:
        """The route from the first variable to the second, as `a <- b <-> c -> d`."""
        back = " <- ".join(names[variable] for variable in reversed(self.to_first))
        forth = "".join(f" -> {names[variable]}" for variable in self.to_second[1:])
        turn = "" if self.to_first[0] == self.to_second[0] else f" <-> {names[self.to_second[0]]}"
        return back + turn + forth


def causal_order(causes: Mapping[str, Sequence[str]]) -> list[str]:
    """Exogenous variables first, and each of the rest after its causes."""
    try:
        return list(TopologicalSorter(causes).static_order())
    except CycleError as error:
        raise SplusError(
            f"the system is not recursive: {' -> '.join(error.args[1])} is a cycle; "
            "remove one of its paths"
        ) from None


def implied_correlations(paths: Floats, exogenous: Floats) -> Floats:
    """The sum over the routes between each pair, found without listing them."""
    implied, weights = np.eye(len(paths)), np.nan_to_num(paths)
    implied[: len(exogenous), : len(exogenous)] = exogenous
    for effect in range(len(exogenous), len(paths)):
        row = weights[effect, :effect] @ implied[:effect, :effect]
        implied[effect, :effect] = implied[:effect, effect] = row
    return implied


def routes_between(first: int, second: int, paths: Floats, exogenous: Floats) -> Iterator[Route]:
    """Every route: back along arrows, over at most one correlation, and then forward."""
    if first == second or max(first, second) < len(exogenous):
        yield Route((first,), (second,), 1.0 if first == second else exogenous[first, second])
        return
    # Stepping back from the later variable can never meet a variable twice.
    later = max(first, second)
    for cause in map(int, np.flatnonzero(~np.isnan(paths[later]))):
        ends = (cause, second) if later == first else (first, cause)
        for to_first, to_second, value in routes_between(*ends, paths, exogenous):
            yield Route(
                (*to_first, later) if later == first else to_first,
                (*to_second, later) if later == second else to_second,
                value * paths[later, cause],
            )
