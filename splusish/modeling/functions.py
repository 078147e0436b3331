"""The only functions that a formula may call, with S's treatment of missing values."""

import functools
import math
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from splusish.base.collation import text_order
from splusish.base.columns import Floats
from splusish.console.numbers import round_decimal
from splusish.errors import SplusError
from splusish.modeling import transforms
from splusish.modeling.transforms import is_true, numbers, one_number, texts
from splusish.modeling.variables import Variable, logical, variable_of

Function = Callable[..., Variable]


def _common_length(*variables: Variable) -> int:
    lengths = {len(variable) for variable in variables} - {1}
    if len(lengths) > 1:
        raise SplusError(f"the lengths {' and '.join(map(str, sorted(lengths)))} do not agree")
    return lengths.pop() if lengths else 1


def _elementwise(operation: Callable[..., Floats], *variables: Variable) -> Variable:
    _common_length(*variables)
    matrices = [variable for variable in variables if variable.kind == "matrix"]
    if not matrices:
        return Variable(operation(*map(numbers, variables)))
    if len({matrix.values.shape for matrix in matrices}) > 1:
        raise SplusError("the matrices differ in shape")
    columns = [numbers(variable).reshape(len(variable), -1) for variable in variables]
    return replace(matrices[0], values=operation(*columns))


def _unary(operation: Callable[[Floats], Floats]) -> Function:
    return lambda x: _elementwise(operation, x)


def _binary(operation: Callable[[Floats, Floats], Floats], sign: float | None = None) -> Function:
    if sign is None:
        return lambda x, y: _elementwise(operation, x, y)
    signed = _unary(lambda values: sign * values)
    return lambda x, y=None: signed(x) if y is None else _elementwise(operation, x, y)


def _log(x: Variable, base: Variable | None = None) -> Variable:
    if base is None:
        return _elementwise(np.log, x)
    exact = {10: np.log10, 2: np.log2}.get(base.values[0]) if len(base) == 1 else None
    if exact:
        return _elementwise(exact, x)
    return _elementwise(lambda values, bases: np.log(values) / np.log(bases), x, base)


def _round(x: Variable, digits: Variable | None = None) -> Variable:
    places = 0 if digits is None else int(one_number(digits))
    return _elementwise(lambda values: round_decimal(values, places), x)


def _comparison(compare: Callable[[Any, Any], Any], needs_order: bool) -> Function:
    def compared(x: Variable, y: Variable) -> Variable:
        _common_length(x, y)
        if "matrix" in (x.kind, y.kind):
            raise SplusError("a matrix cannot be compared; choose one of its columns")
        if x.is_factor or y.is_factor:
            x, y = _on_common_levels(x.as_factor(), y.as_factor(), needs_order)
        return logical(compare(x.values, y.values), x.missing() | y.missing())

    return compared


def _on_common_levels(x: Variable, y: Variable, in_order: bool) -> tuple[Variable, Variable]:
    levels = tuple(dict.fromkeys(x.levels + y.levels))
    if in_order and (x.ordered or y.ordered):
        known = x.levels if x.ordered else y.levels
        if strangers := [level for level in levels if level not in known]:
            raise SplusError(f"'{strangers[0]}' is not a level of the ordered factor")
        levels = known
    elif in_order:
        if x.kind != "text" or y.kind != "text":
            raise SplusError("only numbers, text and ordered factors have an order; use == or %in%")
        levels = tuple(levels[place] for place in text_order(list(levels)))
    return x.recoded(levels), y.recoded(levels)


def _connective(decisive: bool) -> Function:
    """`|` if True decides the answer whatever the other side is, and `&` if False does."""

    def connected(x: Variable, y: Variable) -> Variable:
        _common_length(x, y)
        left, right = (~each.missing() & ((numbers(each) != 0) == decisive) for each in (x, y))
        decided = left | right
        return logical(decided == decisive, ~decided & (x.missing() | y.missing()))

    return connected


def _is_in(x: Variable, table: Variable) -> Variable:
    if x.is_factor or table.is_factor:
        x, table = _on_common_levels(x.as_factor(), table.as_factor(), False)
    return logical(np.isin(x.values, table.values) | (x.missing() & table.missing().any()))


def _ifelse(test: Variable, yes: Variable, no: Variable) -> Variable:
    _common_length(test, yes, no)
    if yes.is_factor or no.is_factor:
        chosen = np.where(numbers(test) != 0, texts(yes), texts(no))
        return variable_of(np.where(test.missing(), None, chosen), "")  # type: ignore[call-overload]
    values = np.where(test.missing(), np.nan, np.where(numbers(test) != 0, yes.values, no.values))
    return Variable(values, "logical" if yes.kind == no.kind == "logical" else "number")


def _combined(*parts: Variable) -> Variable:
    if any(part.is_factor for part in parts):
        return variable_of(np.concatenate([texts(part) for part in parts]), "")
    values = np.concatenate([np.empty(0), *(part.values.ravel("F") for part in parts)])
    return Variable(values, "logical" if {part.kind for part in parts} == {"logical"} else "number")


def _cbind(*parts: Variable) -> Variable:
    count, names = _common_length(*parts), list[str]()
    if not parts:
        raise SplusError("there is nothing to bind")
    blocks = [np.column_stack([numbers(part)]) for part in parts]
    for part, block in zip(parts, blocks, strict=True):
        names += (part.levels or [""] * block.shape[1]) if part.kind == "matrix" else [part.name]
    values = np.hstack([np.broadcast_to(block, (count, block.shape[1])) for block in blocks])
    return Variable(values, "matrix", tuple(names) if any(names) else ())


