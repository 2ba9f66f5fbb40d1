"""Drivers for the box's parts, and their fakes. They know no game.

Every module in this package is private to the companion and may change.
"""

__all__: list[str] = []
