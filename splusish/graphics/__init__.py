"""S's pen-and-paper graphics: a current plot, and functions that add to it."""

__all__: list[str] = []
