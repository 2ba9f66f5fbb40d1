"""Trailhead on the box."""

from companion.games.trailhead.panel.play import PlayScreen
from companion.games.trailhead.panel.setup import setup
from companion.panel.scene import GameScreens

SCREENS = GameScreens(setup=setup, play=PlayScreen)
