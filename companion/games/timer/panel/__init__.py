"""The timer alone, on the box."""

from companion.core.messages import msg
from companion.games.timer.panel.scenes import Timing, set_up
from companion.panel.scene import GameScreens

SCREENS = GameScreens(setup=set_up, play=Timing, quick_start=msg("timer"))
