"""Whether S prints the value of a statement: True, False, or None if only running it can tell."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from splusish.porting import library, variables
from splusish.porting.scopes import ASSIGNING, in_scope, is_call, name_in
from splusish.syntax.nodes import Apply, Constant, Function, Name, Node

if TYPE_CHECKING:
    from splusish.porting.translator import Translator

_SILENT = (
    *ASSIGNING,
    *("for", "while", "repeat", "invisible", "print", "attach", "detach", "library", "require"),
    *("data", "rm", "data.restore", "stopifnot", "warning", "message"),
)


def of_value(t: Translator, node: Node) -> bool | None:
    """Whether the value of an expression is printed."""
    return _agreed(set(_outcomes(t, node, set())))


def of_function(t: Translator, function: Function) -> bool | None:
    """Whether the value of a call of this function is printed."""
    return _agreed(set(_results(t, function, set())))


def _agreed(outcomes: set[bool | None]) -> bool | None:
    return None if len(outcomes) > 1 else next(iter(outcomes), False)


def _results(t: Translator, function: Function, seen: set[int]) -> Iterator[bool | None]:
    if len(seen) > 20:
        yield None
    elif id(function) not in seen:
        seen.add(id(function))
        returns = [part for part in in_scope(function.body) if is_call(part, "return")]
        for ending in [function.body, *returns]:
            yield from _outcomes(t, ending, seen)


def _outcomes(t: Translator, node: Node, seen: set[int]) -> Iterator[bool | None]:
    if not isinstance(node, Apply):
        yield True
    elif node.name is None:
        yield from _call_outcomes(
            t,
            node,
            name_in(node.function.operands[-1])
            if is_call(node.function, "::") and isinstance(node.function, Apply)
            else None,
            seen,
        )
    elif variables.is_own(t, node.name):
        definition = variables.definition_of(t, node.name)
        yield from _results(t, definition, seen) if definition else [None]
    elif node.name in ("{", "return", "with", "suppressWarnings", "suppressMessages"):
        yield from _outcomes(t, (node.operands or [Constant(None)])[-1], seen)
    elif node.name in ("if", "switch"):
        for branch in node.operands[1:]:
            yield from _outcomes(t, branch, seen)
        has_default = len(node.operands) == 3 if node.name == "if" else not node.arguments[-1].name
        yield from [] if has_default else [False]
    elif node.name != "stop":
        yield from _call_outcomes(t, node, node.name, seen)


def _call_outcomes(
    t: Translator, node: Apply, name: str | None, seen: set[int]
) -> Iterator[bool | None]:
    if name == "do.call" and node.operands and (called := name_in(node.operands[0])):
        yield from _outcomes(t, Apply(Name(called), ()), seen) if called != name else [None]
    elif name is None or name == "do.call":
        yield None
    elif name in _SILENT:
        yield False
    elif name in ("par", "options"):  # they print when they are asked, not when they set
        yield all(isinstance(one.value, Constant) and not one.name for one in node.arguments)
    elif any(one.name in ("plot", "plot.it") for one in node.arguments):
        yield None
    else:
        python = library.function_named(name)
        yield library.entry(python).is_visible if python else True
