"""Calls: S's arguments are matched now, and written with Python's full names."""

from __future__ import annotations

import ast
from collections.abc import Callable
from itertools import takewhile
from typing import TYPE_CHECKING

from splusish.errors import listing
from splusish.porting import code, dispatch, formulas, library, plots, variables
from splusish.porting.matching import (
    DOTS,
    Matched,
    Signature,
    completions,
    match_arguments,
    spelling,
    unknown_argument,
)
from splusish.porting.names import argument_name
from splusish.porting.refusals import REFUSED_FUNCTIONS, Refusal, why_not_function
from splusish.porting.scopes import Value, is_call, name_in
from splusish.syntax.deparser import deparse
from splusish.syntax.nodes import Apply, Argument, Function, Name, Node, walk

if TYPE_CHECKING:
    from splusish.porting.translator import Translator

# The names of their further arguments are labels, which keep their S spelling.
LABELLING = (
    "c",
    "list",
    "cbind",
    "rbind",
    "data.frame",
    "table",
    "expand.grid",
    "transform",
    "structure",
    "stopifnot",
    "sprintf",
    "paste",
    "cat",
)
_READS_WELL_UNNAMED = ("y", "to", "e2")
_OPEN = Signature(takes_unnamed=True, takes_named=True)


def translate(t: Translator, node: Apply) -> Value:
    """A call of any function but the special forms."""
    callee = t.value(node.function) if node.name is None else variables.own_function(t, node.name)
    if callee:
        return _own_call(t, node, callee)
    if python := library.function_named(node.name or ""):
        return library_call(t, node, python)
    if node.name not in REFUSED_FUNCTIONS:
        _refuse_unknown_inside(t, node)
    raise _unknown_function(t, node)


def _unknown_function(t: Translator, node: Apply) -> Refusal:
    own = [name for scope in t.scope.outward() for name in scope.values if name != node.name]
    return Refusal(node.function, why_not_function(node.name or "", [*own, *library.s_functions()]))


def _refuse_unknown_inside(t: Translator, node: Apply) -> None:
    """An unknown function may quote its arguments, so only their functions can be checked."""
    for part in [part for operand in node.operands for part in walk(operand)]:
        if isinstance(part, Apply) and part.name in REFUSED_FUNCTIONS:
            t.refuse(_unknown_function(t, part))


def _own_call(t: Translator, node: Apply, callee: Value) -> Value:
    definition = callee.kind if isinstance(callee.kind, Function) else None
    signature = Signature.of(definition) if definition else _OPEN
    matched = _match(node, signature)
    if matched.unknown:
        raise unknown_argument(node, matched.unknown[0], signature)
    unnamed = [one.value for one in node.arguments if one.name is None]
    call = code.call(callee.code)
    for parameter in signature.positional:
        given = matched.bound.get(parameter)
        if any(given is one for one in unnamed) or _has_unnamed(matched):
            call.args.append(t.code(matched.bound.pop(parameter)) if given else missing(t))
        else:
            break
    call.keywords = [
        code.keyword(t.spellings.of(name), t.code(value)) for name, value in matched.bound.items()
    ]
    if definition and not _passes_dots(node):  # S minds a missing argument only if it is used
        given_names = {*signature.positional[: len(call.args)], *matched.bound}
        absent = [name for name in required_parameters(definition) if name not in given_names]
        call.keywords += [code.keyword(t.spellings.of(name), missing(t)) for name in absent]
    if definition and _dots_are_labels(definition):
        _add_extra(t, call, matched.extra, in_place=True)
    else:
        _add_extra(t, call, matched.extra, argument_name if definition else t.keyword)
    return Value(call)


def required_parameters(definition: Function) -> list[str]:
    """The first parameters of a function, as long as they have no default in Python."""
    tested = {
        name_in(one.operands[0])
        for one in walk(definition.body)
        if isinstance(one, Apply) and one.name == "missing" and one.operands
    }
    required = takewhile(
        lambda one: one.value is None and one.name != DOTS and one.name not in tested,
        definition.parameters,
    )
    return [one.name or "" for one in required]


