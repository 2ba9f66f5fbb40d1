"""One game as its set-up plus a list of commands: undo, redo and pauses. Pure, like the rules."""

import pickle
from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random
from typing import Any

from companion.core.errors import Malformed, Refused, TooLarge
from companion.core.fields import NAME, Anything, Choice, Json, ListOf, Object, check_distinct
from companion.core.messages import Message, msg
from companion.core.moves import Command, Event
from companion.core.rules import Rules, State
from companion.core.turn_clock import SWITCHES, prepare_clock
from companion.registry import KINDS, rules_for
from companion.session.turn_clock import RAN, RAN_MS, TurnClock

MAX_COMMANDS = 20_000
SETUP = Object({"game": Choice(*KINDS), "players?": ListOf(NAME, 0, 12), "options?": Anything()})
OWN_COMMANDS = ("undo", "redo", "pause", "resume")
OWN_FIELDS = Object({"player?": NAME})

# An undo replays from the checkpoint before it, so it is quick however long the game is.
_CHECKPOINT_EVERY = 16
_HUGE_BYTES = 16 * 1024
_LARGE_BYTES = 128 * 1024


@dataclass(frozen=True)
class Setup:
    kind: str
    players: list[str]
    options: Json
    # Only as it is prepared. A sender who gave the secrets, or their seed, knows them already.
    drew_secrets: bool = field(default=False, compare=False)

    def as_json(self) -> Json:
        return {"game": self.kind, "players": self.players, "options": self.options}

    @property
    def game_options(self) -> Json:
        """Those that the game's rules see."""
        return {key: value for key, value in self.options.items() if key != "clock"}


def prepare(
    body: Json, library: Callable[[Rules[Any]], Any], chance: Random, defaults: Json | None = None
) -> Setup:
    """Checks a request for a game, and writes in all that a replay will need."""
    asked = SETUP.read(body, msg("The set-up"))
    rules, names = rules_for(asked["game"]), asked.get("players", [])
    fewest, most = rules.seats
    if not fewest <= len(names) <= most:
        raise Malformed(
            msg(
                "{title} takes {fewest} to {most} players, not {count}.",
                title=rules.title,
                fewest=fewest,
                most=most,
                count=len(names),
            )
        )
    check_distinct(names, "players")
    options = {key: value for key, value in (defaults or {}).items() if key in rules.options.fields}
    options |= rules.options.read(asked.get("options", {}), "options")
    drew_secrets = rules.draws_secrets(options)
    try:
        clock = {"clock": prepare_clock(options.pop("clock"), names)} if "clock" in options else {}
        options = rules.prepare(names, options, lambda: library(rules), chance)
        return Setup(rules.kind, names, options | clock, drew_secrets)
    except Refused as error:  # such as an option for somebody who is not playing
        raise Malformed(error.message) from None


@dataclass(frozen=True, slots=True)
class _Played:
    command: Command
    remaining_ms: int


@dataclass(frozen=True, slots=True)
class _Undone:
    played: _Played
    text: Message
    paused: bool  # the clock as the undo found it, for a redo that begins a turn again
    remaining_ms: int


def _without_ran(command: Command) -> Command:
    return {key: value for key, value in command.items() if key != RAN}


