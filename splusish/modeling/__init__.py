"""What every model shares: its call, formula, model frame and design matrix."""

__all__: list[str] = []
