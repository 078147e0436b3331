"""Hierarchical, k-means and nearest-neighbour clustering."""

__all__: list[str] = []
