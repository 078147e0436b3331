"""Functions that do not simply evaluate their arguments, and so need a rule of their own."""

from __future__ import annotations

import ast
from collections.abc import Callable
from dataclasses import fields, replace
from typing import TYPE_CHECKING

from splusish.porting import calls, code, functions, session
from splusish.porting.defaults import IS_MISSING
from splusish.porting.matching import DOTS, Signature, bind, unknown_argument
from splusish.porting.names import argument_name, words
from splusish.porting.refusals import Refusal
from splusish.porting.scopes import IMPLIED, Frame, Kind, Plain, Value, is_call, made_at, name_in
from splusish.settings import Options
from splusish.syntax.deparser import deparse
from splusish.syntax.nodes import Apply, Argument, Constant, Function, Name, Node, applied

if TYPE_CHECKING:
    from splusish.porting.translator import Translator

_IS_R = {"R": True, "S-PLUS": False}
_OPTIONS = Signature(named_only=tuple(option.name for option in fields(Options)))
# They change nothing that a script prints.
_IDLE_OPTIONS = words(
    "object.size memory expressions echo length warn keep keep.source prompt continue editor "
    "pager gui error compact check conflicts.ok ts.eps"
)
_BASIC_CLASSES = words(
    "numeric integer character logical matrix list data.frame table dist factor loadings"
)
_SELECTS = "switch selects"  # no S function has this name


def settled(t: Translator, test: Node) -> bool | None:
    """The value of a condition that is known without running the script."""
    match test:
        case Constant(bool(truth)):
            return truth
        case Name("T" | "F" as name) if not any(name in one.values for one in t.scope.outward()):
            return name == "T"
        case Apply(Name("interactive"), ()):
            return False
        case Apply(Name("is.R"), ()):
            return _IS_R[t.dialect]
        case Apply(Name("require" | "requireNamespace"), (Argument(package), *_)):
            return name_in(package) in session.PACKAGES
        case Apply(Name("(" | "!" as operator), (Argument(inner),)) if inner:
            known = settled(t, inner)
            return known if known is None or operator == "(" else not known
    return None


def _known(t: Translator, node: Apply) -> Value:
    if (truth := settled(t, node)) is None:
        raise Refusal(node, f"these arguments of {node.name}() are not ported")
    if is_call(node, "require", "requireNamespace") and not truth:
        t.note(node, "this package is not loaded; any call of its functions is refused")
    return Value(code.literal(truth), Plain.TRUTH)


def shown(t: Translator, node: Apply) -> ast.expr:
    """`print`, where its value is not used."""
    call = calls.library_call(t, node, "show").code
    t.places[call] = t.place(node)
    return call


def _print(t: Translator, node: Apply) -> Value:
    call = shown(t, node)
    assert isinstance(call, ast.Call)
    call.func = t.runtime("printed").func
    return Value(call)


def _invisible(t: Translator, node: Apply) -> Value:
    return Value(t.runtime("invisible", *map(t.code, bind(node, "x").bound.values())))


def _unchanged(t: Translator, node: Apply) -> Value:
    return t.value(bind(node, "expr", needs=1).bound["expr"])


def _match_arg(t: Translator, node: Apply) -> Value:
    given = bind(node, "arg", "choices", needs=1).bound
    name = name_in(given["arg"])
    parameters = t.scope.function.parameters if t.scope.function else ()
    choices = given.get("choices") or next(
        (one.value for one in parameters if one.name == name), None
    )
    if choices is None:
        raise Refusal(node, "match.arg() needs choices, or an argument whose default lists them")
    return Value(
        t.runtime("match_arg", t.code(given["arg"]), code.literal(name or "arg"), t.code(choices))
    )


