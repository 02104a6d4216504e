"""Moving results between languages, and comparing them."""

from .all_equal import Comparison, all_equal
from .rds import read_rds, write_rds

__all__ = ["Comparison", "all_equal", "read_rds", "write_rds"]
