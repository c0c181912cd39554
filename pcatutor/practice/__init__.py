"""Exercises in a notebook, and the progress that they save."""

from pcatutor.practice.dashboard import progress, review
from pcatutor.practice.form import exercise

__all__ = ["exercise", "progress", "review"]
