"""Loops. One that fills a vector writes it in place, where no other variable can see that."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from splusish.porting import code, expressions, idioms, statements, variables
from splusish.porting.refusals import Refusal
from splusish.porting.scopes import ASSIGNING, Kind, Plain, Sink, assignments, in_scope, is_call
from splusish.syntax.nodes import Apply, Name, Node, walk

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
    harmless, written = set(), []
    for part in in_scope(loop):
        if (
            isinstance(part, Apply)
            and part.name in _READERS
            and part.operands
            and not variables.is_own(t, part.name)
        ):
            harmless.add(id(part.operands[0]))
        if isinstance(part, Apply) and part.name in ASSIGNING and part.operands:
            target = part.operands[0]
            if isinstance(target, Apply) and is_call(target, "[", "[[") and target.operands:
                written.append(target.operands[0])
    mentioned = {
        one.name for one in walk(loop) if isinstance(one, Name) and id(one) not in harmless
    }
    whole = {name for name, value in assignments(loop) if value}
    names = dict.fromkeys(one.name for one in written if isinstance(one, Name))
    unsafe = mentioned | whole | t.scope.read_by_functions
    return [name for name in names if name in t.scope.flow.certain and name not in unsafe]


STATEMENTS: dict[str, Callable[[Translator, Apply], list[ast.stmt]]] = {
    "for": _for,
    "while": _while,
    "repeat": _while,
    "break": _jump,
    "next": _jump,
}
