"""Ordination: principal components, factors, canonical variates and maps of distances."""

from splusish.ordination.cancor import cancor
from splusish.ordination.cmdscale import cmdscale
from splusish.ordination.corresp import corresp
from splusish.ordination.factanal import factanal
from splusish.ordination.nonmetric import Shepard, isoMDS, sammon
from splusish.ordination.points import flip
from splusish.ordination.prcomp import prcomp
from splusish.ordination.princomp import princomp
from splusish.ordination.rotation import promax, quartimax, varimax
from splusish.ordination.tetrads import tetrads

__all__ = [
    "Shepard",
    "cancor",
    "cmdscale",
    "corresp",
    "factanal",
    "flip",
    "isoMDS",
    "prcomp",
    "princomp",
    "promax",
    "quartimax",
    "sammon",
    "tetrads",
    "varimax",
]