class CommandHistory:
    """A game in play, with undo and redo.

    `state` is replaced, never changed, so other threads may keep and read it.
    """

    def __init__(self, setup: Setup, start: State | None = None) -> None:
        """With `start`, the game opens from that snapshot, and undo stops there."""
        self.setup = setup
        self.rules = rules_for(setup.kind)
        self.state = start or self.rules.begin(list(setup.players), setup.game_options)
        self.clock: TurnClock | None = None
        if option := setup.options.get("clock"):
            self.clock = TurnClock(option, setup.players, self.rules, self.state)
        self.count = 0  # commands so far, undo and the like included
        # `paused`, `remaining_ms`, `running` and `turn_ms` are about a race, never a turn clock.
        self.paused = self.racing
        self.remaining_ms = self.turn_ms
        self._from_snapshot = start is not None
        self._done: list[_Played] = []
        self._undone: list[_Undone] = []
        # What the last move said. An undo's replay finds the one before, so no others are kept.
        self.undoes: Message | None = None
        self._checkpoints = {0: pickle.dumps((self.state, self.undoes))}  # by depth

    @property
    def racing(self) -> bool:
        turn = self.rules.turn(self.state)
        return turn is not None and turn.racing

    @property
    def running(self) -> bool:
        return self.racing and not self.paused

    @property
    def any_clock_runs(self) -> bool:
        return self.clock.phase == "running" if self.clock else self.running

    @property
    def used_ms(self) -> tuple[int, ...] | None:
        """How long each seat has taken, in a game with a turn clock."""
        return self.clock.times.used_ms if self.clock else None

    @property
    def over(self) -> bool:
        return self.rules.outcome(self.state) is not None

    @property
    def turn_ms(self) -> int:
        turn = self.rules.turn(self.state)
        return 0 if turn is None or self.over else turn.length_ms

    @property
    def depth(self) -> int:
        """How many moves stand, once those undone are left out."""
        return len(self._done)

    @property
    def last_move(self) -> Command:
        return self._done[-1].command

    @property
    def is_large(self) -> bool:
        """Whether the state is too large to turn into JSON all at once."""
        return self._state_bytes > _LARGE_BYTES

    @property
    def _state_bytes(self) -> int:
        return len(self._checkpoints[max(self._checkpoints)])

    @property
    def redoes(self) -> Message | None:
        return self._undone[-1].text if self._undone else None

    def again(self) -> Json:
        """The options for a rematch."""
        clock = {"clock": self.clock.again(self.state.names)} if self.clock else {}
        return self.rules.again(self.state) | clock

    def check(self, command: Command, chance: Random | None = None) -> Command:
        """The command tidied and, with `chance`, with its dice rolled."""
        kind = command["type"]
        if self.clock and RAN in command:
            command, ran_ms = _without_ran(command), command[RAN]
            ran = {} if ran_ms is None else {RAN: RAN_MS.read(ran_ms, RAN)}
            return self.check(command, chance) | ran
        if self.clock and kind == "time_up":
            raise Refused(msg("A turn clock never ends a turn. Play on."))
        if kind in (*SWITCHES, "time_up") and not (self.clock or "time_up" in self.rules.moves):
            raise Refused(msg("{title} has no clock.", title=self.rules.title))
        if self._is_own(kind):
            fields = {key: value for key, value in command.items() if key != "type"}
            return {"type": kind, **OWN_FIELDS.read(fields, kind)}
        command = self.rules.check(command)
        return self.rules.complete(self.state, command, chance) if chance else command

    def send(
        self, command: Command, remaining_ms: int | None = None, *, in_place: bool = False
    ) -> Event:
        """Plays a checked command at that reading of the clock, or changes nothing and raises.

        `in_place` is for a replay, which nobody watches and which ends at a refusal.
        """
        kind = command["type"]
        # A full game must still be able to stop its clock.
        if self.count >= MAX_COMMANDS and not (
            self.any_clock_runs and kind in ("pause", "time_up")
        ):
            raise TooLarge(
                msg(
                    "A game holds at most {limit} commands. Start a new one.",
                    limit=f"{MAX_COMMANDS:,}",
                )
            )
        if remaining_ms is None or not self.running:
            remaining_ms = self.remaining_ms
        if self._is_own(kind) and "player" in command:
            self.rules.check_turn(self.state, command["player"])
        if self.clock:
            event = self._play_clocked(self.clock, command, in_place)
        else:
            event = self._play(command, remaining_ms, in_place)
        self.count += 1
        return event

    def _is_own(self, kind: str) -> bool:
        return kind in OWN_COMMANDS or (kind == "start" and self.clock is not None)

    def _play_clocked(self, clock: TurnClock, command: Command, in_place: bool) -> Event:
        kind, ran_ms = command["type"], command.get(RAN, 0)
        if kind in SWITCHES:
            return clock.switch(kind, ran_ms)
        turn = self.rules.whose_turn(self.state)
        event = self._play(_without_ran(command), 0, in_place)
        if kind in ("undo", "redo"):
            clock.stepped(ran_ms, self.state, back=kind == "undo")
        else:
            hands_over = self.rules.moves[kind].hands_over
            new_turn = hands_over or turn != self.rules.whose_turn(self.state)
            clock.moved(ran_ms, self.state, new_turn=new_turn, hands_over=hands_over)
        return event

    def _play(self, command: Command, remaining_ms: int, in_place: bool) -> Event:
        kind = command["type"]
        if kind == "undo":
            event = self._undo(remaining_ms)
        elif kind == "redo":
            event = self._redo(remaining_ms, in_place)
        elif kind == "pause":
            event = self._pause(remaining_ms)
        elif kind == "resume":
            event = self._resume()
        else:
            if self.rules.moves[kind].needs_clock and not self.running and not self.over:
                raise Refused(
                    msg("The clock is paused.") if self.paused else msg("Start the clock first.")
                )
            event = self._advance(command, remaining_ms, remaining_ms, in_place)
            self._undone.clear()
        return event

    def _advance(self, command: Command, stamp_ms: int, now_ms: int, in_place: bool) -> Event:
        was_racing = self.racing
        state = self.state if in_place else self.state.copy()
        event = self.rules.advance(state, command, stamp_ms)
        self.state, self.undoes = state, event.text
        self._done.append(_Played(command, stamp_ms))
        self._checkpoint(state, self.depth)
        if was_racing and self.racing:
            self.remaining_ms = now_ms
        else:
            self.paused, self.remaining_ms = False, self.turn_ms
        return event

    def _checkpoint(self, state: State, depth: int) -> None:
        """Older ones are kept ever further apart, or a state that grows would fill the memory."""
        # A huge state is also saved more seldom, so that a replay's time grows with its length.
        doublings = (self._state_bytes // _HUGE_BYTES).bit_length()
        if depth % (_CHECKPOINT_EVERY << doublings) == 0:
            self._checkpoints = {
                at: saved
                for at, saved in self._checkpoints.items()
                if at == 0 or depth - at <= 2 * (at & -at)  # at & -at: its lowest set bit
            } | {depth: pickle.dumps((state, self.undoes))}

    def _undo(self, now_ms: int) -> Event:
        if (text := self.undoes) is None:
            if self._from_snapshot:
                raise Refused(
                    msg("Undo stops here: the earlier moves were played under older rules.")
                )
            raise Refused(msg("There is nothing to undo."))
        was_racing, played = self.racing, self._done.pop()
        self._undone.append(_Undone(played, text, self.paused, now_ms))
        self._checkpoints = {at: kept for at, kept in self._checkpoints.items() if at <= self.depth}
        last = max(self._checkpoints)
        state, self.undoes = pickle.loads(self._checkpoints[last])
        for depth, earlier in enumerate(self._done[last:], last + 1):
            self.undoes = self.rules.advance(state, earlier.command, earlier.remaining_ms).text
            self._checkpoint(state, depth)
        self.state = state
        if not self.racing:
            self.paused, self.remaining_ms = False, self.turn_ms
        elif was_racing:
            self.remaining_ms = now_ms
        else:
            self.paused, self.remaining_ms = True, played.remaining_ms
        return Event(msg("Undid: {text}", text=text), "undo")

    def _redo(self, now_ms: int, in_place: bool) -> Event:
        if not self._undone:
            raise Refused(msg("There is nothing to redo."))
        was_racing, undone = self.racing, self._undone[-1]
        self._advance(undone.played.command, undone.played.remaining_ms, now_ms, in_place)
        self._undone.pop()
        if self.racing and not was_racing:
            self.paused, self.remaining_ms = undone.paused, undone.remaining_ms
        return Event(msg("Redid: {text}", text=undone.text), "undo")

    def _pause(self, now_ms: int) -> Event:
        if not self.running:
            raise Refused(msg("The clock is not running."))
        self.paused, self.remaining_ms = True, now_ms
        return Event(msg("The clock was paused."), "click")

    def _resume(self) -> Event:
        if not self.paused:
            raise Refused(msg("The clock is not paused."))
        self.paused = False
        return Event(msg("The clock runs again."), "start")
