"""Statements: blocks, branches, loops and assignments."""

from __future__ import annotations

import ast
from collections.abc import Sequence
from typing import TYPE_CHECKING

from splusish.porting import (
    code,
    expressions,
    forms,
    functions,
    library,
    loops,
    session,
    variables,
    visibility,
)
from splusish.porting.refusals import Refusal
from splusish.porting.scopes import (
    ASSIGNING,
    Sink,
    is_call,
    name_in,
    root_of,
)
from splusish.syntax.nodes import Apply, Argument, Constant, Function, Name, Node, applied, walk

if TYPE_CHECKING:
    from splusish.porting.translator import Translator

_GENERICS = ("print", "summary", "plot", "predict", "format")


def translate(t: Translator, node: Node, sink: Sink) -> list[ast.stmt]:
    """Any statement."""
    if isinstance(node, Apply) and node.name and not variables.is_own(t, node.name):
        if node.name in ASSIGNING and len(node.operands) == 2:
            return _assignment(t, node, sink)
        if node.name == "(" and sink is Sink.PRINT and is_call(node.operands[0], *ASSIGNING):
            return _printed_assignment(t, node.operands[0])
        if node.name == "{":
            return block(t, node.operands, sink, node.span.end)
        if node.name == "if" and len(node.operands) in (2, 3):
            return _branches(t, node, sink)
        if node.name == "switch":
            return t.statement(forms.switch_as_branches(t, node), sink)
        if node.name == "return":
            return _return(t, node)
        if silent := loops.STATEMENTS.get(node.name) or session.STATEMENTS.get(node.name):
            return silent(t, node) + ([] if node.name in ("break", "next") else _nothing(t, sink))
    return _expression(t, node, sink)


def unbraced(node: Node) -> Sequence[Node]:
    """The statements of a body, which may or may not be in braces."""
    return node.operands if isinstance(node, Apply) and node.name == "{" else [node]


def block(t: Translator, nodes: Sequence[Node], sink: Sink, end: int) -> list[ast.stmt]:
    """Statements with their comments, as far as the offset `end`. The last gives the value."""
    found: list[ast.stmt] = []
    for position, node in enumerate(nodes, start=1):
        is_whole_body = node.span.end == end  # a comment beside it belongs to the outer statement
        found += [] if is_whole_body and len(nodes) == 1 else t.comments.before(node)
        found += t.statement(node, sink if position == len(nodes) else Sink.DISCARD)
        found += [] if is_whole_body else t.comments.after(node)
    return found + t.comments.up_to(end)


def body(t: Translator, node: Node, sink: Sink) -> list[ast.stmt]:
    """The body of a branch or a loop."""
    return block(t, unbraced(node), sink, node.span.end)


def _expression(t: Translator, node: Node, sink: Sink) -> list[ast.stmt]:
    if isinstance(node, Apply) and not variables.is_own(t, node.name or ""):
        if node.name == "print" and sink is not Sink.RETURN:
            return [ast.Expr(forms.shown(t, node))]
        if node.name == "invisible" and not (sink is Sink.RETURN and t.scope.marks_invisible):
            if sink is Sink.RETURN and not node.operands:
                return []
            inner = Sink.RETURN if sink is Sink.RETURN else Sink.DISCARD
            return t.statement(node.operands[0], inner) if node.operands else []
    is_visible = visibility.of_value(t, node)
    value = t.code(node)
    if sink is Sink.RETURN:
        return _returned(t, node, value, is_visible)
    if sink is Sink.PRINT and is_visible is None:
        value = t.runtime("autoprint", code.deferred(value))
    elif sink is Sink.PRINT and is_visible:
        value = t.helper("show", value)
    is_idle = isinstance(value, ast.Name | ast.Constant)
    return [] if is_idle else [ast.Expr(value)]


def _returned(
    t: Translator, node: Node, value: ast.expr, is_visible: bool | None
) -> list[ast.stmt]:
    if (
        t.scope.marks_invisible
        and is_visible is False
        and not is_call(node, "invisible", "print", "stop")
    ):
        return [ast.Return(t.runtime("invisible", value))]
    python = library.function_named(node.name or "") if isinstance(node, Apply) else None
    is_own = isinstance(node, Apply) and variables.is_own(t, node.name or "")
    is_procedure = python and python != "show" and library.entry(python).is_procedure and not is_own
    return [ast.Expr(value) if is_procedure and not t.scope.is_anonymous else ast.Return(value)]


def _nothing(t: Translator, sink: Sink) -> list[ast.stmt]:
    """The invisible NULL that a loop gives, or an `if` without an `else`."""
    is_needed = sink is Sink.RETURN and t.scope.marks_invisible
    return [ast.Return(t.runtime("invisible"))] if is_needed else []


def _return(t: Translator, node: Apply) -> list[ast.stmt]:
    if not any(scope.function and not scope.is_immediate for scope in [t.scope]):
        raise Refusal(node, "return() must stand directly in a function")
    value = node.operands[0] if node.operands else Constant(None)
    if len(node.operands) > 1:  # S-PLUS returns several values as a list, named after them
        named = (
            Argument(
                one.value, one.name or (one.value.name if isinstance(one.value, Name) else None)
            )
            for one in node.arguments
        )
        value = Apply(Name("list"), tuple(named), node.span)
    found = t.statement(value, Sink.RETURN)
    return found if _always_leaves(found) else [*found, ast.Return(None)]


