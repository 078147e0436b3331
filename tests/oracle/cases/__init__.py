"""Generators of random calls, one file a topic. `tests/oracle/case.py` says how."""
