"""One game as the box keeps it: its play, its log and who sits where."""

import json
import logging
from dataclasses import dataclass, field

from companion.games import rules_for, snapshot
from companion.games.fields import Json
from companion.games.rules import State
from companion.table.log import Line
from companion.table.play import Play, Setup

_log = logging.getLogger(__name__)


def to_json(value: object) -> str:
    return json.dumps(value, default=snapshot.plain, ensure_ascii=False, separators=(",", ":"))


@dataclass(frozen=True)
class Base:
    """Where a game opens from, once its earlier lines no longer replay as they were played."""

    state: Json
    lines: int


@dataclass
class Sitting:
    id: str
    play: Play
    rules_version: int
    started: int
    lines: list[Line] = field(default_factory=list)
    seats: dict[str, int] = field(default_factory=dict)  # a phone's key to its seat
    base: Base | None = None
    ended: int | None = None

    def add(self, line: Line) -> None:
        self.lines.append(line)
        self.ended = (self.ended or line.at) if self.play.over else None

    @property
    def touched(self) -> int:
        return self.lines[-1].at if self.lines else self.started


def reopen(
    setup: Setup, lines: list[Line], saved: Json, base: Base | None = None
) -> tuple[Play, Base | None]:
    """Replays the lines. If that no longer gives the saved state, the game opens from it."""
    state_type = rules_for(setup.kind).state_type
    expected: State = snapshot.restore(state_type, saved)
    try:
        play = _opened_at(setup, lines, base) if base else Play(setup)
        for line in lines[base.lines if base else 0 :]:
            if line.command:
                play.send(play.check(line.command), line.remaining_ms, in_place=True)
        if json.loads(to_json(play.state)) == json.loads(to_json(expected)):
            return play, base
    except Exception as error:  # whatever today's rules make of old commands, the game opens
        _log.info("A saved game no longer replays: %s", error)
    base = Base(saved, len(lines))
    return _opened_at(setup, lines, base), base


def _opened_at(setup: Setup, lines: list[Line], base: Base) -> Play:
    play = Play(setup, snapshot.restore(rules_for(setup.kind).state_type, base.state))
    before = [line for line in lines[: base.lines] if line.command]
    play.count = len(before)
    if play.racing and before:
        play.remaining_ms = before[-1].remaining_ms
    return play
