"""Turns a button's edges into taps and holds."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from companion.panel.scene import Action, Key
from companion.table.loop import Alarm, Loop

HOLD_S = 0.6
LONG_HOLD_S = 5.0


@dataclass
class _Down:
    at: float
    tap: Action | None
    alarms: list[Alarm] = field(default_factory=list)


class Gestures:
    """A press keeps the meaning that it had as it went down.

    So START, pressed to pause just as time runs out, does not begin the next player's turn.
    """

    def __init__(self, loop: Loop, act: Callable[[Action, float], None]) -> None:
        self._loop, self._act = loop, act
        self._down: dict[str, _Down] = {}

    def down(self, button: str, at: float, key: Key, long_hold: Action | None = None) -> None:
        holds = [(HOLD_S, key.hold), (LONG_HOLD_S, long_hold)]
        # A tap with only a long hold behind it has no need to wait for the release.
        down = self._down[button] = _Down(at, key.tap if key.hold else None)
        for seconds, action in holds:
            if action:
                down.alarms.append(self._loop.at(at + seconds, partial(self._held, down, action)))
        if key.tap and not key.hold:
            self._act(key.tap, at)

    def up(self, button: str) -> None:
        down = self._down.get(button)
        self.forget(button)
        if down and down.tap:
            self._act(down.tap, down.at)  # a tap that began before zero was in time

    def forget(self, button: str) -> None:
        """Ends a press with nothing more done."""
        if down := self._down.pop(button, None):
            for alarm in down.alarms:
                alarm.cancel()

    def _held(self, down: _Down, action: Action) -> None:
        down.tap = None
        self._act(action, self._loop.now())
