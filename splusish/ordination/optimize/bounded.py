"""L-BFGS-B as Byrd, Lu, Nocedal and Zhu published it (SIAM J. Scientific Computing 16, 1995).

The model of the Hessian is formed whole, which is simpler than the paper's compact form and
costs less than one evaluation of the only function that is minimised here.
"""

from collections import deque
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

import numpy as np

from splusish.base.columns import Floats
from splusish.ordination.optimize.line_search import Trial, search_line

Objective = Callable[[Floats], tuple[float, Floats]]  # the value and the gradient
Outcome = Literal["converged", "out of iterations", "no way down"]

EPSILON = float(np.finfo(float).eps)


class Point(NamedTuple):
    """A point with the function's value and gradient there."""

    x: Floats
    value: float
    gradient: Floats


class Box(NamedTuple):
    """The bounds that every coordinate shares."""

    lower: float
    upper: float

    def reach(self, x: Floats, direction: Floats) -> Floats:
        """The multiple of `direction` at which each coordinate meets a bound."""
        room = np.where(direction > 0, self.upper, self.lower) - x
        steps = np.divide(room, direction, out=np.full(len(x), np.inf), where=direction != 0)
        return np.maximum(steps, 0.0)

    def clip(self, x: Floats) -> Floats:
        """The nearest point of the box."""
        return np.minimum(np.maximum(x, self.lower), self.upper)

    def steepness(self, point: Point) -> float:
        """The largest entry of the gradient, as far as the bounds let it be followed."""
        return float(np.abs(self.clip(point.x - point.gradient) - point.x).max())


def minimize_in_box(
    objective: Objective,
    start: Floats,
    box: Box,
    *,
    maxit: int,
    factr: float = 1e7,
    pgtol: float = 0.0,
    lmm: int = 5,
) -> tuple[Point, Outcome]:
    """Descend until a step gains under `factr` roundings, remembering the last `lmm` steps."""
    start = box.clip(start)
    point, iteration = Point(start, *objective(start)), 0
    history: deque[tuple[Floats, Floats]] = deque(maxlen=lmm)
    while box.steepness(point) > pgtol:
        direction = _target(point, history, box) - point.x
        longest = max(1.0, box.reach(point.x, direction).min()) if iteration else 1.0
        found = _along(objective, point, direction, longest, box)
        if found is None:
            if not history:
                return point, "no way down"
            history.clear()
            continue
        before, point, iteration = point, found, iteration + 1
        if iteration > maxit:
            return point, "out of iterations"
        scale = max(abs(before.value), abs(point.value), 1.0)
        if before.value - point.value <= factr * EPSILON * scale:
            break
        step, change = point.x - before.x, point.gradient - before.gradient
        if step @ change > -EPSILON * (step @ before.gradient):
            history.append((step, change))
    return point, "converged"


def _along(
    objective: Objective, start: Point, direction: Floats, longest: float, box: Box
) -> Point | None:
    """The point that the line search accepts."""
    last = start

    def evaluate(step: float) -> Trial:
        nonlocal last
        x = box.clip(start.x + step * direction)
        last = Point(x, *objective(x))
        return Trial(step, last.value, float(last.gradient @ direction))

    origin = Trial(0.0, start.value, float(start.gradient @ direction))
    return last if origin.slope < 0 and search_line(evaluate, origin, float(longest)) else None


def _target(point: Point, history: Sequence[tuple[Floats, Floats]], box: Box) -> Floats:
    """The Cauchy point, moved towards the model's minimum over the coordinates still free."""
    if not history:
        return box.clip(point.x - point.gradient)
    hessian = _hessian(history)
    corner, free = _cauchy_point(point, hessian, box)
    slope = point.gradient + hessian @ (corner - point.x)
    move = np.zeros(len(corner))
    try:
        move[free] = np.linalg.solve(hessian[free][:, free], -slope[free])
    except np.linalg.LinAlgError:  # the model has degenerated, but its Cauchy point still descends
        return corner
    return box.clip(corner + min(1.0, box.reach(corner, move).min()) * move)


def _hessian(history: Sequence[tuple[Floats, Floats]]) -> Floats:
    """The BFGS updates of a multiple of the identity."""
    step, change = history[-1]
    hessian = np.eye(len(step)) * (change @ change / (step @ change))
    for step, change in history:
        image = hessian @ step
        hessian += change[:, None] * (change / (step @ change))
        hessian -= image[:, None] * (image / (step @ image))
    return hessian


def _cauchy_point(point: Point, hessian: Floats, box: Box) -> tuple[Floats, Floats]:
    """The model's first minimum on the path of steepest descent, bent along the bounds it meets.

    Returns that point, and the positions of the coordinates that no bound holds there.
    """
    reach = box.reach(point.x, -point.gradient)
    time = 0.0
    while True:
        x, is_free = box.clip(point.x - time * point.gradient), reach > time
        direction = np.where(is_free, -point.gradient, 0.0)
        image = hessian @ direction
        slope, curvature = point.gradient @ direction + image @ (x - point.x), image @ direction
        if slope >= 0 or curvature <= 0:
            return x, np.flatnonzero(is_free)
        next_bend = reach[is_free].min()
        if time - slope / curvature < next_bend:
            return box.clip(x - slope / curvature * direction), np.flatnonzero(is_free)
        time = next_bend
