"""Stage 3: the files that come back, what is in them, and whose they are."""
