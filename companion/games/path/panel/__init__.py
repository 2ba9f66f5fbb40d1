"""The path game on the box."""

from companion.games.path.panel.play import PlayScene
from companion.games.path.panel.setup import set_up
from companion.panel.scene import GameScreens

SCREENS = GameScreens(setup=set_up, play=PlayScene)
