"""Turns of a fixed length, and a count of the GOs in each. It never ends and nobody wins."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from random import Random
from typing import Any

from companion.core.errors import Refused
from companion.core.fields import Choice, Json, Object
from companion.core.help import ActionHelp, Help
from companion.core.messages import Message, msg, plural
from companion.core.moves import Command, Event, Move, Offer
from companion.core.rules import DEFAULT_SECONDS, RENAME, SECONDS, Rules, State, Turn


@dataclass
class TimerState(State):
    seconds: int
    counts: list[int]  # by seat, in their latest turn
    turns: int = 0  # that have ended
    racing: bool = False
    count: int = 0  # in this turn, or the one just ended
    direction: str | None = None

    @property
    def up(self) -> int | None:
        return self.turns % len(self.names) if self.names else None

    @property
    def round(self) -> int:
        return self.turns // max(1, len(self.names)) + 1

    @property
    def player(self) -> str:
        """The active player's name, which is empty in a game without players."""
        return "" if self.up is None else self.names[self.up]


def _set_count(state: TimerState, count: int, direction: str | None) -> None:
    state.count, state.direction = count, direction
    if state.up is not None:
        state.counts[state.up] = count


def _start(state: TimerState) -> Event:
    if state.racing:
        raise Refused(msg("The turn has already started."))
    state.racing = True
    _set_count(state, 0, None)
    if state.player:
        return Event(msg("The timer started for {player}.", player=state.player), "start")
    return Event(msg("The timer started."), "start")


def _go(state: TimerState, direction: str | None = None) -> Event:
    if not state.racing:
        raise Refused(msg("The clock is not running. Start it first."))
    _set_count(state, state.count + 1, direction)
    return Event(msg("GO number {number}.", number=state.count), "go", minor=True)


def _time_up(state: TimerState) -> Event:
    if not state.racing:
        raise Refused(msg("No turn has started."))
    if state.player:
        text = plural(
            "Time is up for {player}, after {count} GO.",
            "Time is up for {player}, after {count} GOs.",
            state.count,
            player=state.player,
        )
    else:
        text = plural(
            "Time is up, after {count} GO.", "Time is up, after {count} GOs.", state.count
        )
    state.racing = False
    state.turns += 1
    return Event(text, "time_up")


_GO = Move(_go, {"direction?": Choice("up", "right", "down", "left")}, needs_clock=True)
_MOVES = {"start": Move(_start), "time_up": Move(_time_up), "go": _GO, "step": _GO}


class TimerRules(Rules[TimerState]):
    kind = "timer"
    title = msg("Timer")
    seats = (0, 6)
    options = Object({"seconds?": SECONDS})
    moves = _MOVES | {"rename": RENAME}
    score_name = msg("GOs")
    kept = False
    cardboard = (
        msg("Set up your game as its own rules say. The box takes the place of the sand timer."),
        msg("Put the box where everyone can see it, and the player can reach GO."),
    )
    state_type = TimerState

    def prepare(
        self, names: list[str], options: Json, library: Callable[[], Any], chance: Random
    ) -> Json:
        return {"seconds": DEFAULT_SECONDS, **options}

    def begin(self, names: list[str], options: Json) -> TimerState:
        return TimerState(list(names), options["seconds"], [0] * len(names))

    def again(self, state: TimerState) -> Json:
        return {"seconds": state.seconds}

    def fits_format_1(self, options: Json, commands: Iterable[Command]) -> bool:
        return True

    def active(self, state: TimerState) -> int | None:
        return state.up

    def turn(self, state: TimerState) -> Turn:
        return Turn(state.seconds * 1000, state.racing)

    def waiting(self, state: TimerState) -> Message:
        if not state.player:
            return msg("The turn is under way.") if state.racing else msg("Ready to start.")
        if state.racing:
            return msg("The turn is under way for {player}.", player=state.player)
        return msg("Ready to start for {player}.", player=state.player)

    def waiting_paused(self, state: TimerState) -> Message:
        return msg("The clock is paused.")

    def help(self, state: TimerState) -> Help:
        not_yet = None if state.racing else msg("Start the turn first.")
        start = ActionHelp("start", msg("Start"), msg("Starts the clock for the next player."))
        go = ActionHelp("go", msg("GO"), msg("Flashes, beeps and counts one."), not_yet)
        pause = msg("Stops the clock. On the box, hold START.")
        return Help(
            msg("Each turn has the same time, and the box sounds when it is up."),
            (
                *([] if state.racing else [start]),
                go,
                ActionHelp("pause", msg("Pause"), pause, not_yet),
            ),
        )

    def offers(self, state: TimerState) -> list[Offer]:
        if state.racing:
            return [
                Offer({"type": "go"}, msg("GO")),
                Offer({"type": "time_up"}, msg("End the turn")),
            ]
        return [Offer({"type": "start"}, msg("Start"))]

    def outcome(self, state: TimerState) -> None:
        return None

    def scores(self, state: TimerState) -> list[int]:
        return list(state.counts)

    def stage(self, state: TimerState) -> Message:
        return msg("Round {round}", round=state.round)

    def show(self, state: TimerState) -> Json:
        return {
            "round": state.round,
            "racing": state.racing,
            "seconds": state.seconds,
            "count": state.count,
            "direction": state.direction,
        }
