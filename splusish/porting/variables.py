"""What a name means where it is read or called.

S looks a name up when it is used: in the function, then around it, then in attached data, then in
its packages. Where the flow of the script settles that, the Python is a plain name.
"""

from __future__ import annotations

import ast
from collections.abc import Iterator
from functools import partial
from itertools import takewhile
from operator import is_not
from typing import TYPE_CHECKING

from splusish import datasets
from splusish.errors import suggestion
from splusish.porting import code, library
from splusish.porting.matching import DOTS
from splusish.porting.refusals import REFUSED_FUNCTIONS, Refusal, why_not_function
from splusish.porting.scopes import ASSIGNING, Plain, Scope, Value, is_call
from splusish.syntax.nodes import Apply, Function, Name, Node

if TYPE_CHECKING:
    from splusish.porting.translator import Translator

OPERATORS = {
    "+": "add",
    "-": "subtract",
    "*": "multiply",
    "/": "divide",
    "^": "power",
    "%%": "modulo",
    "%/%": "int_divide",
    "%*%": "matmul",
    "%o%": "outer",
    "%x%": "kronecker",
    "==": "equal",
    "!=": "not_equal",
    "<": "less",
    "<=": "less_equal",
    ">": "greater",
    ">=": "greater_equal",
    "&": "and_",
    "|": "or_",
    "!": "not_",
    ":": "colon",
    "%in%": "is_in",
    "[": "at",
    "[[": "element",
}
UNNAMED_DOTS, NAMED_DOTS = "dots ", "named dots"  # no S name has these spellings
_TRUTHS = {"T": True, "F": False}
# The data sets that a dialect knows by another name, unless the script asks with data().
_RENAMED_DATA = {"R": {}, "S-PLUS": {"iris": "iris3"}}


def read(t: Translator, node: Name) -> Value:
    """A variable."""
    if found := lookup(t, node.name):
        return found
    if node.name in REFUSED_FUNCTIONS:
        raise Refusal(node, why_not_function(node.name, ()))
    known = [
        *(name for scope in t.scope.outward() for name in scope.values),
        *datasets.S_NAMES.values(),
    ]
    hint = suggestion(node.name, [name for name in known if name != node.name])
    hint = hint or "; assign it first, or read it with read.table() or data.restore()"
    raise Refusal(node, f"there is no variable '{node.name}'{hint}")


def lookup(t: Translator, name: str) -> Value | None:
    """A variable, or None if there can be none of that name."""
    return _lookup(t, name, t.scope) or _function_as_value(t, name)


def _lookup(t: Translator, name: str, scope: Scope | None) -> Value | None:
    if scope is None:
        return _outside(t, name)
    now = _runs_now(t, scope)
    if name in scope.flow.certain:
        return Value(_variable(t, name, scope), scope.flow.certain[name] if now else None)
    further = _lookup(t, name, scope.parent)
    if scope.mask and name not in _TRUTHS:
        data = _variable(t, scope.mask, scope)
        further = _searched(t, "column", [data, code.literal(name)], further)
    if further and name in scope.values:
        t.clashes.hiding.update([(scope.depth, name)] if scope.parent else [])
    if not scope.may_hold(name, now=now):
        return further
    own = _variable(t, name, scope)
    if further is None or _is_rebound_import(t, name, scope, further):
        return Value(own)
    return Value(t.runtime("if_set", code.deferred(own), code.deferred(further.code)))


def _runs_now(t: Translator, scope: Scope) -> bool:
    """Whether the current code runs at once, seen from a scope, and not in a later call."""
    for inner in t.scope.outward():
        if inner is scope or not inner.is_immediate:
            return inner is scope
    return False


def _variable(t: Translator, name: str, scope: Scope) -> ast.expr:
    return code.name(t.spelling(name, scope))


def _is_rebound_import(t: Translator, name: str, scope: Scope, further: Value) -> bool:
    return isinstance(further.code, ast.Name) and further.code.id == t.spelling(name, scope)


def _searched(t: Translator, how: str, arguments: list[ast.expr], further: Value | None) -> Value:
    otherwise = [code.deferred(further.code)] if further else []
    return Value(t.runtime(how, *arguments, *otherwise))


def _outside(t: Translator, name: str) -> Value | None:
    if name in _TRUTHS:
        return Value(code.literal(_TRUTHS[name]), Plain.TRUTH)
    built_in = _built_in(t, name)
    is_reserved = name in ("NA", "NaN", "Inf") or name.startswith("NA_")
    if is_reserved or not may_be_attached(t):
        return built_in
    return _searched(t, "attached", [code.literal(name)], built_in or _function_as_value(t, name))


