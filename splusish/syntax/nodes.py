"""The tree of a parsed S expression.

As in S, nearly everything is a call: `a + b` applies `+`, `(a)` applies `(`, `x[i]` applies `[`,
and so do `{`, `if`, `for`, `while`, `repeat`, `<-`, `$`, `[[` and `~`. Nodes are equal when they
mean the same, wherever they were written.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple


class Span(NamedTuple):
    """Where a node stands in its source, as character offsets."""

    start: int = 0
    end: int = 0


NOWHERE = Span()


@dataclass(frozen=True, slots=True)
class Name:
    """A variable or a function, without any backticks."""

    name: str
    span: Span = field(default=NOWHERE, compare=False)


@dataclass(frozen=True, slots=True)
class Constant:
    """A literal: a float (`1`), an int (`1L`), a bool, a str, or None for `NULL`.

    `NA`, `Inf` and `NaN` are `Name`s.
    """

    value: float | int | bool | str | None
    span: Span = field(default=NOWHERE, compare=False)


@dataclass(frozen=True, slots=True)
class Argument:
    """An argument or a parameter. `value` is None for the gap in `x[, 1]`, or with no default."""

    value: Node | None
    name: str | None = None


@dataclass(frozen=True, slots=True)
class Apply:
    """A call, an operator or a control structure."""

    function: Node
    arguments: tuple[Argument, ...]
    span: Span = field(default=NOWHERE, compare=False)

    @property
    def name(self) -> str | None:
        """The name of what is applied, if it is a plain name."""
        return self.function.name if isinstance(self.function, Name) else None

    @property
    def operands(self) -> tuple[Node, ...]:
        """The arguments' values, without their names or gaps."""
        return tuple(argument.value for argument in self.arguments if argument.value is not None)


@dataclass(frozen=True, slots=True)
class Function:
    """`function(parameters) body`."""

    parameters: tuple[Argument, ...]
    body: Node
    span: Span = field(default=NOWHERE, compare=False)


Node = Name | Constant | Apply | Function


def applied(name: str, *operands: Node) -> Apply:
    """The call of a named function or operator on unnamed arguments."""
    return Apply(Name(name), tuple(map(Argument, operands)))
