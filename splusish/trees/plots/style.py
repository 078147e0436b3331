"""S's graphical parameters for the plots of trees. One that is not given keeps the plot's own."""

from collections.abc import Callable
from typing import Any

from splusish.arguments import number
from splusish.graphics import styles

_SETTINGS = {
    "col": ["color"],
    "lty": ["linestyle"],
    "lwd": ["linewidth"],
    "cex": ["fontsize"],
    "font": ["fontweight", "fontstyle"],
}


def line_style(col: Any, lty: Any, lwd: Any) -> dict[str, Any]:
    """matplotlib's settings for a line."""
    return _given(styles.line_style, col=col, lty=lty, lwd=lwd)


def text_style(
    cex: Any = None,
    col: Any = None,
    font: Any = None,
    adj: Any = None,
    srt: Any = None,
    xpd: Any = None,
) -> dict[str, Any]:
    """matplotlib's settings for text."""
    style = _given(styles.text_style, cex=cex, col=col, font=font)
    if adj is not None:
        style["ha"] = ("left", "center", "right")[round(2 * number(adj, "adj", 0, 1))]
    if srt is not None:
        style["rotation"] = number(srt, "srt", -360, 360)
    if xpd is not None:
        style["clip_on"] = styles.is_clipped({"xpd": styles.check_parameter("xpd", xpd)})
    return style


def _given(convert: Callable[[styles.Style], dict[str, Any]], **values: Any) -> dict[str, Any]:
    given = {name: value for name, value in values.items() if value is not None}
    converted = convert(given)
    return {setting: converted[setting] for name in given for setting in _SETTINGS[name]}
