"""Readers for tables and S-PLUS dumps."""

__all__: list[str] = []
