"""The forms that correct a player's exit or seconds from the buttons."""

from functools import partial

from companion.core.messages import msg, verbatim
from companion.core.moves import Command
from companion.games.path.rules.state import PathState
from companion.panel.keys import Item, Key, appended
from companion.panel.scene import ScreenContext
from companion.panel.widgets import Menu, choice, confirm, stepped_seconds, yes_no


def correction_items(context: ScreenContext, state: PathState) -> list[Item]:
    if state.over and not state.human:
        return []

    def open_form(seat: int) -> None:
        form = _Form(context, seat)
        context.push(Menu(context, verbatim(form.name), form.items, Key(form.save, msg("save"))))

    players = [
        Item(verbatim(name), partial(open_form, seat)) for seat, name in enumerate(state.names)
    ]

    def choose_player() -> None:
        context.push(Menu(context, msg("Correct"), lambda: players))

    return appended([Item(msg("Correct a player"), choose_player)])


class _Form:
    """One player's corrections. It opens on the present values, and sends only the changes."""

    def __init__(self, context: ScreenContext, seat: int) -> None:
        state = context.game.state
        assert isinstance(state, PathState)
        self._context, self._state, self._seat = context, state, seat
        self.name, self._was = state.names[seat], state.players[seat]
        self._escaped, self._left_ms = self._was.escaped, self._was.left_ms
        self._seconds = self._was.seconds

    def items(self) -> list[Item]:
        state, items = self._state, []
        if state.human and state.has_played(self._seat):
            take = partial(setattr, self, "_escaped")
            items.append(choice(msg("Escaped"), (False, True), self._escaped, take, yes_no))
            if self._escaped and state.tie == "time":
                left = f"{self._left_ms / 1000:g}"
                items.append(Item(msg("Seconds left"), None, left, self._change_left))
        if not state.over:
            items.append(Item(msg("Seconds"), None, str(self._seconds), self._change_seconds))
        return items

    def save(self) -> None:
        state = self._state
        if self._escaped and state.escape_ends_game(self._seat):
            words = msg(
                "{player}'s exit ends the game after round {round}.",
                player=self.name,
                round=state.round - 1,
            )
            confirm(self._context, msg("End the game?"), words, msg("end it"), self._send)
        else:
            self._send()

    def _change_left(self, by: int) -> None:
        whole = (self._left_ms + 999 * (by < 0)) // 1000 + by
        self._left_ms = 1000 * max(0, min(self._was.seconds, whole))

    def _change_seconds(self, by: int) -> None:
        self._seconds = stepped_seconds(self._seconds, by)

    def _send(self) -> None:
        was = self._was
        commands: list[Command] = []
        if self._escaped != was.escaped or (self._escaped and self._left_ms != was.left_ms):
            commands.append(
                {"type": "set_escaped", "escaped": self._escaped, "left_ms": self._left_ms}
            )
        if self._seconds != was.seconds:
            commands.insert(0, {"type": "set_seconds", "seconds": self._seconds})
        if all(self._context.send({**command, "player": self.name}) for command in commands):
            self._context.close_all()
