"""Read a console transcript, and replay its Python side. `transcripts/README.md` has the format."""

import contextlib
import io
import re
import warnings
from dataclasses import dataclass
from pathlib import Path

FOLDER = Path(__file__).parent.parent / "transcripts"
NUMBER = re.compile(r"-?\d+\.?\d*(?:e[-+]\d+)?")


@dataclass
class Statement:
    python: str
    s: list[str]
    output: str

    def matches(self, printed: str) -> bool:
        if printed == self.output:
            return True
        return self.python.endswith("# up to sign") and equal_up_to_sign(printed, self.output)


def read(path: Path) -> list[Statement]:
    statements = []
    for block in re.split(r"^>>> ", path.read_text(encoding="utf-8"), flags=re.M)[1:]:
        python, *lines = block.splitlines(keepends=True)
        s = []
        while lines and lines[0].startswith("S> "):
            s.append(lines.pop(0).removeprefix("S> ").rstrip("\n"))
        statements.append(Statement(python.rstrip("\n"), s, "".join(lines)))
    return statements


def printed_by(code: str, names: dict) -> str:
    """What the Python REPL prints for one statement."""
    with contextlib.redirect_stdout(io.StringIO()) as printed, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        warnings.simplefilter("error", RuntimeWarning)
        exec(compile(code + "\n", "<stdin>", "single"), names)
    return printed.getvalue()


def equal_up_to_sign(ours: str, theirs: str) -> bool:
    """Whether two prints differ only in the signs of whole columns.

    Columns are counted from the right, and afresh below each line that holds no decimals.
    """
    if ours.replace("-", " ").split() != theirs.replace("-", " ").split():
        return False
    flipped: dict[int, bool] = {}
    for our_line, their_line in zip(ours.splitlines(), theirs.splitlines(), strict=True):
        cells = list(zip(our_line.split()[::-1], their_line.split()[::-1], strict=True))
        if not any(NUMBER.fullmatch(cell) and "." in cell for _, cell in cells):
            flipped = {}
        for column, (our_cell, their_cell) in enumerate(cells):
            is_signed = NUMBER.fullmatch(their_cell) and "." in their_cell and float(their_cell)
            differs = our_cell != their_cell
            if is_signed and flipped.setdefault(column, differs) != differs:
                return False
    return True
