"""`Rules`, the class that every game extends, and the values that it deals in."""

import pickle
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from copy import deepcopy
from dataclasses import dataclass
from random import Random
from typing import Any, ClassVar, Generic, Literal, Self, TypeVar

from companion.core.dice import Awaited, Dice, Throw
from companion.core.errors import Malformed, Refused
from companion.core.fields import (
    NAME,
    Int,
    Json,
    Object,
    normalize_keeping_marks,
    quote,
    spelling,
)
from companion.core.help import Help
from companion.core.library import Library
from companion.core.messages import Message, all_of, msg
from companion.core.moves import Command, Event, Move, Offer

# The length of a timed turn.
SECONDS = Int(1, 600)
DEFAULT_SECONDS = 30

Wins = Literal["highest", "lowest"]


@dataclass
class State:
    """A game's whole state: dataclasses, lists, tuples, str-keyed dicts and plain values.

    Everything else refers to players by seat number, so that a seat can be renamed. States are
    saved as snapshots: a field added after a release needs a default.
    """

    names: list[str]

    def seat(self, name: str) -> int:
        known = name if name in self.names else spelling(self.names, name)
        if known is None:
            raise Refused(msg("Nobody called {name} is playing.", name=quote(name)))
        return self.names.index(known)

    def copy(self) -> Self:
        copy: Self = pickle.loads(pickle.dumps(self))  # several times quicker than deepcopy
        return copy


S = TypeVar("S", bound=State)


@dataclass(frozen=True)
class Turn:
    """A timed turn: the one being raced, or else the next."""

    length_ms: int
    racing: bool


@dataclass(frozen=True)
class Outcome:
    winners: tuple[int, ...]
    ranks: tuple[int, ...]  # by seat; 1 is first, and equals share a rank
    reason: Message  # "Ann escaped first."
    caption: Message | None = None  # "escaped first.", under the names on the OLED; else `reason`


