"""Linear algebra, compiled loops and their limits."""
