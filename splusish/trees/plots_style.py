"""S's graphical parameters, as the plots of trees take them."""

from typing import Any

from splusish.arguments import flag, number, whole
from splusish.drawing.tree_outline import FONT_SIZE


def line_style(col: Any, lty: Any, lwd: Any) -> dict[str, Any]:
    """matplotlib's settings for a line. None leaves one as it is."""
    style: dict[str, Any] = {}
    if col is not None:
        style["color"] = col
    if lty is not None:
        style["linestyle"] = ["-", "--", ":", "-."][lty - 1]
    if lwd is not None:
        style["linewidth"] = number(lwd, "lwd", 0, 1000)
    return style


def text_style(
    cex: Any = None,
    col: Any = None,
    font: Any = None,
    adj: Any = None,
    srt: Any = None,
    xpd: Any = None,
) -> dict[str, Any]:
    """matplotlib's settings for text. None leaves one as it is."""
    style = line_style(col, None, None)
    if cex is not None:
        style["fontsize"] = FONT_SIZE * number(cex, "cex", 0.1, 100)
    if font is not None:
        face = whole(font, "font", 1, 4)
        style["weight"] = "bold" if face in (2, 4) else "normal"
        style["style"] = "italic" if face in (3, 4) else "normal"
    if adj is not None:
        style["ha"] = ("left", "center", "right")[round(2 * number(adj, "adj", 0, 1))]
    if srt is not None:
        style["rotation"] = number(srt, "srt", -360, 360)
    if xpd is not None and xpd == xpd:  # S's NA means no clipping at all
        style["clip_on"] = not flag(xpd, "xpd")
    return style
