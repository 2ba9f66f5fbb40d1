"""The games' rules. Pure: no I/O, no clock and no hidden randomness."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:  # the settings use this package's parsers before the OLED is lit
    from companion.games.rules import Rules

# Naming a game here registers its rules, its screens and its page.
KINDS = ("timer", "path", "trailhead", "tinners")


def rules_for(kind: str) -> "Rules[Any]":
    """Imported on first use, so that the box starts with only the game it needs."""
    rules: Rules[Any] = import_module(f"companion.games.{kind}").RULES
    return rules
