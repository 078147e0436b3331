"""Everyday S: summaries."""

__all__: list[str] = []
