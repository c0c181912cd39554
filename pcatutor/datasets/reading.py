"""The reader's names at the address that 0.1.0's manual gave them."""

from pcatutor.tables import TableError, TooLargeError, read_cells

__all__ = ["TableError", "TooLargeError", "read_cells"]
