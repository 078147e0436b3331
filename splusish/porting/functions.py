"""The script's own functions: their definitions, as `def` and `lambda`, and their calls."""

from __future__ import annotations

import ast
from itertools import takewhile
from typing import TYPE_CHECKING

from splusish.porting import code, dots, statements, visibility
from splusish.porting.defaults import IS_MISSING, with_defaults
from splusish.porting.matching import DOTS, Signature, unknown_argument
from splusish.porting.names import argument_name
from splusish.porting.refusals import Refusal
from splusish.porting.scopes import (
    Kind,
    Plain,
    Scope,
    Sink,
    Value,
    name_in,
    unbraced,
)
from splusish.syntax.nodes import Apply, Constant, Function, Name, Node, applied, walk

if TYPE_CHECKING:
    from splusish.porting.translator import Translator

_ANY_ARGUMENTS = Signature(takes_unnamed=True, takes_named=True)


def definition(t: Translator, name: str, function: Function) -> ast.FunctionDef:
    """A function under a Python name."""
    return code.define(name, *_parts(t, function, _scope(t, function)))


def anonymous(t: Translator, function: Function, *, is_immediate: bool = False) -> Value:
    """A function as a value: a `lambda` if it is one expression, or else a `def` just above."""
    scope = _scope(t, function)
    scope.is_immediate = is_immediate
    return Value(_as_value(t, function, scope), function)


def of_data(t: Translator, function: Function, data: Kind) -> ast.expr:
    """A function that runs at once, and in which the columns of its one argument are variables."""
    scope = _scope(t, function)
    scope.is_immediate, scope.mask, scope.masked = True, scope.parameters[0], data
    return _as_value(t, function, scope)


def _as_value(t: Translator, function: Function, scope: Scope) -> ast.expr:
    scope.is_anonymous = True
    parameters, body = _parts(t, function, scope)
    match body:
        case [ast.Return(ast.expr() as value)]:
            return ast.Lambda(parameters, value)
    name = t.spellings.of(t.fresh("step"))
    t.hoisted.append(code.define(name, parameters, body))
    return code.name(name)


def _scope(t: Translator, function: Function) -> Scope:
    defaults = [one.value for one in function.parameters if one.value]
    return Scope((*defaults, function.body), t.scope, function)


def _parts(t: Translator, function: Function, scope: Scope) -> tuple[ast.arguments, list[ast.stmt]]:
    tested = _tested(function)
    computed = {
        one.name: one.value
        for one in function.parameters
        if one.name and one.value and (one.name in tested or not _is_fixed(scope, one.value))
    }
    parameters = _parameters(t, function, computed)
    with t.inside(scope):
        scope.marks_invisible = visibility.of_function(t, function) is None
        # Neither a default nor an assignment may lose the answer to missing().
        changed = [name for name in tested if name in computed or len(scope.values[name]) > 1]
        body: list[Node] = [
            applied("<-", Name(f"{name} {IS_MISSING}"), applied(IS_MISSING, Name(name)))
            for name in changed
        ]
        body += with_defaults(unbraced(function.body), computed)
        return parameters, statements.block(t, body, Sink.RETURN, function.body.span.end)


def _tested(function: Function) -> list[str]:
    """The parameters that the function asks `missing` about."""
    asked = {
        name_in(one.operands[0])
        for one in walk(function.body)
        if isinstance(one, Apply) and one.name == "missing" and one.operands
    }
    return [one.name for one in function.parameters if one.name and one.name in asked]


def _required(function: Function) -> list[str]:
    """The first parameters of a function, as long as they have no default in Python."""
    optional = [*_tested(function), DOTS]
    required = takewhile(
        lambda one: not one.value and one.name not in optional, function.parameters
    )
    return [one.name or "" for one in required]


def _is_fixed(scope: Scope, default: Node) -> bool:
    """Whether a default can be Python's own, which is computed once, outside the function."""
    if isinstance(default, Apply) and default.name == "-":
        return all(isinstance(operand, Constant) for operand in default.operands)
    if isinstance(default, Name) and default.name in ("T", "F", "NA", "Inf"):
        return not any(default.name in one.values for one in scope.outward())
    return isinstance(default, Constant)


def _parameters(t: Translator, function: Function, computed: dict[str, Node]) -> ast.arguments:
    signature = Signature.of(function)
    written = {one.name: one.value for one in function.parameters}

    def default(name: str) -> ast.expr:
        value = written[name]
        return _absent(t) if value is None or name in computed else t.code(value)

    parameters = code.parameters(
        [t.spellings.of(name) for name in signature.positional],
        [default(name) for name in signature.positional[len(_required(function)) :]],
    )
    if DOTS in written:
        parameters.vararg = ast.arg(t.spellings.of(dots.UNNAMED))
        parameters.kwonlyargs = [ast.arg(t.spellings.of(name)) for name in signature.named_only]
        parameters.kw_defaults = [default(name) for name in signature.named_only]
        parameters.kwarg = ast.arg(t.spellings.of(dots.NAMED))
    return parameters


def missing(t: Translator, node: Apply) -> Value:
    """S's `missing`."""
    name = name_in(node.operands[0]) if node.operands else None
    if name is None or name not in t.scope.parameters or name == DOTS:
        raise Refusal(node, "missing() takes the name of one of its function's arguments")
    if node.name != IS_MISSING and f"{name} {IS_MISSING}" in t.scope.flow.certain:
        return t.value(Name(f"{name} {IS_MISSING}", node.span))
    return Value(ast.Compare(code.name(t.spelling(name)), [ast.Is()], [_absent(t)]), Plain.TRUTH)


def _absent(t: Translator) -> ast.expr:
    return t.runtime("MISSING").func


def call(t: Translator, node: Apply, callee: Value) -> Value:
    """A call of one of the script's functions, whose definition may or may not be known."""
    known = callee.kind if isinstance(callee.kind, Function) else None
    signature = Signature.of(known) if known else _ANY_ARGUMENTS
    matched = dots.match_around_dots(node, signature)
    if matched.unknown:
        raise unknown_argument(node, matched.unknown[0], signature)
    unnamed = {id(one.value) for one in node.arguments if one.name is None}
    given = dict[str, Node | None](matched.bound)
    if known and not dots.passes_dots(node):  # S minds a missing argument only if it is used
        given |= {name: None for name in _required(known) if name not in given}

    def passed(value: Node | None) -> ast.expr:
        return t.code(value) if value else _absent(t)

    made = code.call(callee.code)
    for parameter in signature.positional:
        is_unnamed = parameter in matched.bound and id(matched.bound[parameter]) in unnamed
        if not is_unnamed and not dots.has_unnamed(matched):
            break
        made.args.append(passed(given.pop(parameter, None)))
    made.keywords = [code.keyword(t.spellings.of(name), passed(one)) for name, one in given.items()]
    if known and dots.are_labelled(known):
        dots.pass_further(t, made, matched.extra, None, keeps_order=True)
    else:
        dots.pass_further(t, made, matched.extra, argument_name if known else t.keyword)
    return Value(made)
