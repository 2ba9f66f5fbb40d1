"""The screens of a game that has only rules: its seats, and then a list of what it offers."""

from functools import partial
from typing import Any

from companion.core.messages import joined, msg
from companion.core.moves import Command
from companion.core.rules import Rules
from companion.panel.canvas import Canvas
from companion.panel.context import ScreenContext
from companion.panel.fonts import MEDIUM
from companion.panel.scene import GameScreens, Item, Key, Keys, Scene
from companion.panel.seats import Seats
from companion.panel.widgets import Menu, MessageScreen
from companion.panel.winner import draw_winner
from companion.registry import part_of, rules_for


def screens_for(kind: str) -> GameScreens:
    """A game's own screens, or else plain ones."""
    if panel := part_of(kind, "panel"):
        screens: GameScreens = panel.SCREENS
        return screens
    return GameScreens(setup=partial(_set_up, rules_for(kind)), play=_Offers)


def _set_up(rules: Rules[Any], context: ScreenContext) -> Scene:
    seats = Seats(context, rules.kind, rules.seats)
    begin = Key(lambda: context.new_game(rules.kind, seats.names()), msg("play"))
    return Menu(context, rules.title, lambda: [seats.item()], begin)


class _Offers(Scene):
    """Whose turn it is, what the game waits for, and one offer at a time."""

    _chosen = 0

    def keys(self) -> Keys:
        game, offers = self.context.game, self.context.game.playable()
        if game.rules.outcome(game.state):
            return {"start": Key(self.context.play_again, msg("again"))}
        if not offers:
            return {}
        command = offers[self._chosen % len(offers)].command
        return {
            "left": Key(partial(self._turn, -1), msg("change")),
            "right": Key(partial(self._turn, 1), msg("change")),
            "go": Key(partial(self._send, command), msg("choose")),
        }

    def draw(self, canvas: Canvas) -> None:
        game, offers = self.context.game, self.context.game.playable()
        if game.rules.outcome(game.state):
            draw_winner(canvas, game)
            return
        seat = game.rules.active(game.state)
        title = game.rules.title if seat is None else game.state.names[seat]
        canvas.fit(0, 0, 128, 16, title, align="center")
        canvas.wrap(0, 17, 128, game.rules.waiting(game.state), lines=3, align="center")
        if offers:
            canvas.rect(0, 42, 128, MEDIUM.height, fill=True)
            label = offers[self._chosen % len(offers)].label
            canvas.fit(0, 42, 128, MEDIUM.height, label, align="center", ink=False)

    def menu(self) -> list[Item]:
        game = self.context.game
        scores = zip(game.state.names, game.rules.scores(game.state), strict=True)
        lines = joined((joined([name, score]) for name, score in scores), ", ")
        screen = MessageScreen(self.context, msg("Scores"), lines)
        return [Item(msg("Scores"), partial(self.context.push, screen))]

    def _turn(self, by: int) -> None:
        self._chosen += by

    def _send(self, command: Command) -> None:
        if self.context.send(command):
            self._chosen = 0
