"""Everyday S: text."""

__all__: list[str] = []