def _built_in(t: Translator, name: str) -> Value | None:
    if constant := library.constant_named(name):
        return Value(t.imported(constant), Plain.REAL if name == "pi" else None)
    if name not in t.loaded_data:
        name = _RENAMED_DATA[t.dialect].get(name, name)
    if not (dataset := library.dataset_named(name)):
        return None
    if t.attaches or dataset != name.replace(".", "_") or name in _RENAMED_DATA[t.dialect].values():
        return Value(t.imported(dataset, "splusish.datasets"))
    # A script that changes a data set simply rebinds the imported name.
    t.imports[dataset] = "splusish.datasets"
    if t.spellings.of(name) != dataset:
        t.clashes.reserved.add(dataset)
    return Value(code.name(dataset))


def _function_as_value(t: Translator, name: str) -> Value | None:
    if name == "print":
        return Value(t.runtime("printed").func)
    python = OPERATORS.get(name) or library.function_named(name)
    return Value(t.imported(python)) if python else None


def own_function(t: Translator, name: str) -> Value | None:
    """The function of the script that a call of this name reaches, if it can reach one."""
    for scope, is_certain in _candidates(t, name):
        own = _variable(t, name, scope)
        definition = definition_of(t, name)
        passed_over = takewhile(partial(is_not, scope), t.scope.outward())
        t.clashes.hiding.update((one.depth, name) for one in passed_over if name in one.values)
        if not is_certain and (built_in := _function_as_value(t, name)):
            return Value(t.runtime("function_or", code.deferred(own), built_in.code))
        return Value(own, definition)
    return None


def function_value(t: Translator, node: Node, name: str) -> Value:
    """A function that is passed by name, as to `apply`."""
    if found := own_function(t, name) or _function_as_value(t, name):
        return found
    raise Refusal(node, why_not_function(name, library.s_functions()))


def is_own(t: Translator, name: str) -> bool:
    """Whether a call of this name may reach a function of the script."""
    return any(_candidates(t, name))


def definition_of(t: Translator, name: str) -> Function | None:
    """The definition that a call of this name is sure to reach."""
    for scope, _ in _candidates(t, name):
        values = scope.values.get(name, [])
        kind = scope.flow.certain.get(name) if _runs_now(t, scope) else None
        found = kind or (values[0] if len(values) == 1 else None)
        return found if isinstance(found, Function) else None
    return None


def _candidates(t: Translator, name: str) -> Iterator[tuple[Scope, bool]]:
    """The scopes where the name may be a function, and whether it is sure to be."""
    for scope in t.scope.outward():
        now = _runs_now(t, scope)
        values = scope.values.get(name, [])
        if now and isinstance(scope.flow.certain.get(name), Function):
            yield scope, True
        elif scope.may_hold(name, now=now) and any(_may_be_function(t, one) for one in values):
            is_set = name in scope.flow.certain or not now
            yield scope, is_set and all(isinstance(one, Function) for one in values)


def _may_be_function(t: Translator, value: Node | None) -> bool:
    if not isinstance(value, Apply):
        return isinstance(value, Name | Function)
    if is_call(value, "[[", "$", "(", "{", "if", "switch", "match.fun", *ASSIGNING):
        return True
    return value.name is None or any(
        value.name in scope.values
        and any(isinstance(one, Function) for one in scope.values[value.name])
        for scope in t.scope.outward()
    )


def dots(t: Translator, node: Node, part: str) -> ast.expr:
    """The unnamed or the named part of the `...` of the nearest function that has one."""
    for scope in t.scope.outward():
        if DOTS in scope.parameters:
            return code.name(t.spellings.of(part))
    raise Refusal(node, "'...' is used outside a function that has it")


def may_be_attached(t: Translator) -> bool:
    """Whether any data may be attached when the current code runs."""
    in_function = not _runs_now(t, [*t.scope.outward()][-1])
    return t.has_attached or (t.attaches and (in_function or t.scope.loops > 0))


def for_formula(t: Translator, name: str, *, is_kept: bool) -> ast.expr | None:
    """A variable of a formula, unless the formula finds it among its caller's by itself."""
    is_masked = False
    for scope in t.scope.outward():
        if scope.may_hold(name, now=_runs_now(t, scope) and not is_kept):
            is_visible = (scope is t.scope and not scope.mask) or scope.parent is None
            if is_visible and not is_kept and t.spelling(name, scope) == name.replace(".", "_"):
                return None
            found = lookup(t, name) if is_masked else None  # a column comes first
            return found.code if found else _variable(t, name, scope)
        is_masked = is_masked or scope.mask is not None
    is_built_in = library.dataset_named(name) or library.constant_named(name)
    found = lookup(t, name) if is_built_in and name not in ("pi", "Inf", "NaN") else None
    return found.code if found else None
