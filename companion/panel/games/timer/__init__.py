"""The timer alone, on the box."""

from companion.panel.games.timer.scenes import Timing, set_up
from companion.panel.scene import Face

FACE = Face(setup=set_up, play=Timing)
