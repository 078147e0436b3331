"""The call that made a fit: what its `Call:` line shows, and what `update` repeats."""

import functools
import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from typing import Any, overload

from splusish.arguments import Parameters, Returned, check_call, checked, describe
from splusish.caller import user_frame
from splusish.errors import ArgumentError, SplusError
from splusish.modeling import scope
from splusish.modeling.evaluation import Evaluator
from splusish.modeling.formulas import Formula, as_formula, is_formula
from splusish.modeling.naming import (
    Shown,
    Verbatim,
    literal,
    name_by_value,
    s_name,
    written_arguments,
)
from splusish.modeling.terms import expanded, updated
from splusish.settings import current_options
from splusish.syntax.deparser import deparse, deparse_lines, deparse_splus_lines
from splusish.syntax.nodes import Apply, Argument, Name, Node
from splusish.syntax.parser import parse_expression
from splusish.values.printable import Printable

# Arguments that are strings of S, and are shown without their quotes.
_EXPRESSIONS = ("subset", "weights", "offset")


@dataclass(frozen=True)
class Method:
    """The S signature of a fitting function: the order and the names in which a call is shown."""

    first: str  # our name for the first parameter, which takes the formula if any does
    positional: tuple[str, ...]
    matrix_order: tuple[str, ...]
    formula_order: tuple[str, ...]
    refits: bool


@dataclass(frozen=True, eq=False, repr=False)
class Call(Printable):
    """The arguments that were given, both as they are shown and as they were."""

    function: Callable[..., Any]
    shown: Mapping[str, Shown | str]  # a str is S source, parsed when it is printed
    given: Mapping[str, Any]
    has_formula: bool
    borrowed: dict[str, Any] = field(default_factory=dict)
    unnamed: frozenset[str] = frozenset()  # where S's signature is only `...`, it shows no name

    @property
    def name(self) -> str:
        """The function's name in S."""
        return s_name(self.function.__name__)

    @property
    def _method(self) -> Method:
        return self.function.method  # type: ignore[attr-defined]

    def arguments(self) -> list[tuple[str | None, Shown]]:
        """The S name and the shown value of each argument, in the order of S's signature."""
        first = self._method.first
        order = self._method.formula_order if self.has_formula else self._method.matrix_order
        places = {name: place for place, name in enumerate((first, *order[1:]))}
        elsewhere = places.get("...", len(order))
        return [
            (
                None
                if name in self.unnamed
                else s_name(order[0] if name == first else name) or None,
                parse_expression(shown) if isinstance(shown := self.shown[name], str) else shown,
            )
            for name in sorted(self.shown, key=lambda name: places.get(name, elsewhere))
        ]

    def node(self) -> Apply:
        """The call as S. What is not S, such as `<data frame 31 x 3>`, is a name."""
        arguments = (
            Argument(Name(value.text) if isinstance(value, Verbatim) else value, name)
            for name, value in self.arguments()
        )
        return Apply(Name(self.name), tuple(arguments))

    def lines(self, cutoff: int = 60) -> list[str]:
        """The call as R prints it, broken once a line passes `cutoff` characters."""
        return self._deparsed(self.arguments(), lambda node: deparse_lines(node, cutoff))

    def splus_lines(self) -> list[str]:
        """The call as S-PLUS prints it: lines as wide as the console, continued after a tab."""
        width = current_options().width
        return self._deparsed(self.arguments(), lambda node: deparse_splus_lines(node, width))

    def text(self) -> str:
        """The call on one line."""
        return "".join(self._deparsed(self.arguments(), lambda node: [deparse(node)]))

    def as_argument(self) -> Shown:
        """The call as an argument of another: `dist(USArrests)`, not `dist(x = USArrests)`."""
        arguments = self.arguments()
        if self._method.first in self.shown:
            arguments[0] = (None, arguments[0][1])
        known = [Argument(value, name) for name, value in arguments if isinstance(value, Node)]
        if len(known) == len(arguments):
            return Apply(Name(self.name), tuple(known))
        return Verbatim("".join(self._deparsed(arguments, lambda node: [deparse(node)])))

    def report(self, digits: int | None = None) -> Iterator[str]:
        yield from self.lines()

    def splus_report(self, digits: int | None = None) -> Iterator[str]:
        yield from self.splus_lines()

    def formula(self) -> Formula:
        """The formula that was fitted, with `.` written out."""
        if not self.has_formula or self._method.first not in self.given:
            raise SplusError(f"this {self.name} was not fitted from a formula")
        columns = Evaluator(self.given.get("data")).names
        return expanded(as_formula(self.given[self._method.first]), columns)

    def refit(self, formula: Any, changes: Mapping[str, Any]) -> Any:
        """Call again with the stored arguments, but for a change of formula and `changes`."""
        if not self._method.refits:
            raise SplusError(f"{self.name}() does not keep its data; call it again instead")
        changes = dict(changes)
        if formula is not None:
            changes[self._method.first] = updated(self.formula(), as_formula(formula))
        kept = {name: value for name, value in self.given.items() if name not in changes}
        fresh = {name: value for name, value in changes.items() if value is not None}
        recorded = _record(self.function, fresh, {}, called_as="update")
        shown = {name: self.shown[name] for name in self.shown if name in kept} | dict(
            recorded.shown
        )
        given = kept | dict(recorded.given)
        has_formula = is_formula(given.get(self._method.first))
        call = Call(self.function, shown, given, has_formula, dict(self.borrowed))
        return _run(call, given)

    def _deparsed(
        self, arguments: list[tuple[str | None, Shown]], write: Callable[[Node], list[str]]
    ) -> list[str]:
        # Text that is not S is deparsed as a name of the same length, so that lines break alike.
        stand_ins, nodes = {}, []
        for place, (name, value) in enumerate(arguments):
            if isinstance(value, Verbatim):
                stand_in = f"Q{place}_Q".ljust(len(value.text), "_")
                stand_ins[stand_in], value = value.text, Name(stand_in)
            nodes.append(Argument(value, name))
        text = "\n".join(write(Apply(Name(self.name), tuple(nodes))))
        for stand_in, verbatim in stand_ins.items():
            text = text.replace(stand_in, verbatim, 1)
        return text.split("\n")


