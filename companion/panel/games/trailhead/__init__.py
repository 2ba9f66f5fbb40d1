"""Trailhead on the box."""

from companion.panel.games.trailhead.play import Play
from companion.panel.games.trailhead.setup import setup
from companion.panel.scene import Face

FACE = Face(setup=setup, play=Play)
