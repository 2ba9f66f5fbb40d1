"""Checks of the machine and its parts, for both `companion doctor` and the Self-test menu."""