_current: ContextVar[Call] = ContextVar("call")
_scripted: ContextVar[Apply | None] = ContextVar("script call", default=None)


def current_call() -> Call:
    """The call of the `records_call` function that is running."""
    return _current.get()


def call_of(fit: Any, wanted_by: str) -> Call:
    """The call that a fit keeps, as `call` or, where S has no such component, as `_call`."""
    for name in ("call", "_call"):
        if isinstance(call := getattr(fit, name, None), Call):
            return call
    raise ArgumentError(f"{wanted_by}() needs a fitted model, not {describe(fit)}")


@contextmanager
def as_written(call: Apply) -> Iterator[None]:
    """Show the arguments of the fit that this block makes as an S script wrote them."""
    token = _scripted.set(call)
    try:
        yield
    finally:
        _scripted.reset(token)


@checked
def formula(x: Any, *scopes: Any) -> Formula:
    """The formula of a fit, with `.` written out; or a formula made from its text.

    Parameters
    ----------
    x : a fit, or a string of S
    *scopes : dicts or data frames in which the formula finds what its data lack, and any
        functions of your own that it may call

    Examples
    --------
    >>> from splusish import lm
    >>> from splusish.datasets import trees
    >>> formula(lm("Volume ~ .", data=trees))
    Volume ~ Girth + Height
    """
    found = as_formula(x) if is_formula(x) else call_of(x, "formula").formula()
    for each in scopes:
        if not hasattr(each, "keys"):
            raise ArgumentError(f"a formula's scope is a dict or a frame, not {describe(each)}")
    return replace(found, scopes=(*scopes, *found.scopes))


@overload
def records_call(function: Callable[Parameters, Returned]) -> Callable[Parameters, Returned]: ...
@overload
def records_call(
    *, formula_order: Sequence[str] = (), matrix_order: Sequence[str] = (), refits: bool = True
) -> Callable[[Callable[Parameters, Returned]], Callable[Parameters, Returned]]: ...
def records_call(
    function: Any = None,
    *,
    formula_order: Sequence[str] = (),
    matrix_order: Sequence[str] = (),
    refits: bool = True,
) -> Any:
    """Let a fitting function ask for `current_call()`. It is `checked` too.

    Arguments are shown in the order of the signature. Where S's differs, give it, for a formula
    and for other input: the first entry is the name shown for the first argument ("" for none),
    and "..." stands for all that are not listed, in the order in which the user gave them.

    If it `refits`, the function is handed snapshots of its arguments, which the call keeps for
    `update`. A snapshot of an array is a copy; one of a frame is free from pandas 3 on.
    """
    if function is None:
        return functools.partial(
            records_call, formula_order=formula_order, matrix_order=matrix_order, refits=refits
        )
    parameters = inspect.signature(function).parameters.values()
    names = tuple("..." if each.kind is each.VAR_KEYWORD else each.name for each in parameters)
    positional = tuple(each.name for each in parameters if each.kind is each.POSITIONAL_OR_KEYWORD)
    method = Method(
        names[0], positional, tuple(matrix_order) or names, tuple(formula_order) or names, refits
    )

    @functools.wraps(function)
    def wrapper(*args: Any, **kwargs: Any) -> Any:
        if "formula" in kwargs and "formula" not in names and method.formula_order[0] != names[0]:
            if args or names[0] in kwargs:
                raise ArgumentError(f"give '{names[0]}' or 'formula', not both")
            args = (kwargs.pop("formula"),)  # S's formula method has its own name for it
        arguments = dict(zip(positional, args, strict=False)) | kwargs
        if len(arguments) != len(args) + len(kwargs):
            check_call(function, args, kwargs)
        call = _record(wrapper, arguments, dict(zip(positional, range(len(args)), strict=False)))
        return _run(call, call.given if refits else arguments)

    wrapper.method = method  # type: ignore[attr-defined]
    return wrapper


