"""pandas values that print as S does."""

__all__: list[str] = []
