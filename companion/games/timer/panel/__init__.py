"""The timer alone, on the box."""

from companion.games.timer.panel.scenes import Timing, set_up
from companion.panel.scene import GameScreens

SCREENS = GameScreens(setup=set_up, play=Timing)