def _run(call: Call, arguments: Mapping[str, Any]) -> Any:
    function = call.function.__wrapped__  # type: ignore[attr-defined]
    tokens = _current.set(call), scope.borrowed.set(call.borrowed), _scripted.set(None)
    try:
        return function(**arguments)
    except TypeError:
        check_call(function, (), arguments)
        raise
    finally:
        _current.reset(tokens[0])
        scope.borrowed.reset(tokens[1])
        _scripted.reset(tokens[2])


def _record(
    function: Any, arguments: dict[str, Any], positions: dict[str, int], called_as: str = ""
) -> Call:
    method: Method = function.method
    has_formula = is_formula(arguments.get(method.first))
    scripted = _script_arguments(list(arguments), method.first, is_update=bool(called_as))
    shown: dict[str, Shown | str] = {}
    for name, value in arguments.items():
        if name in scripted:
            shown[name] = scripted[name]
        elif name == method.first and has_formula:
            shown[name] = as_formula(value).source
        elif isinstance(value, str) and name in _EXPRESSIONS:
            shown[name] = value
        elif isinstance(value, str) and name == "na_action":
            shown[name] = Name(s_name(value))
        elif value is not None:
            key = positions.get(name, name)
            shown[name] = _shown_value(value, key, called_as or function.__name__)
    given = {name: scope.snapshot(value) for name, value in arguments.items() if method.refits}
    outer = scope.borrowed.get()  # a fit made by another fit borrows on its behalf
    borrowed = {} if outer is None else outer
    return Call(
        function, shown, given, has_formula, borrowed, _unnamed(method, scripted, positions)
    )


def _unnamed(
    method: Method, scripted: dict[str, Node], positions: dict[str, int]
) -> frozenset[str]:
    if method.formula_order != ("", "..."):
        return frozenset()
    if (call := _scripted.get()) is None:
        return frozenset(positions)
    bare = [each.value for each in call.arguments if not each.name]
    return frozenset(name for name, node in scripted.items() if any(node is one for one in bare))


def _shown_value(value: Any, key: int | str, function: str) -> Shown:
    if isinstance(value, int | float | str) and (constant := literal(value)):
        return constant
    with suppress(Exception):  # an odd object or a stale source file must not stop a fit
        frame = user_frame()
        return written_arguments(frame, function).get(key) or name_by_value(value, frame)
    return Verbatim(f"<{type(value).__name__}>")


def _script_arguments(names: list[str], first: str, is_update: bool) -> dict[str, Node]:
    """Match the script's arguments to ours as S does: by name, by prefix, then by position."""
    call = _scripted.get()
    if call is None:
        return {}
    written = [(each.name, each.value) for each in call.arguments if each.value is not None]
    matched: dict[str, Node] = {}
    for agrees in (str.__eq__, str.startswith):
        for label, node in written:
            for name in names:
                spellings = (s_name(name), "formula") if name == first else (s_name(name),)
                if (
                    label
                    and name not in matched
                    and any(agrees(each, s_name(label)) for each in spellings)
                ):
                    matched[name] = node
                    written = [pair for pair in written if pair[0] != label]
                    break
    if is_update:  # its unnamed arguments are the fit and a change of formula
        return {name: node for name, node in matched.items() if name != first}
    unnamed = [node for label, node in written if not label]
    unmatched = [name for name in names if name not in matched]
    return matched | dict(zip(unmatched, unnamed, strict=False))
