"""S source text, and messages that point into it."""

import re
from bisect import bisect_right
from functools import cached_property

from splusish.errors import SplusError
from splusish.syntax.nodes import Span

_CONTEXT = 60  # characters shown on either side of the place, where a line is long


class Source:
    """The text of a script or of a formula, and the name of its file if it has one."""

    def __init__(self, text: str, name: str | None = None) -> None:
        self.text, self.name = text, name

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(newline.end() for newline in re.finditer("\n", self.text)), len(self.text) + 1]

    def line_of(self, offset: int) -> int:
        """The number, from 1, of the line that holds a character."""
        return bisect_right(self._line_starts, min(offset, len(self.text)))

    def line(self, number: int) -> str:
        """The text of a line."""
        return self.text[self._line_starts[number - 1] : self._line_starts[number] - 1].rstrip("\r")

    def point(self, span: Span, message: str) -> str:
        """A message above the line that it is about, with carets under the place.

        >>> print(Source("y ~ x + zz").point(Span(8, 10), "there is no column 'zz'"))
        there is no column 'zz'
            y ~ x + zz
                    ^^
        """
        number = self.line_of(span.start)
        line_start, line_end = self._line_starts[number - 1], self._line_starts[number] - 1
        first, last = max(line_start, span.start - _CONTEXT), min(line_end, span.start + _CONTEXT)
        before = ("..." if first > line_start else "") + self.text[first : span.start]
        shown = before + self.text[span.start : last] + ("..." if last < line_end else "")
        shown = "".join(letter if letter.isprintable() else " " for letter in shown).rstrip()
        carets = "^" * max(1, min(span.end, last) - span.start)
        if self.name:
            message = f"{self.name}:{number}: {message}"
        elif "\n" in self.text.strip():
            message = f"line {number}: {message}"
        return f"{message}\n    {shown}\n    {' ' * len(before)}{carets}"


class ParseError(SplusError):
    """Text that is not S. The message shows the line, with a caret under the place."""
