"""Choosing the players and the mode."""

from dataclasses import replace
from functools import partial

from companion.core.errors import GameError
from companion.core.messages import msg
from companion.games.tinners import RULES
from companion.games.tinners.rules.board import Board
from companion.games.tinners.rules.state import PRINTED_SEATS
from companion.games.tinners.rules.words import edition_words
from companion.panel.clock_form import ClockForm
from companion.panel.keys import Item, Key, Keys, appended
from companion.panel.scene import ScreenContext
from companion.panel.seats import Seats, SetUpForm
from companion.panel.widgets import MessageScreen, choice

_MODES = {"score": msg("score only"), "referee": msg("referee")}


class _Warning(MessageScreen):
    def keys(self) -> Keys:
        keys = super().keys()
        back = Key(self.context.pop, msg("back"))
        return {**keys, "ok": Key(keys["go"].tap), self.context.no: back}


class SetUp(SetUpForm):
    def __init__(self, context: ScreenContext) -> None:
        self._seats = Seats(context, RULES.kind, RULES.seats, usual=PRINTED_SEATS[0])
        self._clock = ClockForm(self._seats.last_options, self._seats.names)
        self._set_mode(self._seats.last_options.get("mode", "score"))
        self._board: Board | None
        try:
            self._board = context.library(RULES)
        except GameError:  # score only does without it, and starting the referee says what is wrong
            self._board = None
        super().__init__(
            context, RULES.title, self._seats, self._lines, Key(self._go_on, msg("start"))
        )

    def keys(self) -> Keys:
        """Taps go round the printed numbers of players. Two players take a hold."""
        keys = super().keys()
        if self.cursor == 0 and "left" in keys:
            keys["left"] = replace(keys["left"], tap=partial(self._step_seats, -1))
            keys["right"] = replace(keys["right"], tap=partial(self._step_seats, 1))
            if not self._has_turns and self._seats.count >= PRINTED_SEATS[0]:
                keys["left"] = replace(
                    keys["left"], hold=self._seat_two, hold_label=msg("2 players")
                )
        return keys

    def _step_seats(self, by: int) -> None:
        fewest, most = PRINTED_SEATS
        count = self._seats.count + by
        self._seats.wanted = most if count < fewest else fewest if count > most else count

    def _seat_two(self) -> None:
        self._seats.wanted = RULES.seats[0]

    def _set_mode(self, mode: str) -> None:
        self._mode = mode
        self._seats.limits = PRINTED_SEATS if mode == "referee" else RULES.seats

    def _lines(self) -> list[Item]:
        if self._seats.count < PRINTED_SEATS[0]:
            about = Item(msg("Outside printed rules"))
        elif self._board:
            about = Item(msg("Edition"), None, edition_words(self._board.edition))
        else:
            about = Item(msg("Board file"), None, msg("broken"))
        clock = self._clock.items() if self._has_turns else []
        mode = choice(msg("Mode"), list(_MODES), self._mode, self._set_mode, _MODES.__getitem__)
        return [mode, about, *appended(clock)]

    @property
    def _has_turns(self) -> bool:
        return self._mode == "referee"

    def _go_on(self) -> None:
        """Only the referee uses the map, so only it needs the warning."""
        places = self._board.places.values() if self._board else ()
        if self._mode == "referee" and any(place.unconfirmed for place in places):
            words = msg(
                "It is traced from a photo. The box asks about an unclear spot when it matters."
            )
            start = Key(self._start, msg("start"))
            self.context.push(_Warning(self.context, msg("Our map"), words, start))
        else:
            self._start()

    def _start(self) -> None:
        options = {"mode": self._mode} | (self._clock.options() if self._has_turns else {})
        self.context.new_game(RULES.kind, self._seats.names(), options)
