"""Where plain Python means just what the S does, and so can stand in for a helper.

pandas aligns by label, numpy warns where S gives Inf, and Python's ints print otherwise than S's
doubles. So an operator stays an operator only between values whose kinds rule all that out.
"""

from __future__ import annotations

import ast
from typing import TYPE_CHECKING, Any

from splusish.porting import callees, code, library
from splusish.porting.matching import completions, spelling
from splusish.porting.scopes import Frame, Kind, Plain, Value
from splusish.syntax.nodes import Apply, Constant, Name, Node

if TYPE_CHECKING:
    from splusish.porting.translator import Translator

_ARITHMETIC = {"+": ast.Add, "-": ast.Sub, "*": ast.Mult, "/": ast.Div, "^": ast.Pow, "%%": ast.Mod}
_COMPARISONS = {
    "==": ast.Eq,
    "!=": ast.NotEq,
    "<": ast.Lt,
    "<=": ast.LtE,
    ">": ast.Gt,
    ">=": ast.GtE,
}
_SMALL = 300  # a product of two such ints still prints as the double would
_SCALARS = (Plain.COUNT, Plain.REAL)
_NUMBERS = (*_SCALARS, Plain.REALS)
# Given doubles, they return doubles of the same shape.
KEEPS_KIND = frozenset(["sqrt", "log", "log10", "exp", "abs_", "round_"])
# The components that are doubles in every result that has them.
_REAL_COMPONENTS = frozenset(["sdev", "uniquenesses", "height", "withinss"])


def operation(t: Translator, operator: str, operands: list[Value]) -> Value | None:
    """An operator as Python's own, if that is safe."""
    if not t.uses_idioms:
        return None
    if len(operands) == 1:
        ((only, kind),) = operands
        if operator == "-" and kind in _NUMBERS:
            return Value(ast.UnaryOp(ast.USub(), only), kind)
        if operator == "!" and kind is Plain.TRUTH:
            return Value(ast.UnaryOp(ast.Not(), only), kind)
        return None
    left, right = operands
    if operator in _COMPARISONS and left.kind is right.kind is Plain.COUNT:
        return Value(ast.Compare(left.code, [_COMPARISONS[operator]()], [right.code]), Plain.TRUTH)
    are_small = all(type(_number(one)) is int and _number(one) <= _SMALL for one in operands)
    if operator in ("+", "-", "*") and are_small:
        return Value(ast.BinOp(left.code, _ARITHMETIC[operator](), right.code), Plain.COUNT)
    if _is_safe(operator, left, right):
        operation = ast.BinOp(left.code, _ARITHMETIC[operator](), right.code)
        return Value(operation, kind_of(operator, operands))
    return None


def _is_safe(operator: str, left: Value, right: Value) -> bool:
    kinds = [left.kind, right.kind]
    if any(kind not in _NUMBERS for kind in kinds) or kinds == [Plain.REALS] * 2:
        return False
    if operator == "/":
        return bool(_number(right))
    if operator == "^":
        return left.kind is Plain.REALS and _number(right) == 2
    # A finite, non-zero literal can make no NaN, which S would have to tell from NA.
    has_literal = bool(_number(left) or _number(right))
    return operator in "+-*" and has_literal and kinds != [Plain.COUNT] * 2


def _number(value: Value) -> Any:
    return value.code.value if isinstance(value.code, ast.Constant) else None


def kind_of(operator: str, operands: list[Value]) -> Kind:
    """What an operation on values of known kinds gives."""
    kinds = [operand.kind for operand in operands]
    if operator not in "+-*/^" or any(kind not in _NUMBERS for kind in kinds):
        return None
    if Plain.REALS in kinds:
        return Plain.REALS
    return Plain.REAL if Plain.REAL in kinds or operator in "/^" else None


def kept_kind(function: str, kind: Kind) -> Kind:
    """What one of the package's functions gives, judging by its first argument."""
    return kind if function in KEEPS_KIND and kind in (Plain.REAL, Plain.REALS) else None


def counting(t: Translator, node: Node) -> Value | None:
    """Sums and remainders of whole numbers, as Python's. They differ from S's only in print."""
    if not t.uses_idioms or not isinstance(node, Apply) or not _counts(t, node, depth=4):
        return None
    return Value(_counted(t, node), Plain.COUNT)


def _counts(t: Translator, node: Node, depth: int) -> bool:
    if not isinstance(node, Apply) or node.name not in ("(", "+", "-", "%%"):
        return _is_count(t, node)
    if node.name == "%%" and not getattr(node.operands[-1], "value", 0):
        return False
    has_operands = len(node.operands) == (1 if node.name == "(" else 2)
    return depth > 0 and has_operands and all(_counts(t, one, depth - 1) for one in node.operands)


def _is_count(t: Translator, node: Node) -> bool:
    match node:
        case Constant(float(value) | int(value)):
            return type(getattr(code.literal(value), "value", None)) is int
        case Name(name):
            return t.scope.flow.certain.get(name) is Plain.COUNT
        case Apply(Name(name)) if python := library.function_named(name):
            return library.entry(python).kind is Plain.COUNT and not callees.is_own(t, name)
    return False


def _counted(t: Translator, node: Node) -> ast.expr:
    if not isinstance(node, Apply) or node.name not in ("(", "+", "-", "%%"):
        return t.code(node)
    first, *second = (_counted(t, one) for one in node.operands)
    return ast.BinOp(first, _ARITHMETIC[node.name](), second[0]) if second else first


def attribute(t: Translator, owner: Value, name: str) -> Value | None:
    """`fit.uniquenesses` for `fit$uniq`, where the class of the fit is known."""
    if isinstance(owner.kind, Frame) and name in owner.kind.reals:
        return Value(t.helper("component", owner.code, code.literal(name)), Plain.REALS)
    known = library.components(owner.kind) if t.uses_idioms else []
    found = [one for one in known if spelling(one) == name] or completions(name, known)
    if len(found) != 1 or "_" in name:
        return None
    kind = Plain.REALS if found[0] in _REAL_COMPONENTS else None
    return Value(ast.Attribute(owner.code, found[0], ast.Load()), kind)


def counted_loop(t: Translator, first: Value, last: Value) -> ast.expr:
    """What `for (i in first:last)` runs over. `range` will do only if it is sure to count up."""
    start, stop = _number(first), _number(last)
    if t.uses_idioms and type(start) is int and type(stop) is int and start <= stop:
        return code.call(code.name("range"), first.code, code.literal(stop + 1))
    return t.helper("span", first.code, last.code)
