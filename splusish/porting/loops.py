"""Loops. One that fills a vector writes it in place, where no other variable can see that."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from splusish.porting import callees, code, expressions, idioms, statements
from splusish.porting.refusals import Refusal
from splusish.porting.scopes import (
    Kind,
    Plain,
    Sink,
    assignments,
    in_scope,
    names_in,
    unbraced,
)
from splusish.syntax.nodes import Apply, Function, Name, Node, walk

if TYPE_CHECKING:
    from splusish.porting.translator import Translator

_MOST_LOOPS = 15  # Python allows 20 blocks
# They read a variable and keep nothing of it.
_READERS = ("[", "[[", "length", "nrow", "ncol", "sum", "mean", "max", "min", "any", "all")


def _for(t: Translator, node: Apply) -> list[ast.stmt]:
    counter, values, body = _parts(node, 3)
    if not isinstance(counter, Name):
        raise Refusal(counter, "a loop's variable must be a name")
    sequence, kind = _sequence(t, values)
    with _loop(t, node) as owned:
        t.scope.flow.assign(counter.name, kind)
        inside = code.suite(statements.body(t, body, Sink.DISCARD))
    target = ast.Name(t.spelling(counter.name), ast.Store())
    return [*owned, ast.For(target, sequence, inside, [], lineno=0)]


def _sequence(t: Translator, values: Node) -> tuple[ast.expr, Kind]:
    if isinstance(values, Apply) and values.name == ":" and len(values.operands) == 2:
        first, last = (expressions.operand(t, one) for one in values.operands)
        sequence = idioms.counted_loop(t, first, last)
        t.places[sequence] = t.place(values)
        return sequence, Plain.COUNT if first.kind is Plain.COUNT else None
    counts = isinstance(values, Apply) and values.name in ("seq_len", "seq_along")
    return t.helper("each", t.code(values)), Plain.COUNT if counts else None


def _while(t: Translator, node: Apply) -> list[ast.stmt]:
    *test, body = _parts(node, 2 if node.name == "while" else 1)
    with _loop(t, node) as owned:
        continues = expressions.condition(t, test[0]) if test else code.literal(True)
        inside = code.suite(statements.body(t, body, Sink.DISCARD))
    return [*owned, ast.While(continues, inside, [])]


def _jump(t: Translator, node: Apply) -> list[ast.stmt]:
    if not t.scope.loops:
        raise Refusal(node, f"'{node.name}' is not inside a loop")
    return [ast.Break() if node.name == "break" else ast.Continue()]


def _parts(node: Apply, count: int) -> tuple[Node, ...]:
    if len(node.operands) != count:
        raise Refusal(node, f"write '{node.name}' in its usual form")
    return node.operands


@contextmanager
def _loop(t: Translator, node: Apply) -> Iterator[list[ast.stmt]]:
    """Translate the inside of a loop. Gives the statements that copy what it writes in place."""
    scope = t.scope
    if scope.loops >= _MOST_LOOPS:
        raise Refusal(node, f"Python cannot nest more than {_MOST_LOOPS} loops; use a function")
    scope.flow.unsettle(name for name, _ in assignments(node))
    before, outer = scope.flow.copy(), scope.filled
    filled = [name for name in _fillable(t, node) if name not in outer]
    scope.loops, scope.filled = scope.loops + 1, outer | {*filled}
    try:
        spellings = [t.spelling(name) for name in filled]
        yield [code.assign(name, t.helper("own", code.name(name))) for name in spellings]
    finally:
        scope.loops, scope.filled = scope.loops - 1, outer
        scope.flow = before.joined(scope.flow)


def _fillable(t: Translator, loop: Apply) -> list[str]:
    """The variables that the loop assigns only by subscript, and of which it makes no alias."""
    written = []
    for part in in_scope(loop):
        match part:
            case Apply(
                Name("<-" | "="), operands=(Apply(Name("[" | "[["), operands=(Name(name), *_)), _)
            ):
                written.append(name)
    unsafe = _aliased(t, loop) | {name for name, value in assignments(loop) if value}
    if written and any(callees.is_own(t, name) for name in names_in(loop)):
        inner = (part for one in t.scope.body for part in walk(one) if isinstance(part, Function))
        unsafe = unsafe.union(*(_aliased(t, function) - _local(function) for function in inner))
    certain = t.scope.flow.certain
    return [name for name in dict.fromkeys(written) if name in certain and name not in unsafe]


def _aliased(t: Translator, node: Node) -> set[str]:
    """The variables whose whole value may be kept by something in a node."""
    readers = [part for part in walk(node) if isinstance(part, Apply) and part.name in _READERS]
    harmless = {
        id(one.operands[0])
        for one in readers
        if one.operands and not callees.is_own(t, one.name or "")
    }
    return {one.name for one in walk(node) if isinstance(one, Name) and id(one) not in harmless}


def _local(function: Function) -> set[str]:
    """The variables that a function sets before it could read those around it."""
    local = {one.name or "" for one in function.parameters}
    read = {name for one in function.parameters if one.value for name in names_in(one.value)}
    for statement in unbraced(function.body):
        match statement:
            case Apply(Name("<-" | "="), operands=(Name(name), value)):
                read.update(names_in(value))
                local |= {name} - read
            case _:
                read.update(names_in(statement))
    return local


STATEMENTS: dict[str, Callable[[Translator, Apply], list[ast.stmt]]] = {
    "for": _for,
    "while": _while,
    "repeat": _while,
    "break": _jump,
    "next": _jump,
}