def _colon(start: Variable, end: Variable) -> Variable:
    if start.is_factor and end.is_factor:
        return transforms.crossed_factors([start, end], ":", first_fastest=False)
    first, last = one_number(start), one_number(end)
    if abs(last - first) > 1e8:
        raise SplusError("a sequence may have at most 100,000,000 numbers")
    return Variable(first + math.copysign(1, last - first) * np.arange(int(abs(last - first)) + 1))


def _as_numeric(x: Variable) -> Variable:
    if x.kind == "factor":
        return Variable(np.where(x.missing(), np.nan, x.values + 1.0))
    if x.kind != "text":
        return Variable(x.values.ravel("F"))
    try:
        return Variable(np.array([*map(float, x.levels), np.nan])[x.values])
    except ValueError:
        raise SplusError(f"{x.name} holds text that is not a number") from None


def _summary(statistic: Callable[[Floats], Any]) -> Function:
    def summarised(x: Variable, *, na_rm: Variable | None = None) -> Variable:
        values = numbers(x)[~x.missing()] if is_true(na_rm) else numbers(x)
        if len(values) < 2:
            raise SplusError(f"{x.name} has fewer than two values to summarise")
        return Variable(np.atleast_1d(statistic(values)))

    return summarised


def _quantile(
    x: Variable, probs: Variable | None = None, na_rm: Variable | None = None
) -> Variable:
    levels = np.linspace(0, 1, 5) if probs is None else numbers(probs)
    if not ((levels >= 0) & (levels <= 1)).all():
        raise SplusError("probs must lie between 0 and 1")
    return _summary(lambda values: np.quantile(values, levels))(x, na_rm=na_rm)


def _rank(x: Variable) -> Variable:
    return Variable(pd.Series(numbers(x).ravel()).rank().to_numpy())


def _parallel(extreme: Callable[[Floats, Floats], Floats]) -> Function:
    return lambda x, *others: _elementwise(lambda *all: functools.reduce(extreme, all), x, *others)


_MATHEMATICS: dict[str, Callable[[Floats], Floats]] = {
    **{name: getattr(np, name) for name in ("log2", "log10", "log1p", "exp", "expm1", "sqrt")},
    **{name: getattr(np, name) for name in ("abs", "sign", "floor", "trunc")},
    **{name: getattr(np, name) for name in ("sin", "cos", "tan", "sinh", "cosh", "tanh")},
    **{f"a{name}": getattr(np, f"arc{name}") for name in ("sin", "cos", "tan", "sinh", "tanh")},
    "ceiling": np.ceil,
    "qlogis": lambda p: np.log(p / (1 - p)),
    "plogis": lambda q: 1 / (1 + np.exp(-q)),
}
_STATISTICS: dict[str, Callable[[Floats], Any]] = {
    **{name: getattr(np, name) for name in ("mean", "median", "min", "max", "sum")},
    "sd": functools.partial(np.std, ddof=1),
    "var": functools.partial(np.var, ddof=1),
}

FUNCTIONS: dict[str, Function] = {
    **{name: _unary(operation) for name, operation in _MATHEMATICS.items()},
    **{name: _summary(statistic) for name, statistic in _STATISTICS.items()},
    **dict.fromkeys(("(", "I", "offset", "as.matrix"), lambda x: x),
    **dict.fromkeys(("as.numeric", "as.double", "unclass", "codes"), _as_numeric),
    "+": _binary(np.add, sign=1),
    "-": _binary(np.subtract, sign=-1),
    "*": _binary(np.multiply),
    "/": _binary(np.divide),
    "^": _binary(np.power),
    "%%": _binary(np.mod),
    "%/%": _binary(np.floor_divide),
    "==": _comparison(np.equal, needs_order=False),
    "!=": _comparison(np.not_equal, needs_order=False),
    "<": _comparison(np.less, needs_order=True),
    "<=": _comparison(np.less_equal, needs_order=True),
    ">": _comparison(np.greater, needs_order=True),
    ">=": _comparison(np.greater_equal, needs_order=True),
    "&": _connective(decisive=False),
    "|": _connective(decisive=True),
    "!": lambda x: logical(numbers(x) == 0, x.missing()),
    "%in%": _is_in,
    ":": _colon,
    "as.character": lambda x: variable_of(texts(x), ""),
    "as.factor": lambda x: replace(x, kind="factor") if x.is_factor else transforms.factor(x),
    "as.integer": lambda x: _elementwise(np.trunc, _as_numeric(x)),
    "as.logical": lambda x: logical(numbers(x) != 0, x.missing()),
    "as.ordered": transforms.ordered,
    "C": transforms.with_contrasts,
    "c": _combined,
    "cbind": _cbind,
    "cut": transforms.cut,
    "factor": transforms.factor,
    "ifelse": _ifelse,
    "interaction": lambda x, *others: transforms.crossed_factors([x, *others], ".", True),
    "is.finite": lambda x: logical(np.isfinite(numbers(x))),
    "is.na": lambda x: logical(x.missing()),
    "length": lambda x: Variable(np.full(1, float(x.values.size))),
    "log": _log,
    "ordered": transforms.ordered,
    "pmax": _parallel(np.maximum),
    "pmin": _parallel(np.minimum),
    "poly": transforms.poly,
    "quantile": _quantile,
    "rank": _rank,
    "relevel": transforms.relevel,
    "round": _round,
    "scale": transforms.scale,
    "which": lambda x: Variable(np.flatnonzero(np.nan_to_num(numbers(x))) + 1.0),
}
# New data reuse the training data's value of a summary, and the `state` of a learning function.
SUMMARIES = {*_STATISTICS, "quantile", "length"}
LEARNING = {"poly", "scale", "cut"}
VECTORS_ONLY = {"&", "|", "!", "%in%", "ifelse", "is.na", "is.finite", "as.logical", "cut", "rank"}
