"""Linear models, and the methods that rest on them."""

__all__: list[str] = []
