"""Putting right what was entered earlier, without undoing the turns played since."""

from companion.core.errors import Refused
from companion.core.fields import NAME, Flag, Int, counted
from companion.core.moves import Event, Move
from companion.core.rules import SECONDS
from companion.games.path.rules.cards import CARD_TEXT, read_card
from companion.games.path.rules.state import PathState


def _set_escaped(state: PathState, player: str, escaped: bool, left_ms: int | None = None) -> Event:
    """An exit that the guide missed, or called by mistake, in the player's last finished turn."""
    seat = state.seat(player)
    name, own = state.names[seat], state.players[seat]
    if not state.human:
        raise Refused("The box is the guide in this game. Undo takes a step back.")
    if not escaped:
        if not own.escaped:
            raise Refused(f"{name} has not escaped.")
        _take_back_escape(state, seat)
        return Event(f"Corrected: {name} did not escape.")
    if not state.has_played(seat):
        raise Refused(f"{name} has not finished a turn yet.")
    if left_ms is not None and left_ms > own.seconds * 1000:
        raise Refused(f"{name}'s turn has only {counted(own.seconds, 'second')}.")
    if state.escape_ends_game(seat):
        _end_with_last_round(state)
    if state.step and state.step.seat == seat:
        state.step = None
    own.escaped, own.left_ms = True, own.left_ms if left_ms is None else left_ms
    return Event(f"Corrected: {name} escaped.")


def _take_back_escape(state: PathState, seat: int) -> None:
    state.players[seat].escaped, state.players[seat].left_ms = False, 0
    if state.step and state.step.seat == seat:
        state.step = None
    if state.over and not state.last_round:
        state.over, state.up, state.run = False, 0, 0
        state.round += 1


def _end_with_last_round(state: PathState) -> None:
    """The round before was the last after all, so nobody has escaped in this one."""
    for player in state.players:
        player.escaped, player.left_ms = False, 0
    state.over, state.racing, state.up = True, False, len(state.players) - 1
    state.round -= 1
    if state.step and state.step.round > state.round:
        state.step = None


def _set_card(state: PathState, player: str, card: str) -> Event:
    """A card that was traced wrongly. What the player found on the part that was right stands."""
    seat = state.seat(player)
    name, own = state.names[seat], state.players[seat]
    if own.card is None:
        raise Refused(f"The box does not hold {name}'s card.")
    if own.escaped and not state.human:
        raise Refused(f"{name} has escaped by this card. Undo that first.")
    old, new = own.card, read_card(card, own.size, state.traps, f"{name}'s card")
    own.card = new
    if not state.human:
        alike = 0
        for was, now in zip(old.spaces, new.spaces[:-1], strict=False):
            if was != now:
                break
            alike += 1
        own.best = min(own.best, max(0, alike - 1))
        own.met = [
            space
            for space in own.met
            if space in new.spaces[: alike + 1] and new.traps.get(space) == old.traps[space]
        ]
        if seat == state.up and state.run >= alike:
            state.run, state.step = 0, None
    return Event(f"Corrected: {name}'s card was traced again.")


def _set_seconds(state: PathState, player: str, seconds: int) -> Event:
    seat = state.seat(player)
    name = state.names[seat]
    if state.racing and seat == state.up:
        raise Refused(f"{name}'s turn has started. End it, or undo its start, first.")
    state.players[seat].seconds = seconds
    return Event(f"Corrected: {name} has {counted(seconds, 'second')} a turn.")


CORRECTIONS = {
    "set_escaped": Move(
        _set_escaped,
        {"player": NAME, "escaped": Flag(), "left_ms?": Int(0, 600_000)},
        after_end=True,
    ),
    "set_card": Move(_set_card, {"player": NAME, "card": CARD_TEXT}),
    "set_seconds": Move(_set_seconds, {"player": NAME, "seconds": SECONDS}),
}
