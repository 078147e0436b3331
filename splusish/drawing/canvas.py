"""Where plots go: the current device, its page of panels, and the current Axes.

This is the one place that imports pyplot.
"""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any
from weakref import WeakSet

from splusish.arguments import describe
from splusish.errors import ArgumentError, SplusError

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

# Okabe and Ito's colours, which colour-blind readers can tell apart.
PALETTE = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000", "#8C7F00")
MARKERS = ("o", "^", "s", "D", "v", "P", "X")
INK, FAINT = "#222222", "#BBBBBB"

Size = tuple[float, float]
_USUAL_SIZE = (7.0, 5.5)
_STYLE: dict[Any, Any] = {"text.parse_math": False, "legend.frameon": False}  # a $ is a dollar
_UNCOUNTED = {"figure.max_open_warning": 0}  # S draws any number of pages without complaint


class Device:
    """The screen, where each page is a pyplot figure. A file device overrides the page methods."""

    def __init__(self) -> None:
        self.figure: Figure | None = None
        self.axes: Axes | None = None
        self.grid, self.by_row, self.panels_used = (1, 1), True, 0
        self.parameters: dict[str, Any] = {}  # what `par` has set
        self.windows: WeakSet[Figure] = WeakSet()

    def divide(self, rows: int, columns: int, by_row: bool = True) -> None:
        """Put the plots that follow in the panels of a new page."""
        self.grid, self.by_row, self.panels_used = (rows, columns), by_row, 0

    def next_panel(self, size: Size | None = None) -> Axes:
        """The Axes for a new plot, which would like a page of `size` inches to itself."""
        rows, columns = self.grid
        shape = {"box_aspect": 1 if self.parameters.get("pty") == "s" else None}
        if self.parameters.pop("new", False) and self.figure and self.axes in self.figure.axes:
            place: Any = self.axes.get_subplotspec()
            return self.figure.add_subplot(place, facecolor="none", **shape)
        if self.figure is None or self.panels_used in (0, rows * columns):
            divided = (min(4.5 * columns, 13), min(4 * rows, 10))
            self.figure = self.new_page(divided if rows * columns > 1 else size or _USUAL_SIZE)
            self.panels_used = 0
        panel = self.panels_used
        self.panels_used += 1
        position = panel if self.by_row else panel % rows * columns + panel // rows
        return self.figure.add_subplot(rows, columns, position + 1, **shape)

    def new_page(self, size: Size) -> Figure:
        """Finish with `self.figure`, if there is one, and return a blank figure."""
        from matplotlib import pyplot

        with _settings(_UNCOUNTED):
            page = pyplot.figure(figsize=size, layout="constrained")
        self.windows.add(page)
        return page

    def close(self) -> None:
        """Close the windows of this device."""
        while self.windows:
            from matplotlib import pyplot

            pyplot.close(self.windows.pop())

    def refresh(self, figure: Figure) -> None:
        """Show a page that has changed, if someone is at a prompt; never block."""
        from matplotlib import pyplot

        is_inline = "inline" in pyplot.get_backend()
        if not (is_inline or hasattr(sys, "ps1")):
            return
        number = getattr(figure, "number", -1)
        if not (pyplot.fignum_exists(number) and pyplot.figure(number) is figure):
            # Its window was closed, or a notebook has shown it and closed it. Open it again.
            same: Any = lambda **_: figure  # noqa: E731
            with _settings(_UNCOUNTED):
                pyplot.figure(FigureClass=same)
        if figure.canvas.required_interactive_framework:
            figure.show()
            figure.canvas.draw_idle()


# The open devices. Plots go to the last.
DEVICES = [Device()]


@contextmanager
def plotting(ax: Axes | None = None, size: Size | None = None) -> Iterator[Axes]:
    """Draw a new plot: on `ax` if the user gave one, or else in the device's next panel."""
    from matplotlib.axes import Axes

    if ax is not None and not isinstance(ax, Axes):
        raise ArgumentError(f"ax must be a matplotlib Axes, not {describe(ax)}")
    device = DEVICES[-1]
    with _settings(_STYLE):
        device.axes = axes = ax or device.next_panel(size)
        with _without_mathtext(axes):
            yield axes
    if device.figure is not None and axes.figure is device.figure:
        device.refresh(device.figure)


@contextmanager
def adding(ax: Axes | None = None) -> Iterator[Axes]:
    """Add to `ax`, or to the current plot."""
    current = DEVICES[-1].axes if ax is None else ax
    if current is None:
        raise SplusError("there is no plot to add to: call plot() first")
    with plotting(current) as axes:
        yield axes


@contextmanager
def _settings(wanted: dict[Any, Any]) -> Iterator[None]:
    """Unlike `rc_context`, this does not undo what a notebook sets up for its first figure."""
    from matplotlib import rcParams

    before = {name: rcParams[name] for name in wanted}
    rcParams.update(wanted)
    try:
        yield
    finally:
        rcParams.update(before)


@contextmanager
def _without_mathtext(ax: Axes) -> Iterator[None]:
    """The titles and ticks that we write stay text, on any Axes; matplotlib's may be mathtext."""
    from matplotlib.ticker import LogFormatter, ScalarFormatter

    def ticks(axis: Any) -> list[Any]:
        return [x for tick in axis.majorTicks + axis.minorTicks for x in (tick.label1, tick.label2)]

    def set_parsing(texts: list[Any], parse: bool) -> None:
        for text in texts:
            if "$" not in text.get_text():
                text.set_parse_math(parse)

    titles = [ax.title, ax.xaxis.label, ax.yaxis.label]
    set_parsing([*titles, *ticks(ax.xaxis), *ticks(ax.yaxis)], False)
    try:
        yield
    finally:
        set_parsing(titles, True)
        for axis in (ax.xaxis, ax.yaxis):
            # A logarithmic scale, which the user may yet choose, labels its ticks in mathtext.
            if isinstance(axis.get_major_formatter(), ScalarFormatter | LogFormatter):
                for label in ticks(axis):
                    label.set_parse_math(True)
