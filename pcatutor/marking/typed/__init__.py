"""What people type: one language for numbers, vectors and matrices, which is read without being run."""

from pcatutor.marking.typed.answers import LONGEST, is_literal, read
from pcatutor.marking.typed.errors import Unreadable, quoted
from pcatutor.marking.typed.spelling import respelled

__all__ = ["LONGEST", "Unreadable", "is_literal", "quoted", "read", "respelled"]
