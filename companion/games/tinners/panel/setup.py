"""Choosing the players and the mode."""

from companion.core.errors import GameError
from companion.games.tinners import RULES
from companion.games.tinners.panel.parts import Dial
from companion.games.tinners.rules.board import Board
from companion.panel.context import ScreenContext
from companion.panel.scene import Item, Key
from companion.panel.seats import Seats
from companion.panel.widgets import Menu

_MODES = {"score": "score only", "referee": "referee"}
_DOUBTS = {"start": "cubes", "tin": "cubes", "copper": "cubes", "neighbours": "borders"}


class SetUp(Menu):
    def __init__(self, context: ScreenContext) -> None:
        self._seats = Seats(context, RULES.kind, RULES.seats)
        mode = self._seats.last_options.get("mode", "score")
        self._mode = Dial("Mode", list(_MODES), mode, _MODES.__getitem__)
        self._board: Board | None
        try:
            self._board = context.library(RULES)
        except GameError:  # score only does without it, and starting the referee says what is wrong
            self._board = None
        super().__init__(context, RULES.title, self._lines, Key(self._go_on, "start"))

    def _lines(self) -> list[Item]:
        about = ("Edition", self._board.edition) if self._board else ("Board file", "broken")
        return [self._seats.item(), self._mode.item(), Item(about[0], None, about[1])]

    def _go_on(self) -> None:
        """Only the referee uses the map, so only it needs the warning."""
        doubts = [
            Item(place.name, None, ", ".join(dict.fromkeys(_DOUBTS.get(f, f) for f in facts)))
            for place in (self._board.places.values() if self._board else ())
            if (facts := place.unconfirmed)
        ]
        if self._mode.value == "referee" and doubts:
            start = Key(self._start, "start")
            self.context.push(Menu(self.context, "Unconfirmed on map", lambda: doubts, start))
        else:
            self._start()

    def _start(self) -> None:
        self.context.new_game(RULES.kind, self._seats.names(), {"mode": self._mode.value})
