"""Read the files that people bring: `read_cells` gives their text, `read_table` their data."""

from .cells import Cells, read_cells
from .errors import TableError, TooLargeError
from .table import read_table

__all__ = ["Cells", "TableError", "TooLargeError", "read_cells", "read_table"]
