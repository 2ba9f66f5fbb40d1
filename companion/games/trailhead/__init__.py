"""Trailhead: the box keeps the supplies and the turn. The tiles and cards stay on the table."""

from companion.games.trailhead.rules import TrailheadRules

RULES = TrailheadRules()
