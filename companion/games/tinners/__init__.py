"""Tinners' Trail, 2008 edition: a scorekeeper and a referee."""

from companion.games.tinners.rules import TinnersRules

RULES = TinnersRules()
