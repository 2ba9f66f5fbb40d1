"""The forest path game: find a hidden path against the clock, and remember it."""

from companion.games.path.rules import PathRules

RULES = PathRules()
