"""The parser: S's grammar, located errors, and the limits."""

import copy
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from splusish.syntax.deparser import deparse
from splusish.syntax.nodes import Apply, Constant, Name, applied, unchain, walk
from splusish.syntax.parser import parse_expression, parse_script
from splusish.syntax.source import ParseError


def bracketed(node):
    if not isinstance(node, Apply):
        return deparse(node)
    return f"({' '.join([node.name, *map(bracketed, node.operands)])})"


def statements(text, **dialect):
    return [deparse(node) for node in parse_script(text, **dialect).statements]


@pytest.mark.parametrize(
    ("text", "tree"),
    [
        ("-a^2", "(- (^ a 2))"),
        ("-1:3", "(: (- 1) 3)"),
        ("2^-1*3", "(* (^ 2 (- 1)) 3)"),
        ("a^b**c", "(^ a (^ b c))"),
        ("a-b-c", "(- (- a b) c)"),
        ("!a==b&c", "(& (! (== a b)) c)"),
        ("a%in%b:c*d", "(* (%in% a (: b c)) d)"),
        ("y~a|b", "(~ y (| a b))"),
        ("a<-b=c", "(= (<- a b) c)"),
        ("1->a", "(<- a 1)"),
        ("a< -1", "(< a (- 1))"),
        ("x[[y[1]]]$'z'", "($ ([[ x ([ y 1)) z)"),
        ("if(a)if(b)c else d", "(if a (if b c d))"),
        ("x |> f(1)", "(f x 1)"),
        ("y ~ a\n + b", "(~ y (+ a b))"),
    ],
)
def test_precedence(text, tree):
    assert bracketed(parse_expression(text)) == tree


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1", 1.0),
        ("1L", 1),
        (".5e1", 5.0),
        ("0x1F", 31.0),
        ("TRUE", True),
        ("NULL", None),
        (r"'\x41\101\u00e9\u{e9}\n\''", "AAéé\n'"),
        (r'r"(a\b)"', "a\\b"),
    ],
)
def test_constants(text, value):
    assert parse_expression(text) == Constant(value)


def test_constants_of_different_types_differ():
    assert len({Constant(1), Constant(1.0), Constant(True)}) == 3


def test_underscore_assigns_only_in_splus():
    assert statements("x_1; y _ 'a_b'", underscore_assigns=True) == ["x <- 1", 'y <- "a_b"']
    assert statements("x_1") == ["x_1"]


def test_pasted_prompts_are_dropped_but_operators_are_not():
    assert statements("> x <- c(1,\n+ 2)\n> x\n>\n") == ["x <- c(1, 2)", "x"]
    assert statements("(a\n> b\n+ c)") == ["(a > b + c)"]


def test_pasted_output_is_explained():
    with pytest.raises(ParseError, match="delete what S printed"):
        parse_script("> 1\n[1] 1")


def test_newlines_end_only_whole_statements():
    assert statements("a +\r\n b\r\n-c\nif (a) b\n\nelse c") == ["a + b", "-c", "if (a) b else c"]


def test_comments_are_kept():
    text = "# one\nx <- '#' # two"
    assert [text[start:end] for start, end in parse_script(text).comments] == ["# one", "# two"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x <- 1\nf(a, b", "a.s:2: this '(' is never closed\n    f(a, b\n     ^"),
        ("x <- 'a", "a.s:1: this ' is never closed\n    x <- 'a\n         ^"),
        ("x <- )", "a.s:1: unexpected ')'\n    x <- )\n         ^"),
        ("x +\n", "a.s:1: something is missing at the end\n    x +\n       ^"),
    ],
)
def test_errors_are_located(text, message):
    with pytest.raises(ParseError) as caught:
        parse_script(text, "a.s")
    assert str(caught.value) == message


@pytest.mark.parametrize(
    "text",
    ["(" * 5000, "-" * 5000 + "x", "x" + "[1]" * 5000, "x^" * 5000 + "x", "f" + "()" * 5000],
    ids=["parentheses", "signs", "subscripts", "powers", "calls"],
)
def test_deep_nesting_is_refused(text):
    with pytest.raises(ParseError, match="nested more than 100 deep"):
        parse_expression(text)


def test_a_long_sum_needs_no_recursion():
    text = "y ~ " + " + ".join(f"x{number}" for number in range(5000))
    formula = parse_expression(text)
    for twin in pickle.loads(pickle.dumps(formula)), copy.deepcopy(formula):
        assert twin == formula
        assert hash(twin) == hash(formula)
    assert formula != parse_expression(text.replace("x0", "z"))
    assert deparse(formula) == text
    assert "x4999" in repr(formula)
    assert unchain(formula.operands[1])[0] == Name("x0")
    assert applied("+", Name("x0"), Name("x1")) in list(walk(formula))[-5010:]


PIECES = [*"()[]{}+-^~!$,;=<>_\n\"'`\\#%:1. ", "x", "[[", "<-", "if", "else", "for", "function"]


@given(st.lists(st.sampled_from(PIECES)).map("".join) | st.text(), st.booleans())
def test_any_text_gives_a_tree_or_a_located_error(text, underscore_assigns):
    try:
        script = parse_script(text, "a.s", underscore_assigns=underscore_assigns)
    except ParseError as error:
        assert str(error).startswith("a.s:")
        assert str(error).endswith("^")
    else:
        for node in script.statements:
            assert parse_expression(deparse(node)) == node
