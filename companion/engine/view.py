"""The table at one moment, for other threads. They do the work of showing it, not the table."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from companion.core.fields import Json
from companion.core.moves import Offer
from companion.core.rules import Rules, State
from companion.engine.memory import Preferences
from companion.engine.timer import left_ms
from companion.session.game_session import to_json
from companion.session.log import Line


@dataclass(frozen=True)
class News:
    """Something to announce: a command, a refused roll, a seat taken."""

    text: str
    cue: str
    source: str
    command: Json | None = None  # for the panel only, since it may tell of a secret
    id: str | None = None  # the sender's, so that a phone knows its tap has landed


@dataclass(frozen=True)
class GameView:
    id: str
    opening: object  # a new one each time a game is put on the table, even the same game
    rules: Rules[Any]
    state: State
    paused: bool
    remaining_ms: int
    turn_ms: int
    deadline: float | None
    undoes: str | None
    redoes: str | None
    seats: dict[str, int]
    log: tuple[Line, ...]

    def public(self) -> Json:
        shown = self.rules.public(self.state)
        return shown | {"waiting": self.rules.waiting_paused(self.state)} if self.paused else shown

    def playable(self) -> list[Offer]:
        """What is legal, bar undo and redo, which every screen offers in its own way."""
        return [offer for offer in self.legal() if offer.command["type"] not in ("undo", "redo")]

    def legal(self) -> list[Offer]:
        moves = self.rules.moves
        offers = [
            offer
            for offer in self.rules.offers(self.state)
            if not (self.paused and moves[offer.command["type"]].needs_clock)
        ]
        own = {
            "pause": self.deadline is not None,
            "resume": self.paused,
            "undo": self.undoes,
            "redo": self.redoes,
        }
        return offers + [
            Offer({"type": kind}, kind.title()) for kind, legal in own.items() if legal
        ]


@dataclass(frozen=True)
class View:
    number: int  # rises with every view, where `seq` rises only with a command
    seq: int
    game: GameView | None
    devices: dict[str, str]
    saving: str
    notices: dict[str, str]
    preferences: Preferences
    versions: dict[str, int]  # each changes with its subject, so that an open view can reload
    news: News | None  # what brought this view about, if anything is to be announced

    def public_json(self, now: float) -> str:
        """The public state. Only the clock's reading is made afresh for each reader."""
        game = self.game
        stood_at = game.remaining_ms if game else 0
        remaining_ms = left_ms(game.deadline, now) if game and game.deadline else stood_at
        return f'{self._unchanging[:-2]},"remaining_ms":{remaining_ms}}}}}'

    @cached_property
    def _unchanging(self) -> str:
        game = self.game
        legal = game.legal() if game else []
        return to_json(
            {
                "seq": self.seq,
                "game": game and game.public(),
                "legal": [{**o.detail, "command": o.command, "label": o.label} for o in legal],
                "undo": game and game.undoes,
                "redo": game and game.redoes,
                "devices": self.devices,
                "saving": self.saving,
                "notices": list(self.notices.values()),
                "timer": {  # last, so that the clock's reading can be added to it
                    "running": game is not None and game.deadline is not None,
                    "paused": game is not None and game.paused,
                    "turn_ms": game.turn_ms if game else 0,
                },
            }
        )
