"""Whether S prints the value of a statement: True, False, or None if only running it can tell."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from splusish.porting import callees, expressions, library
from splusish.porting.scopes import ASSIGNING, in_scope, is_call, name_in
from splusish.syntax.nodes import Apply, Constant, Function, Node, applied

if TYPE_CHECKING:
    from splusish.porting.translator import Translator

_SILENT = (
    *ASSIGNING,
    *("for", "while", "repeat", "invisible", "print", "attach", "detach", "library", "require"),
    *("data", "rm", "data.restore", "stopifnot", "warning", "message", "qqnorm", "qqplot"),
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
    elif (name := name_in(expressions.unqualified(node.function))) is None:
        yield None
    elif callees.is_own(t, name):
        definition = callees.definition_of(t, name)
        yield from _results(t, definition, seen) if definition else [None]
    elif name in ("{", "return", "with", "suppressWarnings", "suppressMessages"):
        yield from _outcomes(t, (node.operands or [Constant(None)])[-1], seen)
    elif name in ("if", "switch") and node.operands:
        for branch in node.operands[1:]:
            yield from _outcomes(t, branch, seen)
        has_default = len(node.operands) == 3 if name == "if" else not node.arguments[-1].name
        yield from [] if has_default else [False]
    elif name == "do.call":
        called = name_in(node.operands[0]) if node.operands else None
        yield from _outcomes(t, applied(called), seen) if called else [None]
    elif name != "stop":
        yield _of_library_call(node, name)


def _of_library_call(node: Apply, name: str) -> bool | None:
    if name in _SILENT:
        return False
    if name in ("par", "options"):  # they print when they are asked, not when they set
        return all(not one.name and _is_question(one.value) for one in node.arguments)
    if not (python := library.function_named(name)):
        return True
    entry = library.entry(python)
    may_not_draw = any(one.name == "plot" for one in node.arguments)
    return None if entry.draws and may_not_draw else entry.is_visible


def _is_question(node: Node | None) -> bool:
    return isinstance(node, Constant) or is_call(node, "c")
