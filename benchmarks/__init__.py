"""Each module has `rows()`, which yields (what, beside, measured, target). `python -m benchmarks` runs them."""