class Rules(ABC, Generic[S]):
    """A game's rules. Only the abstract methods are needed; the rest suit a simple game."""

    kind: ClassVar[str]  # its folder's name
    title: ClassVar[Message]
    # Raise it when a released record would replay differently.
    version: ClassVar[int] = 1
    seats: ClassVar[tuple[int, int]]  # fewest and most players
    options: ClassVar[Object] = Object({})
    moves: ClassVar[Mapping[str, Move]]
    dice: ClassVar[Dice | None] = None  # what a dice reader may throw for it
    library: ClassVar[Library[Any] | None] = None
    limits: ClassVar[Json] = {}  # the numbers that its page needs, so that the page copies none
    score_name: ClassVar[Message] = msg("points")  # what `scores` counts
    kept: ClassVar[bool] = True  # worth a place in the history
    has_secrets: ClassVar[bool] = False  # its record gives something away until it is over
    # The options with which it is only a turn clock, for a game that the box does not know.
    clock_alone: ClassVar[Json | None] = None
    cardboard: ClassVar[tuple[Message, ...]] = ()  # a few steps for setting up the table
    state_type: type[S]

    @abstractmethod
    def begin(self, names: list[str], options: Json) -> S:
        """The opening state, from prepared options, which it must not change or keep hold of."""

    @abstractmethod
    def active(self, state: S) -> int | None:
        """The seat whose turn it is."""

    @abstractmethod
    def waiting(self, state: S) -> Message:
        """What the game waits for, in a short sentence."""

    @abstractmethod
    def offers(self, state: S) -> list[Offer]:
        """What is legal now. The engine adds undo, redo, pause and resume."""

    @abstractmethod
    def outcome(self, state: S) -> Outcome | None:
        """None until the game is over."""

    def help(self, state: S) -> Help:
        """For a newcomer, while the game is not over: this step, and its actions."""
        return Help(self.waiting(state))

    def scores(self, state: S) -> list[int]:
        """A public figure for each seat. By default a winner has 1."""
        winners = outcome.winners if (outcome := self.outcome(state)) else ()
        return [int(seat in winners) for seat in range(len(state.names))]

    def wins(self, state: S) -> Wins | None:
        """Which of the `scores` is best. None in a game that has only a result."""
        return "highest"

    def title_of(self, state: S) -> Message:
        """What this one game is called. The history counts plays and bests for each title."""
        return self.title

    def prepare(
        self, names: list[str], options: Json, library: Callable[[], Any], chance: Random
    ) -> Json:
        """Options with every default, draw and library fact written in, for a saved game.

        The result must pass `self.options`, and come back from a second `prepare` unchanged.
        """
        return options

    def again(self, state: S) -> Json:
        """Options for a rematch: the same choices, with the draws left to be made afresh."""
        return {}

    def again_title(self, options: Json) -> Message:
        """What a rematch with those options will be called."""
        return self.title

    def stage(self, state: S) -> Message:
        """Such as "Round 3". The chart of a game's course has a point for each."""
        return msg("The game")

    def course(self, state: S) -> list[tuple[Message, list[int]]] | None:
        """The chart's stages with their scores, if the state knows them better than the log."""
        return None

    def show(self, state: S) -> Json:
        """What this game adds to the public `game` object."""
        return {}

    def show_player(self, state: S, seat: int) -> Json:
        """What this game adds to a public player."""
        return {}

    def secret(self, state: S, seat: int) -> Json | None:
        """What only the phone in this seat may see."""
        return None

    def library_secrets(self, options: Json) -> set[str]:
        """The library's entries, in any form, that these prepared options keep from players."""
        return set()

    def draws_secrets(self, asked: Json) -> bool:
        """Whether those options, not yet prepared, take a secret entry out of the library."""
        return False

    def fits_format_1(self, options: Json, commands: Iterable[Command]) -> bool:
        """Whether a box that reads only format 1 knows this game and all that its record holds."""
        return False

    def turn(self, state: S) -> Turn | None:
        """None in a game with no race. One with a race has the moves `start` and `time_up`."""
        return None

    def turn_number(self, state: S) -> int:
        """For a game in which a player may have two turns running: any number that parts them."""
        return 0

    def whose_turn(self, state: S) -> tuple[int, int] | None:
        """Changes as a turn ends."""
        seat = None if self.outcome(state) else self.active(state)
        return None if seat is None else (seat, self.turn_number(state))

    def waiting_paused(self, state: S) -> Message:
        """For a game whose `waiting` would be untrue while the clock is paused."""
        return self.waiting(state)

    def first_seat(self, state: S) -> int:
        return 0

    def complete(self, state: S, command: Command, chance: Random) -> Command:
        """Fills in what a checked command leaves to chance, before it is played and saved."""
        return command

    def independent(self, command: Command, earlier: Command) -> bool:
        """Whether a command means the same though its sender had not seen the earlier one."""
        return False

    def dice_in(self, state: S) -> Dice | None:
        """None if this game of it is played without its dice, so that a camera keeps quiet."""
        return self.dice

    def awaited(self, state: S) -> Awaited | None:
        """The throw of its dice that would count now. A camera enters no other."""
        return None

    def read_throw(self, state: S, throw: Throw) -> Command | None:
        """The command that a dice reader's throw stands for now, or None if it has counted."""
        raise Refused(msg("{title} uses no dice.", title=self.title))

    def check(self, command: Command) -> Command:
        """The command tidied, or Malformed."""
        kind = command["type"]
        if kind not in self.moves:
            raise Malformed(
                msg(
                    "{title} has no command {kind}. It has {moves}.",
                    title=self.title,
                    kind=quote(kind),
                    moves=all_of(self.moves),
                )
            )
        fields = {key: value for key, value in command.items() if key != "type"}
        return {"type": kind, **self.moves[kind].shape.read(fields, kind)}

    def apply(self, state: S, command: Command, remaining_ms: int = 0) -> tuple[S, Event]:
        """A new state, or a refusal. The old state is left as it was."""
        after = state.copy()
        return after, self.advance(after, self.check(command), remaining_ms)

    def advance(self, state: S, command: Command, remaining_ms: int = 0) -> Event:
        """Plays a checked command in place. After a refusal the state is of no more use."""
        # Copied, so that a state never shares a list with a command that undo will replay.
        fields = deepcopy(command)
        move = self.moves[fields.pop("type")]
        if not move.after_end and self.outcome(state) is not None:
            raise Refused(msg("The game is over."))
        if not move.for_anyone and "player" in fields:
            self.check_turn(state, fields.pop("player"))
        if move.stamped:
            fields["remaining_ms"] = remaining_ms
        return move.play(state, **fields)

    def check_turn(self, state: S, player: str) -> None:
        seat, active = state.seat(player), self.active(state)
        if active is not None and seat != active:
            raise Refused(
                msg(
                    "It is {active}'s turn, not {named}'s.",
                    active=state.names[active],
                    named=state.names[seat],
                )
            )

    def public(self, state: S) -> Json:
        """The `game` object, built only from what may be shown."""
        active, outcome = self.active(state), self.outcome(state)
        return {
            "kind": self.kind,
            "players": [
                {"name": name, "score": score, **self.show_player(state, seat)}
                for seat, (name, score) in enumerate(
                    zip(state.names, self.scores(state), strict=True)
                )
            ],
            "active": None if active is None else state.names[active],
            "over": outcome is not None,
            "winners": [state.names[seat] for seat in outcome.winners] if outcome else [],
            "waiting": outcome.reason if outcome else self.waiting(state),
            **self.show(state),
        }


def _rename(state: State, player: str, name: str) -> Event:
    seat = state.seat(player)
    others = state.names[:seat] + state.names[seat + 1 :]
    if normalize_keeping_marks(name) in map(normalize_keeping_marks, others):
        raise Refused(msg("Somebody is already called {name}.", name=name))
    before, state.names[seat] = state.names[seat], name
    return Event(msg("{before} is now called {name}.", before=before, name=name))


# Every game with players lists this among its moves, as "rename".
RENAME = Move(_rename, {"player": NAME, "name": NAME}, after_end=True)


def ranks_by(keys: list[Any]) -> tuple[int, ...]:
    """Each seat's rank, where a greater key is better and equal keys share a rank."""
    return tuple(1 + sum(other > key for other in keys) for key in keys)
