"""The caller's variables, which a formula reaches after the columns of its data."""

import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from types import FrameType, ModuleType
from typing import Any

import numpy as np
import pandas as pd

_COPIES_ON_WRITE = int(pd.__version__.partition(".")[0]) >= 3
_COMPREHENSIONS = ("<listcomp>", "<dictcomp>", "<setcomp>", "<genexpr>")

_script: ContextVar[Mapping[str, Any] | None] = ContextVar("script variables", default=None)
# What the fit in progress has taken from its caller, kept so that `update` need not look again.
borrowed: ContextVar[dict[str, Any] | None] = ContextVar("borrowed variables", default=None)


@contextmanager
def script_variables(variables: Mapping[str, Any]) -> Iterator[None]:
    """Let formulas reach an S script's variables and call its functions, by their S names."""
    token = _script.set(variables)
    try:
        yield
    finally:
        _script.reset(token)


def user_frame() -> FrameType:
    """The innermost frame that is not ours."""
    frame = sys._getframe(1)
    while frame.f_back and frame.f_globals.get("__name__", "").partition(".")[0] == "splusish":
        frame = frame.f_back
    return frame


def namespaces(frame: FrameType) -> Iterator[Mapping[str, Any]]:
    """Where a name written in `frame` is looked for, in order."""
    while frame.f_code.co_name in _COMPREHENSIONS and frame.f_back:
        yield frame.f_locals
        frame = frame.f_back
    yield frame.f_locals
    yield frame.f_globals


def caller_variable(name: str) -> Any:
    """The value that the caller knows by an S name, safe from later changes; else None."""
    kept = borrowed.get()
    if kept is not None and name in kept:
        return kept[name]
    script = _script.get()
    for namespace in namespaces(user_frame()) if script is None else [script]:
        for spelling in (name, name.replace(".", "_")):
            value = namespace.get(spelling)
            if value is not None and not callable(value) and not isinstance(value, ModuleType):
                value = snapshot(value)
                if kept is not None:
                    kept[name] = value
                return value
    return None


def script_function(name: str) -> Callable[..., Any] | None:
    """A function of the running S script. Python's own functions are never called."""
    function = (_script.get() or {}).get(name)
    return function if callable(function) else None


def snapshot(value: Any) -> Any:
    """`value` as it is now: later changes to the original do not reach what is returned."""
    if isinstance(value, pd.DataFrame | pd.Series):
        return value.copy(deep=not _COPIES_ON_WRITE)
    if isinstance(value, np.ndarray):
        return value.copy(order="K")
    if isinstance(value, pd.api.extensions.ExtensionArray):
        return value.copy()
    if type(value) is dict:
        return {name: snapshot(part) for name, part in value.items()}
    if type(value) is list:
        is_flat = not value or np.isscalar(value[0])
        return value.copy() if is_flat else [snapshot(part) for part in value]
    if type(value).__module__.startswith("polars"):
        return value.clone()
    return value
