"""A formatted table inside a report."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from splusish.settings import current_options


@dataclass(frozen=True)
class Grid:
    """A table's lines on the console, and its cells for export.

    `matrix_report` and `vector_report` make these. Make one yourself for a table that has a
    layout of its own.
    """

    lines: Sequence[str]
    columns: Sequence[Sequence[str]]  # the formatted cells, column by column
    column_names: Sequence[str] | None = None
    row_names: Sequence[str] | None = None
    corner: str = ""  # the heading of the row names
    right: bool = True  # which way the cells are justified
    title: str = ""  # a caption, for a table that the lines around it would otherwise explain


Report = Iterator[str | Grid]


def report_lines(report: Iterable[str | Grid]) -> list[str]:
    """A report as the lines of the console."""
    lines: list[str] = []
    for part in report:
        if isinstance(part, Grid):
            lines.extend(part.lines)
        else:
            lines.append(part)
    return lines


def entries_shown(count: int) -> int:
    """How many of a vector's entries `max_print` lets through. One over is not worth a note."""
    most = current_options().max_print
    return count if count <= most + 1 else most


def omission(what: str) -> str:
    """The line that stands for whatever `max_print` cut off."""
    return f""" [ reached 'max' / getOption("max.print") -- omitted {what} ]"""