def switch_as_branches(t: Translator, node: Apply) -> Apply:
    """A `switch` as a chain of `if` and `else`."""
    if not node.arguments or (key := node.arguments[0].value) is None:
        raise Refusal(node, "switch() needs a value to choose by")
    held = key if isinstance(key, Name | Constant) else Name(t.fresh("switch key"), key.span)
    alternatives, labels, last = [], [], None
    has_labels = any(one.name for one in node.arguments[1:])
    for position, alternative in enumerate(node.arguments[1:], start=1):
        labels += [Constant(alternative.name)] if alternative.name else []
        if alternative.value is None:
            continue  # it falls through to the next
        test = [Constant(float(position)), *labels]
        if has_labels and not alternative.name:
            last = [*test, Constant(True)], alternative.value
        else:
            alternatives.append((test, alternative.value))
        labels = []
    alternatives += [last] if last else []
    chain: list[Node] = []
    for place, (test, value) in reversed(list(enumerate(alternatives))):
        chosen = applied("<-", held, key) if place == 0 and held is not key else held
        selects = made_at(key.span, _SELECTS, chosen, *test)
        chain = [made_at(node.span, "if", selects, value, *chain)]
    if not chain or not isinstance(chain[0], Apply):
        raise Refusal(node, "switch() needs at least one alternative")
    return chain[0]


def _selects(t: Translator, node: Apply) -> Value:
    call = t.runtime("selects", *(t.code(one) for one in node.operands if one != Constant(True)))
    if Constant(True) in node.operands[1:]:
        call.keywords.append(code.keyword("default", code.literal(True)))
    return Value(call, Plain.TRUTH)


def _in_data(t: Translator, node: Node, data: Kind) -> ast.expr:
    """An expression as a function of the data whose columns it may name."""
    depth = sum(scope.mask is not None for scope in t.scope.outward())
    parameter = Argument(None, "data" + " " * (depth + 1))
    return functions.of_data(t, Function((parameter,), node, node.span), data)


def _with(t: Translator, node: Apply) -> Value:
    given = bind(node, "data", "expr", needs=2).bound
    data, kind = t.value(given["data"])
    return Value(t.helper("with_", data, _in_data(t, given["expr"], kind)))


def _subset(t: Translator, node: Apply) -> Value:
    given = bind(node, "x", "subset", "select", "drop", needs=1).bound
    data, kind = t.value(given.pop("x"))
    # In `select` a column stands for its number, not for its values.
    numbered = replace(kind, reals=frozenset()) if isinstance(kind, Frame) else None
    kinds = {"subset": kind, "select": numbered}
    rest = {
        name: _in_data(t, one, kinds[name]) if name in kinds else t.code(one)
        for name, one in given.items()
    }
    return Value(t.helper("subset", data, **rest))


def _transform(t: Translator, node: Apply) -> Value:
    matched = bind(node, "_data", DOTS, needs=1)
    data, kind = t.value(matched.bound["_data"])
    call = t.helper("transform", data)
    for one in matched.extra:
        if not one.name or not one.value or any(one.name == other.arg for other in call.keywords):
            raise Refusal(one.value or node, "each new column needs a name of its own")
        call.keywords.append(code.keyword(one.name, _in_data(t, one.value, kind)))
    return Value(call)


def _within(t: Translator, node: Apply) -> Value:
    """Each assignment is a `transform`, so that it sees those before it."""
    given = bind(node, "data", "expr", needs=2).bound
    block = given["expr"]
    steps = block.operands if isinstance(block, Apply) and block.name == "{" else (block,)
    data, names = t.code(given["data"]), []
    for step in steps:
        match step:
            case Apply(Name("<-" | "="), operands=(Name(name), value)):
                changed = code.keyword(name, _in_data(t, value, None))
                names.append(name)
            case _:
                raise Refusal(step, "within() is ported only for plain assignments, as in a <- b")
        data = ast.Call(t.imported("transform"), [data], [changed])
    if len(set(names)) < 2:
        return Value(data)
    if not isinstance(given["data"], Name):
        raise Refusal(given["data"], "assign these data to a variable first")
    return Value(t.runtime("newest_first", data, t.code(given["data"])))


def _curve(t: Translator, node: Apply) -> Value:
    """Its first argument is an expression in `x`, or the name of a function."""
    given = [one for one in node.arguments if one.name == "expr"]
    given += [one for one in node.arguments if not one.name]
    if not given or (written := given[0].value) is None or isinstance(written, Function):
        return calls.library_call(t, node, "curve")
    if isinstance(written, Name) and written.name != "x":
        written = made_at(written.span, written.name, Name("x"))
    function = Argument(Function((Argument(None, "x"),), written, node.span), given[0].name)
    arguments = [function if one is given[0] else one for one in node.arguments]
    if not any(one.name == "ylab" for one in arguments):
        arguments.append(Argument(Constant(deparse(written), written.span), "ylab"))
    return calls.library_call(t, replace(node, arguments=tuple(arguments)), "curve")


