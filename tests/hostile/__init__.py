"""Hostile input to every public function: `python -m tests.hostile --help`."""
