"""Everyday S."""

__all__: list[str] = []