def _replicate(t: Translator, node: Apply) -> Value:
    given = bind(node, "n", "expr", "simplify", needs=2).bound
    counts = t.helper("seq_len", t.code(given.pop("n")))
    once = Function((Argument(None, "repetition "),), given.pop("expr"), node.span)
    function = functions.anonymous(t, once, is_immediate=True).code
    return Value(
        t.helper("sapply", counts, function, **{name: t.code(one) for name, one in given.items()})
    )


def _options(t: Translator, node: Apply) -> Value:
    match node.arguments:
        case (Argument(Constant(str(name)), None),):
            asked = code.keyword(name, _get_option(t, node).code)
            return Value(ast.Call(t.imported("list_"), [], [asked]))
        case (Argument(earlier, None),) if earlier:
            return Value(t.runtime("restore_options", t.code(earlier)), Plain.UNPRINTABLE)
    call = t.helper("options")
    for one in node.arguments:
        name = argument_name(one.name or "")
        if one.name in _IDLE_OPTIONS:
            t.note(one.value or node, f"the option '{one.name}' is dropped")
        elif any(name == other.arg for other in call.keywords):
            raise Refusal(node, f"'{one.name}' is given twice")
        elif name in _OPTIONS.names and one.value:
            call.keywords.append(code.keyword(name, t.code(one.value)))
        else:
            t.refuse(unknown_argument(node, one, _OPTIONS))
    return Value(call, Plain.UNPRINTABLE)


def _get_option(t: Translator, node: Apply) -> Value:
    written = bind(node, "x", needs=1).bound["x"]
    name = argument_name(name_in(written) or "") if isinstance(written, Constant) else None
    if name not in ("digits", "width", "scipen", "max_print", "show_signif_stars"):
        raise Refusal(
            written, "only digits, width, scipen, max.print and show.signif.stars can be read"
        )
    return Value(ast.Attribute(t.helper("options"), name, ast.Load()))


def _classed(t: Translator, node: Apply) -> Value:
    wanted = "value" if node.name == "class<-" else "class"
    for one in node.arguments:
        is_basic = isinstance(one.value, Constant) and one.value.value in {None, *_BASIC_CLASSES}
        if one.name == wanted and not is_basic:
            raise Refusal(
                one.value or node,
                "classes of your own are not ported; use a plain list and plain functions",
            )
    return calls.translate(t, node)


def _only_a_statement(t: Translator, node: Apply) -> Value:
    what = "this block" if node.name == "{" else f"'{node.name}'"
    raise Refusal(node, f"{what} is ported only as a statement; move it out of this expression")


FORMS: dict[str, Callable[[Translator, Apply], Value]] = {
    **dict.fromkeys(["{", "for", "while", "repeat", "break", "next", "return"], _only_a_statement),
    **dict.fromkeys(
        ["library", "data", "attach", "detach", "rm", "source", "q"], _only_a_statement
    ),
    **dict.fromkeys(["interactive", "is.R", "require", "requireNamespace"], _known),
    **dict.fromkeys(["suppressWarnings", "suppressMessages"], _unchanged),
    **dict.fromkeys(["class<-", "structure"], _classed),
    "print": _print,
    "invisible": _invisible,
    "missing": lambda t, node: functions.missing(t, node),
    IS_MISSING: lambda t, node: functions.missing(t, node),
    IMPLIED: lambda t, node: calls.implied(t, node),
    "match.arg": _match_arg,
    "switch": lambda t, node: t.value(switch_as_branches(t, node)),
    _SELECTS: _selects,
    "with": _with,
    "subset": _subset,
    "transform": _transform,
    "within": _within,
    "curve": _curve,
    "replicate": _replicate,
    "options": _options,
    "getOption": _get_option,
}
