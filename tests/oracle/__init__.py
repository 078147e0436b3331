"""Comparisons with a live R. They are commands, and no part of the default tests."""
