"""Everyday S: tables."""

__all__: list[str] = []
