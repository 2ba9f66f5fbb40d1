"""A form whose every line steps through a list of choices."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from companion.core.messages import Message, msg
from companion.games.trailhead.rules.state import Game
from companion.panel.keys import Item
from companion.panel.scene import ScreenContext
from companion.panel.widgets import choice, yes_no

SUPPLY_LABELS = {"markers": msg("Markers"), "compasses": msg("Compasses"), "water": msg("Water")}


def game_on(context: ScreenContext) -> Game:
    game = context.game.state
    assert isinstance(game, Game)
    return game


class Values(dict[str, Any]):
    """A form's present values, by key."""

    def line(
        self,
        label: Message,
        key: str,
        choices: Sequence[Any],
        words: Callable[[Any], str] = str,
    ) -> Item:
        return choice(label, choices, self[key], partial(self.__setitem__, key), words)

    def flag(self, label: Message, key: str) -> Item:
        return self.line(label, key, (False, True), yes_no)

    def pick(self, label: Message, key: str, words: Mapping[Any, str]) -> Item:
        """A line whose choices are the keys of `words`."""
        return self.line(label, key, list(words), words.__getitem__)
