"""S scripts to Python."""

__all__: list[str] = []
