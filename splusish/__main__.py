"""python -m splusish."""
