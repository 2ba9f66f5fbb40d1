"""Measures the box against baselines taken in the same run. Run it with `./run bench`."""
