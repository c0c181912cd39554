"""Stage 2: the notebook that goes out, and the magics that run in it."""
