"""Read a script and those that it sources, and keep track of their comments."""

import ast
import re
from bisect import bisect_left
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from splusish.errors import SplusError
from splusish.files.source import read_text
from splusish.porting import code
from splusish.porting.code import Comment
from splusish.porting.refusals import Remark, ScriptError
from splusish.porting.scopes import is_call
from splusish.syntax.nodes import Apply, Constant, Node
from splusish.syntax.parser import Script, parse_script

SUFFIXES = {".r": "R", ".ssc": "S-PLUS", ".s": "S-PLUS", ".q": "S-PLUS"}
_UNDERSCORE_ASSIGNS = {"R": False, "S-PLUS": True}
_MOST_SOURCED = 200
_BLANK_LINE_ABOVE = re.compile(r"\n[ \t>]*\n[ \t>]*\Z")
# `scan()` reads the numbers that follow it in the script, as far as a blank line.
_TYPED_NUMBERS = re.compile(
    r"""^([^#"'\n]*\bscan\()(\).*)((?:\n[ \t]*[-.\dN][-+.\d \teENA]*$)+)""", re.MULTILINE
)


class Step(NamedTuple):
    """A statement at the top level of a script. No node stands for the script's end."""

    script: Script
    node: Node | None
    prints: bool  # `source` prints only what is printed explicitly

    @property
    def file_name(self) -> str:
        """The name of the script's file, without its folder."""
        return Path(self.script.source.name or "").name


def dialect_of(path: Path) -> str:
    """The dialect that a file's suffix suggests."""
    return SUFFIXES.get(path.suffix.lower(), "R")


def read_steps(path: Path, dialect: str, encoding: str | None = None) -> list[Step]:
    """The statements of a script, with those of each script that it sources in their place."""
    return steps_of(read_text(path, encoding=encoding)[1], path, dialect, encoding)


def steps_of(text: str, path: Path, dialect: str, encoding: str | None = None) -> list[Step]:
    """`read_steps`, for text that has been read."""
    opened: list[Path] = []

    def steps(text: str, chain: list[Path]) -> Iterator[Step]:
        text = _TYPED_NUMBERS.sub(_scanned_in_place, text)
        script = parse_script(text, str(chain[-1]), underscore_assigns=_UNDERSCORE_ASSIGNS[dialect])
        for node in script.statements:
            if not (name := _sourced_name(node)):
                yield Step(script, node, len(chain) == 1)
                continue
            try:
                sourced = _sourced_path(name, chain, len(opened))
                _, inner = read_text(sourced, encoding=encoding)
            except SplusError as error:
                raise ScriptError(script.source.point(node.span, str(error))) from None
            opened.append(sourced)
            yield from steps(inner, [*chain, sourced])
        yield Step(script, None, False)

    return list(steps(text, [path]))


def _scanned_in_place(typed: re.Match[str]) -> str:
    """The numbers become `scan`'s text. Their lines stay, blank, so that the rest keep theirs."""
    before, after, numbers = typed.groups()
    return f'{before}text = "{" ".join(numbers.split())}"{after}' + "\n" * numbers.count("\n")


def _sourced_name(node: Node) -> str | None:
    if isinstance(node, Apply) and is_call(node, "source") and len(node.arguments) == 1:
        (argument,) = node.arguments
        if argument.name in (None, "file") and isinstance(argument.value, Constant):
            return argument.value.value if isinstance(argument.value.value, str) else None
    return None


def _sourced_path(name: str, chain: list[Path], so_far: int) -> Path:
    path = Path(name)
    if not path.exists() and (chain[-1].parent / name).exists():
        path = chain[-1].parent / name
    if path.resolve() in map(Path.resolve, chain):
        raise SplusError(f"'{name}' sources itself, so it would never end")
    if so_far >= _MOST_SOURCED:
        raise SplusError(f"a script may source at most {_MOST_SOURCED} files")
    return path


class Comments:
    """Hands out a script's comments and blank lines, each once, as the translation reaches them."""

    def __init__(self, script: Script) -> None:
        self.source, self._spans = script.source, script.comments
        self.raised: set[Remark] = set()  # the refusals that have their `raise`
        self._next = 0

    def before(self, node: Node | None) -> list[ast.stmt]:
        """What stands above a statement; for None, all the rest."""
        found = self.up_to(node.span.start if node else len(self.source.text))
        return found + self._gap(node.span.start) if node else found

    def after(self, node: Node) -> list[ast.stmt]:
        """What stands inside a statement, or after it on its last line."""
        text, end = self.source.text, node.span.end
        if self._next < len(self._spans):
            following = self._spans[min(bisect_left(self._spans, (end, 0)), len(self._spans) - 1)]
            if following.start >= end and self._is_beside(end, following.start):
                end = following.end
        inner = self.up_to(min(end, len(text)))
        comments = [one for one in inner if isinstance(one, Comment) and one.text]
        return [Comment(one.text, trails=len(comments) == 1) for one in comments]

    def up_to(self, offset: int) -> list[ast.stmt]:
        """The comments that start before a place."""
        found: list[ast.stmt] = []
        while self._next < len(self._spans) and self._spans[self._next].start < offset:
            start, end = self._spans[self._next]
            found += [*self._gap(start), Comment(self.source.text[start:end])]
            self._next += 1
        return found

    def quoted(self, node: Node) -> list[ast.stmt]:
        """A statement's own text, as comments."""
        self.up_to(node.span.end)
        text = self.source.text[node.span.start : node.span.end]
        return [Comment(f"# {line}") for line in text.splitlines()]

    def refused(self, node: Node, refusals: list[Remark]) -> list[ast.stmt]:
        """What stands in for a statement that cannot be translated."""
        self.raised.update(refusals)
        reasons = code.literal("; ".join(dict.fromkeys(one.message for one in refusals)))
        error = code.call(code.name("NotImplementedError"), reasons)
        return [*self.quoted(node), ast.Raise(error, None)]

    def _is_beside(self, end: int, start: int) -> bool:
        return start - end < 200 and not self.source.text[end:start].strip(" \t;")

    def _gap(self, offset: int) -> list[ast.stmt]:
        """A blank line, if the line above this place is one and nothing precedes it on its own."""
        before = self.source.text[max(0, offset - 200) : offset]
        return [Comment()] if _BLANK_LINE_ABOVE.search(before) else []
