"""Turns of a fixed length, and a count of the GOs in each. It never ends and nobody wins."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Any

from companion.core.errors import Refused
from companion.core.fields import Choice, Json, Object, counted
from companion.core.moves import Event, Move, Offer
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


def _whose(state: TimerState) -> str:
    return "" if state.up is None else f" for {state.names[state.up]}"


def _count(state: TimerState, count: int, direction: str | None) -> None:
    state.count, state.direction = count, direction
    if state.up is not None:
        state.counts[state.up] = count


def _start(state: TimerState) -> Event:
    if state.racing:
        raise Refused("The turn has already started.")
    state.racing = True
    _count(state, 0, None)
    return Event(f"The timer started{_whose(state)}.", "start")


def _go(state: TimerState, direction: str | None = None) -> Event:
    if not state.racing:
        raise Refused("The clock is not running. Start it first.")
    _count(state, state.count + 1, direction)
    return Event(f"GO number {state.count}.", "go", minor=True)


def _time_up(state: TimerState) -> Event:
    if not state.racing:
        raise Refused("No turn has started.")
    text = f"Time is up{_whose(state)}, after {counted(state.count, 'GO')}."
    state.racing = False
    state.turns += 1
    return Event(text, "time_up")


_GO = Move(_go, {"direction?": Choice("up", "right", "down", "left")}, needs_clock=True)
_MOVES = {"start": Move(_start), "time_up": Move(_time_up), "go": _GO, "step": _GO}


class TimerRules(Rules[TimerState]):
    kind = "timer"
    title = "Timer"
    seats = (0, 6)
    options = Object({"seconds?": SECONDS})
    moves = _MOVES | {"rename": RENAME}
    score_name = "GOs"
    kept = False
    state_type = TimerState

    def prepare(
        self, names: list[str], options: Json, library: Callable[[], Any], chance: Random
    ) -> Json:
        return {"seconds": DEFAULT_SECONDS, **options}

    def begin(self, names: list[str], options: Json) -> TimerState:
        return TimerState(list(names), options["seconds"], [0] * len(names))

    def again(self, state: TimerState) -> Json:
        return {"seconds": state.seconds}

    def active(self, state: TimerState) -> int | None:
        return state.up

    def turn(self, state: TimerState) -> Turn:
        return Turn(state.seconds * 1000, state.racing)

    def waiting(self, state: TimerState) -> str:
        return f"{'The turn is under way' if state.racing else 'Ready to start'}{_whose(state)}."

    def waiting_paused(self, state: TimerState) -> str:
        return "The clock is paused."

    def offers(self, state: TimerState) -> list[Offer]:
        if state.racing:
            return [Offer({"type": "go"}, "GO"), Offer({"type": "time_up"}, "End the turn")]
        return [Offer({"type": "start"}, "Start")]

    def outcome(self, state: TimerState) -> None:
        return None

    def scores(self, state: TimerState) -> list[int]:
        return list(state.counts)

    def stage(self, state: TimerState) -> str:
        return f"Round {state.round}"

    def show(self, state: TimerState) -> Json:
        return {
            "round": state.round,
            "racing": state.racing,
            "seconds": state.seconds,
            "count": state.count,
            "direction": state.direction,
        }

    def show_player(self, state: TimerState, seat: int) -> Json:
        return {}
