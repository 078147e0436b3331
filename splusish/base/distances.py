"""Everyday S: distances."""

__all__: list[str] = []