def missing(t: Translator) -> ast.expr:
    """What stands for an argument that was not given."""
    return t.runtime("MISSING").func


def _dots_are_labels(definition: Function) -> bool:
    takers = [one for one in walk(definition.body) if isinstance(one, Apply) and _passes_dots(one)]
    return bool(takers) and all(
        is_call(one, "c", "list", "cbind", "rbind", "data.frame") for one in takers
    )


def _passes_dots(node: Apply) -> bool:
    return Name(DOTS) in node.operands


def _has_unnamed(matched: Matched) -> bool:
    return any(one.name is None and one.value != Name(DOTS) for one in matched.extra)


def _match(node: Apply, signature: Signature) -> Matched:
    """Match all but `...` and the unnamed arguments after it, whose positions are not known."""
    if not _passes_dots(node):
        return match_arguments(node, signature)
    dots = [one.value for one in node.arguments].index(Name(DOTS))
    late = [one for one in node.arguments[dots:] if one.name is None]
    known = tuple(one for one in node.arguments if not any(one is other for other in late))
    matched = match_arguments(Apply(node.function, known, node.span), signature)
    further = {id(one) for one in [*matched.extra, *late]}
    matched.extra = [one for one in node.arguments if id(one) in further and one.value]
    return matched


def _add_extra(
    t: Translator,
    call: ast.Call,
    extra: list[Argument],
    keyword: Callable[[str], str] | None = None,
    *,
    in_place: bool = False,
    translate: Callable[[Argument], ast.expr] | None = None,
) -> None:
    """Pass the arguments that go to `...`. Without a `keyword` spelling, their names are labels."""
    labels = [one.name for one in extra]
    if keyword is None:  # labelled arguments keep their order
        last_unnamed = max((place for place, name in enumerate(labels) if not name), default=0)
        in_place = in_place or len(set(labels)) < len(labels) - max(0, labels.count(None) - 1)
    for place, argument in enumerate(extra):
        assert argument.value is not None
        if argument.value == Name(DOTS):
            call.args.append(
                ast.Starred(variables.dots(t, argument.value, variables.UNNAMED_DOTS), ast.Load())
            )
            call.keywords.append(
                ast.keyword(None, variables.dots(t, argument.value, variables.NAMED_DOTS))
            )
            continue
        value = translate(argument) if translate else t.code(argument.value)
        if not argument.name:
            call.args.append(value)
        elif keyword is None and (in_place or place < last_unnamed):
            call.args.append(t.helper("named", code.literal(argument.name), value))
        else:
            label = keyword(argument.name) if keyword else argument.name
            if any(one.arg == label for one in call.keywords):
                raise Refusal(argument.value, f"'{argument.name}' is given twice")
            call.keywords.append(code.keyword(label, value))


def library_call(t: Translator, node: Apply, python: str) -> Value:
    """A call of one of the package's functions, which has that Python name."""
    entry = library.entry(python)
    node = formulas.with_formula_first(node, entry)
    done: dict[int, Value] = {}  # a generic's first argument decides how the rest are matched
    first = _first_argument(node, entry) if entry.is_generic or python == "show" else None
    if first and first != Name(DOTS) and not is_call(first, "~"):
        done[id(first)] = t.value(first)
    kind = done[id(first)].kind if done else None
    is_plain = first is not None and plots.is_plain(node, first, kind)
    signature, returned, draws = dispatch.target_of(entry, kind, is_plain=is_plain)
    matched = _match(node, signature)
    _check(t, node, signature, matched, draws=draws)
    if draws:
        plots.add_labels(node, signature, matched, is_plain=is_plain)
    quoter = formulas.Quoter(t, entry, signature, matched, draws=draws)

    def argument(name: str | None, value: Node) -> ast.expr:
        if id(value) in done:
            return done[id(value)].code
        if _is_function_parameter(node, name) and (called := name_in(value)):
            return variables.function_value(t, value, called).code
        return quoter.quoted(name, value) or t.code(value)

    positional = _positional(node, signature, matched)
    keywords = {name: value for name, value in matched.bound.items() if name not in positional}
    call = code.call(
        t.imported(python), *(argument(name, matched.bound[name]) for name in positional)
    )
    call.keywords = [code.keyword(name, argument(name, value)) for name, value in keywords.items()]

    def further(one: Argument) -> ast.expr:
        assert one.value is not None
        return _implied(t, node, one, argument(one.name and argument_name(one.name), one.value))

    spelt = None if node.name in LABELLING else _forwarded_spelling(t, matched)
    _add_extra(t, call, matched.extra, spelt, translate=further)
    if entry.records_call and not _passes_dots(node):
        shown = [Argument(matched.bound[name]) for name in positional]
        shown += [Argument(value, spelling(name)) for name, value in keywords.items()]
        t.calls[call] = Apply(Name(spelling(python)), (*shown, *matched.extra))
    return Value(call, returned)


