"""The script's own functions, as `def` and `lambda`."""

from __future__ import annotations

import ast
from typing import TYPE_CHECKING

from splusish.porting import calls, code, statements, variables, visibility
from splusish.porting.matching import DOTS, Signature
from splusish.porting.refusals import Refusal
from splusish.porting.scopes import ASSIGNING, Scope, Sink, Value, assignments, is_call
from splusish.syntax.nodes import Apply, Constant, Function, Name, Node, applied, walk

if TYPE_CHECKING:
    from splusish.porting.translator import Translator


def definition(t: Translator, name: str, function: Function) -> ast.FunctionDef:
    """A function under a Python name."""
    return code.define(name, *_parts(t, function, _scope(t, function)))


def anonymous(
    t: Translator, function: Function, *, is_immediate: bool = False, mask: str | None = None
) -> Value:
    """A function as a value: a `lambda` if it is one expression, or else a `def` just above."""
    scope = _scope(t, function)
    scope.is_immediate, scope.mask, scope.is_anonymous = is_immediate, mask, True
    parameters, body = _parts(t, function, scope)
    match body:
        case [ast.Return(ast.expr() as value)]:
            return Value(ast.Lambda(parameters, value), function)
    name = t.spellings.of(t.fresh("step"))
    t.hoisted.append(code.define(name, parameters, body))
    return Value(code.name(name), function)


def _scope(t: Translator, function: Function) -> Scope:
    defaults = [one.value for one in function.parameters if one.value]
    return Scope((*defaults, function.body), t.scope, function)


def _parts(t: Translator, function: Function, scope: Scope) -> tuple[ast.arguments, list[ast.stmt]]:
    computed = {
        one.name: one.value
        for one in function.parameters
        if one.name and one.value and not _is_simple(t, function, one.name, one.value)
    }
    parameters = _parameters(t, function, computed)
    with t.inside(scope):
        scope.marks_invisible = visibility.of_function(t, function) is None
        body = _with_defaults(function, computed)
        return parameters, statements.block(t, body, Sink.RETURN, function.body.span.end)


def _is_simple(t: Translator, function: Function, name: str, default: Node) -> bool:
    """Whether a default can be Python's own, which is computed once, outside the function."""
    if applied("missing", Name(name)) in walk(function.body):
        return False
    if isinstance(default, Apply) and default.name == "-":
        return all(isinstance(operand, Constant) for operand in default.operands)
    if isinstance(default, Name) and default.name in ("T", "F", "NA", "Inf"):
        local = {one.name for one in function.parameters} | dict(assignments(function.body)).keys()
        return default.name not in local and not any(
            default.name in one.values for one in t.scope.outward()
        )
    return isinstance(default, Constant)


def _parameters(t: Translator, function: Function, computed: dict[str, Node]) -> ast.arguments:
    signature, required = Signature.of(function), calls.required_parameters(function)
    written = {one.name: one.value for one in function.parameters}

    def default(name: str) -> ast.expr:
        value = written[name]
        return calls.missing(t) if value is None or name in computed else t.code(value)

    parameters = code.parameters(
        [t.spellings.of(name) for name in signature.positional],
        [default(name) for name in signature.positional[len(required) :]],
    )
    if DOTS in written:
        parameters.vararg = ast.arg(t.spellings.of(variables.UNNAMED_DOTS))
        parameters.kwonlyargs = [ast.arg(t.spellings.of(name)) for name in signature.named_only]
        parameters.kw_defaults = [default(name) for name in signature.named_only]
        parameters.kwarg = ast.arg(t.spellings.of(variables.NAMED_DOTS))
    return parameters


def _with_defaults(function: Function, computed: dict[str, Node]) -> list[Node]:
    """The body, with each default computed just before the first statement that uses it.

    S computes a default when it is first needed, so it sees what the function has assigned by then.
    """
    waiting, body = dict(computed), list[Node]()

    def supply(node: Node, statement: Node) -> None:
        for name in [name for name in _names_read(node) if name in waiting]:
            if (default := waiting.pop(name, None)) is None:
                continue
            supply(default, statement)
            _refuse_if_stale(name, default, statement)
            span = statement.span._replace(end=statement.span.start)
            is_absent = Apply(
                Name("missing"), applied("", Name(name), Constant(True)).arguments, span
            )
            assignment = Apply(Name("<-"), applied("", Name(name), default).arguments, span)
            body.append(Apply(Name("if"), applied("", is_absent, assignment).arguments, span))

    tested = [name for name in computed if applied("missing", Name(name)) in walk(function.body)]
    for name in tested:  # the answer must outlive the default
        body.append(
            applied(
                "<-", Name(f"{name} is missing"), applied("missing", Name(name), Constant(True))
            )
        )
    for statement in statements.unbraced(function.body):
        supply(statement, statement)
        body.append(statement)
    return body


def _names_read(node: Node) -> list[str]:
    return list(dict.fromkeys(part.name for part in walk(node) if isinstance(part, Name)))


def _refuse_if_stale(name: str, default: Node, statement: Node) -> None:
    inner = (
        statement.operands[1]
        if isinstance(statement, Apply) and is_call(statement, *ASSIGNING)
        else statement
    )
    if changed := sorted({one for one, _ in assignments(inner)} & {*_names_read(default)}):
        raise Refusal(
            default,
            f"this default uses '{changed[0]}', which may change before '{name}' is first needed; "
            f"set it in the body, with if(missing({name}))",
        )
