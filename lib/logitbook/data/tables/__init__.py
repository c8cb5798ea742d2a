"""A user's file as a table of text, and that table as X and y."""

from .regression_data import RegressionData, read_data
from .table import Table, folded, read_table

__all__ = ["RegressionData", "Table", "folded", "read_data", "read_table"]
