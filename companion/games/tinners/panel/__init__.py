"""Tinners' Trail on the box."""

from companion.games.tinners.panel.play import PlayScreen
from companion.games.tinners.panel.setup import SetUp
from companion.panel.scene import GameScreens

SCREENS = GameScreens(setup=SetUp, play=PlayScreen)
