"""The commands that correct an earlier entry, without undoing the turns played since."""

from companion.core.errors import Refused
from companion.core.fields import NAME, Flag, Int
from companion.core.messages import msg, plural
from companion.core.moves import Event, Move
from companion.core.rules import SECONDS
from companion.games.path.rules.cards import CARD_TEXT, card_of, read_card
from companion.games.path.rules.state import PathState


def _set_escaped(state: PathState, player: str, escaped: bool, left_ms: int | None = None) -> Event:
    """An exit that the guide missed, or called by mistake, in the player's last finished turn."""
    seat = state.seat(player)
    name, own = state.names[seat], state.players[seat]
    if not state.human:
        raise Refused(msg("The box is the guide in this game. Undo takes a step back."))
    if not escaped:
        if not own.escaped:
            raise Refused(msg("{player} has not escaped.", player=name))
        _take_back_escape(state, seat)
        return Event(msg("Corrected: {player} did not escape.", player=name))
    if not state.has_played(seat):
        raise Refused(msg("{player} has not finished a turn yet.", player=name))
    if left_ms is not None and left_ms > own.seconds * 1000:
        raise Refused(
            plural(
                "{player}'s turn has only {count} second.",
                "{player}'s turn has only {count} seconds.",
                own.seconds,
                player=name,
            )
        )
    if state.escape_ends_game(seat):
        _end_with_last_round(state)
    if state.step and state.step.seat == seat:
        state.step = None
    own.escaped, own.left_ms = True, own.left_ms if left_ms is None else left_ms
    return Event(msg("Corrected: {player} escaped.", player=name))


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
        raise Refused(msg("The box does not hold {player}'s card.", player=name))
    if own.escaped and not state.human:
        raise Refused(msg("{player} has escaped by this card. Undo that first.", player=name))
    old, new = own.card, read_card(card, own.size, state.traps, card_of(name))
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
    return Event(msg("Corrected: {player}'s card was traced again.", player=name))


def _set_seconds(state: PathState, player: str, seconds: int) -> Event:
    seat = state.seat(player)
    name = state.names[seat]
    if state.racing and seat == state.up:
        raise Refused(
            msg("{player}'s turn has started. End it, or undo its start, first.", player=name)
        )
    state.players[seat].seconds = seconds
    return Event(
        plural(
            "Corrected: {player} has {count} second a turn.",
            "Corrected: {player} has {count} seconds a turn.",
            seconds,
            player=name,
        )
    )


CORRECTIONS = {
    "set_escaped": Move(
        _set_escaped,
        {"player": NAME, "escaped": Flag(), "left_ms?": Int(0, SECONDS.maximum * 1000)},
        after_end=True,
    ),
    "set_card": Move(_set_card, {"player": NAME, "card": CARD_TEXT}),
    "set_seconds": Move(_set_seconds, {"player": NAME, "seconds": SECONDS}),
}
