"""Turns a button's edges into taps and holds."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from companion.engine.loop import Alarm, Loop
from companion.panel.guard import PressGuard
from companion.panel.keys import Action, Button, Key

HOLD_S = 0.6
LONG_HOLD_S = 5.0


@dataclass
class _Down:
    button: Button
    at: float
    changes: int  # the guard's count for this button as it went down
    tap: Action | None
    alarms: list[Alarm] = field(default_factory=list)


class Gestures:
    """A press belongs to the screen that showed as it went down, and ends with that screen."""

    def __init__(
        self, loop: Loop, guard: PressGuard, act: Callable[[Action, float, Button], None]
    ) -> None:
        self._loop, self._guard, self._act = loop, guard, act
        self._down: dict[Button, _Down] = {}

    def down(self, button: Button, at: float, key: Key, long_hold: Action | None = None) -> None:
        # Only a tap can come too soon: a hold leaves time to see the screen and let go.
        tap = key.tap if self._guard.admits(button, at) else None
        # A tap with only a long hold behind it has no need to wait for the release.
        down = _Down(button, at, self._guard.changes[button], tap if key.hold else None)
        self._down[button] = down
        holds = [(HOLD_S, key.hold, key.hold_lasts), (LONG_HOLD_S, long_hold, True)]
        for seconds, action, lasts in holds:
            if action:
                held = partial(self._held, down, action, lasts)
                down.alarms.append(self._loop.at(at + seconds, held))
        if tap and not key.hold:
            self._act(tap, at, button)

    def up(self, button: Button) -> None:
        down = self._down.get(button)
        self.forget(button)
        if down and down.tap and self._same_screen(down):
            self._act(down.tap, down.at, button)  # a tap that began before zero was in time

    def forget(self, button: Button) -> None:
        """Ends a press with nothing more done."""
        if down := self._down.pop(button, None):
            for alarm in down.alarms:
                alarm.cancel()

    def _held(self, down: _Down, action: Action, lasts: bool) -> None:
        down.tap = None
        if lasts or self._same_screen(down):
            self._act(action, self._loop.now(), down.button)

    def _same_screen(self, down: _Down) -> bool:
        return self._guard.changes[down.button] == down.changes
