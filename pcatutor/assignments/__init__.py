"""Course assignments: one notebook out, numbers that vary by student, and a class graded without running any of it."""


class AssignmentError(ValueError):
    """Something that the reader must put right. The message says what and where."""
