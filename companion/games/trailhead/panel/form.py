"""A form whose every line steps through a list of choices."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from companion.games.trailhead.rules.state import Game
from companion.panel.context import ScreenContext
from companion.panel.scene import Item
from companion.panel.widgets import choice


def game_on(context: ScreenContext) -> Game:
    game = context.game.state
    assert isinstance(game, Game)
    return game


class Values(dict[str, Any]):
    def line(
        self,
        label: str,
        key: str,
        choices: Sequence[Any],
        words: Callable[[Any], str] = str,
    ) -> Item:
        return choice(label, choices, self[key], partial(self.__setitem__, key), words)
