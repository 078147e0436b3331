"""S's generic functions. They only forward to the result's own method."""

__all__: list[str] = []
