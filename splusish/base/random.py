"""Everyday S: random."""

__all__: list[str] = []
