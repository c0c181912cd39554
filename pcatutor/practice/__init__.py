"""Exercises in a notebook, and the progress that they save."""
