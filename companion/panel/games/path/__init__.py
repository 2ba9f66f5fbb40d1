"""The path game on the box."""

from companion.panel.games.path.play import Forest
from companion.panel.games.path.setup import set_up
from companion.panel.scene import Face

FACE = Face(setup=set_up, play=Forest)