def _always_leaves(statements: list[ast.stmt]) -> bool:
    last = next(reversed(code.executable(statements)), None)
    if isinstance(last, ast.If):
        return _always_leaves(last.body) and _always_leaves(last.orelse)
    return isinstance(last, ast.Return | ast.Raise)


def _branches(t: Translator, node: Apply, sink: Sink) -> list[ast.stmt]:
    test, first, *second = node.operands
    if (settled := forms.settled(t, test)) is True:
        return body(t, first, sink) + [line for one in second for line in t.comments.quoted(one)]
    if settled is False:
        dropped = t.comments.quoted(Name("", node.span._replace(end=first.span.end)))
        return dropped + (body(t, second[0], sink) if second else _nothing(t, sink))
    chosen, before = expressions.condition(t, test), t.scope.flow.copy()
    taken = body(t, first, sink)
    after_first, t.scope.flow = t.scope.flow, before
    other = body(t, second[0], sink) if second else []
    if _always_leaves(other):
        t.scope.flow = after_first
    elif not _always_leaves(taken):
        t.scope.flow = t.scope.flow.joined(after_first)
    t.scope.flow.possible |= after_first.possible
    if not code.executable(other):
        return [ast.If(chosen, code.suite(taken), []), *other, *_nothing(t, sink)]
    return [ast.If(chosen, code.suite(taken), other)]


def _assignment(t: Translator, node: Apply, sink: Sink) -> list[ast.stmt]:
    target, source = node.operands
    if not (name := name_in(root_of(target))):
        raise Refusal(target, "only a variable, or a part of one, can be assigned")
    found: list[ast.stmt] = []
    if is_call(source, *ASSIGNING) and isinstance(source, Apply) and name_in(source.operands[0]):
        found, source = (
            t.statement(source, Sink.DISCARD),
            Name(name_in(source.operands[0]) or "", source.span),
        )
    if isinstance(target, Apply):
        if (
            sink is Sink.RETURN
            or _needs_statements(source)
            or (_is_random(t, source) and _is_random(t, target))
        ):
            kept = Name(
                t.fresh("new value"), source.span
            )  # S computes the value before the subscripts
            found += t.statement(
                Apply(node.function, applied("", kept, source).arguments, node.span), Sink.DISCARD
            )
            source = kept
        result = source
        while isinstance(target, Apply):
            source, target = expressions.replacement(target, source), target.operands[0]
        found += _bind(t, name, source)
    else:
        result = Name(name, target.span)
        found += _bind_whole(t, node, name, source)
    if sink is Sink.RETURN:
        found += t.statement(applied("invisible", result), sink)
    return found


def _bind_whole(t: Translator, node: Apply, name: str, source: Node) -> list[ast.stmt]:
    if isinstance(source, Function):
        _refuse_method(node, name)
        t.scope.flow.assign(name, source)
        return [functions.definition(t, t.spelling(name), source)]
    if not _needs_statements(source):
        return _bind(t, name, source)
    assert isinstance(source, Apply)
    if source.name == "switch":
        source = forms.switch_as_branches(t, source)

    def assigned(value: Node) -> Node:
        if is_call(value, "return", "stop", "break", "next"):
            return value
        return Apply(node.function, applied("", Name(name), value).arguments, value.span)

    if source.name == "{":
        parts = [*source.operands[:-1], assigned((source.operands or [Constant(None)])[-1])]
    else:
        test, *branches = [*source.operands, Constant(None)][:3]
        parts = [test, *map(assigned, branches)]
    return t.statement(
        Apply(source.function, tuple(map(Argument, parts)), source.span), Sink.DISCARD
    )


def _bind(t: Translator, name: str, source: Node) -> list[ast.stmt]:
    value = t.value(source)
    t.scope.flow.assign(name, value.kind)
    return [code.assign(t.spelling(name), value.code)]


def _needs_statements(source: Node) -> bool:
    """Whether a value is a block, or a choice among values of which some are."""
    if not isinstance(source, Apply) or source.name not in ("{", "if", "switch"):
        return False
    return source.name != "if" or any(
        is_call(branch, "return", "break", "next", *ASSIGNING) or _needs_statements(branch)
        for branch in source.operands[1:]
    )


def _is_random(t: Translator, node: Node) -> bool:
    names = {part.name for part in walk(node) if isinstance(part, Apply) and part.name}
    found = (library.function_named(name) for name in names)
    return any(variables.is_own(t, name) for name in names) or any(
        library.entry(python).is_random for python in found if python
    )


def _refuse_method(node: Apply, name: str) -> None:
    generic, _, kind = name.partition(".")
    is_method = generic in _GENERICS and (kind == "default" or library.function_named(kind))
    is_syntax = name in variables.OPERATORS or name in expressions.SYNTAX
    if is_method or (is_syntax and not name.startswith("%")):
        message = (
            f"defining '{name}' would change what S itself does; give the function another name"
        )
        raise Refusal(node.operands[0], message)


def _printed_assignment(t: Translator, node: Node) -> list[ast.stmt]:
    assert isinstance(node, Apply)
    target, source = node.operands
    if isinstance(target, Apply):
        kept = Name(t.fresh("new value"), source.span)
        steps: list[Node] = [applied("<-", kept, source), applied("<-", target, kept), kept]
    else:
        steps = [node, Name(name_in(target) or "", target.span)]
    found = [line for step in steps[:-1] for line in t.statement(step, Sink.DISCARD)]
    return found + t.statement(steps[-1], Sink.PRINT)
