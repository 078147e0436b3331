"""Ordination: principal components, factors, canonical variates and maps of distances."""

from splusish.ordination.rotation import promax, quartimax, varimax

__all__ = ["promax", "quartimax", "varimax"]
