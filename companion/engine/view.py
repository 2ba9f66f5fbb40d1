"""The box at one moment. Nothing in a view changes, so any thread may read it."""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import Any, Literal, Self

from companion.core.fields import Json
from companion.core.help import Help
from companion.core.messages import Message, msg
from companion.core.moves import Command, Cue, Offer
from companion.core.rules import DEFAULT_SECONDS, Rules, State
from companion.engine.camera import CameraView
from companion.engine.stopwatch import ClockView
from companion.engine.timer import left_ms
from companion.session.game_session import GameSession
from companion.session.log import Line

# Where a command or a piece of news came from. "table" is the engine itself.
Source = Literal["box", "phone", "reader", "table", "oled", "dice", "camera"]
Saving = Literal["ok", "slow", "failed"]
_LOG_LINES_SHOWN = 12


@dataclass(frozen=True)
class Preferences:
    sound: bool = True
    brightness: int = 4
    facing: int = 0  # degrees clockwise that the box is turned from the board's "up"
    seconds: int = DEFAULT_SECONDS
    language: str = "en"  # the OLED's


@dataclass(frozen=True)
class News:
    """Something to announce: a command, a refused roll, a seat taken."""

    text: Message
    cue: Cue
    source: Source
    command: Command | None = None  # for the panel only, since it may tell of a secret
    id: str | None = None  # the sender's, so that a phone knows its tap has landed
    brief: Message | None = None  # a shorter wording, for the OLED's bottom line


@dataclass(frozen=True)
class GameView:
    id: str
    opening: object  # a new one each time a game is put on the table, even the same game
    rules: Rules[Any]
    state: State
    clock: ClockView | None  # a turn clock; the next four are about a race
    paused: bool
    remaining_ms: int
    turn_ms: int
    deadline: float | None
    undoes: Message | None
    redoes: Message | None
    seats: dict[str, int]
    log: tuple[Line, ...]
    is_large: bool

    @classmethod
    def of(cls, session: GameSession, deadline: float | None, clock: ClockView | None) -> Self:
        play = session.play
        recent = (line for line in reversed(session.lines[-200:]) if not line.minor)
        return cls(
            id=session.id,
            opening=play.setup,
            rules=play.rules,
            state=play.state,
            clock=clock,
            paused=play.paused,
            remaining_ms=play.remaining_ms,
            turn_ms=play.turn_ms,
            deadline=deadline,
            undoes=play.undoes,
            redoes=play.redoes,
            seats=session.seats,
            log=tuple(islice(recent, _LOG_LINES_SHOWN)),
            is_large=play.is_large,
        )

    @property
    def title(self) -> Message:
        return self.rules.title_of(self.state)

    @property
    def stage(self) -> Message:
        return self.rules.stage(self.state)

    @cached_property
    def help(self) -> Help:
        outcome = self.rules.outcome(self.state)
        return Help(outcome.reason) if outcome else self.rules.help(self.state)

    def secret(self, seat: int) -> Json | None:
        """What only the phone in this seat may see."""
        return self.rules.secret(self.state, seat)

    def public(self) -> Json:
        """The screen and the phones share it, so nobody may change it."""
        return self._public

    @cached_property
    def _public(self) -> Json:
        shown = self.rules.public(self.state)
        return shown | {"waiting": self.rules.waiting_paused(self.state)} if self.paused else shown

    def playable(self) -> list[Offer]:
        """What is legal, bar undo and redo, which every screen offers in its own way."""
        moves = self.rules.moves
        offers = [
            offer
            for offer in self.rules.offers(self.state)
            if not (self.paused and moves[offer.command["type"]].needs_clock)
        ]
        phase = self.clock and self.clock.phase
        if phase == "waiting":
            offers.append(Offer({"type": "start"}, msg("Start the clock")))
        if self.deadline is not None or phase == "running":
            offers.append(Offer({"type": "pause"}, msg("Pause")))
        if self.paused or phase == "paused":
            offers.append(Offer({"type": "resume"}, msg("Resume")))
        return offers

    def handovers(self) -> list[Offer]:
        """The offers that do nothing but pass the turn."""
        moves = self.rules.moves
        return [o for o in self.rules.offers(self.state) if moves[o.command["type"]].hands_over]

    def legal(self) -> list[Offer]:
        undo = [Offer({"type": "undo"}, msg("Undo"))] if self.undoes else []
        redo = [Offer({"type": "redo"}, msg("Redo"))] if self.redoes else []
        return [*self.playable(), *undo, *redo]


def _timer(clock: ClockView, names: list[str], now: float) -> Json:
    times = clock.at(now)
    return {
        "running": clock.phase == "running",
        "paused": clock.phase == "paused",
        "turn_ms": times.turn_ms,
        "remaining_ms": max(0, times.turn_left_ms or 0),
        "players": [
            {"name": name, "used_ms": times.used_ms[seat], "left_ms": times.left_ms(seat)}
            for seat, name in enumerate(names)
        ],
    }


@dataclass(frozen=True)
class View:
    seq: int
    versions: dict[str, int]  # each changes with its subject, so that an open page can reload
    number: int = 0  # rises with every view, where `seq` rises only with a command
    game: GameView | None = None
    devices: dict[str, str] = field(default_factory=lambda: {"oled": "absent", "dice": "absent"})
    saving: Saving = "ok"
    notices: dict[str, Message] = field(default_factory=dict)  # by topic
    preferences: Preferences = Preferences()
    camera: CameraView | None = None  # only with a camera, or the virtual tray
    news: News | None = None  # what brought this view about, if anything is to be announced

    @property
    def is_large(self) -> bool:
        return self.game is not None and self.game.is_large

    def public(self, now: float) -> Json:
        """The public state, with the clock as it reads now."""
        game = self.game
        if game and game.clock:
            return self._apart_from_the_clock | {"timer": _timer(game.clock, game.state.names, now)}
        stood_at = game.remaining_ms if game else 0
        timer = {
            "running": game is not None and game.deadline is not None,
            "paused": game is not None and game.paused,
            "turn_ms": game.turn_ms if game else 0,
            "remaining_ms": left_ms(game.deadline, now) if game and game.deadline else stood_at,
        }
        return self._apart_from_the_clock | {"timer": timer}

    @cached_property
    def _apart_from_the_clock(self) -> Json:
        game = self.game
        legal = game.legal() if game else []
        return {
            "seq": self.seq,
            "game": game and game.public(),
            "legal": [{**o.detail, "command": o.command, "label": o.label} for o in legal],
            "undo": game and game.undoes,
            "redo": game and game.redoes,
            "devices": self.devices,
            "saving": self.saving,
            "notices": list(self.notices.values()),
        }
