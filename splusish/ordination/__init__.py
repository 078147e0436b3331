"""Components, factors, canonical variates and maps."""

__all__: list[str] = []
