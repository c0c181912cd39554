"""Stage 1: the assignment, as its TOML file describes it and as a notebook remembers it."""
