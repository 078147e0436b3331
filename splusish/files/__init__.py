"""Readers for tables and S-PLUS dumps."""

from splusish.files.dumps import data_restore
from splusish.files.tables import read_csv, read_table
from splusish.files.triangles import read_triangle
from splusish.files.vectors import scan

__all__ = ["data_restore", "read_csv", "read_table", "read_triangle", "scan"]
