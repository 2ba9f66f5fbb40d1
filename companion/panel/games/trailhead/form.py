"""A form whose every line steps through a list of choices."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from companion.games.fields import Json
from companion.games.trailhead.state import Game
from companion.panel.desk import Desk
from companion.panel.scene import Item
from companion.panel.widgets import stepped


def game_on(desk: Desk) -> Game:
    game = desk.game.state
    assert isinstance(game, Game)
    return game


def send_and_close(desk: Desk, command: Json) -> None:
    """After a refusal the form stays, to be put right."""
    if desk.send(command):
        desk.close_all()


def yes_no(value: bool) -> str:
    return "yes" if value else "no"


class Values(dict[str, Any]):
    def line(
        self,
        label: str,
        key: str,
        choices: Sequence[Any],
        words: Callable[[Any], str] = str,
    ) -> Item:
        return Item(label, value=words(self[key]), change=partial(self._step, key, choices))

    def _step(self, key: str, choices: Sequence[Any], by: int) -> None:
        if isinstance(choices, range):  # going round from 0 to the top would only surprise
            self[key] = max(choices.start, min(choices[-1], self[key] + by))
        else:
            self[key] = stepped(choices, self[key], by)
