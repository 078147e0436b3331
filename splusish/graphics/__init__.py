"""S's everyday graphics, drawn with matplotlib."""

from splusish.graphics.bars import barplot
from splusish.graphics.boxes import boxplot
from splusish.graphics.curves import curve
from splusish.graphics.devices import (
    dev_new,
    dev_off,
    graphics_off,
    graphsheet,
    jpeg,
    motif,
    pdf,
    png,
    postscript,
    svg,
    trellis_device,
    win_graph,
    x11,
)
from splusish.graphics.distributions import hist, qqline, qqnorm, qqplot, rug
from splusish.graphics.margins import axis, box, legend, mtext, title
from splusish.graphics.palettes import gray, grey, heat_colors, rainbow
from splusish.graphics.panels import pairs
from splusish.graphics.parameters import par
from splusish.graphics.scatter import eqscplot, matplot, points
from splusish.graphics.shapes import abline, arrows, polygon, rect, segments

__all__ = [
    "abline",
    "arrows",
    "axis",
    "barplot",
    "box",
    "boxplot",
    "curve",
    "dev_new",
    "dev_off",
    "eqscplot",
    "graphics_off",
    "graphsheet",
    "gray",
    "grey",
    "heat_colors",
    "hist",
    "jpeg",
    "legend",
    "matplot",
    "motif",
    "mtext",
    "pairs",
    "par",
    "pdf",
    "png",
    "points",
    "polygon",
    "postscript",
    "qqline",
    "qqnorm",
    "qqplot",
    "rainbow",
    "rect",
    "rug",
    "segments",
    "svg",
    "title",
    "trellis_device",
    "win_graph",
    "x11",
]
