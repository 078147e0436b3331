"""Everyday S: moments."""

__all__: list[str] = []