def _first_argument(node: Apply, entry: library.Entry) -> Node | None:
    name = spelling(entry.signature.positional[0])
    by_name = [one.value for one in node.arguments if one.name == name]
    return next(iter(by_name + [one.value for one in node.arguments if not one.name]), None)


def _check(
    t: Translator, node: Apply, signature: Signature, matched: Matched, *, draws: bool
) -> None:
    for argument in matched.unknown:
        if draws and argument.name in plots.COSMETIC:
            t.note(argument.value or node, f"{node.name}()'s '{argument.name}' is dropped")
        else:
            t.refuse(unknown_argument(node, argument, signature))
    absent = [name for name in signature.names if name in signature.required - {*matched.bound}]
    if absent and not matched.unknown and not _passes_dots(node):
        raise Refusal(node, f"{node.name}() needs {listing(map(spelling, absent))}")


def _positional(node: Apply, signature: Signature, matched: Matched) -> list[str]:
    """The parameters that are passed by position: the first, and those that nobody would name."""
    unnamed = {id(one.value) for one in node.arguments if one.name is None}
    must = _has_unnamed(matched) or (_passes_dots(node) and signature.takes_unnamed)
    found: list[str] = []
    for name in signature.positional:
        if name not in matched.bound:
            if _has_unnamed(matched) and not _passes_dots(node):
                raise Refusal(node, f"name the arguments that follow the gap in {node.name}()")
            break
        is_usual = name in signature.required or name in _READS_WELL_UNNAMED or _passes_dots(node)
        if not (must or not found or (is_usual and id(matched.bound[name]) in unnamed)):
            break
        found.append(name)
    return found


def _is_function_parameter(node: Apply, name: str | None) -> bool:
    return name == "FUN" or (node.name, name) in {
        ("do.call", "what"),
        ("Reduce", "f"),
        ("Map", "f"),
        ("Filter", "f"),
    }


def _forwarded_spelling(t: Translator, matched: Matched) -> Callable[[str], str]:
    """How to spell the named arguments that a function such as `apply` passes on to `FUN`."""
    function = matched.bound.get("FUN")
    name = name_in(function)
    if name and not variables.is_own(t, name) and (python := library.function_named(name)):
        known = library.entry(python).signature.names
    else:
        definition = variables.definition_of(t, name) if name else function
        if not isinstance(definition, Function):
            return argument_name
        known = Signature.of(definition).names
        python = None

    def spelt(given: str) -> str:
        found = [one for one in known if spelling(one) == spelling(given)] or completions(
            given, known
        )
        if len(found) != 1:
            return argument_name(given)
        return found[0] if python else t.spellings.of(found[0])

    return spelt


def _implied(t: Translator, node: Apply, argument: Argument, value: ast.expr) -> ast.expr:
    """An argument with the name that S reads off the call, as in `cbind(x, y)`."""
    written = argument.value
    is_labelled = node.name == "data.frame" or (
        node.name in ("cbind", "rbind", "table") and isinstance(written, Name)
    )
    if argument.name or written is None or not is_labelled:
        return value
    label = written.name if isinstance(written, Name) else deparse(written)
    return t.helper("implied", code.literal(label), value)
