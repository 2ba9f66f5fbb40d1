"""Drawn dice and trays, for the virtual box, the tests and training."""
