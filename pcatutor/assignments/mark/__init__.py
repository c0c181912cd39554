"""Stage 4: marks, doubts, and the instructor's decisions."""
