"""A game's commands: how one is declared, offered and reported."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, get_args

from companion.core.fields import NAME, Field, Json, Object
from companion.core.messages import Message

# `type`, and the fields that its Move declares.
Command = dict[str, Any]
# A sound and its lights. The empty one is silent.
Cue = Literal[
    "", "ask", "click", "exit", "go", "lost", "ok", "refuse", "start", "tick", "time_up", "trap",
    "undo", "warn", "win",
]  # fmt: skip


@dataclass(frozen=True)
class Event:
    """What a command did. Everyone may read it, so it holds no secret."""

    text: Message
    cue: Cue = "ok"
    minor: bool = False  # too small for the log, though undo still names it


@dataclass(frozen=True)
class Offer:
    """A command that is legal now, exactly as it stands."""

    command: Command
    label: Message
    # Whatever else a screen needs to offer it: its cost, or the range of an amount.
    detail: Json = field(default_factory=dict)


class Move:
    """One type of command: its fields, and the function that plays it.

    `play(state, **fields)` changes the state that it is given, and returns an Event. It may raise
    Refused at any point, since it works on a copy. If it cannot take the fields, the game does
    not load.
    """

    def __init__(
        self,
        play: Callable[..., Event],
        fields: Mapping[str, Field] | None = None,
        *,
        after_end: bool = False,
        needs_clock: bool = False,
        stamped: bool = False,
        hands_over: bool = False,
    ) -> None:
        fields = fields or {}
        _check_signature(play, [*fields, *(["remaining_ms"] if stamped else [])])
        self.play = play
        # A move that lists `player` is given it, and may be for anyone. In any other, `player`
        # must be the active one.
        self.for_anyone = "player" in fields or "player?" in fields
        self.shape = Object(fields if self.for_anyone else {**fields, "player?": NAME})
        self.after_end = after_end  # a finished game takes it too
        self.needs_clock = needs_clock  # refused unless the clock runs
        self.stamped = stamped  # `play` is also given `remaining_ms`
        self.hands_over = hands_over  # it does nothing but pass the turn


def _check_signature(play: Callable[..., Event], keys: list[str]) -> None:
    """The function must take a command with every field, and one with only those it needs."""
    signature = inspect.signature(play)
    *named, last = signature.parameters.values()
    if last.kind is last.VAR_KEYWORD:  # it takes only what its `Unpack[SomeTypedDict]` lists
        listed = (name for fields in get_args(last.annotation) for name in fields.__annotations__)
        named += (inspect.Parameter(name, last.KEYWORD_ONLY, default=None) for name in listed)
        signature = signature.replace(parameters=named)
    for given in (keys, [key for key in keys if not key.endswith("?")]):
        try:
            signature.bind("state", **{key.rstrip("?"): None for key in given})
        except TypeError as error:
            raise TypeError(f"{play!r} does not fit its move's fields: {error}") from None
