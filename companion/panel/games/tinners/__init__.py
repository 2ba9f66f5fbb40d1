"""Tinners' Trail on the box."""

from companion.panel.games.tinners.play import Play
from companion.panel.games.tinners.setup import SetUp
from companion.panel.scene import Face

FACE = Face(setup=SetUp, play=Play)
