"""Ordination: principal components, factors, canonical variates and maps of distances."""

from splusish.ordination.prcomp import prcomp
from splusish.ordination.princomp import princomp
from splusish.ordination.rotation import promax, quartimax, varimax

__all__ = ["prcomp", "princomp", "promax", "quartimax", "varimax"]
